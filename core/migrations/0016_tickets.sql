-- A service request that someone has made. It may outlast its conversation, so it doesn't hang on it.
CREATE TABLE tickets (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    idempotency_key uuid NOT NULL,
    reference text NOT NULL,
    conversation_id uuid NOT NULL,
    session_id uuid NOT NULL,
    -- The asker's pseudonym. Null for a visitor, whoever signs in afterwards.
    customer text,
    assurance text NOT NULL CHECK (assurance IN ('visitor', 'signed_in', 'verified')),
    name text NOT NULL,
    title text NOT NULL,
    sealed_details text NOT NULL,
    sealed_said text NOT NULL,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed', 'withdrawn')),
    sealed_note text,
    -- The name of the member of staff.
    closed_by text,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    closed_at timestamptz,
    UNIQUE (tenant_id, idempotency_key),
    UNIQUE (tenant_id, reference),
    CHECK ((customer IS NULL) = (assurance = 'visitor')),
    CHECK ((closed_at IS NULL) = (status = 'open'))
);
CREATE INDEX ON tickets (conversation_id);
CREATE INDEX ON tickets (tenant_id, customer);
CREATE INDEX ON tickets (tenant_id, created_at, reference) WHERE status = 'open';
CREATE INDEX ON tickets (tenant_id, closed_at) WHERE closed_at IS NOT NULL;
CALL isolate_tenants('tickets');

-- A delivery about a ticket hangs on the ticket.
ALTER TABLE webhook_deliveries
    ALTER conversation_id DROP NOT NULL,
    ADD ticket_id uuid REFERENCES tickets ON DELETE CASCADE,
    ADD CHECK (num_nonnulls(conversation_id, ticket_id) = 1);
CREATE INDEX ON webhook_deliveries (ticket_id);
