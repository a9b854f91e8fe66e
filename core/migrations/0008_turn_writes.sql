-- What every turn writes. Each is one call, since round trips are most of what a turn costs, and so that a
-- tenant's audit chain is never locked while PostgreSQL waits for a gateway. They run with the caller's rights.

CREATE FUNCTION append_audit(entries text[]) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit_log (entry) SELECT unnest(entries);
END $$;

-- False if the confirmation had been answered already.
CREATE FUNCTION add_action(action jsonb, entries text[]) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO actions (id, conversation_id, customer, task, status, sealed_order, created_at)
    SELECT id, conversation_id, customer, task, status, sealed_order, created_at
    FROM jsonb_populate_record(NULL::actions, action) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    PERFORM append_audit(entries);
    RETURN true;
END $$;

-- False if the session has ended. `told` has the actions whose outcome the turn's reply tells of.
CREATE FUNCTION save_turn(
    conversation uuid, session uuid, pseudonym text, sealed_state text, said jsonb, told jsonb, entries text[]
) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
    UPDATE sessions SET state = sealed_state, active_at = now() WHERE id = session AND state IS NOT NULL;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    IF said <> '[]' THEN
        INSERT INTO conversations (id, session_id, customer, started_at)
        VALUES (conversation, session, pseudonym, (said -> 0 ->> 'timestamp')::timestamptz)
        ON CONFLICT (id) DO UPDATE SET customer = pseudonym
        WHERE conversations.customer IS NULL AND pseudonym IS NOT NULL;

        INSERT INTO messages (conversation_id, role, text, reply, trace, request_key, sealed_reply, created_at)
        SELECT conversation, * FROM jsonb_to_recordset(said) AS message (
            role text, text text, reply jsonb, trace jsonb,
            request_key text, sealed_reply text, timestamp timestamptz);
    END IF;
    FOR position IN 0 .. jsonb_array_length(told) - 1 LOOP
        UPDATE actions SET status = told -> position ->> 'status', sealed_reply = told -> position ->> 'sealed_reply'
        WHERE id = (told -> position ->> 'id')::uuid AND sealed_reply IS NULL;
    END LOOP;
    IF entries <> '{}' THEN
        PERFORM append_audit(entries);
    END IF;
    RETURN true;
END $$;
