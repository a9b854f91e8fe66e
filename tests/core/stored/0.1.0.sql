-- 7310003401 vbk_acme_894784d5d90b812c32266c0af24abaf9705d109694de7e54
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
INSERT INTO public.actions VALUES ('85362b0f-c814-4d75-98cd-cb6468d8d7f2', 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'a2aa0d2fa7c1a1afe68e780c2af339c6', 'transfer', 'done', 'gAAAAABrLqdnqWBzPNMTG9uU2B15Fu-NypYq7txEyH1g3HTZ6CObDZKhjD3IdZXFhsWcwdAegWcCowZ9Aeyok5ByU0efEBHIhSNIYznLal5sWwbO1mmUE7LFsIjuBALAKbiz5JW3HDQjPDNT6ziQROG_9DwuVn6Fal8yTsu28lCXrTMVX6cUWR2J-8wh4Z2ruSOmQ568ljCbQK9341Hjr1pgDCcRDS5BzRnMycux9il2xyfROtI5uzvW2ADzT9sA5sShuSS3S--uOSl6HNvmDszopBZcLHrQdyf4FN0i31zClRmXVwaL8aMwv4vZEpirxC2znBTq6JexzSmlwiuRShRcUFDkVaWgG-ceKKajsjlebzdgExUUDRoFStcrhiBkrZzwQ55onSpxXnow9upHF81YEHJZ9kyAbdhmusJx7IAlTuhXhiKeuhc=', 'gAAAAABrLqdnpMNhDZYy0tcBZO8fWbCRvQO-8sKjdHlSj0eA7ZMsjsYmYGppcgLK3XABErwuZlwq6U4YV4Fp-ADfka8v3oOxbqOqmOOWJOxhNvcA_eLqG857bMpEv9Wi3T1Ry_dYIDEi3M45mkHxK7cJkaWWLAwgvr7-npMfAnzz3JgCkKG9MXdspGipEFNvcSOxdL-2NWheye_bj3VjLPjyj6rSrnl47h6_2gi5iGZEat3TfUHoLFt9bPzLfyojlUZR8IwfIR2IUNW7oj0LysbnZ8ONesr1sWBDpy-cOeoYUyy6mQTBiinAO_OOrmL6O5t0f6H_RQOeb9ekRzzm4tWaHw_DN8xN58ouyJB0NEUVWMTHh24Ya4mH8VcjwhGY1jr5fj0tYFig8i4HbWpIdP5_Qj9G0Tt8h-xMgIed-dBnMU8jppXPjQZDKmc-EmfXc9e4s4hFTdLlletz50k7tOJiHiJfg4v9Y25PtwJqmDPrHhJUyRaM8NMkcwhnzuM0XGMj5Cs02cMqNWbg4nf_OljO1Fl1emafH2AzPe_UEQcVML1WvjEs1U1_AJMgoG-iWqY9NEfYW0g3IwrM9cDAiGJZmjFxI93bQGFUzrrvqGni7lAuRPWFn_6BsiN63BXVoT3EPBjjHzXULa_WJBKW93qlgky4bKfdOw==', '2026-06-17 15:00:00.309418+00');
INSERT INTO public.audit_heads VALUES ('acme', 12, 'e274f5e507595b81afd477b8b8bf8cd264783184054ffc985cf6ce15549acbe3');
INSERT INTO public.audit_log VALUES ('acme', 1, '{"at":"2026-06-17T15:00:00.008579Z","event":"sign_in_attempted","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"method":"code","account":"673e26c6bc11c8157f534107de2140b3"}}', 'efa296a5f383f36ddc92347c6a5befcaea6fdebdff04b573e67eac899f6b14fe', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 2, '{"at":"2026-06-17T15:00:00.008579Z","event":"signed_in","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"method":"code","accounts":"673e26c6bc11c8157f534107de2140b3 0a0ed066b67d373d8feb187bdbbaeb49 ed6c652040db85ae864614c5ab81985f"}}', '57723f5bbf8287d85fa6f39a0f5e5d5cbd7efa07748095c3b17a897eae3060ca', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 3, '{"at":"2026-06-17T15:00:00.156581Z","event":"tool_call","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"task":"transfer"}}', 'a10e73b242ea1162f4eb374e09e3c1e7731e8c7569822d4520ec5f5da7f65545', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 4, '{"at":"2026-06-17T15:00:00.156581Z","event":"confirmation_asked","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"confirmation":"85362b0f-c814-4d75-98cd-cb6468d8d7f2","task":"transfer","digest":"8592c25977cae94ea2471dd9ca73adcf5ac01ee0df5b12a6dc400f91ddbc0e98","amount":"20.00"}}', '99bc40a9ac7026885a74effca412d6ed741515cca48366d799df3498d9cb4dbc', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 5, '{"at":"2026-06-17T15:00:00.309418Z","event":"confirmation_approved","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"confirmation":"85362b0f-c814-4d75-98cd-cb6468d8d7f2"}}', '689a690151820774b4615dca35cbda3a8b6f3c7d55180997b9911b703d8cc6f2', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 6, '{"at":"2026-06-17T15:00:00.309418Z","event":"tool_call","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"task":"transfer","order":"Transfer","key":"85362b0f-c814-4d75-98cd-cb6468d8d7f2"}}', '1147ef87b7f2fe0b090dcea6898380da2f48c4c0dd24a540593bce1a51eed707', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 7, '{"at":"2026-06-17T15:00:00.309418Z","event":"action_outcome","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"key":"85362b0f-c814-4d75-98cd-cb6468d8d7f2","status":"done"}}', 'b018545e615718b954c46e1e37a9df74b6134b2dc0c3c81636d4f4f5a6c78b54', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 8, '{"at":"2026-06-17T15:00:00.507691Z","event":"hand_off_requested","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"reason":"asked","queued":"no"}}', 'a5dbb23e823eed6b63d4de82af1b47f242ed96a1277c9ba75c32d5d1368ba85f', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 9, '{"at":"2026-06-17T15:00:00.531866Z","event":"contact_requested","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"kind":"call_back"}}', 'f5024e92acf055fe1737957e7cff26eddd73707330b33d4d22bebf14fb0e7f79', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 10, '{"at":"2026-06-17T15:00:00.542926Z","event":"tool_call","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"task":"transfer"}}', 'fc9e9d1d8f6732faa04a9442f5de1c47e1e7ff133521d5cdcf7276de21f94251', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 11, '{"at":"2026-06-17T15:00:00.542926Z","event":"confirmation_asked","actor":"a2aa0d2fa7c1a1afe68e780c2af339c6","session_id":"e76dca88-5594-4947-87ca-5705c9a61408","details":{"confirmation":"f851469b-2099-4456-835d-adb871c01b5b","task":"transfer","digest":"95238f36a709c0d6b3d7b637bdccdda69c5fee08460a02de093817702b3d4006","amount":"30.00"}}', '318c4572efcb7dc24adbd24880d9e4845c4f0e1e66fcf436ae9dae427ba95ef7', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 12, '{"at":"2026-12-25T17:27:03.534172Z","event":"staff_key_added","actor":"operator","details":{"key":"d396e8c8","role":"agent"}}', 'e274f5e507595b81afd477b8b8bf8cd264783184054ffc985cf6ce15549acbe3', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.banker_migrations VALUES ('0001_tenants', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0002_conversations', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0003_audit', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0004_documents', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0005_model_usage', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0006_staff', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.banker_migrations VALUES ('0007_keyring', '2026-12-25 17:26:58.935523+00');
INSERT INTO public.contact_requests VALUES ('d32b5100-80ba-4ed2-8f1e-35ef3f60358e', 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'call_back', 'gAAAAABrLqdnbB-UgDBNbshXcmRd0aEPwfqk8x2snEcnmFg9gHmx10UmhEC9gMed7lTxH-nAVWtkjSM3ai0YcEfhvzqe5ubK-A==', false, '2026-12-25 17:27:03.434413+00');
INSERT INTO public.conversations VALUES ('169a66e1-264c-434a-90e8-d9691131a9b9', 'acme', 'e76dca88-5594-4947-87ca-5705c9a61408', 'a2aa0d2fa7c1a1afe68e780c2af339c6', '2026-06-17 15:00:00.145827+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES ('acme', 2, 'fees.md', NULL, '1:89df3a839e16e05340ccfd49d63bacc32cb1124fdeb4fd4ac33bdc4fd91015b7', 'sentence-transformers/all-mpnet-base-v2', 'Fees', 1, 0, '2026-12-25 17:27:03.470913+00');
INSERT INTO public.hand_offs VALUES ('9398debe-20ce-405e-a326-e654a33165bb', 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'e76dca88-5594-4947-87ca-5705c9a61408', 'asked', 'nobody_on_duty', NULL, NULL, NULL, '2026-12-25 17:27:03.422765+00', '2026-12-25 17:27:03.422765+00');
INSERT INTO public.keyring VALUES (true, 'gAAAAABrLqdj6CQ5wwCc26QJq7v_tRZoVjAyejDcYvdL5KQuRrbDlhu5AWIa_NhFnQlTgLvH83t2QXkNPBWQA4Q0HJ0Z1h1HdsBye1rINoUxzPzDowcOnPUz0Gdf3ldmnmMBOw_FPNyU3Joooo1mT1RRDM48x6X0CCDwXVlKW8jVy5CrxCczXxo5OO8TRBUI7Ps1XkdkxgXYMfXyVt1ZIocjhwRYayqY-smNabeBTCDEhOAQy-9Z1lf5kNYWVXMd_QR9YypLpsyFB-xmV5CkC21ALruQ6zPR5w==');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (1, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'Thanks, Robin, you''re signed in. How can I help?', '{"id": "84166cd8-9443-4757-9200-4804c4edaf5b", "text": "Thanks, Robin, you''re signed in. How can I help?", "cards": [], "intent": "sign_in", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["What''s my balance?", "Show my recent transactions", "Make a transfer", "What did I spend this month?"], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"audit": 5.6}, "tool_calls": [], "unanswered": null}', NULL, NULL, '2026-06-17 15:00:00.145827+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (2, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'user', 'Send $20 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.156581+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (3, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "60024394-a57e-4e6e-bbaa-041d66c0a189", "text": "I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "85362b0f-c814-4d75-98cd-cb6468d8d7f2", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$20.00"}, "summary": "Send $20.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:00.302140Z"}}', '{"ended": [], "spoken": false, "confidence": 0.988, "timings_ms": {"task": 114.5, "audit": 2.2, "route": 6.9, "dialogue": 145.6}, "tool_calls": ["transfer"], "unanswered": null}', '34ca6cb3afd7', 'gAAAAABrLqdntHHjMCbJ8PQpepsuXdeObdvxfy3JXScXktdMjPnf8cQ5xce3uMocJbOdDQCrUqEe7Q96YrRNpPZ3_DbbDOfwLe5iBXr3hEfzOE0r-UqI3MxZNd-vMAV2xyXRExmf9yZq9gV2wXfARyl765PvSBpcj22e3B9VSNOz6egMozxvznbK0OWxDTrfB9jDM_YpD4mHyPRGfgGMXVsZGRgIF5941y4tbqMZMg0jDYVnHMFwZF-D54Za1rCQUdS80bHszE-BSsUakvOyymbNIrsDiFUE8oZHMbB0WASamUzMKvea-CVnC_Rv12rCAQgUSUQpF272aSwMIzPJZ_xd-RWnI6EnRVfyBAGLPevKMMe8fBJ9BsuFjxW7HEcemJFLBPCI2kxBkxquxFeVuJhfWfZ_2Lgebj1dYPV7K9XjEK76pHGvTGp0445_jwm6ndlrH7zLiES8cRQ67dLPT6b8b3HlpmkyzT6qVz-3EuSl0TYzeScA3uCc6oNJNxHbLQ-_faFeM-fznLYgLni96Pa5OJtvb7T_zwukmP_9wyyTWtu1ZmpmIxBb5p6ofDih4KOg9ZcDPmxzwRNaYeEEPciKB8qrYbdAD6J_kBDvPvxcBAxAR-w9eJMXEBfKsa4RXdP4sgr2gIpXYZu1LJt-9SOLPbdEsI6G3QLKcO9NHjiiCRddU9IiNs0Zxx0LUJy6KGE2Ur6kMv1n-gIZxg6RwP37HkpCPctSHqdHkGk828cdLpEbxveyZlFlw-T9vqaj0SeSp3wEVvQyX_HoLUYPmrN5zA2FQEl3sw==', '2026-06-17 15:00:00.302517+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (4, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'user', 'yes', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.309418+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (5, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.', '{"id": "ff589983-94ea-4699-a268-3847b502c3d3", "text": "Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.", "cards": [{"text": "$20.00 to Maria Lopez. Reference T-5615167.", "tone": "success", "type": "notice", "title": "Transfer sent"}], "intent": "transfer", "emotion": "happy", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Show my recent transactions"], "confirmation": null}', '{"ended": [["transfer", "completed"]], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 190.2, "bank_change": 11.5}, "tool_calls": ["transfer"], "unanswered": null}', '892da7ce49cb', 'gAAAAABrLqdnmv66Ug-dlf8pSVMZbpqK0Hr17lqx9_1kXzU5oiHgJXYV_bI2s2Nrs2SyAMHtJt8xuVIODIiwmRmXl26XUAU3cQS7aACFG0Hy1QB5vXvsZvXjLNvAGTOVJ7xbdv9VzFq8GKjos_aFEbTjWYq7ILmsQcO83DMjIegIIGi_dyFv5HX3PVkNj4S-J32oVkTG_ZCeDT4g-8Mvq6JhWxNClSjCubT7I4OKxiI-N3aXF_f0nVzrxP-iNI2BErTYskPmts7IJTTfyWppNFmqzPWRkPmFyCt1n4COD1A8N9fYOIOY5Vjr2vWfVgEs8b9isXlGzHrgUxeEWmP9M0zlveQAVUS5TUw5wbIINWTBeTGRYKPhuLhlKlRyJ9-Ow0EefJsBFbfn0ZHyGa3McY6KJj7NE9xvB21Fw5765G4w5J0fiGzq_q208-7kXud3wqj6And_z-e4KVWi55weD1xWr_tEkn_WKizsb0FImGE0r5rPsqK7CyUTCi8OZteYIvB-ga0_HtM59wS9sVHqwlflpzts-PGSlQu8lN9IiN7rynVHzS6zGEp7AOB3jXJP123fsRi5QeIopqK_81x0oM9zc8rqnjbZPAo_Arzj3Y1aSgGF3GQUvaJb29FGblsDzt1S25KWovVCCE1Oz4qmUYVXcdnOcOAeXQ==', '2026-06-17 15:00:00.500857+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (6, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'user', 'I want to talk to a person', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.507691+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (7, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?', '{"id": "83ea8863-45f7-4716-b2d6-a8af6966ec4b", "text": "Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?", "cards": [{"text": "800-555-0100\nweekdays from 8 to 6", "tone": "info", "type": "notice", "title": "Contact Example Bank"}], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Call me back", "Write to me"], "confirmation": null}', '{"ended": [["human", "completed"]], "spoken": false, "confidence": 0.977, "timings_ms": {"task": 0.1, "route": 8.1, "dialogue": 13.8}, "tool_calls": [], "unanswered": null}', 'd5f4d30d38d0', 'gAAAAABrLqdnhjJzY4eZc-0WXSjeEM3oN6NuOP0m0OndhXdWgQGgC9wi2uZjYjJJl7uzuSsMBVjGzCYTtfE7ldUC8hmsBxl_RuDq-2hBDoi501cz_p6u6mVGuIXsYHC1nFRFFyBO7FgiiC67qyQvTMwJYn2TLdaF44o_hM7B-qbSm8LqcBHI_D5m48ZR27joDp7uForQoYi4OHDunKI0tckzB3NFNZ9TjUnHl7OJ6ai1FQ0z98wDuEvhzarV2ULV-SdiBwcGvzRDUVWpLcNVyINS9zUqHQJ7qOAw7DB0R5an504ou2IUCvD3F-UAWG7BlrIWNE7AEwQK6s6YNIzi7UG9KJtAufLNEMdflTmdvpSApXZ_iQ35ruLUJWRCAu8_HinNIBdtV_r_fc2CuxooPbBtuIICJy-Z9mlhDJ8Cz3ytgjVT4n2ZxGDKVnQk8xZsYINYa9fcauxGDbJzr1bo1QgzymMZ9pcbSpVB-aCI-gU9NAJg5nCMcMcVbhMWEj976e4dVBKqE4KAOAOgX2xUnFWVapN1M5_BK_3ANToo9YsOWFjPVxbCtr-hOhIvdLRMZRahRwD03oxGX4aCha893ICn1tfnjKkEzVBMCU4FJgZv0viY0pjs-Z711rfzd-XPdwnQsBssS0-i7p3y6ujZM9NPuNNQkgqz_MgEEbKYRiJ__21lrAixBKn-r6MbFsfUs9PhAccBCgSFfuBVjRJh2tRe8PMidzjf25KNYKZHuDg4SS8gab2dF0PSI0yIR0rq--6r0l1Kcf5s', '2026-06-17 15:00:00.521819+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (8, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'user', '••••', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.531866+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (9, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.', '{"id": "c72e1d25-6f95-4a72-bf74-df3fc0cbec0e", "text": "Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.", "cards": [], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": [], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 1.0}, "tool_calls": [], "unanswered": null}', '389b01a6ee9f', 'gAAAAABrLqdn8C4LRFt83dui4EJdDy-pnIo2i1eM1KmI21ZGOeeOVOciwrUR-0sXaXzaszOLo2FqQEU-rBOvdcEM4htE05dNHNrAeN647Lj268ARoPYVmm_XmlsI3fCO75TUZHB9FtJBrOxsys7gvITtyD_HVGLLjJAm8DERDkTP-EOiV8obe3aildlicw_YMCqlkLLoMjtkgr4V-OxmGRUwzFbrpz4k717lix6wXOvvzr5M8pF_9w2NIgOAy0K97OKKcRlByf7YzDKoTIS87hzArbu3leLqg9hIHTCDiQwqzQ1vRGlMXN0p2LTVJRKPihtysjPGLG0S5CRwdifmMdrj38H69Mtxq71gQFBT_jwRisDTESUZDBq5DAMIDwYQDKzBhC2D6V-rygmGnVsWX40u0aTwF6vu8Li1rN5ksUNBpqRN5ffP53mzgquNPDEPrX8wu4JjDayWwap9VDabpguX73qO4RShqA9h80YQAsPCG6jAREmxMICwadWOm3Y7WqEuzaC4CkfM', '2026-06-17 15:00:00.5334+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (10, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'user', 'Send $30 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.542926+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (11, 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'assistant', 'I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "94e2752e-ef68-4810-ac6f-6c59f5004874", "text": "I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "f851469b-2099-4456-835d-adb871c01b5b", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$30.00"}, "summary": "Send $30.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:00.563443Z"}}', '{"ended": [], "spoken": false, "confidence": 0.978, "timings_ms": {"task": 13.6, "audit": 2.2, "route": 5.3, "dialogue": 20.5}, "tool_calls": ["transfer"], "unanswered": null}', 'a3e15fd64aba', 'gAAAAABrLqdn3s7pZqaQtNNxbWpTVZ9P_t7_guJWFXw0Zo5owA_FJqPeVK8VpywdQDefkrfRrblGBlnZgzqZILUIpTGZhNScFHci8CYEBO-PdOnrxoxB6Em641yKbY7QhisquBweLIUBrysvz08C-UAe6byVj2SqLUVO6-IsVKaWwvz8dhkK37jL5w5jClk53B3vaU94vj0Vo5CpwiwULFvny8lFX2oBUAbQ4VcHsi3zArJiRdAIwem2o5EWG4W2uFEUXuh-0rqXXYUfMUoF9Km8Ak3gbN1AwaSs_rqLnkkolGfZmigO2BSethoWK-KAkCt46NoHBQ143X1dqfM0MNp2CZemY3VDG6gGriaOWPvMCR6VckOPSp11hpW32dx78ReoIKxoMhTV2VstoquOccauEQnN8f9lYzphfbK_8mBqVTZLrReay9Ukt2PrvG9VAuOz9TqSZvTAOIYi3OhZ7gn94hVjKNwPhd4ZSrSbLFCjbdmja6PTkcQXyYdC3LU0eMONbMdgzQuzLb_SJwYNKno0zKkYoUeEAAFsrXbZmWoiNdaRDJb1fJEjMN6UuXeemivZ3tJLQMFrFAW989BGepX6yEoLepd_eWDlfCd68O4gUW2DSeVris1Nz4zvSDft7LvtwyZqVo8Sv81B022v_PAgQFXJFyRmj4meV0CFEyur_c3s3ejjjkmSOA5c-E1CpcoLvpkYMbcQW4pIVCmPYCcx6nM_GgfEzgHzbVBPr1RqZ5sTE73DLRiirEXr_rbP0-de3vwE-mBmpGmet8e_nzEfeSaBF1ch7A==', '2026-06-17 15:00:00.563743+00');
INSERT INTO public.passage_terms VALUES ('acme', 4, 'fee', 0.83682007);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'cashier', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'check', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, '8', 0.7194245);
INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES ('acme', 4, 2, 'b51feea65debbde4be1becd1a297590d', 'Fees', '', '', NULL, 'A cashier''s check costs $8.', '[-0.04446411,-0.079711914,-0.001660347,-0.004760742,-0.004550934,0.052093506,0.046966553,-0.011489868,0.097717285,-0.02041626,-0.010192871,-0.006828308,-0.05050659,-0.018585205,-2.9981136e-05,0.04046631,0.030288696,-0.035491943,0.124816895,-0.012420654,-0.0345459,0.020446777,-0.062072754,-0.033294678,-0.033416748,0.03375244,0.010246277,0.045715332,0.029052734,-0.0055007935,-0.04156494,-0.014503479,-0.034118652,0.01966858,0,-0.045043945,-0.044677734,0.031829834,-0.03829956,0.0039596558,0.014343262,0.070495605,0.015007019,0.033050537,0.052856445,-0.075927734,0.022155762,0.019805908,0.012687683,-0.038360596,-0.0025405884,0.013298035,-0.04776001,-0.004749298,-0.013183594,-0.0925293,0.0075302124,0.016189575,-0.07678223,-0.038330078,-0.020126343,-0.031341553,-0.004890442,-0.018707275,-0.0020198822,-0.03250122,-0.03567505,0.06719971,0.02330017,-0.016830444,-0.028686523,0.022979736,-0.05429077,-0.044281006,-0.012710571,0.0018396378,0.006931305,0.006790161,-0.007881165,0.0018396378,-0.0061912537,0.009460449,0.0259552,0.029541016,0.024383545,-0.010223389,-0.016296387,-0.004558563,0.0637207,0.013961792,-0.04046631,0.057495117,-0.02003479,0.03567505,-0.01374054,-0.0020503998,0.02192688,0.04156494,-0.0017900467,0.05041504,0.02293396,0.047790527,-0.050354004,0.023849487,-0.01663208,0.019805908,-0.06652832,0.0256958,0.0013504028,0.072509766,0.056396484,-0.066101074,-0.013298035,0.018814087,-0.04473877,-0.064331055,0.028320312,0.0035705566,0.0099105835,-0.029418945,0.0017995834,0.047607422,0.035949707,0.058288574,0.0010204315,0.054748535,-0.008171082,0.03555298,0.013038635,0.042175293,-0.03665161,0.025466919,0.028533936,0.0077400208,0.019683838,-0.0013103485,0.07434082,0.019683838,0.05621338,0.056640625,-0.013412476,0.0006799698,0.009666443,-0.01737976,-0.021621704,0.04446411,0.02229309,0.04373169,0.03024292,-0.013771057,-0.028137207,-0.020401001,0.014122009,-0.023208618,0.05444336,-0.04498291,0.08532715,0.009269714,-0.0044784546,-0.023727417,-0.0023708344,-0.014167786,0.036956787,-0.031921387,-0.03125,0.029663086,0.057739258,-0.02432251,0.012710571,0.05203247,0.048187256,0.055236816,-0.023406982,-0.06567383,-0.034088135,0.038909912,0.01423645,-0.07330322,0.024871826,0.019744873,0.034088135,-0.05657959,-0.02670288,-0.0116119385,-0.055633545,0.005168915,0.027648926,-0.058380127,-0.025222778,0.038208008,-0.03024292,0.042510986,0.026992798,0.03189087,-0.041992188,-0.035736084,-0.033935547,0.00052022934,0.036499023,-0.052978516,-0.0071907043,0.011039734,0.037231445,0.047698975,-0.0041999817,0.008522034,-0.0071792603,0.034118652,-0.000289917,-0.054534912,0.088012695,-0.020385742,0.0031700134,-0.014213562,-0.021484375,-0.004398346,-0.008140564,-0.01991272,0.05291748,-0.070617676,-0.0039596558,-0.003129959,0.0036697388,-0.0056381226,0.08721924,-0.09625244,0.016983032,0.027282715,0.033355713,-0.0020103455,-0.0024108887,-0.003610611,0.008148193,0.04928589,0.007091522,-0.04232788,0.010406494,0.04397583,0.02734375,0.050476074,0.04360962,0.00081014633,-0.023803711,-0.042297363,-0.005718231,0.00818634,0.008018494,-0.028686523,0.030044556,0.023406982,-0.0029792786,-0.032409668,0.038635254,0.008331299,0.024917603,-0.002840042,0.08258057,-0.01109314,0.027114868,-0.01977539,-0.06945801,0.01348114,0.03137207,0.010597229,-0.014427185,-0.008842468,-0.015930176,0.014762878,-0.012931824,0.057373047,-0.02293396,0.015213013,0.023468018,-0.038269043,-0.011550903,0.024215698,0.031280518,0.052978516,-0.025131226,-0.033691406,-0.031311035,-0.020126343,-0.008979797,0.008270264,-0.028442383,-0.02192688,0.05911255,0.0019893646,-0.075927734,0.018081665,0.058044434,-0.011268616,0.0047416687,0.02420044,0.018463135,0.016723633,-0.03363037,-0.01574707,-0.03894043,-0.00566864,0.029449463,-0.011177063,-0.0015296936,-0.010551453,0.016326904,0.020111084,-0.015403748,0.008506775,-0.002199173,0.03475952,-0.016067505,-0.0519104,-0.008003235,-0.056396484,0.042236328,-0.027175903,0.03262329,0.05368042,-0.0054016113,0.053466797,0.020950317,0.026824951,0.07159424,0.0034694672,0.030593872,0.020385742,0.061523438,0.020492554,-0.03164673,-0.018127441,0.006580353,-0.0059890747,-0.08905029,0.015060425,0.01826477,0.019424438,0.03677368,0.020324707,0.022109985,0.012870789,0.033081055,-0.0006699562,-0.013557434,-0.00045990944,-0.018051147,0.031585693,0.033569336,0.010261536,-0.0075187683,0.012252808,0.023635864,0.028137207,-0.0015497208,-0.011672974,-0.012138367,0.022155762,-0.07147217,0.0037899017,0.033477783,-0.031188965,-0.05206299,-0.017486572,0.0143585205,0.043426514,0.06100464,0.022994995,0.05621338,0.023208618,-0.014801025,-0.009437561,0.035949707,0.015975952,-0.02583313,-0.013389587,0.012039185,-0.01864624,-0.017807007,-0.004890442,-0.0357666,0.0340271,0.019378662,-0.024246216,0.0013399124,0.014427185,0.042510986,0.028015137,-0.039367676,0.016098022,-0.0031700134,0.011459351,-0.009483337,-0.06738281,0.01576233,0.024642944,0.0053901672,-0.06274414,0.050811768,0.057525635,-0.009757996,-0.06530762,-0.03137207,-0.00014996529,0.09820557,-0.0262146,0.031951904,-0.06915283,0.0017900467,-0.070129395,-0.002790451,0.051818848,0.018951416,-0.022369385,-0.008522034,0.047973633,-0.01309967,0.039245605,0.016693115,-0.03289795,0.04147339,0.012901306,-0.0019197464,-0.053222656,-0.023803711,-0.0054512024,-0.0060691833,0.016952515,0.018875122,-0.06750488,-0.02607727,0.028076172,-0.028182983,0.013366699,0.032562256,0.0013103485,0.0066108704,-0.016525269,-0.060699463,0.06225586,-0.032104492,-0.033111572,-0.06298828,-0.056365967,0.040283203,-0.014259338,-0.03729248,0.07507324,0.016845703,0.015609741,-0.028305054,-0.09033203,-0.013000488,0.03274536,0.024917603,-0.06719971,-0.01675415,0.01133728,0.049438477,-0.08392334,-0.009216309,0.0033092499,-0.018463135,-0.0017499924,0.025924683,-0.024414062,-0.018295288,-0.037597656,-0.039611816,-0.011268616,-0.01058197,-0.049224854,-0.044799805,0.013442993,-0.04067993,0.0056381226,0.04144287,-0.002319336,-0.02998352,-0.05215454,-0.02305603,0.027175903,0.007019043,-0.043640137,-0.030441284,0.01109314,-0.012046814,0.0030593872,-0.029708862,-0.037384033,0.034820557,-0.04058838,-0.083740234,-0.0309906,-0.010139465,-0.06958008,0.02619934,0.061767578,0.12072754,-0.07287598,0.009292603,0.028915405,-0.041656494,-0.030960083,-0.029174805,-0.006511688,-0.0625,-0.020614624,0.017974854,0.04751587,-0.008392334,-0.005580902,0.055358887,-0.049957275,-0.03378296,-0.035095215,0.0055389404,0.01235199,-0.091674805,-0.072753906,-0.008522034,-0.0023994446,-0.010551453,-0.020690918,-0.00037002563,0.032440186,0.035308838,0.037994385,0.052612305,0.040863037,0.004219055,-0.030685425,-0.072021484,-0.013786316,0.02168274,0.0037593842,-0.0070495605,-0.00075006485,-0.0068206787,0.05090332,0.014076233,-0.043884277,-0.003660202,0.033477783,-0.026046753,0.032043457,0.03845215,0.026687622,-0.03161621,0.041107178,-0.06311035,-0.032165527,-0.0007200241,0.0013103485,-0.043060303,-0.020492554,0.021636963,-0,-0.002319336,-0.007160187,0.01210022,0.034820557,0.049102783,-0.019836426,-0.028335571,0.04397583,0.04727173,-0.019744873,-0.033691406,-0.01977539,0.011100769,0.05206299,-0.035217285,0.016479492,0.006790161,-0.0005698204,-0.021255493,0.024414062,-0.022888184,0.03375244,0.01852417,0.06439209,0.023483276,-0.004951477,-0.02746582,-0.021194458,0.039245605,-0.12512207,-0.037597656,0.018585205,-0.068359375,0.0046081543,0.024932861,-0.10534668,0.050567627,-0.010139465,-0.031677246,0.0036792755,0.021713257,-0.029296875,0.037872314,-0.04345703,0.002450943,0.060028076,-0.012557983,0.023025513,0.039733887,0.016723633,0.011528015,-6.997585e-05,-0.0075798035,-0.034454346,-0.006248474,0.017486572,-0.00018000603,-0.08557129,-0.032928467,0.050750732,0.037719727,-0.11230469,-0.030593872,-0.019134521,-0.02470398,-0.059539795,0.016082764,-0.07678223,0.012619019,-0.0002399683,0.0345459,-0.032440186,-0.007873535,0.04055786,0.039367676,0.03768921,-0.008102417,-0.007549286,0.025039673,0.017074585,0.030014038,-0.0110321045,0.023910522,-0.03265381,-0.015129089,-0.007701874,-0.002149582,-0.013809204,-0.016784668,-0.004398346,0.041534424,-0.009552002,-0.02607727,-0.016220093,-0.03338623,0.019561768,-0.01776123,0.07373047,-0.011817932,-0.024215698,-0.021713257,0.029953003,0.032592773,-0.006629944,0.012039185,-0.031143188,0.011833191,0.0056381226,-0.0146865845,0.02168274,0.03756714,-0.030136108,0.0025196075,0.065979004,0.022506714,-0.04232788,0.029296875,-0.087768555,-0.0038108826,0.026428223,0.040496826,0.031402588,-0.002450943,0.07537842,0.032043457,-0.0077590942,-0.041168213,0.025665283,-0.06390381,0.074279785,-0.013458252,0.012931824,0,0.054779053,0.014419556,-0.01953125,-0.034057617,-0.0947876,-0.017242432,0.014640808,-0.05215454,0.021499634,0.020065308,0.013511658,0.024642944,-0.00674057,0.013038635,0.0062789917,-0.049957275,0.05810547,-0.0038890839,0.049346924,-0.014640808,-0.03894043,0.026016235,0.019561768,-0.030776978,0.011642456,0.038146973,0.027801514,-0.0077781677,0.021118164,-0.07928467,-0.041381836,0.007858276,0.015197754,0.00021004677,0.015098572,0.012672424,0.0073509216,0.016464233,0.0012397766,0.008728027,0.0619812,0.07165527,-0.018569946,-0.042510986,-0.026428223,-0.0017404556,0.012916565,-0.011817932,-0.009033203,0.022247314,-0.024475098,-0.0034694672,0.014419556,0.016357422,0.0032405853,-0.011207581,0.021484375,0.03869629,0.045562744,0.030960083,0.034606934,-0.019500732,0.015975952,-0.04156494,-0.08496094,-0.047576904,0.022140503,0,0.0012998581,-0.029541016,0.048675537,-0.11004639,-0.02720642,-0.01878357,0.008651733,-0.040924072,-0.03640747,-0.053741455,0.012107849]');
INSERT INTO public.sessions VALUES ('e76dca88-5594-4947-87ca-5705c9a61408', 'acme', 'gAAAAABrLqdnkoSjFQd0DmdJoNpsVbGtMmeP-pRHv8BzqsfJcjTk7LjgmWXVO3COQQfLprp6MrQjpwoWVsVY6XrzBYCA2QR-nJq2CoL5DdOM7IwsfpbWzR8rW2AWSW0m_XXoOLQs9glP4crHJx-_3Hq0L27QD8ISogVBU8HGQtv8-IDabhB9uuhjwNdDLd4BE_fCCIL4Mm4uGBj0axO0CY8abIoOjMpRv4-O_Bc7UT_h_OnHQMRIqP-pOqeKT9e_Z1Kt1dFpgBfy7NvxZPFPwzaUiJU2-Cg9UgSbYXNRPWeFfjksvObTxba-4lQOpUMiiOU2K5OL0R0YxUHg3knxWexlxIOmb7YFUuMAfLevi-gIfM6-jRLEznGtgEKWykA_BkAZIcE8cATWyqpy4SjUzRp_PaNG_4X53M52RKoQhpivG4ErpQu6y_nbS1Oq1x0vmyoem0ANUKSAQBbyBZNpNT3pvEOG0YlLU3-KUNDtiOfCXoxnakIIvJin2dU5V7ooultSxx-jBh3H8A8uiM52TmvzqmOO9F6WORU6gb6gs0Xq29ycYb1N4qxDz9PMzOvvuKTqvqjIV3OLsfFenMVt_TVwKdE_6Vm0_XFevmXQK7m6cRWFiBr04NDIk9s1DLNNTouLuactW6vZCYyvLvf8hkxdeZgkrv2V92JzWWgN_AKG9Ycjyzss_rSolLWPBcDQbPXHOeF6oKpLMpM5agxfxxs8ezJvRvZ15CzZqI6fwjbwanl1bKk0dOKX0T1v-iKo_cSxOJiQw1W2VyFJW14fLcJHbLhI_WcVnEDw9MoW_XI0c9GDypYfj9zNjlXg6m7qRj14tzeoHsq-SYmbgzkyS_q_5MQc2FyJCkLQ-nJoodr8VJjQmJkWb9DwADhnD-v-5zCif8oWN0sp7sBVQCm_iUJnhH7AyciBIEi8VFBCiZlKzkWAQxAou1DzyFbK8rqSLc9SlkUKFV94dmLfMA923lBZ9pJ8s7Yo2cKiFrStbB-fV-EfoxpDzYqMw1VDmFbKIeXD_znvMT4byb5yQ1lOlI2yIPHkayZuyUpZubLUP8_Xd3ldDy7E78F0jo5GWiz0BpDaMtuomQm1uB6eBwX6Y4QRvUWrP95QQZIa_uBiiHDn-uBUvYP-0zO7NLFgimVXfW67e41_hIXLM91IAwiClLQLkN5TLZnioyd9BHUd9l_CmcMTgDzQMUApYXLHsgzdonI7y1PybJICzZ3B4rIbRcLnOjwHl6-CVdmO9zRLrtz0cQksbCwd9ptnUrcoTwJDV8JUyys8gn1N3EtMZvn7OkplHX9GWU3CDsiC-EFiLPX0DW6hu_EmTbjySXuC93nwseosS1BhzCaNuM_UowFncgALzWGhCLGdBze7MM3bMCRV7RLjlHI4_NgFjqaXG98PLCI6ltC4tUX0YCi1yFvLfbMT7PJMbabz2gFM-u5DEtbxKk6DrAkxJxnpsQlQlrU3emngIaZAqyq8XO869-bXCsvEM8Jqh0_KKp6lp9hWu4wcMK2m73585xdpU_B8r7aG9ctYStsfL7h7JhPsUwS0wdSnRBABndSigfdFjs1xNXepNjxyuRDTO8jiQFKZTaCTfWeOLKhJAFH675VezqbwzccOhbC_3FiKhh8dnqFqjJ8EXwuuE3m7FUmRPCrn-KlOk5O7r8dz-eg9K-fsb7XkLRjS6EeQfKiEL1TkZkra4gQEA2idna6z8-p0rTnOsGAj7EvmCvQCiFdFxoFmbvj2c-GmWs5nFfOgoKWBiavk1iXfc7h8pjPzwL2fSYCwI8VOkJ2UyxQAj8E-d9MFV8CcjtHUy7_SsgU5e5fT0cWhW9Gby68MipUi4Ga04jhWfWYC-FYhn-rKBJo2R21jn5-qB1xYMyNk3A31oZdCHJLyjbqDDicBp1q7adDLGQpyI-L6A2pEXv1xdCvhw4zN3Ja8yfGIlPMtcejdMTsiRc5U7ZCTqxi5PEkpCj8JAVB4GaDKwit8w1RwN8BnJAIpPigLU5hLo86riBShd8ETlAetpp4pa4tRn-fTrvI6RnnPRd8j3h8LX5EI8yWtrV5KR3ZF7FGt3SsPfFTpoVubHpHDMrRI9zEk7_JdhJyrwXdtI4IkBEFDNPShnwyrmCg7iNv-evmmhKLE8HV5FYfkWb6wtOKy2BcQxIQNaLbywp9-lG_rHYXRbApI6haUaChWrD0n5Vlfq4lXk_YwadH5cVuiXWQrdwf6dQQp2AwX7YAFmOl7wGGWyx0AVQktXShzOjTvkX9iJ1EdySRn3bPF2btoD5ZDVyJqryOOk5N9V6xdOzsB-GI9Hym-f6FrVcOx3JbpcD_AR_zUYG97O5Du6TDuZzdAOfin5hpJWhVsUpwI1KDgBmSDx4NlOsFBFMpNVbEccYdrvJwaHUbyFB_HNSHsZqjDlVq9T_vJhFm6FTHVA1kLLm4xHZK5RA9cjwswdmKaRHLgfvLkLMWY-MeD3u7jgAZe-kKQRjs1ZvyW_PYpEau7ciDtEI7TQs2ucq0nnqCw45o2UeKgeLMrDO82jPbqNisRK0PONUJTjZlcrzY8xYgEwqa-VLc-ALTopyvFIxE6vU4zh0AwmDjjZhTlbWU3Bt6AXkLBjlG6NvpFahgF_gkmFjPoRPse-oEd-XF50cwrJWQhd83bu2Oeo3CGtQRkHG52Rdylb7qd4hHpzfRT6ed7ogV9XcuT3gNX7fKLwMaqRcS01Bovibjtp6H7be55AOLPUBkFgsnogro5Ly6ixE6ZPP_p0EFbY8R7xJf1FCcreyWGpkFSmWQWlG-v8DGSfk1bDZr3I4IuxDYNOUQfoeCGwdR5k3v8X5IC45nUu6V8ipxCNPlLIBD_S3dxxBfdgOfPWluVdPH4DtzlWp4KaGz-TQR-jhtXfrH--7r9arwoc-Oy2O9cinLt2ieQZTQjmH753PHfBBdafzcyn5Xi4w1ilMeaoBlAeZvrRUjSL49yhwXmuI-5dEKLgA75cbNvPgsA1KROlqVPgH4XmJN1snajOMnuFZZoMJkw2Uxt1Hgszn4qF_hXg_XJD3c-FdaV84yNZA0RYiidMz_-JXVBmBUnRdyQKGr7Nt-CeYHN11KOh7fX6zXrifDrsUySLLmlPLvg2bETsGF9oa8=', '2026-12-25 17:27:02.901574+00', '2026-12-25 17:27:03.464909+00');
INSERT INTO public.staff_keys VALUES ('d396e8c8', 'acme', 'e54d94dc645644f01850696a08de979df5257652bac43330c5cc4a445febd322', 'Sam', 'agent', '2026-12-25 17:27:03.53257+00', NULL);
INSERT INTO public.tenants VALUES ('acme', '{"id": "acme", "bank": {"url": "http://127.0.0.1:37053", "client_secret": "gAAAAABrLqdmeTweBSQ0paaRvTEPaXCmE1BbW6ee6Eey34fKEkfvz18iiaK9DYePjIviDGVMJRhKuSdHYqCoGb9g7rfOKGm2rmhvzjQtDYU7Y_gtI1EBxM8=", "timeout_seconds": 20.0, "client_certificate": null, "certificate_authority": null}, "name": "Example Bank", "tasks": null, "voice": null, "avatar": {"preset": "maya", "renderer": "browser", "model_url": null, "shape_names": {}}, "limits": {"transfer_max": "50000", "transfer_min": "1", "requests_per_minute": 30000}, "locale": "en-US", "contact": {"url": null, "hours": "weekdays from 8 to 6", "phone": "800-555-0100"}, "filters": {"abuse": true, "scams": true, "blocked_phrases": [], "personal_advice": true}, "persona": {"name": "Maya", "style": "Warm, calm and brief."}, "sign_in": {"by_code": true, "code_lengths": [4, 6], "idle_minutes": 15.0, "fresh_minutes": 5.0, "single_sign_on": null, "fresh_sign_on_for": [], "fresh_sign_on_above": null, "account_number_lengths": [10]}, "branding": {"color": "#14467c", "logo_url": null}, "examples": {}, "time_zone": "UTC", "language_model": {"models": {}, "enabled": true, "prompts": {}, "daily_budget_usd": "20", "daily_budget_tokens": 20000000}, "retention_days": 90, "allowed_origins": [], "hand_off_webhook": {"url": "https://contact.acme.example", "secret": "gAAAAABrLqdm5KZK_WLw4WOggfb4FWKsYjhRemThJyWnR-xfIYn6Ky1hLECJZ2cHtkTfpu6D6M6Zx2_YkubNIIjKiIkxW0eM0PyhRKlkz6q1cIW1rxpTIRs="}}', '2026-12-25 17:27:02.850348+00', '2026-12-25 17:27:02.850348+00');
INSERT INTO public.term_counts VALUES ('acme', '', 1);
INSERT INTO public.term_counts VALUES ('acme', 'fee', 1);
INSERT INTO public.term_counts VALUES ('acme', 'cashier', 1);
INSERT INTO public.term_counts VALUES ('acme', 'check', 1);
INSERT INTO public.term_counts VALUES ('acme', '8', 1);
INSERT INTO public.webhook_deliveries VALUES ('0c0b2ca0-a1db-4b8f-b442-f7c343ece559', 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'gAAAAABrLqdnONkhHEmfQf6-9Tiba07-IfV1VFodpLuADqZsiZPFNjrMnPEbhCjtqYqj3-r8tm87i5r15FOWtgdmAKhIYFGCmw-yHag4erbficB61tOxvw3My6SVz9GhUd6rPRDOAA5e1NW155OumHjwhEmyNHoWbZp9iUAkexMsdieyRG4XyddE4odZ6Ou1eFChPz8TAV_GiQDVl74xB3Gtj-UKa9UvNod1PZamYbJA06OQuMZxyRe96cdGgo1V615aonv1osjEju2eVljNvI2cFnTarb68fXSFxQS8JtdBu0gc__hy2zs8Nwicw1GMTwHsLAmlIy64BMwNDPllpbccxteFgMYE1xJdahEU5n2SCkfZg8TymR27t3G3qwjOR1hfVqY2BJkswIO-sRXUafxLvHfGv_4XvRGZOTy_TtdEYoPLI5e9P8VI2ChSJGY3yKJfxZow46wm7RxHgC61PWHLdKEBHyZZ42hQvDSQ73kE4xrUXspLV2E4UmzlPurKlBS224LE-EriG87KjX-ANR9FE0QhXgQ10I4uFm-gZE5nGXszaI70elZtVDkUzN7ZwP3VPInhnkBCJctPVUQiSnfd_JPBusyNEq5_Tm4-6SaA1prVf3kswcyi6wF8KrberHWv-vIiiLsJFIahSXx4GvsRTSO2iGJmP82c-9FLbC45luBfAjkVSL5nt1Dnyr8MBEggmhRqiPkFd_dZcaW794Y5E3Us_r8PYw5oS0YBNsvho7hCVcwpn374EmFYK4Ch4ewiIMyjhLarEjlU7fJ3l9sAqas4M7w1fv4XVirPdM56OdHDVVSojby0-a1Xr0GxKVpHIOHFR6OXSWp-CDF5EuEcEo54HIkrBlPfLsycHVj-nJ-awq4Jtbxk7CdKiSYCMZvgASo3D3uK7jZmwU8buWHHZDU9rlEtDbXO2vO-ZDbKjd5VnFmjbU8rPMPEDDwsJqsxLr89H5JTOE2-Vs2GfsmTMHcaKzGEoszoF-ZcVmRdDbGTmMp0-YqEi2DToQdlz1fYvNAlU4lQmXVTk-LQd3VBh7kRAOYEWTT6tH-YIy1cZ44ZWzQZ1uddmdlaz2zF-7R0fOGFMbSjz8FH7VwzoBKgHLnLrabRVj4xpddvwsN2WuX7YhtNwxtjzbbaZHRyX49IIpOe0hRa9lyZa_4zjM7F--Eln8GkpACf-ERCfiabAmnQSI0M2byBvwgqBwZNo-B45nUZan8lDnGyQbT39hXC7lMGGM2kkbtRknuKFsMcX801SLBwGX_fJ9ueFzGD258msZ4e68ntTmQ98fLDEBaGHYoQq4bZJE5mLd9EIEBq9PfaOWiiXqTjadehHWL6FIWvzLWCuc56RJ1qxzrJ2KzxNBVKDeJaHMzhPritLGSkvmDeLb-g10yTRxkv144Z4Y77fLklGzVhKG9sBqk6E1HvGEJXKuPmOpgb896eEtdvxoAp5_W9lDmabdQLPf0UGHN3QLBYBMmsSEOlObV2O6rRbLRttJnBb74--8VnzWmuC7ws7CG8L2xpv8JCysLb84OAy1PzyBkehbq_xZBP_CypXiL5Sa_i9YFC31yg6pwv2q2H1h0ZetDgAmnY_lQ7vNPAe0MrNrkDXzh5lMI4HQfNuVFFhWXzaiFt9Cc6M3iHxwkvzJ9IQplmi-6_xZHw90XjYZKiC4yGUg2Svh8UJRPYDTF_14yWbEpErd1DvO68mQ9fT0nwZ6qa4dNTkaPZiqXS24OORv7F', 0, '2026-12-25 17:27:03.422765+00');
INSERT INTO public.webhook_deliveries VALUES ('3346d5dc-5b75-4bf3-9e90-d14d1647a328', 'acme', '169a66e1-264c-434a-90e8-d9691131a9b9', 'gAAAAABrLqdn6L5jS8fjY-8FoYbkGzw7ivHWLgVLRWzfMrkGQxMOmHVjJjXFWtsM1h2nEM3jx6vNM9OuWAS2d9A0hYjBVbXgtuBFQpU4IJfx8ypeJjv0FuZ0deDwjFAS8TmCZzUQM5gkiUNCNXBI5CU7Cao989pqg5Qv0BKWGC1RrHu-Fe7JJHN078Cd3XbZz9_dOCrLB-Pjz0amnlfimisrosT8ykmZa0xBTxsjEbhvrQFAY4urso7O2RmqyU7gqm1e_9G45BuZ3Z1OF74xmodVUy5LkfFZEaT0oKoRXmReo_rAmm-BIo5UScG7x33ox4SI1RC6wpQgrqheDeSXDmIW1m5rRkA-dGybTmUpeN7sxoY0vvgYeadv3vUw18xvDV9mX3GzB28ugKr_y1IXJGDuBEMla9sHhP6Fk8Oz9CQILaoc6vqBZa8UtlSK399HtRjncjw7jd5fMFbWtSmItVf1lN6SOANT4MV31I4wGlxXA3jb0RyFverh_i8r9gVRMty4C1EIfk4d-Gw2tip1yRtRN3I5PlFouQTnr5bhXbx9XkxxxBfELnqmFl2NwshQmtqtTYn0-2Qw8ErtdxxJsDiMt57jKIv2kfTwJe04Jwa2Bkews4AwFlNBgRiLFXkJ0Z0DYSk3FqIPGwAWpBNWH_vSNfFbeUhPaP8ZKG6r7ngFtcL3xbyJc4ooE9vzYdH4b_331zWYHqRBAm6wrSwrnhNgJc5M9IJbGVANnLAW89noOe95aiAWoBvcsL-P7p8oWTO5-GU8ovXE4R2a8MNE1Uv10zNIzfN0FlVB7_gxbU9IpH28P-Fnu3Gqyi_AkogmbCM7y7I-BfFOjjz-xuzUFFwLVcIDAEDgzGvXtyhfci1KNhO5rKmUQaHUu34i07jxH5vzukZB5wta1A2ydOGvWqhL-lVRCbFDzkobIoYKZiXtES-2BbdGzTx4aRqIiRGefNqSqBPefKAupK_n0oD4T4rqK7HKSzTpHtLGyv7FWA1UYBVWbnmgEs3nQbKFR6PDDun71O5PFJSWbGIBNhFfAzetFmS4HNpe7BLX8yH4dtvAx4St5f_ucG5vmB81t-WAVeTNpFMfb0aXcMPOyV1JjK19AToOheprZI5tnoh7t55-KISp5Gn29aAhtoKIbIyBX2WTFXcI4RlANDZyI30rYz9N-pxR8Crr6rkYwT0b1FPMM3JEtOP5BUW-XSFNVyTRfDNcSKRPffpm8wZGTax2ZD3pfNwc1iN0_hdVfWdsL3PgIpSPkdE08v0k4ZzPd7qMoUFqBtULM6VNGH3blsT4C2gNEGmLHXVRBzBxMBdLPDkhfuz6TLO2OLynHYsbSy2k4efXz6Ju0q9UZZ1qeKKE0JyNFG6qQOKtLN8x8omvRGMJhyMS9JXRsGKpMiMFCPajA3ibDP1AtkA7pWPjZhP5P4WaZFrhOunhttgGK9tvQMFxtYzLtVFhPU3ZwMalcTLT0qD4suTmchbbMSNHYyK6rsGbQa9X4fyodRfoYvdeLJ8qZPxWuuPjBiMQdUIf-gRgy8r8ICXQkpVsarxNX9qGjX2CgqN3yMLcQRRJe8ozovUNX7lEzlyB-xZeGLewIObqHKk-O68gTd99yMKURPxsqy-I6wF01VYK8L88_FspE9D1vH-2kY9EJum-EvQvL4PwVhH4tI2lIRz6bSjbGW1ztHyJlLbXA_a7MjJr-hZxNL4lJ2CIC4vuNWv-idA7LOcOwNZHp7KibpM0RBYTev_6mcXmg03cVvLXDA8wA4ZC9ukIZ710ZKWdtxrNiv--M1lMbbBvTcp3g7EXRwWHp6d-XiBAxcFX2FIJbm-Q3mFozJlVqdf9d9h41OTubsuLKhwE-Gz8R9AqufAppKQ1_qnDC-BLszfJ4B-NVeWweC5nujK-f5KfB8gVl4jFeiZr88agtAGMhT8MYj1Wv3AiwsUKfkkh2Kgoc9uYZ0P3b43UjsIff8NLvrrJQlSF1NsErwtZrBre4luQk2Nbo9iuRBPKg8HXcG2kZ3SxxRgoBbWsZzJug4HUNlHwNFfNLO7Hv3xSfOZuKy9lQrZZEU6uGmJU_P55qJNWQkY2-FGDcmL0h20wwj4vEiJXOsEFnlBkE0AbXehmuxtaq2LwUnBQci3msphRomaJzzQqulqG_R4ldVtYSB4lPaiUsvI=', 0, '2026-12-25 17:27:03.434413+00');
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
