-- 7310003401 vbk_acme_1075c36419d947a71c66027bda38cdbd4828095f874af659
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
COMMENT ON EXTENSION vector IS 'vector data type and ivfflat and hnsw access methods';
CREATE FUNCTION public.add_action(action jsonb, entries text[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$ BEGIN
    INSERT INTO actions (id, conversation_id, customer, task, status, sealed_order, created_at)
    SELECT id, conversation_id, customer, task, status, sealed_order, created_at
    FROM jsonb_populate_record(NULL::actions, action) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    PERFORM append_audit(entries);
    RETURN true;
END $$;
CREATE FUNCTION public.add_payment(action jsonb, entries text[], amount numeric, since timestamp with time zone, most numeric, allowance numeric) RETURNS boolean
    LANGUAGE plpgsql
    AS $$ DECLARE
    sent record;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('payments ' || (action ->> 'customer'), 0));
    IF EXISTS (SELECT FROM actions WHERE id = (action ->> 'id')::uuid) THEN
        RETURN false;
    END IF;
    SELECT * INTO sent FROM sent_since(action ->> 'customer', since);
    IF sent.in_all + amount > most OR sent.on_code_alone + amount > allowance THEN
        RETURN NULL;
    END IF;
    IF NOT add_action(action, entries) THEN
        RETURN false;
    END IF;
    UPDATE actions SET sent_to_others = amount, on_code_alone = allowance IS NOT NULL
    WHERE id = (action ->> 'id')::uuid;
    RETURN true;
END $$;
CREATE FUNCTION public.append_audit(entries text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
    INSERT INTO audit_log (entry) SELECT unnest(entries);
END $$;
CREATE FUNCTION public.chain_audit_entry() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO '$user', 'public', 'public'
    AS $$ BEGIN
    INSERT INTO audit_heads AS head VALUES (NEW.tenant_id, 1, encode(sha256(convert_to(NEW.entry, 'UTF8')), 'hex'))
    ON CONFLICT (tenant_id) DO UPDATE
        SET position = head.position + 1, hash = encode(sha256(convert_to(head.hash || NEW.entry, 'UTF8')), 'hex')
    RETURNING position, hash INTO NEW.position, NEW.hash;
    RETURN NEW;
END $$;
CREATE FUNCTION public.current_tenant() RETURNS text
    LANGUAGE sql STABLE
    RETURN NULLIF(current_setting('banker.tenant'::text, true), ''::text);
CREATE PROCEDURE public.for_service_only(IN routine regproc)
    LANGUAGE plpgsql
    AS $$ DECLARE holder regrole; BEGIN
    EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', routine);
    FOR holder IN SELECT grantee FROM pg_proc, aclexplode(proacl) WHERE oid = routine AND grantee <> proowner LOOP
        EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s CASCADE', routine, holder);
    END LOOP;
    EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO banker_service', routine);
END $$;
CREATE PROCEDURE public.isolate_tenants(IN tenant_table regclass, IN privileges text DEFAULT 'SELECT, INSERT, UPDATE, DELETE'::text)
    LANGUAGE plpgsql
    AS $$ BEGIN
    EXECUTE format('ALTER TABLE %s ALTER tenant_id SET DEFAULT current_tenant()', tenant_table);
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', tenant_table);
    EXECUTE format('CREATE POLICY own_tenant ON %s USING (tenant_id = current_tenant())', tenant_table);
    EXECUTE format('GRANT %s ON %s TO banker_service', privileges, tenant_table);
END $$;
CREATE FUNCTION public.save_turn(conversation uuid, session uuid, pseudonym text, sealed_state text, said jsonb, told jsonb, entries text[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$ BEGIN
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
CREATE FUNCTION public.sent_since(pseudonym text, since timestamp with time zone, OUT in_all numeric, OUT on_code_alone numeric) RETURNS record
    LANGUAGE sql
    AS $$
    SELECT coalesce(sum(sent_to_others), 0), coalesce(sum(sent_to_others) FILTER (WHERE actions.on_code_alone), 0)
    FROM actions WHERE customer = pseudonym AND created_at >= since AND status IN ('started', 'unknown', 'done')
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.tenants (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    settings jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE FUNCTION public.tenant_ids() RETURNS SETOF text
    LANGUAGE sql STABLE SECURITY DEFINER
    BEGIN ATOMIC
 SELECT tenants.tenant_id
    FROM public.tenants
   ORDER BY tenants.tenant_id;
END;
CREATE TABLE public.webhook_deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    conversation_id uuid NOT NULL,
    sealed_body text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE FUNCTION public.tenants_with_deliveries() RETURNS SETOF text
    LANGUAGE sql STABLE SECURITY DEFINER
    BEGIN ATOMIC
 SELECT DISTINCT webhook_deliveries.tenant_id
    FROM public.webhook_deliveries
   WHERE (webhook_deliveries.due_at <= now());
END;
CREATE FUNCTION public.tenants_with_examples() RETURNS TABLE(tenant_id text, updated_at timestamp with time zone)
    LANGUAGE sql STABLE SECURITY DEFINER
    BEGIN ATOMIC
 SELECT tenants.tenant_id,
     tenants.updated_at
    FROM public.tenants
   WHERE ((tenants.settings -> 'examples'::text) <> '{}'::jsonb);
END;
CREATE TABLE public.hand_offs (
    id uuid NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    conversation_id uuid NOT NULL,
    session_id uuid NOT NULL,
    reason text NOT NULL,
    outcome text,
    staff_id text,
    staff_name text,
    told_place integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    waiting_since timestamp with time zone DEFAULT now() NOT NULL,
    left_at timestamp with time zone,
    CONSTRAINT hand_offs_outcome_check CHECK ((outcome = ANY (ARRAY['handed_back'::text, 'customer_left'::text, 'unanswered'::text, 'nobody_on_duty'::text]))),
    CONSTRAINT hand_offs_reason_check CHECK ((reason = ANY (ARRAY['asked'::text, 'misses'::text, 'scam'::text])))
);
CREATE FUNCTION public.tenants_with_hand_offs() RETURNS SETOF text
    LANGUAGE sql STABLE SECURITY DEFINER
    BEGIN ATOMIC
 SELECT DISTINCT hand_offs.tenant_id
    FROM public.hand_offs
   WHERE (hand_offs.outcome IS NULL);
END;
CREATE TABLE public.actions (
    id uuid NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    conversation_id uuid NOT NULL,
    customer text NOT NULL,
    task text NOT NULL,
    status text NOT NULL,
    sealed_order text NOT NULL,
    sealed_reply text,
    created_at timestamp with time zone NOT NULL,
    sent_to_others numeric DEFAULT 0 NOT NULL,
    on_code_alone boolean DEFAULT false NOT NULL,
    CONSTRAINT actions_status_check CHECK ((status = ANY (ARRAY['declined'::text, 'started'::text, 'unknown'::text, 'done'::text, 'refused'::text, 'failed'::text])))
);
CREATE TABLE public.answer_gaps (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    day date NOT NULL,
    ms integer NOT NULL,
    turns bigint NOT NULL
);
CREATE TABLE public.audit_heads (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    "position" bigint NOT NULL,
    hash text NOT NULL
);
CREATE TABLE public.audit_log (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    "position" bigint NOT NULL,
    entry text NOT NULL,
    hash text NOT NULL,
    event text GENERATED ALWAYS AS (((entry)::jsonb ->> 'event'::text)) STORED,
    actor text GENERATED ALWAYS AS (((entry)::jsonb ->> 'actor'::text)) STORED,
    session_id text GENERATED ALWAYS AS (((entry)::jsonb ->> 'session_id'::text)) STORED
);
CREATE TABLE public.banker_migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now()
);
CREATE TABLE public.contact_requests (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    conversation_id uuid NOT NULL,
    kind text NOT NULL,
    sealed_contact text,
    on_file boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    sealed_note text,
    signed_in boolean,
    CONSTRAINT contact_requests_kind_check CHECK ((kind = ANY (ARRAY['call_back'::text, 'written_reply'::text])))
);
CREATE TABLE public.conversations (
    id uuid NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    session_id uuid NOT NULL,
    customer text,
    started_at timestamp with time zone NOT NULL
);
CREATE TABLE public.documents (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    document_id bigint NOT NULL,
    name text NOT NULL,
    origin text,
    fingerprint text NOT NULL,
    embedding_model text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    passages integer DEFAULT 0 NOT NULL,
    staff_only integer DEFAULT 0 NOT NULL,
    loaded_at timestamp with time zone DEFAULT now() NOT NULL,
    held_back text[] DEFAULT '{}'::text[] NOT NULL
);
ALTER TABLE public.documents ALTER COLUMN document_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.documents_document_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.keyring (
    only_row boolean DEFAULT true NOT NULL,
    sealed text NOT NULL,
    CONSTRAINT keyring_only_row_check CHECK (only_row)
);
CREATE TABLE public.messages (
    id bigint NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    conversation_id uuid NOT NULL,
    role text NOT NULL,
    text text NOT NULL,
    reply jsonb,
    trace jsonb,
    request_key text,
    sealed_reply text,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT messages_role_check CHECK ((role = ANY (ARRAY['user'::text, 'assistant'::text, 'staff'::text])))
);
ALTER TABLE public.messages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.model_usage (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    day date NOT NULL,
    model text NOT NULL,
    requests bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    completion_tokens bigint NOT NULL,
    cost_usd numeric NOT NULL
);
CREATE TABLE public.passage_terms (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    passage_id bigint NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    weight real NOT NULL
);
CREATE TABLE public.passages (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    passage_id bigint NOT NULL,
    document_id bigint NOT NULL,
    fingerprint text NOT NULL,
    title text NOT NULL,
    section text NOT NULL,
    lead text NOT NULL,
    cells jsonb,
    text text NOT NULL,
    embedding public.halfvec NOT NULL,
    withheld boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.passages ALTER COLUMN embedding SET STORAGE MAIN;
ALTER TABLE public.passages ALTER COLUMN passage_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.passages_passage_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sessions (
    id uuid NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    state text,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    active_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.staff_keys (
    id text NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    digest text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone,
    CONSTRAINT staff_keys_role_check CHECK ((role = ANY (ARRAY['agent'::text, 'admin'::text])))
);
CREATE TABLE public.staff_sessions (
    digest text NOT NULL,
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    key_id text,
    staff_id text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    on_duty boolean NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT staff_sessions_role_check CHECK ((role = ANY (ARRAY['agent'::text, 'admin'::text])))
);
CREATE TABLE public.term_counts (
    tenant_id text DEFAULT public.current_tenant() NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    passages integer NOT NULL
);
INSERT INTO public.actions VALUES ('686afcfc-dfa7-4f46-b41e-508e4cf638dd', 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'ef630932afa8d98219e106702a91a074', 'transfer', 'done', 'gAAAAABrN2AqayM0U2kR5jfiknly9K_V2lJjE4b_x2YUTYeLmdSOu8WQGNDkkx2Mo2DTs64dhcSTnSMcWIGutPX3Wz23PB6gm4812dRXc_pyvWv2XzwFz4HoUSwmzVC1kUsCVMzOqschQtnfgidCwvObPglo9EGzqRsQHYW3jGIujunl0TJdk_piGBa8L_ECf1cMH4EP6mjl5Nne5U1YsGOk-EWH1P_Ik55tbMmSYVJEkoCpJMF2WoOJTags79V9JgrKVeYmbp5oq7AM375JnJzPSAa7NYTMobwd6VSfrRUS9YSHDcKl06kWnDdnzSwhQJmJ-RoJa3RRTgqcF3CQfO3CK5UcX1-_5JjqgpFDKtt3Lys-kwhkRlFrUajGhkJZUmqrTG1ZPXytv0EWLM6xuGTgo_dRlyleozq0NSrWJwBGFVLmvmbhKqg=', 'gAAAAABrN2AqsSCseUHDscUARaP-cij5weW9ZYvdd5CcrHQ6KgzKeaFAYsfgQXh287_91Diyrqh-kCIQ6YIMo0KNH3JlaD-CWk9fetZbVbcBjoobxRDjEoIvoGa4B7SBZD1Jv74HSo5WjUWKEfWXq1JxZaXVXwdtm9BKWYbz2BvGpMJsBSkjHhsik_x-pabF5C9cC6Kg-zVCLS6I7W_xvvTWcy-31syftiE6XlaBFJbW1UXQ_2a38pb2j8WnhqpMgxKor2jMQZHXL3Joqj_nhpVWJ18GGjJNPZY0DQeEIsldTWB8oUG5L_mp7bV7Sj5YxWh6JZNyZtSGl1G9sDw-FB9NCyBnqr7Ny8KGexZwmvUs7eKqmC9C0IJT0483eIvvS0q846qLXgN7Aj1Bkp0kNhuNMHGpX8baPapfdKillg5s-1qamSLAaGKCHK7UmkBfhoT67ot_JyWHGJ3KMH93BZU8tg48uLnSh2yiwYulaDTdiwmwHm1wf0_n2el2HzRoCDdNdu470blprlk42REMd3179CsjI1OjEeVQOFDA0VKm1VyK8vGUV_r8O65w1-4n511OlRYgtiHFwg5EAFlyozwoS6HTmszGyAXs1R25fvo3vqDilKKNWcDyWKYrHS0bUTis08X4782JtfGfAQ3viEzPcHXKp3DTGSRe7FmECUHhyEDbejeNWZk2urs92pnO1PcjFFPcKOzyRPcr-e6I2gOhcODjvaI4gHLSBnhNHMu9BMx2odLqVI73fjrg-WFapN89uK4ThDuZ', '2026-06-17 15:00:03.789893+00', 20, true);
INSERT INTO public.audit_heads VALUES ('acme', 12, 'f3a92aa777e7060461ebd87b844c6b2e22eee34dfac2c99a3081c9f973ca8c76');
INSERT INTO public.audit_log VALUES ('acme', 1, '{"at":"2026-06-17T15:00:00.264682Z","event":"sign_in_attempted","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"method":"code","account":"6b1707a0071f6ad2a7bc3aa5f8be4956"}}', 'f0d3c2ef346883dc94ef0e2aab07c94d8480add4f959c30e577d220a73543696', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 2, '{"at":"2026-06-17T15:00:00.264682Z","event":"signed_in","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"method":"code","accounts":"6b1707a0071f6ad2a7bc3aa5f8be4956 25b0376bd06a67bbebcd24014d4e4d3a 42aadf9a8e22f4ba21803ace753732a3"}}', '250511b2dc96c2daa0bd626e775b4963cafafb62be03c03936a2eea37eca5ea3', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 3, '{"at":"2026-06-17T15:00:02.359124Z","event":"tool_call","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"task":"transfer"}}', '8c767edefe2bbf4a8d827844b6391bd2c5d70a54b639a74f49eced874b4b9eb5', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 4, '{"at":"2026-06-17T15:00:02.359124Z","event":"confirmation_asked","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"confirmation":"686afcfc-dfa7-4f46-b41e-508e4cf638dd","task":"transfer","digest":"df470f86147744159d6b46c40f026c98a017947b7e72ea76318f77f66aded47a","amount":"20.00"}}', '8321f028317eb97951fe719590e1747f5b00cb18d68920c982dd123c90b858f0', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 5, '{"at":"2026-06-17T15:00:03.789893Z","event":"confirmation_approved","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"confirmation":"686afcfc-dfa7-4f46-b41e-508e4cf638dd"}}', '5c4d8a15e5517398e51306b0a0d07c1b72ff2fd32988ea72422ba9e4741b3c8c', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 6, '{"at":"2026-06-17T15:00:03.789893Z","event":"tool_call","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"task":"transfer","order":"Transfer","key":"686afcfc-dfa7-4f46-b41e-508e4cf638dd"}}', 'c3c6eb1741385330bbd8d675a030fd0f9a3c31332220d0bfca89816adecfebcf', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 7, '{"at":"2026-06-17T15:00:03.789893Z","event":"action_outcome","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"key":"686afcfc-dfa7-4f46-b41e-508e4cf638dd","status":"done"}}', 'd42219f060be1775acec45566928d8afee75d239517b2e627dcdf101563c2b1e', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 8, '{"at":"2026-06-17T15:00:04.489838Z","event":"hand_off_requested","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"reason":"asked","queued":"no"}}', '64d1173e659b5465efef745e0b0fd11765b69ab1c885e5f9ba9ba17835c8196c', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 9, '{"at":"2026-06-17T15:00:04.975544Z","event":"contact_requested","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"kind":"call_back"}}', '135bfe54c9936fbce4a04d0d2f8b12c8c4d628df90dbd15552a0c448476b5aa0', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 10, '{"at":"2026-06-17T15:00:05.438873Z","event":"tool_call","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"task":"transfer"}}', '1b99f129dcb3f871ff240d866b0687770421d41a43c7ab51770bfcb01f6f921d', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 11, '{"at":"2026-06-17T15:00:05.438873Z","event":"confirmation_asked","actor":"ef630932afa8d98219e106702a91a074","session_id":"7e308e3f-9e2e-4999-b807-c95613b39eb8","details":{"confirmation":"855d3f37-bad1-4cf2-a525-a0634d46b799","task":"transfer","digest":"a4eac1608f93cf63b9963651ea14e76fef7c6e460030fa612cb6926f6360f066","amount":"30.00"}}', '927e891fe22d6de0d6cebf3fac35323e5f27acf9b3cec93e8266fae592d157b5', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 12, '{"at":"2027-01-01T08:13:34.184114Z","event":"staff_key_added","actor":"operator","details":{"key":"d136d8c8","role":"agent"}}', 'f3a92aa777e7060461ebd87b844c6b2e22eee34dfac2c99a3081c9f973ca8c76', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.banker_migrations VALUES ('0001_tenants', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0002_conversations', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0003_audit', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0004_documents', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0005_model_usage', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0006_staff', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0007_keyring', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0008_turn_writes', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0009_row_security', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0010_held_back', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0011_daily_totals', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0012_contact_notes', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.banker_migrations VALUES ('0013_tenant_examples', '2027-01-01 08:12:14.906928+00');
INSERT INTO public.contact_requests VALUES ('5ab83962-364f-4bce-baf6-92a62cbdc819', 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'call_back', 'gAAAAABrN2ArAPC_KuAT9A7du0-h93GHKGNM-kT8tqIwOU7pCvtBlMvNtVcrto8OjxSA9bLVQYxCNQ8-4YwLRZWYaq0l5ceJ6g==', false, '2027-01-01 08:13:31.259562+00', NULL, true);
INSERT INTO public.conversations VALUES ('40ef1e05-ab6c-443b-83d3-0be47567192f', 'acme', '7e308e3f-9e2e-4999-b807-c95613b39eb8', 'ef630932afa8d98219e106702a91a074', '2026-06-17 15:00:02.193631+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES ('acme', 2, 'fees.md', NULL, '2:89df3a839e16e05340ccfd49d63bacc32cb1124fdeb4fd4ac33bdc4fd91015b7', 'sentence-transformers/all-mpnet-base-v2', 'Fees', 1, 0, '2027-01-01 08:13:32.048995+00', '{}');
INSERT INTO public.hand_offs VALUES ('04570958-ceb1-4ea5-9e6e-9947f266040e', 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', '7e308e3f-9e2e-4999-b807-c95613b39eb8', 'asked', 'nobody_on_duty', NULL, NULL, NULL, '2027-01-01 08:13:30.83792+00', '2027-01-01 08:13:30.83792+00', NULL);
INSERT INTO public.keyring VALUES (true, 'gAAAAABrN1_pzZO6sO4EE3QPQm5EJb4ksjZDHvW3K9VN-b1Kcc-Ya5klFu7kdXbhwm8E1_OIBxsVx9OynHBrP_JwHY4EetTyzX54YHg8J1gc3GWiiptiQDQVS_p0n2_oQvrbAY6EASTgNMxCMKCpPBnt6jaxNYfcvXoMrQLQwQNRNBTaXNMbWTaJXrrDohLSIbQ0A6r1vVRA40xCdaSASCMaokPP_bBT97Ipth39eWmcRPCsVosvOX5TH5LioBCOz8NUQtRjxuc3foRk-jdKSj0O1WJEpXIrgg==');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'Thanks, Robin, you''re signed in. How can I help?', '{"id": "0fac0c9a-5cf3-48e1-8846-5ef2471330b2", "said": null, "text": "Thanks, Robin, you''re signed in. How can I help?", "cards": [], "intent": "sign_in", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["What''s my balance?", "Show my recent transactions", "Make a transfer", "What did I spend this month?"], "confirmation": null, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"audit": 77.6}, "tool_calls": [], "unanswered": null}', NULL, NULL, '2026-06-17 15:00:02.193631+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (2, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'user', 'Send $20 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:02.359124+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "f71577ca-3e15-40fb-b728-c01d63cf7782", "said": null, "text": "I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "686afcfc-dfa7-4f46-b41e-508e4cf638dd", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$20.00"}, "summary": "Send $20.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:03.697124Z"}, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [], "spoken": false, "confidence": 0.988, "timings_ms": {"task": 925.4, "audit": 36.6, "route": 107.5, "dialogue": 1338.1}, "tool_calls": ["transfer"], "unanswered": null}', '38ebb66a4fc8', 'gAAAAABrN2ApSQ5eCqqrZZh720gLJddv_j5Pztc_slQgQZWeAh3nSTfgLrWqaDB1nW_iATAEz4C-OLNKnc2U2qH6rrOUaOhBvf9y7kYZn0Pk2bt7jrbBud2sRyLyhrMk_BG3hDWr10-D3ZlBVNJ9RMvUxBpVqUF82nJNVN_GZDabrbqBSqvY9AWYitgaP-QgRyKdLtM8c4i36Kzz0ocl_ucr-OkNPe8ZUKO54_rUKkPYxqkPg86VMrlK9KX2jbGONOzU1SF87mcp7mCsWTMrqs18Okrvso_Lh5_r7jstkeVKVDR_WeDw5AIZbm1KrDNZYmV9i3RXp7iZhv9iVkJMs0a450VN_K2lr9wmQ9IUBJWXV0NQIoX_vgFm-KadzNf2z28fLJ1RG4atbhBG06z6XvfkDDSGV2hMSt-ACwDIIy_9Pw0h-GTOqBhrMVJVlyJijBMflwehdcmI3xyjsnShnZ0bcmolm4pUcORwiA8kXGW5XzqnFtjgjO93aszqA6GMlIJLRUEOTSls4QD517nvoVziJKpb8oZkSjlPdmk2jLtgnTsnX_agNWHngBX9Ig_f21ENm8ug7IKzUwbG7wJ1jqOCb9pnR3TQYnCcR-D6V4X357JaoRHzwmI4fN-30P1yhUY-oWFO170wvSADuW4KO506CRM962vNsUxf8zRJKWBSsIwp6LnjDuFm26_WQzL_RuqYPo6G0H6hWUkOym_hOQyVNhgM58EWJZGlGWq1en0UdNonTk79dfVIY-QZzhqT8FOlu7VsMdzcSjcVAbqqEI_m1yvcnS33LHBvZB2EUTmYxh_0EQt6SzGgtafwpHAj-l2h8dJdnvDaUmQpmDWp2lxwKUDJHQ0Prp4lToLdRLOnKjEewpjJl9actUnd2DIjWhmqGY7pfu23VpmV7QQ9EnsSqVvTNuUVUTTQ5E85W83rEcNM4TteMnU=', '2026-06-17 15:00:03.697519+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'user', 'yes', NULL, NULL, NULL, NULL, '2026-06-17 15:00:03.789893+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.', '{"id": "ea6541f4-d3f2-4208-9931-ec9578e1025f", "said": null, "text": "Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.", "cards": [{"text": "$20.00 to Maria Lopez. Reference T-9040981.", "tone": "success", "type": "notice", "title": "Transfer sent"}], "intent": "transfer", "emotion": "happy", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["Show my recent transactions"], "confirmation": null, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [["transfer", "completed"]], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 592.6, "bank_change": 243.3}, "tool_calls": ["transfer"], "unanswered": null}', '045232dc7a07', 'gAAAAABrN2Aq1pMEIGuoXtiH0h_tEKA8klEW2w2XsGnBixvvzGsYrFHMjknQmexWUtyobFcUOurJnnEXCml9dmC5SR0Ea2wBcVyaIW1bleVPZRNEpV_Kc75logcU82YujuW7NBtiewodzfPCLahTWj7BiBj7ym-3rEuuFesJFKbTwA_JGXx5sobgouLQ-MfKES_2U1zBPot3sDmcuHjBBy2NbrZm8Zcn2kqkeOwZOZCkWuXExe1HYFE5WkAJbaEUfVeaYhcOMC2wye0K9DalZnW5yqV_jc05DZ3Q95vOR_5IKynaOAkxCYD_MUZ0F1tTJbUb7LBxZK27chyhvXYy74tz4EN8-lLInYm3e6khjGR0l9x3CuUPnNZd9uxpS3Wv0Qw0TL7daCyba13qseLmnlEdwPcD8ZBeHCVHId01p8W75cikLSY7bganlP0XYuyDjxQUaV9Mni2pHRiYVmgpLzZ0zfuS-s18eLtKgokvfT0esE46uhROcdy-9SZJX7xLGX9b6LbJFxF46ISbVbD_0AUrNgOswl1kxgwj7H_VINNRF8ZMK_xSu5WOy4fb66j66zRI-s1CaowvYMLQNrIPncIXgpz9BYn-HmrKzvo6Ylx69lzotnn_Pi3X-1Dvf9vKQRIcVkz4U71q8KDxiGN1pK52y5lase8BA-utcE1Fl5gAabUTYbGyMh81k7D80O0DIRZA2MKIclpWyOuBnKGpa-1fyCY-v0IJqtpkgzUMLFJUzu7GodbKKFYd3pHh0IIWiIBDawa-cJEJ', '2026-06-17 15:00:04.431331+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (6, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'user', 'I want to talk to a person', NULL, NULL, NULL, NULL, '2026-06-17 15:00:04.489838+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (7, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?', '{"id": "3f9dd9d8-3ac0-4c4f-8450-e0a1a14b8431", "said": null, "text": "Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?", "cards": [{"text": "800-555-0100\nweekdays from 8 to 6", "tone": "info", "type": "notice", "title": "Contact Example Bank"}], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["Call me back", "Write to me"], "confirmation": null, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [["human", "completed"]], "spoken": false, "confidence": 0.977, "timings_ms": {"task": 0.1, "route": 126.8, "dialogue": 228.7}, "tool_calls": [], "unanswered": null}', 'e7b196d12357', 'gAAAAABrN2Aq6VX2505Pw3MkoRmOM39o0ljfqX2vJFvpoeSH-Tkn1BG15tPdskAMW__z7iov0si_PVP3bEF_AIoNEBJ17_Lphy4b85f9LOscfW6upal8B3fkS4-im-lLKEXc_7pKhS5lQ1s_V5FDhcfZopJhRyOGtFhiKa5bsw3RUpUTvlHDP4qViz_9lRanI8eX2x7pA8EU7vHJT5nSJacc1qV8STjJ7bfy9Q4ThrxIkrnNZB1-TPXd2whqmavXWebriqqdBqFXXPq2cujZXNEHC8SVQPOp2_Fes9wqGHlOvVJ2kpyyj_fkMy-nMVxuUDHJ3isj5inYq67GmXKQ7laWjDGltIyaX8fGNyRfFNWApar0XigUhRbutMJV8YAtk8ul56QAJXRyWVnubWTpbhbMsc1PBBcglPNUC39HaoeO4G6lWA6TJTiFSql0fhou7mK2dmUhyFcvH3b6IbksIhWygs0ILlnBjVL5J825FHun58TqrrHJJpEAIhcMMMF_DTfHE1AjhaKuJ_fgl33uFOFint_RLYwbdMkvatJxlkfPNV8YhAueEt3Bx88PpFxm4ADeXf7GQyei9Ovpi8lUuElwEAac-WpTTJOGT2KV3_Q2js9DGrefrP_w5NgaRSZbvjU_DWO4AFMMbnneDzY8LbEJ4masUC9Ma5Qdq83fa6razHzn8QzLOvnURtbeUMq1b7brJ7mlbDEwg4_0t-8Sky__9dRGAH5JDKvEgGb6rODP4myVPzx5PZ4CLpiAWwQjmQHdPYJEW1nf9ZF12s-dWp-QOhDjzWjEvFbLH7Fa5XRyv0tHr32DEAj-b8h0YIe_2RWfbhu0vxT_PYITNHzAsZaShl3mXHKPCdNBtcTukm8hQ785ucI9cMe5F7PF8VcRmPruIhOjXkuGgwERldAyUwqs8pILJDlJUw==', '2026-06-17 15:00:04.718876+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (8, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'user', 'Call me back on [number]', NULL, NULL, NULL, NULL, '2026-06-17 15:00:04.975544+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (9, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'Done. I''ve asked a person at Example Bank to call you on [number]. They can read this conversation.', '{"id": "432c47a3-fcaf-4013-a2a4-233961f1f849", "said": null, "text": "Done. I''ve asked a person at Example Bank to call you on [number]. They can read this conversation.", "cards": [], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["Change the number", "Cancel the call back"], "confirmation": null, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 164.3}, "tool_calls": [], "unanswered": null}', 'a788d2fd4c9c', 'gAAAAABrN2Ar9OIjyY6RDpWKCEugFTZGbYAcTDm8qMwJTDXHPEjum8O64vog1kpwrdoNFvDu9e-4gA9_pqYqkRifWrqeWIDsvLe5XqHAs1ZX1bqYSr4pmdySYL7-m3h9jPouYyffs9Ivnn6NyEEEilX8WaopQlpX1RGFTUbTuGrDJkp2d-IEl6OrizYmeYEXIms4CVHgtnt1LjG1HVCtfJu9I876pxHYtpzucH2bM1XI0SgRQ41sKh-1Wb0jAF6-eGmn5F8teV86MN7ZF7LWqdqgfgch7Ze6JjxkIm1j16A2kKlAbkSrHslsZZW5fo2U2H0YzrnGR6OTm2s72UlhuIDT635U2CST9j0bio41vHygAX9bE5IPy4jl-mkPP6lbG9EVtBkAWl9mIlwDGfoyHoX4669stArNDqKb6HIWq9KRB1vSdWnJ2FyIjqinCVq-MrsWmnIyaU7LmghRYBLTupZfZZq0FWNDZ5gA_HIDmWyrfDRa78K4nBJtrL3T27RW1fa5AOlON-pb6tB85EQVlBro_i_04p5kKkqK9CG6YbJgIhNiaN3qy3HTeFteIyKM4Orn250VeEGYPKuD-DdrAdpGlDeXTV63FblJ4pSmS1CYcLlPWEhpj3A1QCBLnFiwUr2lsmCyueuCuRKe36tbBWWFVBcFHN0Uo25Mp_FKb0-b2AXdhUYGYSltUXLZ9_mrJGdBWTa-wuFX', '2026-06-17 15:00:05.14058+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (10, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'user', 'Send $30 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:05.438873+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (11, 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'assistant', 'I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "8f4fd844-4485-4789-8a90-e41d76f2cf7a", "said": null, "text": "I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "heard_text": null, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "855d3f37-bad1-4cf2-a525-a0634d46b799", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$30.00"}, "summary": "Send $30.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:05.850365Z"}, "conversation_id": "40ef1e05-ab6c-443b-83d3-0be47567192f"}', '{"ended": [], "spoken": false, "confidence": 0.977, "timings_ms": {"task": 165.8, "audit": 37.3, "route": 63.1, "dialogue": 411.5}, "tool_calls": ["transfer"], "unanswered": null}', '87a965af863d', 'gAAAAABrN2ArW4bOhunwcf-V3YscVgzaH91H6cJvkIqD8hwNCvnPKYY4RAwJJjLf4alkkh61XXnRyzxMdYuKIMCbzbtevruu-48X8eU2XeMTb9DXd9rgNWScSCUFsq1FhAd9Lo_diPcp5JY9_RZrZZHtRaD3GljUZVpQ_Wr6v9RLgvOAIWwsaZ9dr_agUXAgGwJvnZ0jj0Wiu0iS2M2YuHa8hOA17Qtfgcg0zZAj7o_jCiLeHhs-VdmnrrXW8HYFfsW9iOXQxq8mgO57VV7n6KYX-kPFObFJuCFHkttQgS5xN1pff6j2NV1BcEI6-NPFAlM0Ei-1T41o1UqsHF4W9Pr2eg8MBNpO9z2xTf5umdtmJ2weWNTposB34-FlLZc9QzJshCyPGPhUfIjlxkW4LEaE16lcBfpiL7y_Gmf0OLncWwcfyaq9d9b9QrzsohuLThdZaoB3ZPLC3uG1x_DlLm8gxtL3igoywj21iR9cpypBtTTyB0tA-sRL8TTYmtHb79Ofnp-fAtMh2TN3rGMvNeqxAo5izMQWRKAmN5Ex8qO4t7itBDiO7aFGWkPicWC8JM2y-zn1Cl_3pvtu7P0QodcOa1T3FRE5xQu1B7S0oaC5x3-9bJJ_9vZ83i2-FqfsyOE4Tdi4ypW4s_eiBBZLweKReAWVH1pMyJABn5GYmR-yqpjZlgfHgqOaQU8OVqR7_H_jHPDGXLewT5LnVFBDm1z7K5R1A6HAopJZayw6bTaNtOnkS2p5DKzBc1d30nTIWURz-QV1tsMVhye6eu7RGUKwJzCXIwSfVALYt2SEYjLQeDoR-YzqSKQyu_RbxzvYiWQ1CtAkT6_MsrRTQ9qTqewroWjDDjB78jgREAEovMSXzLYvPehBienUEfKIXJ-bE_G8U_ECGrl8v4HY6OgwjVWM2k9moEgM4klkaDmoy_2GOZ82WNyAy00=', '2026-06-17 15:00:05.850588+00');
INSERT INTO public.passage_terms VALUES ('acme', 4, 'fee', 0.83682007);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'cashier', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'check', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, '8', 0.7194245);
INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES ('acme', 4, 2, 'b51feea65debbde4be1becd1a297590d', 'Fees', '', '', NULL, 'A cashier''s check costs $8.', '[-0.04446411,-0.079711914,-0.001660347,-0.004760742,-0.004550934,0.052093506,0.046966553,-0.011489868,0.097717285,-0.02041626,-0.010192871,-0.006828308,-0.05050659,-0.018585205,-2.9981136e-05,0.04046631,0.030288696,-0.035491943,0.124816895,-0.012420654,-0.0345459,0.020446777,-0.062072754,-0.033294678,-0.033416748,0.03375244,0.010246277,0.045715332,0.029052734,-0.0055007935,-0.04156494,-0.014503479,-0.034118652,0.01966858,0,-0.045043945,-0.044677734,0.031829834,-0.03829956,0.0039596558,0.014343262,0.070495605,0.015007019,0.033050537,0.052856445,-0.075927734,0.022155762,0.019805908,0.012687683,-0.038360596,-0.0025405884,0.013298035,-0.04776001,-0.004749298,-0.013183594,-0.0925293,0.0075302124,0.016189575,-0.07678223,-0.038330078,-0.020126343,-0.031341553,-0.004890442,-0.018707275,-0.0020198822,-0.03250122,-0.03567505,0.06719971,0.02330017,-0.016830444,-0.028686523,0.022979736,-0.05429077,-0.044281006,-0.012710571,0.0018396378,0.006931305,0.006790161,-0.007881165,0.0018396378,-0.0061912537,0.009460449,0.0259552,0.029541016,0.024383545,-0.010223389,-0.016296387,-0.004558563,0.0637207,0.013961792,-0.04046631,0.057495117,-0.02003479,0.03567505,-0.01374054,-0.0020503998,0.02192688,0.04156494,-0.0017900467,0.05041504,0.02293396,0.047790527,-0.050354004,0.023849487,-0.01663208,0.019805908,-0.06652832,0.0256958,0.0013504028,0.072509766,0.056396484,-0.066101074,-0.013298035,0.018814087,-0.04473877,-0.064331055,0.028320312,0.0035705566,0.0099105835,-0.029418945,0.0017995834,0.047607422,0.035949707,0.058288574,0.0010204315,0.054748535,-0.008171082,0.03555298,0.013038635,0.042175293,-0.03665161,0.025466919,0.028533936,0.0077400208,0.019683838,-0.0013103485,0.07434082,0.019683838,0.05621338,0.056640625,-0.013412476,0.0006799698,0.009666443,-0.01737976,-0.021621704,0.04446411,0.02229309,0.04373169,0.03024292,-0.013771057,-0.028137207,-0.020401001,0.014122009,-0.023208618,0.05444336,-0.04498291,0.08532715,0.009269714,-0.0044784546,-0.023727417,-0.0023708344,-0.014167786,0.036956787,-0.031921387,-0.03125,0.029663086,0.057739258,-0.02432251,0.012710571,0.05203247,0.048187256,0.055236816,-0.023406982,-0.06567383,-0.034088135,0.038909912,0.01423645,-0.07330322,0.024871826,0.019744873,0.034088135,-0.05657959,-0.02670288,-0.0116119385,-0.055633545,0.005168915,0.027648926,-0.058380127,-0.025222778,0.038208008,-0.03024292,0.042510986,0.026992798,0.03189087,-0.041992188,-0.035736084,-0.033935547,0.00052022934,0.036499023,-0.052978516,-0.0071907043,0.011039734,0.037231445,0.047698975,-0.0041999817,0.008522034,-0.0071792603,0.034118652,-0.000289917,-0.054534912,0.088012695,-0.020385742,0.0031700134,-0.014213562,-0.021484375,-0.004398346,-0.008140564,-0.01991272,0.05291748,-0.070617676,-0.0039596558,-0.003129959,0.0036697388,-0.0056381226,0.08721924,-0.09625244,0.016983032,0.027282715,0.033355713,-0.0020103455,-0.0024108887,-0.003610611,0.008148193,0.04928589,0.007091522,-0.04232788,0.010406494,0.04397583,0.02734375,0.050476074,0.04360962,0.00081014633,-0.023803711,-0.042297363,-0.005718231,0.00818634,0.008018494,-0.028686523,0.030044556,0.023406982,-0.0029792786,-0.032409668,0.038635254,0.008331299,0.024917603,-0.002840042,0.08258057,-0.01109314,0.027114868,-0.01977539,-0.06945801,0.01348114,0.03137207,0.010597229,-0.014427185,-0.008842468,-0.015930176,0.014762878,-0.012931824,0.057373047,-0.02293396,0.015213013,0.023468018,-0.038269043,-0.011550903,0.024215698,0.031280518,0.052978516,-0.025131226,-0.033691406,-0.031311035,-0.020126343,-0.008979797,0.008270264,-0.028442383,-0.02192688,0.05911255,0.0019893646,-0.075927734,0.018081665,0.058044434,-0.011268616,0.0047416687,0.02420044,0.018463135,0.016723633,-0.03363037,-0.01574707,-0.03894043,-0.00566864,0.029449463,-0.011177063,-0.0015296936,-0.010551453,0.016326904,0.020111084,-0.015403748,0.008506775,-0.002199173,0.03475952,-0.016067505,-0.0519104,-0.008003235,-0.056396484,0.042236328,-0.027175903,0.03262329,0.05368042,-0.0054016113,0.053466797,0.020950317,0.026824951,0.07159424,0.0034694672,0.030593872,0.020385742,0.061523438,0.020492554,-0.03164673,-0.018127441,0.006580353,-0.0059890747,-0.08905029,0.015060425,0.01826477,0.019424438,0.03677368,0.020324707,0.022109985,0.012870789,0.033081055,-0.0006699562,-0.013557434,-0.00045990944,-0.018051147,0.031585693,0.033569336,0.010261536,-0.0075187683,0.012252808,0.023635864,0.028137207,-0.0015497208,-0.011672974,-0.012138367,0.022155762,-0.07147217,0.0037899017,0.033477783,-0.031188965,-0.05206299,-0.017486572,0.0143585205,0.043426514,0.06100464,0.022994995,0.05621338,0.023208618,-0.014801025,-0.009437561,0.035949707,0.015975952,-0.02583313,-0.013389587,0.012039185,-0.01864624,-0.017807007,-0.004890442,-0.0357666,0.0340271,0.019378662,-0.024246216,0.0013399124,0.014427185,0.042510986,0.028015137,-0.039367676,0.016098022,-0.0031700134,0.011459351,-0.009483337,-0.06738281,0.01576233,0.024642944,0.0053901672,-0.06274414,0.050811768,0.057525635,-0.009757996,-0.06530762,-0.03137207,-0.00014996529,0.09820557,-0.0262146,0.031951904,-0.06915283,0.0017900467,-0.070129395,-0.002790451,0.051818848,0.018951416,-0.022369385,-0.008522034,0.047973633,-0.01309967,0.039245605,0.016693115,-0.03289795,0.04147339,0.012901306,-0.0019197464,-0.053222656,-0.023803711,-0.0054512024,-0.0060691833,0.016952515,0.018875122,-0.06750488,-0.02607727,0.028076172,-0.028182983,0.013366699,0.032562256,0.0013103485,0.0066108704,-0.016525269,-0.060699463,0.06225586,-0.032104492,-0.033111572,-0.06298828,-0.056365967,0.040283203,-0.014259338,-0.03729248,0.07507324,0.016845703,0.015609741,-0.028305054,-0.09033203,-0.013000488,0.03274536,0.024917603,-0.06719971,-0.01675415,0.01133728,0.049438477,-0.08392334,-0.009216309,0.0033092499,-0.018463135,-0.0017499924,0.025924683,-0.024414062,-0.018295288,-0.037597656,-0.039611816,-0.011268616,-0.01058197,-0.049224854,-0.044799805,0.013442993,-0.04067993,0.0056381226,0.04144287,-0.002319336,-0.02998352,-0.05215454,-0.02305603,0.027175903,0.007019043,-0.043640137,-0.030441284,0.01109314,-0.012046814,0.0030593872,-0.029708862,-0.037384033,0.034820557,-0.04058838,-0.083740234,-0.0309906,-0.010139465,-0.06958008,0.02619934,0.061767578,0.12072754,-0.07287598,0.009292603,0.028915405,-0.041656494,-0.030960083,-0.029174805,-0.006511688,-0.0625,-0.020614624,0.017974854,0.04751587,-0.008392334,-0.005580902,0.055358887,-0.049957275,-0.03378296,-0.035095215,0.0055389404,0.01235199,-0.091674805,-0.072753906,-0.008522034,-0.0023994446,-0.010551453,-0.020690918,-0.00037002563,0.032440186,0.035308838,0.037994385,0.052612305,0.040863037,0.004219055,-0.030685425,-0.072021484,-0.013786316,0.02168274,0.0037593842,-0.0070495605,-0.00075006485,-0.0068206787,0.05090332,0.014076233,-0.043884277,-0.003660202,0.033477783,-0.026046753,0.032043457,0.03845215,0.026687622,-0.03161621,0.041107178,-0.06311035,-0.032165527,-0.0007200241,0.0013103485,-0.043060303,-0.020492554,0.021636963,-0,-0.002319336,-0.007160187,0.01210022,0.034820557,0.049102783,-0.019836426,-0.028335571,0.04397583,0.04727173,-0.019744873,-0.033691406,-0.01977539,0.011100769,0.05206299,-0.035217285,0.016479492,0.006790161,-0.0005698204,-0.021255493,0.024414062,-0.022888184,0.03375244,0.01852417,0.06439209,0.023483276,-0.004951477,-0.02746582,-0.021194458,0.039245605,-0.12512207,-0.037597656,0.018585205,-0.068359375,0.0046081543,0.024932861,-0.10534668,0.050567627,-0.010139465,-0.031677246,0.0036792755,0.021713257,-0.029296875,0.037872314,-0.04345703,0.002450943,0.060028076,-0.012557983,0.023025513,0.039733887,0.016723633,0.011528015,-6.997585e-05,-0.0075798035,-0.034454346,-0.006248474,0.017486572,-0.00018000603,-0.08557129,-0.032928467,0.050750732,0.037719727,-0.11230469,-0.030593872,-0.019134521,-0.02470398,-0.059539795,0.016082764,-0.07678223,0.012619019,-0.0002399683,0.0345459,-0.032440186,-0.007873535,0.04055786,0.039367676,0.03768921,-0.008102417,-0.007549286,0.025039673,0.017074585,0.030014038,-0.0110321045,0.023910522,-0.03265381,-0.015129089,-0.007701874,-0.002149582,-0.013809204,-0.016784668,-0.004398346,0.041534424,-0.009552002,-0.02607727,-0.016220093,-0.03338623,0.019561768,-0.01776123,0.07373047,-0.011817932,-0.024215698,-0.021713257,0.029953003,0.032592773,-0.006629944,0.012039185,-0.031143188,0.011833191,0.0056381226,-0.0146865845,0.02168274,0.03756714,-0.030136108,0.0025196075,0.065979004,0.022506714,-0.04232788,0.029296875,-0.087768555,-0.0038108826,0.026428223,0.040496826,0.031402588,-0.002450943,0.07537842,0.032043457,-0.0077590942,-0.041168213,0.025665283,-0.06390381,0.074279785,-0.013458252,0.012931824,0,0.054779053,0.014419556,-0.01953125,-0.034057617,-0.0947876,-0.017242432,0.014640808,-0.05215454,0.021499634,0.020065308,0.013511658,0.024642944,-0.00674057,0.013038635,0.0062789917,-0.049957275,0.05810547,-0.0038890839,0.049346924,-0.014640808,-0.03894043,0.026016235,0.019561768,-0.030776978,0.011642456,0.038146973,0.027801514,-0.0077781677,0.021118164,-0.07928467,-0.041381836,0.007858276,0.015197754,0.00021004677,0.015098572,0.012672424,0.0073509216,0.016464233,0.0012397766,0.008728027,0.0619812,0.07165527,-0.018569946,-0.042510986,-0.026428223,-0.0017404556,0.012916565,-0.011817932,-0.009033203,0.022247314,-0.024475098,-0.0034694672,0.014419556,0.016357422,0.0032405853,-0.011207581,0.021484375,0.03869629,0.045562744,0.030960083,0.034606934,-0.019500732,0.015975952,-0.04156494,-0.08496094,-0.047576904,0.022140503,0,0.0012998581,-0.029541016,0.048675537,-0.11004639,-0.02720642,-0.01878357,0.008651733,-0.040924072,-0.03640747,-0.053741455,0.012107849]', false);
INSERT INTO public.sessions VALUES ('7e308e3f-9e2e-4999-b807-c95613b39eb8', 'acme', 'gAAAAABrN2ArJ7MhhJUKwXilOqdCYRhDOX-TzSil6hHvGxAGE_lzEb8Il9QuZWzZ2FXmqDVYXDjZsmnBOEQoqtJ_SBdFpAg8mMY3RVcNBbaIZdJ36o6ydCblkhofTJuO2ZLA2sZ7E2OR5T_YSc8RpfGQzE-8coTFDEQ6cJuBG6IGEp-u6tW2BtInqE1TmXq3HLjreAL-5wR0pDYWDd2TuDnRIRimbMsZnBUl8diV1_SER1B52Qmg2jQj_B8Hel00jfL6g1B4Xk-BOwXlY6ORjRq5AYwxQ8j-WrOVH7ij1EhP-2Dje2tpfPWuKkARR1pQFNyCYQx836EkpoBEa8cOr2qsdNDvFV_0K3_axFKzjgSasR0bftBefXp__zn_gcrRN5bQS8IxT7q4zRUXWfFbczryKPVkB_X26Egre_F6Hzy1RCZQFX0mpE5QgdWX9XPKT8Z9WvR4p22tslb7hTRezk99hRr86oUU9JsiZfGsEesZmUlErWzThlYrD5kDUmsjuRavrfyHULESnLyMkbYQY8Mxay1bIQxWyNZHHt-_G0EmabO6J8wEHQKtj_v6BRbJW4UW786MO9fDdylvC129GQtw4QS4Ogi-qgIocw77hRZR6LnZHmhAhB4BhkmiExfK-kKOZOBo23-RCX9PrAwBNZ8ezGqwhO-YaBpjWPgE4cGzUPhBTEaDtnObKq8hipVTICTKeu4k47dF67XTAZKKsUhtWiRMoVKO3AHZ5550a-OVN5N-ZQzr4sJQUwAo1USZCwfbkq8IH9K7ZR12qU9AHGavCjakzBhLm_-jnd8XoIp08dTSvezxuaQhSkmziiKzH2TNcaP-_3QRSo51EsqD-XjqqY8fsIT3zZNa_ZDQJTyUa8y_fKvAm5vGU5DXsg8281hYDECOHIm_zD9ylVqnFiERLpzcivY_K0-3wWy5DdnhnZOsIUCxUqBQLvAkwV9tp2AXg4AJWYokMhdra1lYHJfSnaWpzXyLazx3Bek2j-bTAOCzOviGSBSYrPHYq_B2n7DDu76VKIYheCJ8UlUp8Qj7sqfBe8eR43BII10apP_AW7Fn24TWAhYpdsTTat9jUQqz8wEmGoxabAOnfjQBdHetiaOP3BWMw6altphQtgYvd9AMSJt-HsoNHh7ILkO0wFvA4KK8yQxrgS2wKBqXPHPnc3rDtLEf6v-xk0t_eLdjpzT8tAIp4xWPMtBp5bqa-OJrvDmQLkbrksbElh4Pzm2MDj3rlVK7jB4YlxNe5_-EBvo6n0GnWjSjwHDY5qVp09lMX7V8hqqPcv4u76Vew-3O-f4wKUdsBQ3Tf0RBVLsDqzRCNV3NJSKWu4bDYwR4MDQTTPkDB4Q_bPs6DaLfByYQSSWn7XPk6mOg5joMB-tqblaCLHQ1CSmVzJHr-Uutac2UV0zWb1V6THtYbzLbaMpZm0y634xiToZ0eb9URXzCag-5qddgnAy6jR3MlLQ6sF9z7kYKT5sBnE_yHToeDH-ZrN1Q9Cj_V2j5hPPQSm3r1fSOXsWve_zvF_i6LA8WJLJTZQ0THcnrR9q-c52ZSNTMHstjj5UH8WS_gxdHvrQrXIHAGqFHMtWRypu3YFk_57HcOphWF-l1KNx2plllYNAAEGizv-CLtb9OpRFc0lcfQmW3qMtUSeZ7z7sa-xSXp2B1x6Ztqtx68VovcH4OrCMCsL7fPzxUjRRz3EqZr3UDSd08_IZUYrw2XRroLocERY7PN-Vf_TjfDRuWQLssk90-0YDY7dZ0dRP8ILToO5CdqtoPd7T3gvsW2LWPrPpmVD2B562_zEw1H46ERmkep8H8PjGPqg5hVULYLi0-zErnLbUoIiVKSELmMM8OsRq5mVtsoYToOovDPbir1sbW8LvdP64J_c8RogLHGFvHAyDjDDhi2U2reqtVyDu20vGOBDPInoIYeJ7sCteZ99jsxpPbi1S7l-jj2on1-Mrr8TDs4xuxXdP8TTjrpDDBIOVkjY3PG9ldTaI-_zaM6LWdSinUVc36459o81RDvUNe3VkukMubwBM4K4cHQoy2EZxkyUeYd_UsQ9kGWlwKcMMJJSgRdyB8zffmo6OTalLaZjHFFBSJv9TxCzklhGWnbL92Hj7RJHf273IjcLN7S1_KdEbfyYJ4vXtdw3t-dp6QUkDQXJq3CvNzyUS64lWlRRSIOxFDo7RWy2L8Wk4EJvQ8rJ8vUGvVs4aH3sF45pcz6Tm6MW7ERmi8YHGqCLP_HCBadbzMczgYLCucKvYyUPyKvUKGEoMkKk-3b3F2yprytUXJTqyzdF2hx42Rw9ec8efrPqse77JWN-gLJnXd8R516UWbWHmU6X2j3pM7FoXeTFeIrKNJh_puX4o2tiEjxkG2gaOCKyNVJY6iYAOs-U5cy6mon_jExaRWy3RkKdPUqqZfl_fv64QJyOSYEooMcTOi811y1y-2BUjPPb61cWDHaxpCLEvq3MZxYa8FDuC1y4g31bRiT8SKApnnu40Ug6bCLYN0VFASXJlAFfRqQqVPhtfU08Ysk7u4ZSRE20kFBMP5Qs64BcEWBhlC5O-hgnu6iKfbDAPZakixXI7P4mSXRaZO9y8b00biDsiJM2JsmMJS6z_Yqf7WhSeoLOFryv5vIT5s7PhJ7hMveZZ265b8FT-njzSE9pKeg642z-Vc6F91XRGubes8Tin_mi0pOHpkuf2yWqCdMRF5qePgNNzJm0lhxpL2LQOLSko0qyDPZsWERS0VG9KwnpUEMoTeMKv9i3RxEcqM6ZjVDmnG0pUOmKFpUT_o7c_lVQBNEyqTpPv4876Mc3wyNhcWlfTb2uJwaC_0kqaszkq-u1nWWyO0T5xx-6W-qIep9OZ0ca3qT0VYFalWOW6YDs-R5dnznAJ7vH96XO0bZeMImqumrdN0gKpQKh7nGzjLnuG592M8802YTRiukBMn7RmSe-rcnzKcGqtSuTbNqQxBgMIZrO7r1b4iZD443HQoA4brsNSyYYCZVcbila6CkCqjCtN0AAhIrGGoAzDfPD8vB3CHPCd56yjQcy3zlHAo5pE8iPEqe8W_uIa-5NmF3qhscbjq2yxWLnD06n2ew5_MAA2_W5aVWP5LLqda-0vvHYlQz36Z_sMS5R_YZdpBrUQxms3UhjaCzTFPyFjxJiWoI0YphW7oLVIX84HSrF2t7EG3KZLLX7jU6k8KZAHZAdFC8C1HKAdJ6J1TiEuDyIFyXxBOhQwzmT8QPAiln0Z_owu4LjjQ5c33sYou4eC-CEXGZb4Xt_kXLH59amMIEHOoWV8Z4LpFSsdjiVvam0Fyi0FbgPcDh2RU33NJnfzWpvZw_ScwIfZHC5A6pyrdxofH_W4M8ElQk8ODiMVj4hPN5dZOOjC8cr7U-7fLZ5cMtt3s2Ii8IVEqx1CqhBCi07LsI9iv-MD_wybg_vxYb-e4RKk2ahSmbkrgXhguKzXOJgrG0zRQmBJXcb5HGkVFymjzGAh4jjU9UbJueInNy2kq5Q==', '2027-01-01 08:13:26.119323+00', '2027-01-01 08:13:31.985235+00');
INSERT INTO public.staff_keys VALUES ('d136d8c8', 'acme', 'f01e72217192f2aed3917ede42b2ead57bea0383fcfce7915b5e6fd40931988c', 'Sam', 'agent', '2027-01-01 08:13:34.07004+00', NULL);
INSERT INTO public.tenants VALUES ('acme', '{"id": "acme", "bank": {"url": "http://127.0.0.1:36013", "client_secret": "gAAAAABrN2Al0jCFWfWLPElmLNUCdIAnPhNknOEO4-89lgIVP8PlO2HJduWOMocyE2oOdorQt5fS4p61ZAB-e93KuyvbhLGUiwIAezLlWwaJoGSLmaVDMyk=", "timeout_seconds": 20.0, "client_certificate": null, "certificate_authority": null}, "name": "Example Bank", "tasks": null, "voice": null, "avatar": {"preset": "maya", "renderer": "browser", "model_url": null, "shape_names": {}}, "limits": {"daily_max": null, "transfer_max": "50000", "transfer_min": "1", "exchange_rates": {}, "new_address_days": 30, "requests_per_minute": 30000}, "locale": "en-US", "contact": {"url": null, "hours": "weekdays from 8 to 6", "phone": "800-555-0100"}, "filters": {"abuse": true, "scams": true, "blocked_phrases": [], "personal_advice": true}, "persona": {"name": "Maya", "style": "Warm, calm and brief."}, "sign_in": {"by_code": true, "code_lengths": [4, 6], "idle_minutes": 15.0, "fresh_minutes": 5.0, "single_sign_on": null, "fresh_sign_on_for": [], "fresh_sign_on_above": null, "account_number_lengths": [10]}, "step_up": {"enabled": true, "minutes": 10.0, "allowance": "1000", "waived_for": [], "required_for": [], "repeating_payments": true}, "branding": {"color": "#14467c", "logo_url": null}, "examples": {}, "time_zone": "UTC", "language_model": {"models": {}, "enabled": true, "prompts": {}, "daily_budget_usd": "20", "daily_budget_tokens": 20000000}, "retention_days": 90, "allowed_origins": [], "hand_off_webhook": {"url": "https://contact.acme.example", "secret": "gAAAAABrN2AlWW3i7UwO5eZODvd6o-Ru0HTvpRFv4A6p7Xoo0aBvQugimkqAftHXCUvWC4k4vHBwc4WeMOF1f2xHIA4KDPfKGr2mPtHEhsGDzLL1rKR0CFc="}}', '2027-01-01 08:13:25.244902+00', '2027-01-01 08:13:25.244902+00');
INSERT INTO public.term_counts VALUES ('acme', '', 1);
INSERT INTO public.term_counts VALUES ('acme', 'fee', 1);
INSERT INTO public.term_counts VALUES ('acme', 'cashier', 1);
INSERT INTO public.term_counts VALUES ('acme', 'check', 1);
INSERT INTO public.term_counts VALUES ('acme', '8', 1);
INSERT INTO public.webhook_deliveries VALUES ('1a858799-f14c-4634-a4be-220a57d66c24', 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'gAAAAABrN2AqbyyrCGNbZMyNflwsrn-VPTHtxIFG4BUjw7qQ253WFTaQIkKlEG4oR_s6vevR_eK6sstWnSaQ73yt-U3YgLcPrD2K6idjRz2HI0GMbqnMsxY4FiK_m-29K8VOg0J7SebsrlptaNpynucS8TxczcTeavv5hNVEFW4my9N8HUjBMacEKLSkDZ4sUx8p5gWkDTXBD8bX4pOKLvQhdTrJbCQo6zci1a32hp9fF2uEQ3qPwG2SJPmT2SaDO2Je_SPmjaZyhq8zAPuC_PvMo8wQdO4DlTOdUo2aajiM22rnohlP8IGOaUxa4PexEk5uDngPbCPHAEOD-QekvzEI-6UuPyeeqeh2ETqhsudiKr7iIzgt1KlgqlX5yAqUHIxY-6Si6zWDqVa6dGApWSYGEY9jpRZ_mrn_51Sd728fUtaZep7W1gXVhKz60-LaPLLLuydR4EEtaGrm2wK8TkgaN0sbm-NW9g0bP236oo3GCCKOGQsJqzKd-RCymVgAZMH8mq59r-V9ee9VJ05yM6IH06D_wPdoG7JLYOvG0plcNQAF0aIUF0nbQnPUjWhgK2d7ou08P11-CdiAT6MtK0tNPiQTb11kyfpwwlXPebXOvmLVE8fAzjgCQzQQe5vtAbeZvpWDtuaor4fuWzfKswDCe9-M4-ssrjBfi5QAxCTISIvKEFajA5Lsb9ICeSzOiK7_w0xCEqc9n_KTpsEUDPR-xylrQrb6zahACMdt1GrWkqem4MeE1WkgyF5phse-t9_6G6u5RlQdxr0NJD8X0KaE7AwIZNbGszjAS_d0H57b4ZJf4u_EgHzyZSXC85kCCMDLvakR1YPNZTmAHOBAMV81w29c5CYVDV9cUER0DNkrQx7lQhZAkKm7j4mQRou1TmO4bTrUS4qxdTAsUQqQK8oCu_HkuImsUvOFyrlphDMmhVAubT3eKlI1XrPT5PAp5yz0QitK9rCOeSqcNXnFQV6yhdL2gZTi521tAWH1i43WucWIRBRp-Dmy9Y0GGcxLOu8P9Rp9Wi7-BxmCi1ILk0ugBorREa4yGtdSdAtJK6QEBZYQSys_kzhy3rsaKKRiksKuMpMWRchIBOb9aLrU-HHBH9yEOHyCI0sz5ojsrGlQdtZu-hOB4tU-v-xmBtx2mAbPv6AL5FOzgU5eZBvPwfK_fQI_IhHk9i9ej9p3NhmBD1CxgylEJZ9guoQS31JOv63HfdmqeURNFGsq7Y-7_90tvEFPwUsVm1F_c8Wp34ZaQc69TlXDeMqnB73NsHAPQUiWas7V_706jm35ALdioCtTYEsRtmUzvZlktXneM3Cynxb5BHI1jhAwiJeXlbtNr61tfO618UYxlOC07dAp0T99jFJSay-8sTbPmXuxHMUswc5P2As0kw-STz76uvUEGnf94pPuDUTlSjs75Xt07XSiptCXa2GtVrsu1jCVN4JCuBPcWPw3Rhol4u1LVTBbCqwvhOIT33hVuVsKpWSeXXL2Km7amuiMivaZvKKjI9Sinomgl0_6FK-oFyRuD6ZRogZEGaVRYNpCslMwvTghU-LW7_mxzCfZMP7NEcvXr3sUOKCC9eTeQZzNc254m_v84WE7ZDZIzLEGO7UHAza_7JpvQJHTVJ8u_6Fj2g4ATgUrjQaS44cDVjgEyYzP2gvKHM_Dyhnye7AWNJFPbczGC7v9alKyKi6JCLloacjp5E4laWzxIn6s3j0Pv1Hr7A7O0p-4cIhzEESe', 0, '2027-01-01 08:13:30.83792+00');
INSERT INTO public.webhook_deliveries VALUES ('7cdc416d-99b8-4b8b-bfac-928fef90dce8', 'acme', '40ef1e05-ab6c-443b-83d3-0be47567192f', 'gAAAAABrN2ArUXeBux2PrrJyx9ZbFwh357HQb1jS68VbasLo1t1b5Jdn95uYk9H_1T-gUUJc_FDCqlyY6K4-BCbCD4KPXvrW7Aj6sT96uhpfnsiXIhsfJZykXy6_EGBAIALx00hcEBxFMylOsu4hZ-wcYvc6SwXYqjg7ajQv1aXc0OXXwYDso_C7WUsKSRQAWIFmTShr9G3rToYem6dgNZogfzx06luAWq6cKCx5wAWLkxx3EE7I-nRI6cZa0FCXi-yEY4MeN1ZLimzPJBqJe1_WSYSi0Ep65UISWy9YI55PBqM9UvnEZ4W1aE65eWrtJazzPJ_vhxIqpBc8aPVFy8Q_gQAvH9bbJl9sX_7CV8Eg_wNJ2vS2JC5Ya_qXbcU_DFixHXYxXDiNIDtgWbPVIX9jA_YqmEB-9X0RdquFPBR_OAOznuIrGRtP-tEctZ2a7MSLPKOyOoStlfF-2c45O9F_XbRZknaHI0pBGEg0xqk0eAkRe01YRr8hH6gZbxqxnApZ9jWIgJxJxIdaR0DeXDkHLehIQ3GUBulZVkoUZZCo3-B-gn8Fg_06A5aMyzZg600RKFepEwF8wDN8LTk_JPCqvtawV0ACr9izC3c6dc-5jycGmC3NlQ4J1gmUQQTZhw71Ciw1Xho5hhgGeXNpdtBwh0anLx4XCLlAouswiMdjc5k569_WOP-6eE5MUuAp6Xm8hx_5WKbNmAWAseogmdiLEMOPR7oqzeil9wgs2WAcwvQtGRKRugQOrj7bl_tyO1NhzzGPhNH3YkkrUaiZKEZrUOzUzXF6hiF0TTP6fZvA6DFEXrNyNic7II6bh5mFCag0NcZS3TPSAXWhXcKGBaUVLFju9KKoMYXr7NWfuoFVibgXntD9HVGK4IKfjqACx80dN6zhCQZQ_V7wNY72Zst97dyvXanWahKO3037jSZH_Tle8t8L5oi9sxwd8nq9FiqsxBZJpQbmL7kR0wqFpkrH6AndZsPKpu20LAqAkQjuOok0zZQ7bF_vHVV5v3qCkNPuMXBTjElkbv_QFVBDUxVYDVb8eTuBEL7hv0vgxR2jksQitTk5BL7uOyQ6Ul---0bvXhuZ5LKNAZgzo0ROPCmxt8S-FO8qK1BHhHzfBbs__VFF_FLgMPZZPxZfGhqr9-hg7vMZcOsOLk_M3SWH4kcuCqLf7rFaatvKWWOBUPwc1ab6sNyH-OpbhjQnLBgt7p_FZ9YJXk8qO4Z5lARF5YPA27l13r9kqnpeXkigsfTEn18BvhDmdp8CdBaHZAPD3xf1KxF4LvNcIZa2f7SflGCwc3AiHEkKmQvkFIlhaEgdLFs4LksfcVOpLQS21wvKI0POj_mc3MQocO1YIdMB-1lRdCyHFcMDveG4gtNDX4VHb-F20ZyTezBjiNBz5bQ48Q0IvWZpxlNchlzwhb-zImFOZiexNI1NyWu5H51i8mLZ1Cncakjwv9T4XbT-fgQyvvIO4ySg2LASfXDKOZhDIYsXbVwZpAgubRn4WE55e_RqsdVd0WHecCgJgtXOuE_B3fz1ARuNgL7FZliMjGlP-Vus4AnJkTazoaVS0TQH-hvs02DiJDpsWtqzZXmqMELj-7WWCbZl2WpphrRGruW15kyXEDCvqhKQTz-E5BTXNIDbK9uTiOJ4oucGIU8s8phMTeWF7E0xa6_tkba3688aPaL5phU9GojOfSM-3Trh19ICP4ahvlx_7-b55mXBmbpH67-70yNwrVbH5_ki6cAHk4oHqn4ZlIJKwH2jBQMeyD3PrGD5r0B47NVIwF0b2zmIHFD6kPj3stEFKAOPbzq4RW15mVyyntxycuV8Q25JEQDMoOB7nwLGZ5xqB2610aSqdImfz6VU45v9EvqpmSJLWMnI5beWlBjsDwG-Bmaq8JjsI81VdtbBWBHFKYZ7Oqu7niAT3fjouO2E6HZnSmxWSfr_iV8J5n5L8HJa7_C4Ct1DB5G16rg0dDZSVbUQ9wIWqXVLlKSatysD-UfrDuCKXG5pDmQFyC3oKxitZ4BPMQF7NtBd48JRXmsUo2226SjzcU5BWFSLWyvw9xrp8Jz8NPZMn6aobnYL04iK27HUj0v8zlK-ZWKlCg47Zklt7niYPyFUPgk7i_yfcX5nzUHz42d80o-CprHRz8lziMGcNopFinQ1x-wX5l4=', 0, '2027-01-01 08:13:31.259562+00');
SELECT pg_catalog.setval('public.documents_document_id_seq', 13, true);
SELECT pg_catalog.setval('public.messages_id_seq', 49, true);
SELECT pg_catalog.setval('public.passages_passage_id_seq', 37, true);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.answer_gaps
    ADD CONSTRAINT answer_gaps_pkey PRIMARY KEY (tenant_id, day, ms);
ALTER TABLE ONLY public.audit_heads
    ADD CONSTRAINT audit_heads_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (tenant_id, "position");
ALTER TABLE ONLY public.banker_migrations
    ADD CONSTRAINT banker_migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.contact_requests
    ADD CONSTRAINT contact_requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (document_id);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_tenant_id_name_key UNIQUE (tenant_id, name);
ALTER TABLE ONLY public.hand_offs
    ADD CONSTRAINT hand_offs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.keyring
    ADD CONSTRAINT keyring_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.model_usage
    ADD CONSTRAINT model_usage_pkey PRIMARY KEY (tenant_id, day, model);
ALTER TABLE ONLY public.passage_terms
    ADD CONSTRAINT passage_terms_pkey PRIMARY KEY (passage_id, term);
ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (passage_id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.staff_keys
    ADD CONSTRAINT staff_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.staff_keys
    ADD CONSTRAINT staff_keys_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY public.staff_sessions
    ADD CONSTRAINT staff_sessions_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY public.term_counts
    ADD CONSTRAINT term_counts_pkey PRIMARY KEY (tenant_id, term);
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (id);
CREATE INDEX actions_tenant_id_customer_created_at_idx ON public.actions USING btree (tenant_id, customer, created_at);
CREATE INDEX audit_log_tenant_id_actor_idx ON public.audit_log USING btree (tenant_id, actor);
CREATE INDEX audit_log_tenant_id_session_id_idx ON public.audit_log USING btree (tenant_id, session_id);
CREATE UNIQUE INDEX contact_requests_conversation_id_kind_expr_idx ON public.contact_requests USING btree (conversation_id, kind, ((signed_in IS TRUE)));
CREATE INDEX contact_requests_tenant_id_created_at_idx ON public.contact_requests USING btree (tenant_id, created_at) WHERE (sealed_contact IS NOT NULL);
CREATE INDEX conversations_session_id_idx ON public.conversations USING btree (session_id);
CREATE INDEX conversations_tenant_id_customer_started_at_idx ON public.conversations USING btree (tenant_id, customer, started_at);
CREATE INDEX conversations_tenant_id_started_at_idx ON public.conversations USING btree (tenant_id, started_at);
CREATE INDEX documents_tenant_id_origin_idx ON public.documents USING btree (tenant_id, origin);
CREATE INDEX hand_offs_conversation_id_idx ON public.hand_offs USING btree (conversation_id);
CREATE UNIQUE INDEX hand_offs_conversation_id_reason_idx ON public.hand_offs USING btree (conversation_id, reason) WHERE (outcome = 'nobody_on_duty'::text);
CREATE INDEX hand_offs_tenant_id_created_at_idx ON public.hand_offs USING btree (tenant_id, created_at) WHERE (outcome IS NULL);
CREATE INDEX hand_offs_tenant_id_left_at_idx ON public.hand_offs USING btree (tenant_id, left_at) WHERE (left_at IS NOT NULL);
CREATE INDEX messages_conversation_id_id_idx ON public.messages USING btree (conversation_id, id);
CREATE INDEX messages_tenant_id_created_at_idx ON public.messages USING btree (tenant_id, created_at);
CREATE INDEX passage_terms_best ON public.passage_terms USING btree (tenant_id, term, weight DESC, passage_id);
CREATE INDEX passages_document_id_idx ON public.passages USING btree (document_id);
CREATE INDEX passages_nearest_1024 ON public.passages USING hnsw (((embedding)::public.halfvec(1024)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 1024);
CREATE INDEX passages_nearest_384 ON public.passages USING hnsw (((embedding)::public.halfvec(384)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 384);
CREATE INDEX passages_nearest_512 ON public.passages USING hnsw (((embedding)::public.halfvec(512)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 512);
CREATE INDEX passages_nearest_768 ON public.passages USING hnsw (((embedding)::public.halfvec(768)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 768);
CREATE INDEX passages_of_tenant ON public.passages USING btree (tenant_id, passage_id);
CREATE INDEX sessions_tenant_id_started_at_idx ON public.sessions USING btree (tenant_id, started_at);
CREATE INDEX staff_sessions_tenant_id_seen_at_idx ON public.staff_sessions USING btree (tenant_id, seen_at);
CREATE INDEX webhook_deliveries_conversation_id_idx ON public.webhook_deliveries USING btree (conversation_id);
CREATE INDEX webhook_deliveries_due_at_idx ON public.webhook_deliveries USING btree (due_at);
CREATE TRIGGER chain BEFORE INSERT ON public.audit_log FOR EACH ROW EXECUTE FUNCTION public.chain_audit_entry();
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.answer_gaps
    ADD CONSTRAINT answer_gaps_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_heads
    ADD CONSTRAINT audit_heads_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.contact_requests
    ADD CONSTRAINT contact_requests_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.contact_requests
    ADD CONSTRAINT contact_requests_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hand_offs
    ADD CONSTRAINT hand_offs_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hand_offs
    ADD CONSTRAINT hand_offs_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.model_usage
    ADD CONSTRAINT model_usage_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.passage_terms
    ADD CONSTRAINT passage_terms_passage_id_fkey FOREIGN KEY (passage_id) REFERENCES public.passages(passage_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.passage_terms
    ADD CONSTRAINT passage_terms_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(document_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.staff_keys
    ADD CONSTRAINT staff_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.staff_sessions
    ADD CONSTRAINT staff_sessions_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.staff_sessions
    ADD CONSTRAINT staff_sessions_tenant_id_key_id_fkey FOREIGN KEY (tenant_id, key_id) REFERENCES public.staff_keys(tenant_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.term_counts
    ADD CONSTRAINT term_counts_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(tenant_id) ON DELETE CASCADE;
ALTER TABLE public.actions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.answer_gaps ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.audit_heads ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.audit_log ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.banker_migrations ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.contact_requests ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.conversations ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.documents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hand_offs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.keyring ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.model_usage ENABLE ROW LEVEL SECURITY;
CREATE POLICY no_tenant ON public.keyring TO banker_service USING ((public.current_tenant() IS NULL));
CREATE POLICY own_tenant ON public.actions USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.answer_gaps USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.audit_heads USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.audit_log USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.contact_requests USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.conversations USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.documents USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.hand_offs USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.messages USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.model_usage USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.passage_terms USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.passages USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.sessions USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.staff_keys USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.staff_sessions USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.tenants USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.term_counts USING ((tenant_id = public.current_tenant()));
CREATE POLICY own_tenant ON public.webhook_deliveries USING ((tenant_id = public.current_tenant()));
ALTER TABLE public.passage_terms ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.passages ENABLE ROW LEVEL SECURITY;
CREATE POLICY read_only ON public.banker_migrations FOR SELECT USING (true);
ALTER TABLE public.sessions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.staff_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.staff_sessions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tenants ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.term_counts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhook_deliveries ENABLE ROW LEVEL SECURITY;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.tenants TO banker_service;
REVOKE ALL ON FUNCTION public.tenant_ids() FROM PUBLIC;
GRANT ALL ON FUNCTION public.tenant_ids() TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhook_deliveries TO banker_service;
REVOKE ALL ON FUNCTION public.tenants_with_deliveries() FROM PUBLIC;
GRANT ALL ON FUNCTION public.tenants_with_deliveries() TO banker_service;
REVOKE ALL ON FUNCTION public.tenants_with_examples() FROM PUBLIC;
GRANT ALL ON FUNCTION public.tenants_with_examples() TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.hand_offs TO banker_service;
REVOKE ALL ON FUNCTION public.tenants_with_hand_offs() FROM PUBLIC;
GRANT ALL ON FUNCTION public.tenants_with_hand_offs() TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.actions TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.answer_gaps TO banker_service;
GRANT SELECT ON TABLE public.audit_heads TO banker_service;
GRANT SELECT,INSERT ON TABLE public.audit_log TO banker_service;
GRANT SELECT ON TABLE public.banker_migrations TO PUBLIC;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.contact_requests TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.conversations TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.documents TO banker_service;
GRANT SELECT,INSERT,UPDATE ON TABLE public.keyring TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.messages TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.model_usage TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.passage_terms TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.passages TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.sessions TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.staff_keys TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.staff_sessions TO banker_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.term_counts TO banker_service;
