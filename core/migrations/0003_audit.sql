-- The services may add to the log and read it, and nothing else.
CREATE TABLE audit_log (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    position bigint NOT NULL,
    -- JSON, kept as the very text that was hashed. The columns below it are for searching.
    entry text NOT NULL,
    hash text NOT NULL,
    event text GENERATED ALWAYS AS (entry::jsonb ->> 'event') STORED,
    actor text GENERATED ALWAYS AS (entry::jsonb ->> 'actor') STORED,
    session_id text GENERATED ALWAYS AS (entry::jsonb ->> 'session_id') STORED,
    PRIMARY KEY (tenant_id, position)
);
CREATE INDEX ON audit_log (tenant_id, actor);
CREATE INDEX ON audit_log (tenant_id, session_id);
CALL isolate_tenants('audit_log', 'SELECT, INSERT');

-- Where each chain ends. Its row lock puts writers in order, and it shows when the last entries are missing.
CREATE TABLE audit_heads (
    tenant_id text PRIMARY KEY REFERENCES tenants ON DELETE CASCADE,
    position bigint NOT NULL,
    hash text NOT NULL
);
CALL isolate_tenants('audit_heads', 'SELECT');

CREATE FUNCTION chain_audit_entry() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path FROM CURRENT AS $$ BEGIN
    INSERT INTO audit_heads AS head VALUES (NEW.tenant_id, 1, encode(sha256(convert_to(NEW.entry, 'UTF8')), 'hex'))
    ON CONFLICT (tenant_id) DO UPDATE
        SET position = head.position + 1, hash = encode(sha256(convert_to(head.hash || NEW.entry, 'UTF8')), 'hex')
    RETURNING position, hash INTO NEW.position, NEW.hash;
    RETURN NEW;
END $$;
CREATE TRIGGER chain BEFORE INSERT ON audit_log FOR EACH ROW EXECUTE FUNCTION chain_audit_entry();
