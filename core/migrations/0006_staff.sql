CREATE TABLE staff_keys (
    id text NOT NULL,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    digest text NOT NULL UNIQUE,
    name text NOT NULL,
    role text NOT NULL CHECK (role IN ('agent', 'admin')),
    created_at timestamptz NOT NULL DEFAULT now(),
    used_at timestamptz,
    PRIMARY KEY (tenant_id, id)
);
CALL isolate_tenants('staff_keys');

-- One sign-in to the console. Revoking a key ends those that were made with it.
CREATE TABLE staff_sessions (
    digest text PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    key_id text,
    staff_id text NOT NULL,
    name text NOT NULL,
    role text NOT NULL CHECK (role IN ('agent', 'admin')),
    on_duty boolean NOT NULL,
    seen_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    FOREIGN KEY (tenant_id, key_id) REFERENCES staff_keys (tenant_id, id) ON DELETE CASCADE
);
CREATE INDEX ON staff_sessions (tenant_id, seen_at);
CALL isolate_tenants('staff_sessions');

-- Whatever is about a customer hangs on their conversation, so retention and erasure take it along.
CREATE TABLE hand_offs (
    id uuid PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    session_id uuid NOT NULL,
    reason text NOT NULL CHECK (reason IN ('asked', 'misses', 'scam')),
    -- Null while the customer waits or is with a person.
    outcome text CHECK (outcome IN ('handed_back', 'customer_left', 'unanswered', 'nobody_on_duty')),
    staff_id text,
    staff_name text,
    told_place integer,
    created_at timestamptz NOT NULL DEFAULT now(),
    waiting_since timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON hand_offs (conversation_id);
CREATE INDEX ON hand_offs (tenant_id, created_at) WHERE outcome IS NULL;
CREATE UNIQUE INDEX ON hand_offs (conversation_id, reason) WHERE outcome = 'nobody_on_duty';
CALL isolate_tenants('hand_offs');

CREATE TABLE contact_requests (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('call_back', 'written_reply')),
    -- The phone number or email address. Null once the request has been dealt with.
    sealed_contact text,
    on_file boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (conversation_id, kind)
);
CREATE INDEX ON contact_requests (tenant_id, created_at) WHERE sealed_contact IS NOT NULL;
CALL isolate_tenants('contact_requests');

-- A row lasts until its receiver has taken it, or it has been given up.
CREATE TABLE webhook_deliveries (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    sealed_body text NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON webhook_deliveries (conversation_id);
CREATE INDEX ON webhook_deliveries (due_at);
CALL isolate_tenants('webhook_deliveries');

-- A histogram for each day.
CREATE TABLE answer_gaps (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    day date NOT NULL,  -- in the tenant's time zone
    ms integer NOT NULL,
    turns bigint NOT NULL,
    PRIMARY KEY (tenant_id, day, ms)
);
CALL isolate_tenants('answer_gaps');

-- So that the periodic jobs cost one query, however many tenants have nothing to do.
CREATE FUNCTION tenants_with_hand_offs() RETURNS SETOF text LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT DISTINCT tenant_id FROM hand_offs WHERE outcome IS NULL;
END;
CREATE FUNCTION tenants_with_deliveries() RETURNS SETOF text LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT DISTINCT tenant_id FROM webhook_deliveries WHERE due_at <= now();
END;
REVOKE ALL ON FUNCTION tenants_with_hand_offs, tenants_with_deliveries FROM PUBLIC;
GRANT EXECUTE ON FUNCTION tenants_with_hand_offs, tenants_with_deliveries TO banker_service;
