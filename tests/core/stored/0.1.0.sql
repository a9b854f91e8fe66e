-- 8079253401 vbk_acme_a4ec3012cf0d9ad3351679300a392e81c34a7d86ba36ab6d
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
CREATE FUNCTION public.chain_audit_entry() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO '$user', 'public'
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
CREATE PROCEDURE public.isolate_tenants(IN tenant_table regclass, IN privileges text DEFAULT 'SELECT, INSERT, UPDATE, DELETE'::text)
    LANGUAGE plpgsql
    AS $$ BEGIN
    EXECUTE format('ALTER TABLE %s ALTER tenant_id SET DEFAULT current_tenant()', tenant_table);
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', tenant_table);
    EXECUTE format('CREATE POLICY own_tenant ON %s USING (tenant_id = current_tenant())', tenant_table);
    EXECUTE format('GRANT %s ON %s TO banker_service', privileges, tenant_table);
END $$;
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
    loaded_at timestamp with time zone DEFAULT now() NOT NULL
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
    embedding public.halfvec NOT NULL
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
INSERT INTO public.actions VALUES ('8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b', 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'd9a37a323f350fc40cbe057467db29b7', 'transfer', 'done', 'gAAAAABrLpphxEUkPwH8OQ-voMyEYNaTM6pC4nOrWvmqx7bIAbTZJdrbu1aCgJ5uXCY1TdsZ3PsCKQ1-ECAK7OOIuZ2zL8Wykyu_nrvrlvGFqoD6rhd5gjjFzxSFgrHg2pBjk1t7qCOQ8fVf89GGAAJtisSfXbpC_gN5OJdPbCAZ-TJmbjllDUTRm21MZS5jcZBUKfVm-amwstsr-6SIVFG3uFbendblW9ejrZEw5gRujxpqMyz2pCpyjekKi4wE-KM3wH8J9lrMiO-7xW7UpiTwUDEE0e8-3_Dp8oH02t72u1WuRsH1ee_YtYUI0Y9WokecmMp5m9IcIGOtFZsazNMxsqeRF65TIOC5rcyT_L-kd2WbFTAYMLXPxQAnuvQj_YGB2IqByt8jqm8D2OaxzF6PPaRYpKgkbpH-DBfQYFgzOvGfHJJxs6s=', 'gAAAAABrLppi1dEKXigBsS8oPfmkEHUW6N1GgaQqDYMCvZBqHZFda-BJcKPxs4yd66nrT4jLBt0YbPPK8KllbTfePtRpAHcTMyFni2fRi2wd-dCkWg_TnR9mG46mzi2FfS-fmt3ablZyjo9nUA7ibJlbMUSrDNquDB6VNFNo01_UJSns0HIMD8Qh_mOXoMTSDK6Ig4V17AcvZZr0BJPD9wvOFUEZKtZCbPIKLVcU3_evv4mjUC65IPcynCdezGtvaz3rhvpYOC0QicpfA6SeXOpiXvyrEsK4CqZcu2h2x8TlgBDSgdkY-xtOW7c55Z0zx1UjExxl1kuGhtgr_nS9qVGN50u7HGDAKHGvQieqspsYtZ4ED-2pauW77gyP1jFI9aJjp07KNRwyJ9FDYaYzFGIi_bhB03DswsouXYK525yQvcvHDnQiFY91wKOXzET-dKS7ZodTyc-SxXaUEJUPROrPXupJ-z5py4NvV_jffpAjrEoTp6l849a4p_-8fbmfYH6hAkZRnmxJpA9E3m-kPF-75-SBwaKi5sEhpvFMnUTBIjlne_FjmAGR1lz5WuvpGQ75qq6BWEYeaQqWgzeHUi1NOqK4JTdoSJSERORfpLfCU9jC7bF-bGF1ilOkJnQsSskcDHlQvYPB4gyB9P4DB1pLaHVVmAFBrw==', '2026-06-17 15:00:03.789091+00');
INSERT INTO public.audit_heads VALUES ('acme', 12, '34abd90f9b26f8be2013a3225538a126b8143cb4b9b58df155d2a2d2e737cb7b');
INSERT INTO public.audit_log VALUES ('acme', 1, '{"at":"2026-06-17T15:00:00.030198Z","event":"sign_in_attempted","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"method":"code","account":"935df6a6818b1e90c5f74472566ee3b0"}}', '5058ccda8e2646b0bfca90faaa70cc8fd0a04c4a8e9018bdd40171b085cf33c6', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 2, '{"at":"2026-06-17T15:00:00.030198Z","event":"signed_in","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"method":"code","accounts":"935df6a6818b1e90c5f74472566ee3b0 3c82346e78d9de5ce8ac4bb7aa52330a b47bdceef020170853fc45b10f501649"}}', '801bea8317856bbadeb935cd5457fe48dc7104cd18c9a9962c638379740863bc', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 3, '{"at":"2026-06-17T15:00:01.833513Z","event":"tool_call","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"task":"transfer"}}', 'eef4fb545be62102a54cbbfa843fccdcf1cc1d379b3a0bf51e75924a4d58a3b6', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 4, '{"at":"2026-06-17T15:00:01.833513Z","event":"confirmation_asked","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"confirmation":"8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b","task":"transfer","digest":"22df0f6686935bfe06f64fa95d37d17f5a9b356f717a0920bfc931e976135315","amount":"20.00"}}', '5411ff5cf6355395832a864f979b45d343fdad3004d4c81dd46e579750556b62', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 5, '{"at":"2026-06-17T15:00:03.789091Z","event":"confirmation_approved","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"confirmation":"8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b"}}', '60cb4962b3fbdda34b99c886e7ccf7383ab8b49091a6554a4827f557bfd32f74', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 6, '{"at":"2026-06-17T15:00:03.789091Z","event":"tool_call","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"task":"transfer","order":"Transfer","key":"8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b"}}', 'dd64ab7b3baadafaaacafdc5c14a6546f28881d5c73ffa72647bf540c1bb6c08', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 7, '{"at":"2026-06-17T15:00:03.789091Z","event":"action_outcome","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"key":"8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b","status":"done"}}', 'ee9e7d64b3864e270525fc15473508285469668a643b05e12513c0426c8529ef', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 8, '{"at":"2026-06-17T15:00:04.515804Z","event":"hand_off_requested","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"reason":"asked","queued":"no"}}', '96ca58b464ace1be14e3f3687ba3ec889a902ea1eb283844a6539a0b7e2543e3', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 9, '{"at":"2026-06-17T15:00:04.931740Z","event":"contact_requested","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"kind":"call_back"}}', '970b066280a6f6856850c9a94e92f566fb256bbaf96cfcbea3b86564722babff', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 10, '{"at":"2026-06-17T15:00:05.107164Z","event":"tool_call","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"task":"transfer"}}', '5cc398025504b7a41c776a56fd046d85666d913fa6026b87a96d280c46339466', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 11, '{"at":"2026-06-17T15:00:05.107164Z","event":"confirmation_asked","actor":"d9a37a323f350fc40cbe057467db29b7","session_id":"065212c9-58a6-49f0-8424-c3e54d914834","details":{"confirmation":"b3f91ee5-2f61-4305-9c79-ef52a28a723f","task":"transfer","digest":"e9addfd8c919c061dca87cace9157813aa52b8bcde6bd8185f0abc849222be08","amount":"30.00"}}', 'dd0c312043109a96ea77ac0d65dc68af27ec38443b97acb5cc89536589237f0c', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 12, '{"at":"2026-12-25T16:31:31.961229Z","event":"staff_key_added","actor":"operator","details":{"key":"362525ba","role":"agent"}}', '34abd90f9b26f8be2013a3225538a126b8143cb4b9b58df155d2a2d2e737cb7b', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.banker_migrations VALUES ('0001_tenants', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0002_conversations', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0003_audit', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0004_documents', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0005_model_usage', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0006_staff', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.banker_migrations VALUES ('0007_keyring', '2026-12-25 16:31:00.34399+00');
INSERT INTO public.contact_requests VALUES ('72acbfb9-8a0c-4594-a791-562765dd231c', 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'call_back', 'gAAAAABrLppitDzBarIUo_2OFSC4OuzbAzQQSMpACT_pMIphsq-J7bGjQshs0ySb6-wv9Lrx4WQ3IDkmeaWhnyr5CLZXb-FMPA==', false, '2026-12-25 16:31:30.859001+00');
INSERT INTO public.conversations VALUES ('94e8dd62-525f-43a1-9126-685fbedb438a', 'acme', '065212c9-58a6-49f0-8424-c3e54d914834', 'd9a37a323f350fc40cbe057467db29b7', '2026-06-17 15:00:01.693847+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES ('acme', 2, 'fees.md', NULL, '1:89df3a839e16e05340ccfd49d63bacc32cb1124fdeb4fd4ac33bdc4fd91015b7', 'Xenova/all-MiniLM-L6-v2', 'Fees', 1, 0, '2026-12-25 16:31:31.383524+00');
INSERT INTO public.hand_offs VALUES ('fbbb42c4-bb48-4575-8193-1f0263e5d41d', 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', '065212c9-58a6-49f0-8424-c3e54d914834', 'asked', 'nobody_on_duty', NULL, NULL, NULL, '2026-12-25 16:31:30.661041+00', '2026-12-25 16:31:30.661041+00');
INSERT INTO public.keyring VALUES (true, 'gAAAAABrLppFq1Rk5bLGc5RTQ-EkDEsfc0OA14wk3cUGhwlr9e3zWAHxTQoGeQN6Bj-Hf-2TDg32zqMntRooqq-T1JSYVrRuJJQiZ1tjA4YVR2GFCmW6m1rfwQbVkB7F50IEsF849lqdEeDas713GhX8nhE9dFZWvOPr-XNRbx5QXXiOwiNJtwuQbsHvGyaOU87nRGFpc14MNhz2Ir_uEq2kh1mDP3TvVYz0vCfGJh4xkU5T3HDWK-yjrfGY_PnDelHd1PuiRuM5OIcU9NoDofqxIQJaNmmaUQ==');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'Thanks, Robin, you''re signed in. How can I help?', '{"id": "b6064b93-7b85-47cc-86b2-f84d5825a397", "text": "Thanks, Robin, you''re signed in. How can I help?", "cards": [], "intent": "sign_in", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["What''s my balance?", "Show my recent transactions", "Make a transfer", "What did I spend this month?"], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"audit": 67.5}, "tool_calls": [], "unanswered": null}', NULL, NULL, '2026-06-17 15:00:01.693847+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (2, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'user', 'Send $20 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:01.833513+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "00dce663-20ed-40e5-84ee-29f920262c7a", "text": "I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "8d8f272e-3b9b-4b53-a9a4-5ad610cbb01b", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$20.00"}, "summary": "Send $20.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:03.654936Z"}}', '{"ended": [], "spoken": false, "confidence": 0.983, "timings_ms": {"task": 1285.3, "audit": 71.5, "route": 268.1, "dialogue": 1821.4}, "tool_calls": ["transfer"], "unanswered": null}', 'bd81eeb41523', 'gAAAAABrLpphSUwXmJWVq0MdtcNgD0RS7frJj8BwRjfyjXIy5Lmf6fSr-8R50Or2y8bWhgbI1iVo2SgfyEzDZ2EgtRm4Q9poeJz9jFIAz1ULJcWIun4pZhedTBoVGdMAmY52eiiDEOnNSKu_-ZlTRpUAj4E22v2r_wyXIq82SOisMpVZUKEokbJ3QGIUOZJtS0xEGpNSMbgVX4WO_z-rL_Jw2ccpdwpCKGm8NEHDWDcB9MVEDzwTKHRU2lVmKdw9vJc4NHTYSu-UtVWfI0api1t6nAYy5pOVpqrwcMEp4oUaXhtlcG9lLOOHUPZp8wLj6LMPjjhUqP5Ux6Lzufcs4hYCsrEp4cbcn6eJzQaGOS8XZ0KH6dSeAYjcNlswlll3c6CC__1AIg6vT4-5jtpXjNaKwTp9HQ0hOIAAHHaKbuATNpoEI0-P8HOsVYjewbJZi7jbVVQIhv6JYWrUdcGBg-9q9rL6ya6Dw0h-Y5mW4Cnq5pC8mIYSDqNn1Ri1QkyHUe392sFscsRSHoKjDV5uYJE7fJSM6K2N5KUVZQLuQPin-5Jq02gfjj_a3aTEYZ06Z7JpODPo8TVEfI_inykfFC43EBOLnRiiPXg4oa6JaKAQ9ABmaoHuci49cjvILQZJN7DKLHwMgn9O-UL12JmUHQRvlQJr58D27foqTZr3EajOgRcLOots4xeCx7kdvYtp9Ni778MmpnzkW29ErZg-yFmK_4LR5CkWnaUWT93jBZHgFkVhAN-UcjdrVnCr1QbjkV9zsxOjXY-PSOdWo9eVwRSUGszP76o_HA==', '2026-06-17 15:00:03.655354+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'user', 'yes', NULL, NULL, NULL, NULL, '2026-06-17 15:00:03.789091+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.', '{"id": "e2107b6f-a5e8-4ee0-8be8-08514285c784", "text": "Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.", "cards": [{"text": "$20.00 to Maria Lopez. Reference T-8479458.", "tone": "success", "type": "notice", "title": "Transfer sent"}], "intent": "transfer", "emotion": "happy", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Show my recent transactions"], "confirmation": null}', '{"ended": [["transfer", "completed"]], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 595.3, "bank_change": 310.6}, "tool_calls": ["transfer"], "unanswered": null}', '2a4c121ebf09', 'gAAAAABrLppiW_08B7CYTw9sFOq-rJd8oI66LrRxuA8wkR16OdCotJaZvNWtK_pDuvj0dskYhQvGeBOUUKCKfxOSNjGh7olukoM_Gu1wQlUFmyp2y4XOF9_79s2xPymyZwVuWATqexT0uaXoYWNIbj8s-EQoO0_gi4cqlt8ZUuFTboCnH0MP4ReLFnEGIHT4cL0VdCqziVytmL2AvzMQZoLldJu_f-kDzsfdrtiN2Ysif744j5u92MofHErPz3qGfsCiYzKW1-S7LkyBpAfgwuk8Ydit9qSi3ry4tQTI83F9nENgqLO9ZQs6B-x5L10j_WbMJH8UbuHal2yWoGLv6rELWEHNIu1AiwoDDgVh4IQQhsNH7D3Z4QcfgQWCBVgfe3NFdPbhO3CXOMOp7kg67F32tqpuJS6z09xIY0HfwFm9XHIH5tizrkC3ih3ucB5tIA2V7txAfuuG0yJhoZshm37YnZaxAIwSnmtJ43qypnb06kah6vpckGVls1NNLZvhGOgyz0qIgYfu8vbfkxN2vF-Rh-Gh7abyHndIDZZXdYu-yyGWOhMBxRQ_og1MS9UZGZH9iCNeak9o2dtc3FVc6IjsX5ZdQhvz6ymvyaxKUI2tZwVmgmn9KryDyGjDbBOqvX7DEOKZi4b_8s5kW6a0ySZgsNvDZjFjlw==', '2026-06-17 15:00:04.386147+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (6, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'user', 'I want to talk to a person', NULL, NULL, NULL, NULL, '2026-06-17 15:00:04.515804+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (7, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?', '{"id": "f061d6ad-bedc-4cc7-aa7d-c7cdec4610ed", "text": "Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?", "cards": [{"text": "800-555-0100\nweekdays from 8 to 6", "tone": "info", "type": "notice", "title": "Contact Example Bank"}], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Call me back", "Write to me"], "confirmation": null}', '{"ended": [["human", "completed"]], "spoken": false, "confidence": 0.975, "timings_ms": {"task": 0.2, "route": 204.9, "dialogue": 271.7}, "tool_calls": [], "unanswered": null}', '4c2cd63fcb2c', 'gAAAAABrLppi65wWm_UIbTGbQ7DwYChe8SFaeboRbDjc9fAGpiXxOfAVOIqjaZ5_YAstPb_zVEaj67A0eAlIF6oxL4WX9rAbEnIgHjBiI8qMNQxsFVcRbWGJUa2XrjOw28XPUunklukxQX0jA1pDunjcxWGbLrUz46MuCL1L3VGc6yfwUbnCwEPd1ShBDniPrBZNBlNBl5fJB5-Psai1OFOk6hntD5s63IMFZN_LK6rqV_tqdT_Y2Hbgt6VF-wNSJQHcGCrtDWS8dDPCnVVXiVhQGwBtdn7uA44tk6rlare5Ke8AG7xsbT8xfmYBMvtM3vo5kyH2CkYFhoZNtBxZLebHxT5roJoDsdalsimuiX8fdRmhhUzm8wu1bQxoWnwncc9QOXJLazcCOzpSmm8VJBs8sB4DzZyH8IB4GGcxTNemrwp-AWpsK8ejDd4VHD1DvuX6trZZztrTXk9L6SoSIxA7787Qgepdsn3hNSEzbslwMW3XNt6T2w_xuWOPIjqLj-HpsIyHJHnhdyF9tqyjKCe6asXhTfdyoZ3vEPxFvbdm3xB4Ax0HYbmGq0kJumBf29KgqHVJjEBkaBoyO99bfcDZSSOOSWcCe2jmuSp02ozb22jjvHN3zDRo71jBQvggIF7Uzfr01u-plx8ybSYemx0C2X_MJbOX1nZu7h_DkkiEob9UjXRf2-XvTwv8dNJWtK5k6CqacF-v4H8w4h07KU0sfdnsgeUYmXV2VSYXIp4fbpc4WbUfJPa4asZ7Rs8_i6g4AGvx2Bxo', '2026-06-17 15:00:04.787959+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (8, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'user', '••••', NULL, NULL, NULL, NULL, '2026-06-17 15:00:04.93174+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (9, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.', '{"id": "3fc14e39-d133-4902-85e8-7d79956760da", "text": "Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.", "cards": [], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": [], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 29.4}, "tool_calls": [], "unanswered": null}', 'a80e49d8c414', 'gAAAAABrLppiX6jT_TQMaqYJ7po4xZDC-9A4c-T7Px-58SJfkdFp5rSRwu7Lj-uzp99kgeHs8FavMzqbvqaXRkQlEhUk2z18MTgT8CKdmqzsRMllhjwFPqRrSv18TbEHNPplkRPq_FPMdNxoEl2zzxgY6ih9PRRXUHW72H7CSixFcB2s-3U7hd6ddCpUaZeNZwjQ8t94wWKN6MyqQya_stbUjeEdDF2S29fZCjwjR2YdbrFCNqzqfznxL-iBwNIK16ooIuGKv81Hq8iglXHpSQq_RHIASamuKtsfsFqARvpPyNbo-WsfOuIAG02h-zfxr8rEv7PuTCuYARpZ9LwWhINrMJ6nUQaFGm_JVn4dU2nD4rdIbU0eg2yFepNlORFqAkPE0yCFs2CVAOWMH1yoaRdog7akhAFSjhzO0HJ3ovP0eZa92yUee5JEdt6KT02mCc-PNHf0PAcUlDyUJh6Q8oxdg81jMo4XovM1W0yWPu5hyM_qhy-x_nEtJZynSt0STWDk9jKRsPSs', '2026-06-17 15:00:04.989415+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (10, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'user', 'Send $30 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:05.107164+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (11, 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'assistant', 'I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "3e66529c-6f08-466b-ba91-a83bb2005e7d", "text": "I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "b3f91ee5-2f61-4305-9c79-ef52a28a723f", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$30.00"}, "summary": "Send $30.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:05.453930Z"}}', '{"ended": [], "spoken": false, "confidence": 0.982, "timings_ms": {"task": 220.3, "audit": 75.5, "route": 112.8, "dialogue": 346.6}, "tool_calls": ["transfer"], "unanswered": null}', 'b30f4029b252', 'gAAAAABrLppj14zw8iihyG3hUbWMqc4PvK7oTFoAb2hgMEl_xx1SX-mLXuP-lhypHoSB2sqZJvUFgErmjDLENnvARfXoPxnqqMU0AT_JyUMJpF0q8KgNCr9wltdVCW7Gx7qnheK2l4KtH4vF0fQb9DZtn3gYfJJxR5xV-XBftvlwqez_acDeHBanR9df3tLWVY4dztEcZCOvbr3ays6o0i39rIYmGoxugVG0dFygrQjfYTIM7o5vKKjCEMHyFFkRwm36GS2qmWcMMs5jgVSfrkJ94VQLvc_G5o28JmJJ5XeTQJltSl_NQ5PN9RhmJLpi7Yj_rHm9PUixHLErvYUuMwzH3Ac16TJ9uhxLbT5CwP2VRH5yEbhWceY7v9ARKceOU3JHgV_e9LnLzqsVcO292c18x7w4bG0YQeDOEVU4AE2sH2iuPRAsLdsE1QRutbJQyht8vJQiFc_935AXOZoITX6apz3ERJOa2qmmzs0iwZJRybl7z4ydqZTeNSAo_utPz6MD8C9B-IuF0wQ8j8m3cHz1OQIBC2lBKF2cfIWPST0PvPZN-1DI9_2QRJvCQJcn_MN5zT94ye1mpAuNMAKbeHdVcDO9aLtJ5NUUh6W39iv7GDLDZxxQoYehWT07je92bwSff1Jh_NpguGxuNu4bSwIxE2Tl6cKrHsAxlpc3paYgGBoXEIxWYwXIW-jJ8FirJ_2EWw59Jbhzh4v_TZMmowEUNyihP-AblFrtgbNX0_coG_WXAjlPbr0Ysm3f9vRI6xuS5-s91vegZ92X217FEKsZ2DdZSe78Hg==', '2026-06-17 15:00:05.45419+00');
INSERT INTO public.passage_terms VALUES ('acme', 4, 'fee', 0.83682007);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'cashier', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'check', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, '8', 0.7194245);
INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES ('acme', 4, 2, 'b51feea65debbde4be1becd1a297590d', 'Fees', '', '', NULL, 'A cashier''s check costs $8.', '[-0.01158905,0.060638428,0.028686523,0.029388428,0.008422852,-0.074279785,0.08843994,0.027389526,0.02923584,0.020462036,0.041870117,-0.04916382,-0.007850647,-0.051696777,-0.042388916,-0.04360962,0.04699707,-0.061553955,-0.076049805,0.044830322,0.009117126,-0.067993164,0.03375244,0.029678345,0.050720215,-0.07128906,0.007598877,-0.044006348,-0.055908203,-0.011627197,0.027435303,-0.0069503784,-0.023483276,-0.042938232,0.066101074,0.007270813,0.023742676,0.07098389,-0.018188477,0.046875,-0.0657959,-0.0357666,-0.058898926,-0.032806396,0.0042495728,0.018127441,0.043914795,0.07727051,0.057861328,0.08892822,0.04901123,-0.032196045,0.0066986084,-0.0390625,0.038482666,0.005039215,0.11578369,-0.057861328,0.01423645,0.024917603,-0.07287598,-0.0034999847,-0.0007200241,0.020355225,-0.024627686,0.017074585,-0.050231934,-0.054992676,-0.023483276,-0.020553589,-0.034362793,0.024261475,0.047302246,0.011161804,-0.0034294128,0.0049591064,0.048828125,-0.008079529,0.00016999245,0.00818634,0.009727478,-0.08850098,2.002716e-05,-0.024719238,0.061340332,-0.04812622,0.064941406,-0.068359375,0.0871582,-0.020446777,0.03933716,-0.0044784546,-0.09307861,-0.080322266,0.0011501312,-0.029953003,0.04675293,0.06463623,0.07019043,-0.028656006,0.122802734,0.0020694733,0.0057907104,0.036468506,0.054779053,0.026550293,0.041900635,0.0056610107,0.014350891,-0.050598145,-0.009048462,0.0031108856,0.068603516,-0.014663696,0.03475952,0.049957275,0.015426636,-0.005718231,0.06555176,0.024459839,-0.032043457,0.05596924,-0.03591919,-0.0569458,-0.028747559,-0.029312134,-0.0395813,-0,0.030517578,0.10656738,-0.018234253,-0.084472656,-0.006439209,-0.042144775,0.0038108826,0.037750244,0.01675415,0.088134766,-0.017608643,-0.042510986,-0.029785156,-0,0.02949524,0.036621094,0.0104522705,0.03704834,0.036346436,0.006580353,-0.14343262,-0.1373291,-0.050445557,0.009651184,-0.03768921,0.06817627,0.009727478,0.04058838,0.10473633,-0.062927246,-0.039276123,0.015350342,0.058746338,0.039031982,0.049468994,-0.027038574,0.08929443,0.03555298,-0.002960205,-0.1459961,-0.020324707,0.0098724365,0.040283203,-0.031829834,-0.03250122,0.020492554,-0.016647339,-0.036315918,0.047729492,-0.021697998,-0.0059394836,0.022506714,-0.024032593,0.14672852,-0.06237793,-0.112976074,0.10101318,-0.034454346,0.0071792603,0.02897644,-0.040008545,0.029342651,-0.029953003,-0.012519836,-0.040771484,0.023330688,0.010353088,0.0070495605,0.049835205,-0.033416748,-0.030654907,0.06713867,0.111206055,0.0045318604,0.061401367,0.06793213,-0.041107178,0.02659607,0.06665039,0.00818634,0.0014400482,0.009757996,0.0050315857,0.02760315,-0.0143966675,-0.0002799034,0.049591064,-0.006679535,-0.06677246,-0.0014095306,0.023208618,0.0032997131,-0.035095215,-0.0041999817,-0.0041007996,0,-0.004371643,0.008666992,0.03677368,0.06097412,-0.035858154,0.0042304993,-0.015029907,0.012519836,0.035736084,-0.0025501251,-0.10144043,0.01360321,0.07080078,-0.007259369,0.030517578,-0.035003662,-0.06402588,0.05505371,0.06970215,0.0006299019,0.05319214,0.013137817,0.070739746,0.030822754,0.004081726,0.0018100739,-0.0814209,-0.03161621,0.0018501282,0.07537842,0.026229858,-0.019515991,0.03640747,0.060058594,-0.051818848,-0.091674805,0.026489258,0.05038452,0.05883789,0.02407837,-0.030380249,-0.034454346,0.08508301,-0.026229858,-0.010406494,-0.059692383,-0.039764404,0.016815186,-0.06890869,0.051361084,-0.051116943,-0.052337646,-0.052246094,0.005420685,-0.12976074,0.13305664,0.029510498,-0.012557983,0.06951904,-0.0030708313,-0.025848389,-0.0013504028,-0.042510986,0.01675415,-0.04260254,0.08654785,0.050598145,0.014442444,0.04107666,0.06665039,0.0029697418,-0.00687027,0.033416748,-0.008468628,0.037994385,0.078125,0.048034668,-0.048950195,0.042785645,-0.0184021,-0.05065918,-0.12695312,0.110839844,-0.06970215,-0.07678223,-0.04083252,-0.0042304993,-0.09710693,-0.019973755,0.006248474,-0.02218628,-0.06188965,0.043701172,-0.099609375,-0.10205078,-0,-0.052368164,-0.0074310303,0.013618469,0.014541626,0.07336426,-0.07373047,0.017852783,0.082336426,-0.08691406,0.003419876,0.04019165,0.008956909,-0.057678223,-0.0058517456,-0.06414795,-0.08337402,0.03778076,0.03062439,-0.006439209,0.023422241,-0.03137207,0.037841797,-0.11230469,0.006919861,-0.03363037,0.024002075,-0.03250122,0.14147949,0.0054397583,-0.07556152,0.055633545,0.06317139,-0.0009899139,0.012138367,0.0011196136,-0.007701874,-0.1071167,-0.00018000603,-0.01914978,0.117126465,-2.9981136e-05,-0.059295654,-0.13000488,-0.03427124,0.047332764,0.010719299,-0.14343262,-0.055236816,-0.05697632,-0.015548706,0.030731201,0.0079422,0.014343262,-0.034851074,-0.0020809174,-0.10601807,-0.008338928,0.03955078,-0.009239197,0.060424805,0.014213562,-0.037322998,0.038116455,-0.08203125]');
INSERT INTO public.sessions VALUES ('065212c9-58a6-49f0-8424-c3e54d914834', 'acme', 'gAAAAABrLppj7m2CsbNbOqYKsgqiWuYMLnbg7hsB2rXXw1DHMNTitKWjAne7hNbcArc3Kd6lragzR7H5CPBYdiOlwMGXS2sbwLbrpg9P53FDck_TnK71TLAl3ksK-AZA_vEbiIb4JaMj6jrdb1SkVta5xLxC76vKaN5E0mD2o0VLLGYqwtTbtnzqt-pSbjOraj6nmFKwuULhJWmO0Vtk6BXSqcidJPeg_aib2ljZWrfZwVv7JFWQydqWghfWDrr4kYkvR_dOatFCWHSLuwh5JYS3hpjQbeDLFItpqrfv2asrWDVxAwyNTqzoEoxMBRM9C7tt8poiScW9O7OlIy1qtZkzXWPmrk3gI2bTxLiaetN4TqWir5qSbt6qnlOME6OpcNy6Von30m42IaW6AETDzjzucOsQe_anv6nnVyULRm28TVPyrNgdlFccIXx0KXb4hyvWY9mTVHzdVfGyDdpyT0mkfsOeEheM4iW76hU0KRxgagN64sD5q1GOpnNvvT1g6aIgug42L10-zACB60GWOAMy7bLJbcGhCRvyigv7XJUg-OfNuOrdUgsK8d2KHITcTnWN0gOIHZxRDXslX-5hpL944__R76kxs1qs2Uc8gxMplkqEmcqgOBEqvqqrP5fv6IakllGWRS3gH7SpnRgH6GSyDjE3HPm8thLvGiZ0S7RvlAelVHt7o-D5SmnGDOf6cKbTflosz6cSXU6q9m0O8ECNYO0Ut6nvaVKB38ZajQSpRNEQNXAOAcDJvyX-pAIMnqOkvQqIjdWsSxcF7RZ-wODTtNm0T1YAirusFS_ZgBq3O0duFb_iIC7QGsltCPah8X2kpxXYD6S7DnrJgVGPlcWmVIEur7_VxKjkOWF1qDTx_Wjg3jO3w3Zafg1Tr3FR8aNah9uVL7JvXDnwsrTGTErFrRltHsNLkVMaAg77tkLJvMImgIFG6pCccBU7ccBbFe4Hy92b9yDeh6xY3JY6RKfMA8AtxdbLMqjYf0kTVyH7q-NRa_hG_Wy5r2lX6r29VsU4RMUjF9psx8dXmwvJXeWzAxmRJkEIzgOZh1ZdsUrSHM3ldgQfZq6caJHynIQEEELpsujdsxg7DG4OQgQmTlYuh_kYBXhwCXlmot1yGKReVZTFXFM_bjHnsSfN9LdQDUlmqOhcAuiCTQc12NDkJUxV7VR_kScaPv0Xuf9TQD6Zomt0dvOd6vvcZRnvxWbhjSWSWzKJGZjSHJdTHrCP_a7WyuY0tdvHkG-do67PHzu130-wTmm-c5eU8GhAlBoISSIlc5qzFu3KcY7m1UpzAZgemVa6lSgP7t6tlxu--OVO9D5Ua6WYVh2QrPaM00kiLNaKwp6ZUlFZh-n56SV_k3XGJr0b5ZkbuPyB4KXSP_L74VnC1eHH9t7U-WUXGvANBSmSeK9M1jkl8i0z-OgY5lchzKs9DKWmjbWdz--UbMLbcAKy-Sa0l4NpWYPR99MNEVBO1i7gttr-XKhoKS7bQBffgbWFTK0L-MRTNj3Q6sXsqW6b87QX-Xy9r5tyVTkNJ1yAnEO76i2_0XlhnY2JmbZ0AxrtjOUJkS1wz27HJW8x6xc8RHv9LYNNiHPNBm29mKQhX0lrbh921ztfG450S9C5zTKdDzB1_0j7KZfSKyQxEo1YNaMD05t_NncnUJIb8ET0_o3M8jwzof2X8mk2TxU872CYcukG2I3A8Pl4iiF0h9X0GB21VCPxfMkImZrHf6x_8oJjkND2OSSvhkAfr9DBjVnHKgnoIesCC7eI-xvFVVnco7fBWhyVlsNa0AkvdZ80GNz9rymhQ9S8jyVbK9vsi4U2m-uvPn3h8I6QgrApO72z974-A3nR9q37RyxFUZzS5CGCAmYj1eH7DzOewhIEfVQ9SWS9DyOUy4yREgLQnp8x3GCQm58Bw2yaWAwuiqbFNgVl-6aGB_0xyuwhlL6tgb6bsIt0ayCvud66tFt--MfaDHBI9bRE0uJn9qIblkS699oRm5yheAHGIkqHX0Oa_-4Xs3a5ulRaSkPmbIuRsiIRUfRkNrMtDHm0eD3cTQ_GJtKIN5tjBDITJ3uKmKA0fjOCrfDtGHV_FA1bjT44WenfDNV9e8_DUkYBdy_HDl5NYaHAQqN3a1G6lqzP0GjvbxonXky0Z2Bi7miQsQEFR4HXNvDruFN2Ug7_y5kGlz7kSHAModvEwTsclhyEYIoB26tVIx6r4DJG7fHBVoxWWyUtmZWblcajGZ3caw0-dnHJUXoo-jy45H113tjupKwXc3N5wRHBp5LGZLlpe3hWB6wJTq29S1eTDZOrfigohmObf8J9BfH9XBxq7wKsiJyW9fB70sDCKgyx0QkBKq0yeLxp1kh5JAq6Nro-PFfjZjPi4asFkMtsVgS79ZPx-203j1G_uvtI64wVyThaG6prN4LEPXIxMfwRM_AGvy9wIREmnUp3tILttvnQ60KoNtWYg9ohituZUgeklgBJuKJ8i1EwyiEMkObJlw2vW9UiDDdtzr_CU50_OQ4Q418jJzgJnkPDd5kGZ3lKaf4FFr0Bstdii7PN_Zy0hrhqlUzpOgbpMUZ83zbpMihsH4jGRgHsLdMRp4-BXYhufLgjjYnYdCyI75qmNlrurKBKkRQXU-HIH4FUgJSl8ysC-4KBPXWLcIAOGy9AICFZINJgl5_zTusPFB8AFsf-j4Lfawlulm766B7RZAdYexRbsS8O1h1u5C3XMrmF1XcP9k8ghoeqpue4erJCXihIU9Ic36_VF-FBcGu9LuMtTkNiqAGhGeEnT_YXMqTLPdrOHBaC7VHaruSMiQG29-KL6PmKM9Bi4tM426NCoiLkcJ-_0CrPctuIXjkyFuEidQkECjoBS2pZwKckCj3AuUFE2uy2AToFTHwedUCWbO9oLZYrMw2wQMlZu9_8p_ry8sN1WvC9YdI-hwdGol5ktCFHPouiRn6Hz2Wu88FV8NB3il_vCcireGeCWgp6g3_FwYNs_tsq3ABgf3tuV8tEmQM8W97UAyuSsLql7e594ctA67zgsAvqYzY037fC1z0Hy_r2DlbrjgzRZ0cbYsthypo=', '2026-12-25 16:31:25.872359+00', '2026-12-25 16:31:31.326485+00');
INSERT INTO public.staff_keys VALUES ('362525ba', 'acme', '25e0b2d988d46eb1100bf5376af719e67ab09331e777872b1904151c3ddbce1e', 'Sam', 'agent', '2026-12-25 16:31:31.913325+00', NULL);
INSERT INTO public.tenants VALUES ('acme', '{"id": "acme", "bank": {"url": "http://127.0.0.1:36099", "client_secret": "gAAAAABrLppdRpNECf0pOJtmGccrbe8OfCsBY6e-YTCqf0TpyoCHacRdKJSrQGUmERm47wnX8hfrAvBaJc6Wohaj2iYX_EUKMoc0jNUQtCOUvDdAyO_hYKQ=", "timeout_seconds": 20.0, "client_certificate": null, "certificate_authority": null}, "name": "Example Bank", "tasks": null, "voice": null, "avatar": {"preset": "maya", "renderer": "browser", "model_url": null, "shape_names": {}}, "limits": {"transfer_max": "50000", "transfer_min": "1", "requests_per_minute": 30000}, "locale": "en-US", "contact": {"url": null, "hours": "weekdays from 8 to 6", "phone": "800-555-0100"}, "filters": {"abuse": true, "scams": true, "blocked_phrases": [], "personal_advice": true}, "persona": {"name": "Maya", "style": "Warm, calm and brief."}, "sign_in": {"by_code": true, "code_lengths": [4, 6], "idle_minutes": 15.0, "fresh_minutes": 5.0, "single_sign_on": null, "fresh_sign_on_for": [], "fresh_sign_on_above": null, "account_number_lengths": [10]}, "branding": {"color": "#14467c", "logo_url": null}, "examples": {}, "time_zone": "UTC", "language_model": {"models": {}, "enabled": true, "prompts": {}, "daily_budget_usd": "20", "daily_budget_tokens": 20000000}, "retention_days": 90, "allowed_origins": [], "hand_off_webhook": {"url": "https://contact.acme.example", "secret": "gAAAAABrLppdLXCUbI2JyP3o8miBh_RhqtpR3xiHFe8q1HZpbaziANhDI3C2mWeNc1X8Ldo3BoSBrE4QSOptne_GmqhD8MOvGTAe1kIF3VaNJu7t8z7WhxA="}}', '2026-12-25 16:31:25.367948+00', '2026-12-25 16:31:25.367948+00');
INSERT INTO public.term_counts VALUES ('acme', '', 1);
INSERT INTO public.term_counts VALUES ('acme', 'fee', 1);
INSERT INTO public.term_counts VALUES ('acme', 'cashier', 1);
INSERT INTO public.term_counts VALUES ('acme', 'check', 1);
INSERT INTO public.term_counts VALUES ('acme', '8', 1);
INSERT INTO public.webhook_deliveries VALUES ('ef56f77e-d5ec-4be4-bd86-147a43311ff6', 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'gAAAAABrLppimhX9sNjKSBCh0yW3u31U5NciMuqQG3dJVyajJlJxDKh78M8O8826WM4sFjxTYgNTWIrY_zkwrJzjlZr8iE_RNSH0TYDiJ5FVtw1CRXHllihGTMqh6OFyndfogCJOC8hPpFvV4aHNCcGmHfIZwJiLQWe965w35_HRLnfqjIJciuEbemyMQLMx5pIM12H8_DKNo1HtB1jcGrv6oaYKOb8ywNMkPBBdw7hw4xX5Bp6xBUBkx4_eQuxNdHOiOsJbIAvl96gVBdxreDnWx_ouz7aN05Wm46td4l4hWvzQG2K7jPvSfWlU6VuCcEv6OkZ6qMss973k71oujB7LjocxknNr99ioc369I6u3xJnqHg3GiJNqy0lFnDHpFk_d_Aa8GOk7QvMzoliMVY3GyBNVokzvpwmW2ZBo9c5FAz-kMGVbnu-YJEg0cMTus0tFwYprLsxkvaLGKQheXnrhR-poDo0V0I7jCg91Y1KJu50E-Vwmuz_CjQ671pqd5oPHE1W8ToP_oAQjCj4LLFJtkzv3LJpg35h5gDVsrV7Na8QlrOZe63fwTZDxfypQ1vjMWM2DZLBEhsMcR7R9qSFjsR38ojdlyn16UHHooMcT8c6bTSsJ9MTCSKGIMnNYj8lWqUhZtx4Gf83pBTs3dg_YACSk0J-brY7u5zwObhA6CUqW3Kyx-h9bW2gJ3YtWsSq0UK0o3txhIIZzStBYHg5ugtIfFJX2g1xUdsTlOWgb1hDdrmZnvL-sE2esdCpsVkD1xPAFoZ-Qn-cNhUy51lgsq_H5nIqCS2yKb4Ha10WmkoErhgxe-kBK1fE-P8eZVE90dnZOVQFHA8lAQgzH6P2GM9hCjrXSlvf2g25beu7E5A15CcVTE1jfjsigIl7hrSUiF1lIQ0kd0BHVMr-2OqiiGKwIt3Rdf-TJ2kFs5LJWn840VwRqD7NP1r4EuN3riDdSYsrLpbhb75LcbvqDwr0wwBUj4TzZimtXmCr7LlXisjzJmh3UzhKiznLOOnBSxFSlBToQ3lBXjsHKlsUZYLACkGofxLveYLt2o1EFtc1SeUYKQVsmMxxtvi38jJS8NmlpBEPg-z_-5LOKkXnmOUDdHUUxKe9Wvil_bteofyVJENfLxQ216yp749dDWX41aB3DoUgPD-jTSyi4Hxu4h8GzGhDmbkjWqUVlEnKk2FVomKUbbwpkwEno4Oy5CJdVuDju-3aurs3Bjf95ydAwFDxHJJPvwJB5a3RZ2o5gTC--_5k-KjG_We-tRrHa42x51MtoaWWhzliBn1YN01LAMwJ63duCsWAs8nbrEbNkvAbcOs35qwdDa2I2E3XTjSw52UN3HimopwxNmGQWPYE1kutmcRtS_FEJrPzSJCzO8fX5hWikvEiJJ2SuGwBTBzPp1gDBJ4nI9b2eGZf65YsyhxzN3vAHoJYqUXUxYBjQXVOYIUbXvl_psudz5A8SlPvxkHn13SAGeZR8TePaq0wFF3H9O3bjvi2rP0quxO_GyhsRlLThNrdlUSpVmZe2RW2jJs1j5JFucWoaxgQ3WMbiBH78sMngJ2_FzWmdBrj_VjUFWqdWVa1l4pMkEkN2BWBFFoUbIE8-G6YX28Hy1B1nrF2qUlCtfIlh8njnk30UuCeMMxo37CE1BoEf42kCyLOKZJ6EQzjW5E3xqFcs53E5c0Ls2SZxpaaxpdxMojE7ub1Eih-rFYC_gfAKcTWM-3VQ3BFcShK89-Ns', 0, '2026-12-25 16:31:30.661041+00');
INSERT INTO public.webhook_deliveries VALUES ('a76e86eb-1253-46d1-8967-c356460bb860', 'acme', '94e8dd62-525f-43a1-9126-685fbedb438a', 'gAAAAABrLppiJlVYcd2jsklt4kI-TO1H6GOG8hx1YpuHdhj3BeyRgqA5H4j-0E66Jza-efrsJ0xWZ8uwC7xWlLM-Ioq1sge3xeE106KPgCht05_APSH1k1XpLJhDzLhcLCZ4GPAxbtdJtMqg2puSi4gE-UUGAV0cXnTJe0P2-Dh-48Vfr9D740H28tQVM0mlAi3dyYcYxFrocSJ4jOG58hVe4mDsQxdxCEVdjzn6lON_eJDUVZZfVpd-U_LUSe5Ojv6NRkPcEaw9ey4NuyRrlW4BW7VMxIvWmU3e5e4M_aT18Tz18e5U-rgA1mpRDIBnX2z5roTke9hHI76lGVZb6Taa07LfRYAvH5HbiDrd9LsvTOxJPnoXrtdLvR0Zn7ufCAIS7ZcsotuCJeQtyHV7WSPmoyrXMR9SPPELwlKdek7kNe0OzJBo26jw_dKPFcNE-lM_7T3OUlMNXYaAsmj5wp4nzS-nU5AfKUxnrjHHmJGODqzGHM3mO8z4a9DHXVpemt2VgafwJS4-mmyLVF2ExcCvMYXz2xetN5yYqMC3vOvxGCbvw1X8a2BBYItBh8O83BvQiYaWPqzZShYF5QWDx1HufE1xK7d9zHGw3h_YZOuhdBLylN0YAN6J4Xoo93WM96OkWt43RRO9kmm7IpF2p5kTWCEJdZrEv7vHsH8zJ67Ybd5QGZtMQwmFDTYSNqJ0D0VKFy3texHNHVAQP9zps2zv4fx_jvWbiGqiAh2hzVAduSAMGILoCW1eAvUDJ4cunQB8PD2htFi9EYcbQTOUwPGtvuYxBnAZmNfrdEiht7PHutURPAxaXR089hk9f63PoFqDCg9vk-6JDbMOtryLb8A11R4R5uHwA7YaDvJxNJ_WZ9vdkHqBAOnSuXremJfBiTQUk_facXQvlBZEV7D_K9mUFG6uZ_oLbGRzCRx8WmE1MLEjLYYjEsVys7ohOLjONYuVmaFQthSrPGl7WeRX5KU_UwJTTM-PoOvI0ubWkyjN-UMFXx1OAnhyOLXZVJaYkERxOqAF-7EBcQdHeG0qlXBLF7yc_JtxkfZUE4faL9wYOkTm_Ki85aITnWdEeDZuyBgjzfR07MI9UgBbzj8IdFVnLP16hBAI4ELOEbdXgKopcOFUnU9mEtnRtWw92BH2X4Enn_T7JrLH1W9sId97yt06rXwnK7fHnxHJxsoGqsO5CXzMYlFz1kk0aS7lmRGy-HgH4WaDC2mEBuSV2NbDnDZ-BBzUK39Q6KOrtYa9FFdOXmhzhOe0anSqUr2Evkjgq-sVY04fUejANP2nm2qra2Azcf7M2POMr3UZFa0L6TnkFUQK1doELzfNvON387i21HrKx5FDykyN9a52Gzn3ivGJMIbgq49v5W2EVPTWPoDX3De7OD7Vyf1oBhQLAWdnzHIr8LsGRO0NRlijUfDRW3XlgZO9NDJWSfnUwVdHBhRGsYwbHgxIItPS4_n9TMNJb37S_BWT6-viKIZoUhdh0YxzqsOfr_V4-8OcGA8S8ugWf_2Pw0U9q5Jsb4e342NbCq7obnoykgK7qRiLhz_6wRusp0C-SB0OZFW7rH3WxxoTN0ahp3am7FXmqa7PUtJxX8j5PvDxmLW9Qwtv4pvrytTc6Ukf1wWhQGUe6YWbuAt2ct3aifWI7oMBHEwwh19gWxUiqVVxwLzr-f8cpAEAsQ-pixJJvE6ayxEMe0kTlhebBQPQd7YZVRtA8PHnOWsyjfir4Pw6V36N4r91bg-FycNtcvZYHYNJUviwliiGKlnZe3LFLFJliFSKMN_K98KTH24HZZuLS28EGfEL_SeIUz7hovDiwS349mAShFqaAKTpv8fkJvMBtRhmMBS4n2TK8xiGZAPX4QmiEbejTuqcnpYQafUfuCuAS4cAPZUmLDoF9PR4TNwEOGEhWgrN_z3fWGcE9f-coM_q8BdRnHT8KNzWP-qKfBGLYX8tJHo5ZY5YiFQzK_yrn_H67-19VWd-EjGw6VNcNEFBHsEfAqfuFFrmPwJM0sQMDGBJRmPqvGj_YKxr8BtmKkSVISQg1cBUeVczTRVrltIF7B1x4BKgl477FU7BQe6Xd7-A6Tm_zIGE_Vt-bJ_QXgNiMHBX2iS9BFa7fn3vF65lT-niQ1mnkzwtTl8KGnCRWrUZvvTF7rT3SBpy_6SJVf8=', 0, '2026-12-25 16:31:30.859001+00');
SELECT pg_catalog.setval('public.documents_document_id_seq', 2, true);
SELECT pg_catalog.setval('public.messages_id_seq', 11, true);
SELECT pg_catalog.setval('public.passages_passage_id_seq', 4, true);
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
    ADD CONSTRAINT contact_requests_conversation_id_kind_key UNIQUE (conversation_id, kind);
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
CREATE INDEX contact_requests_tenant_id_created_at_idx ON public.contact_requests USING btree (tenant_id, created_at) WHERE (sealed_contact IS NOT NULL);
CREATE INDEX conversations_session_id_idx ON public.conversations USING btree (session_id);
CREATE INDEX conversations_tenant_id_customer_started_at_idx ON public.conversations USING btree (tenant_id, customer, started_at);
CREATE INDEX conversations_tenant_id_started_at_idx ON public.conversations USING btree (tenant_id, started_at);
CREATE INDEX documents_tenant_id_origin_idx ON public.documents USING btree (tenant_id, origin);
CREATE INDEX hand_offs_conversation_id_idx ON public.hand_offs USING btree (conversation_id);
CREATE UNIQUE INDEX hand_offs_conversation_id_reason_idx ON public.hand_offs USING btree (conversation_id, reason) WHERE (outcome = 'nobody_on_duty'::text);
CREATE INDEX hand_offs_tenant_id_created_at_idx ON public.hand_offs USING btree (tenant_id, created_at) WHERE (outcome IS NULL);
CREATE INDEX messages_conversation_id_id_idx ON public.messages USING btree (conversation_id, id);
CREATE INDEX messages_tenant_id_created_at_idx ON public.messages USING btree (tenant_id, created_at);
CREATE INDEX passage_terms_best ON public.passage_terms USING btree (tenant_id, term, weight DESC, passage_id);
CREATE INDEX passages_document_id_idx ON public.passages USING btree (document_id);
CREATE INDEX passages_nearest_1024 ON public.passages USING hnsw (((embedding)::public.halfvec(1024)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 1024);
CREATE INDEX passages_nearest_384 ON public.passages USING hnsw (((embedding)::public.halfvec(384)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 384);
CREATE INDEX passages_nearest_512 ON public.passages USING hnsw (((embedding)::public.halfvec(512)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 512);
CREATE INDEX passages_nearest_768 ON public.passages USING hnsw (((embedding)::public.halfvec(768)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 768);
CREATE INDEX passages_tenant_id_idx ON public.passages USING btree (tenant_id);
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
ALTER TABLE public.contact_requests ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.conversations ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.documents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hand_offs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.model_usage ENABLE ROW LEVEL SECURITY;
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
