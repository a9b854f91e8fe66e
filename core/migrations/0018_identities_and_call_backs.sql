-- Who a pseudonym is, as of their last sign-in, for the staff who serve them.
CREATE TABLE identities (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    id text NOT NULL,  -- the pseudonym
    sealed_identity text NOT NULL,
    -- Keyed hashes of what a caller would give: their name, account numbers, phone number and address for email.
    search_keys text[] NOT NULL,
    signed_in_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON identities (tenant_id, signed_in_at);
CALL isolate_tenants('identities');

-- A request is open while it has `sealed_contact`, as earlier releases take it.
ALTER TABLE contact_requests
    ADD search_keys text[],
    -- Who has taken it, or marked it done.
    ADD staff_id text,
    ADD staff_name text,
    -- When a call last went unanswered.
    ADD tried_at timestamptz,
    -- Null also where an earlier release closed it.
    ADD outcome text CHECK (outcome IN ('done', 'cancelled')),
    ADD closed_at timestamptz,
    -- Kept for a day after a Done, which may have been a slip.
    ADD sealed_done_contact text,
    ADD sealed_done_note text;
CREATE INDEX ON contact_requests (tenant_id, closed_at) WHERE sealed_done_contact IS NOT NULL;

-- For the search of all requests, open or not.
CREATE INDEX ON tickets (tenant_id, created_at, reference);
