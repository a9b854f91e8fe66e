CREATE TABLE sessions (
    id uuid PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    -- A sealed copy of the live state, read only when Redis has lost its own. Null once the session has ended.
    state text,
    started_at timestamptz NOT NULL DEFAULT now(),
    active_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sessions (tenant_id, started_at);
CALL isolate_tenants('sessions');

-- The part of a session that one person may read. Signing out, or a lapse, begins the next.
CREATE TABLE conversations (
    id uuid PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    -- The pseudonym of whoever signed in.
    customer text,
    started_at timestamptz NOT NULL
);
CREATE INDEX ON conversations (session_id);
CREATE INDEX ON conversations (tenant_id, customer, started_at);
CREATE INDEX ON conversations (tenant_id, started_at);
CALL isolate_tenants('conversations');

CREATE TABLE messages (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    role text NOT NULL CHECK (role IN ('user', 'assistant', 'staff')),
    -- Redacted; of a reply that was cut off, only what was heard.
    text text NOT NULL,
    -- The rest belongs to replies: the whole of it, redacted, and how it came about.
    reply jsonb,
    trace jsonb,
    -- For a turn that may be sent again: the digest of its client's id, and the exact reply, sealed.
    request_key text,
    sealed_reply text,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON messages (conversation_id, id);
CREATE INDEX ON messages (tenant_id, created_at);
CALL isolate_tenants('messages');

-- A confirmation that the customer has answered. Its id is the bank call's idempotency key.
CREATE TABLE actions (
    id uuid PRIMARY KEY,
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    conversation_id uuid NOT NULL,
    customer text NOT NULL,
    task text NOT NULL,
    status text NOT NULL CHECK (status IN ('declined', 'started', 'unknown', 'done', 'refused', 'failed')),
    sealed_order text NOT NULL,
    -- The reply that told the customer how it ended. Null while they are still owed one.
    sealed_reply text,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON actions (tenant_id, customer, created_at);
CALL isolate_tenants('actions');
