-- 8314853401 vbk_acme_fe29c129128d8c84e03034ceee9b062bc3815c8c9d5423d3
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
INSERT INTO public.actions VALUES ('5b288f22-43b6-45cd-893c-adefcf616507', 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', '6ac91a7a9b79f596a1e7d819fb3e7b43', 'transfer', 'done', 'gAAAAABrLp7bLCcfoKDTNFIOIH6vT7f3LW-j1O_18EHLVITZp-5MMc7nXYLUuWFukRavk5j-mqoL5KzYrvoHr4nvYPvKLbLeb6Lnu51bfof1z2KsDEi4GhUPLqFvzkSrlxlOF2ebU43nGxzhDn-eRpQSFjT-dWsiSmJmCCtUkDlqC-HZRsYk_jN5-UnEZgf7Q7Vj0BGsaQIHTVZ-3tmtuyC1qVOEdyYYfH2X4fvSvrZHQQNLoMJmoXQ6cNJp26Iiioev6rVmNpC6BvrlBBJp77B3ye0AH6KHsrk-LDR3SDWC69_tf9_jT2ULEQuDcGOQvaJhbv3NRLET85gDz6Lss6DGSrjoAb271NQF5zcOrSzfntQVhROv2aPza6XspDcwHL7U-vu1-4hFwswY7UHvGG1BFnmnedlroUEzj4sGgfDh3wp30zz_9Wg=', 'gAAAAABrLp7b0IgCeHENJfrWZ7kJJ6k87kjsMeeBryvX19JJM1ooub-1o1_G5I80Z1D1Bd3ewbk2DUiVCHScIUbBhhAAlFdbUKZf8aQ-j-Wql9MY3zX7tjB7Ltkl7OyxBvQufJqhL9KLO5srY7Gmhf3O3QOC1LDb4FBcVp75pYcxJIvb_xEiuDdVKP-UkmbjAEDcU1x6Yo7xDaWncIyhM3iDmA_w0M5nxxeQvLv6gfmA0cYig2CWHswuQrN8gVBC5kO-BkeTklAStHDEq3zWuuiIxyoX-_MtyteQbAN7mOkSONSljbhLf0xyzExcNMglSOW-F0e5uUnGxmUKHwC2zu5AQruj_RN7r7VPZx3jMV162NkBadn06STAv2xybGOm7-ZyuRcRheyjhBs-vI5U1gAJ_iygybrz_7jQYtBYslmImdWb3uGIUMV11AOPsG-rlI0vDOAOBhD_EdeD6nEK44wr68hX3W90GjkiFqvpAh3cnBv_c0Sm-eo0c__GGg8_wvafzXd1lSsQl475WThoZT4LChH2rNdw4BHzIdi-J8Q8EKHkLk_DPI87M-ci9kuyiCGDi00oWk1-Wzy9TG0A5SIvZdohr6GvfVqwKCdRHoLFzuH_heIoWnKOB1R07ttPf7B8RamQKg1rPO3mVl0O3PXwuV3M-zhpEQ==', '2026-06-17 15:00:00.858753+00');
INSERT INTO public.audit_heads VALUES ('acme', 12, '66e3af632216340c211ddbf6049280391fbd0b735895afa840e3f6eed86d42de');
INSERT INTO public.audit_log VALUES ('acme', 1, '{"at":"2026-06-17T15:00:00.015693Z","event":"sign_in_attempted","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"method":"code","account":"eca2c86dde182318d8d51fe610b1d83e"}}', '1ac24a13d0188dd482dbb7e1816d4c1e790026be1ed324c9914c9722b48de8b9', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 2, '{"at":"2026-06-17T15:00:00.015693Z","event":"signed_in","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"method":"code","accounts":"eca2c86dde182318d8d51fe610b1d83e caeae3c95ecb4ecf580cdc3f3febf09e 7166b0fbb4ec80a4be77051973022a8e"}}', '42383526d2cdb24d77906f0cf5813392d3a38764f75168658626f345a0034e5c', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 3, '{"at":"2026-06-17T15:00:00.452687Z","event":"tool_call","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"task":"transfer"}}', '1303d4c0ea392c0e5c9532156751e94c707dfa03547b664c138b79fbfde6c2fd', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 4, '{"at":"2026-06-17T15:00:00.452687Z","event":"confirmation_asked","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"confirmation":"5b288f22-43b6-45cd-893c-adefcf616507","task":"transfer","digest":"ce4b604dffe2a113a0ef518d8a9834b261147cad0f88889772fcc0c13a950067","amount":"20.00"}}', '6b637472f8d967227be0c6df29da9fe1564c3e1482b1d271a190c5fba5709e88', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 5, '{"at":"2026-06-17T15:00:00.858753Z","event":"confirmation_approved","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"confirmation":"5b288f22-43b6-45cd-893c-adefcf616507"}}', '9b1b523839f506c0fffd7f80aca04748d849835b4231a412db3e5e18350b90e9', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 6, '{"at":"2026-06-17T15:00:00.858753Z","event":"tool_call","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"task":"transfer","order":"Transfer","key":"5b288f22-43b6-45cd-893c-adefcf616507"}}', 'be74084e5771ffbd25866a3ab7b47c9443ee29a417c1add8c65ef4bccf3e09a1', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 7, '{"at":"2026-06-17T15:00:00.858753Z","event":"action_outcome","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"key":"5b288f22-43b6-45cd-893c-adefcf616507","status":"done"}}', '34642a95d37d95d5e7568f81d249fe77a5891557b176b7d87c3b3544e1525509', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 8, '{"at":"2026-06-17T15:00:00.989245Z","event":"hand_off_requested","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"reason":"asked","queued":"no"}}', 'e5a67459f4839a09a86fbf4f8399125647ef06e524f7e4e66d68b614fffc7238', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 9, '{"at":"2026-06-17T15:00:01.121663Z","event":"contact_requested","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"kind":"call_back"}}', '78eb3c8d18b65acfc6a0e35b90fd99cdad7f1d6c96fe20cb37070db3c6bf0ff7', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 10, '{"at":"2026-06-17T15:00:01.206177Z","event":"tool_call","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"task":"transfer"}}', 'fb5a884c8860dd530810addecd2de1fc4026b11f08821d75383741d85834038f', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 11, '{"at":"2026-06-17T15:00:01.206177Z","event":"confirmation_asked","actor":"6ac91a7a9b79f596a1e7d819fb3e7b43","session_id":"e16b3116-d470-4cea-806c-4af28fc1a45b","details":{"confirmation":"e09b2f67-0ff3-4a38-9ab5-d26b8f63bc12","task":"transfer","digest":"46c4e468fa2c7f33faba51395ad84309a2d2a181ccb30c31fef942778fe7f742","amount":"30.00"}}', 'eb540051a22e04d34e790cb38d85e716636dff5f11e3676b25746ea8c922df16', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.audit_log VALUES ('acme', 12, '{"at":"2026-12-25T16:50:35.930951Z","event":"staff_key_added","actor":"operator","details":{"key":"e44ac547","role":"agent"}}', '66e3af632216340c211ddbf6049280391fbd0b735895afa840e3f6eed86d42de', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.banker_migrations VALUES ('0001_tenants', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0002_conversations', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0003_audit', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0004_documents', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0005_model_usage', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0006_staff', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.banker_migrations VALUES ('0007_keyring', '2026-12-25 16:50:23.413126+00');
INSERT INTO public.contact_requests VALUES ('231c77ee-5ada-4754-a139-8aa7c4be8775', 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'call_back', 'gAAAAABrLp7bllqLXZUOnFUmeh3DgHrhh_a6tBoROxww0zaeTg9HkBoiAApUEfLO-YGvytdRfYoI7JCsJlO4TwCKhaF10-SpHQ==', false, '2026-12-25 16:50:35.547625+00');
INSERT INTO public.conversations VALUES ('c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'acme', 'e16b3116-d470-4cea-806c-4af28fc1a45b', '6ac91a7a9b79f596a1e7d819fb3e7b43', '2026-06-17 15:00:00.415464+00');
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES ('acme', 2, 'fees.md', NULL, '1:89df3a839e16e05340ccfd49d63bacc32cb1124fdeb4fd4ac33bdc4fd91015b7', 'sentence-transformers/all-mpnet-base-v2', 'Fees', 1, 0, '2026-12-25 16:50:35.741726+00');
INSERT INTO public.hand_offs VALUES ('4465eb60-903f-438a-93cb-a505df5c67aa', 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'e16b3116-d470-4cea-806c-4af28fc1a45b', 'asked', 'nobody_on_duty', NULL, NULL, NULL, '2026-12-25 16:50:35.49676+00', '2026-12-25 16:50:35.49676+00');
INSERT INTO public.keyring VALUES (true, 'gAAAAABrLp7PUPg0v1dDQV6SyERMaIX6FMDsk8OVFk8XptXdwSsg5Rdq180V-2sOiVlnPan8Csds3CaEIMoZ5cwsuPuU1YqaF7nGsxYO47h0YGv1XqmP7Ppp2ZliBw-a2pg1kDKo57AGfGPIl6eAVsokB_C9MRlHUzz7qwpmIZq43yJk5q7T8IyGVv7JZDsGU41SP_q8j4M3Kq7fVq73SkETksYSnwKBqGZdjFa9S0CENdufWISWcTeBl6-IlQXOXhBPTsgZwN7ZzNKqI1XF9X3CH1H-BJV-uA==');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'Thanks, Robin, you''re signed in. How can I help?', '{"id": "3637cf12-5ddc-47bd-82f4-585959a435dd", "text": "Thanks, Robin, you''re signed in. How can I help?", "cards": [], "intent": "sign_in", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["What''s my balance?", "Show my recent transactions", "Make a transfer", "What did I spend this month?"], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"audit": 12.9}, "tool_calls": [], "unanswered": null}', NULL, NULL, '2026-06-17 15:00:00.415464+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'user', 'Send $20 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.452687+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (3, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "196eeb37-e178-448f-9dc4-6e2df4a705d0", "text": "I''ll send $20.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "5b288f22-43b6-45cd-893c-adefcf616507", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$20.00"}, "summary": "Send $20.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:00.786843Z"}}', '{"ended": [], "spoken": false, "confidence": 0.982, "timings_ms": {"task": 217.6, "audit": 13.2, "route": 27.5, "dialogue": 334.3}, "tool_calls": ["transfer"], "unanswered": null}', '19efe26c464d', 'gAAAAABrLp7bKlF-Q3Y90y9IaKjOE5ErYB5RHpdoxFAPCdPBc_B9P9eQZPrnBQmZztzEOUVLTqAUdFcLil6Maty962JfI05AYYT1b02vQIDdFqlbP00yOrEwV2_pGp0r1zpUCgTdQWn6Ahzkc6LKXgyblA8JT3MzBuljsoVW__G6OcsqbWYueNb5iGaADlhvG051hEh1Vc706qTWSHdk7f3Jkx530x_wwbGQmDffWzN6OaLCJwFknKJw_vG0UeKk4gMX06Qbrz9xppaoMGuW1UQPkSavVYrl0tHn8nYmWkcEX7GEr7mRHCKQh9mc6K8gVULXeccOoSm1wqwnhB7WfUmtwCBAv45Z_Qu6Wo78-eZ8iwD-k85Pqooc5IpUfrP1SyT9O0PvnRkTG5Eqi5egKANeQ4glZS2bv905eUe49_tC7R4PDyrPwK1Sbo6YGZyfRgeCqFvcWOWaGTZulnMLrGGVFddCsTdhCQAzQCQ2rXppieg54J23kmZj00d8UK-TjPMEWR_05ihMju75qZ2FKPDFn_YysA4h6WoGj8jCsm4xVTzLJuYFY4i34X27BnEtndGH7_vZc2QoyvLXJEG9VqybQbGvXxd78jp82tYmbpFhl8oIjLo5W1dJPbrzcgzHi10yroJNYOBM2y2W0GuAg3uT5qvMMvQIsCC5DVlZJuMbM9rY7hqSz5AI0hzXAzWZ23JLcakag3VFdCxhd_lcfpqXQzKmcEMG_8ruiQQaYNZ0z-rQtmqKotWIaJc-f-I0TBY2LOD7MfZNDWudtEyWNzvAgxrFZbyGtQ==', '2026-06-17 15:00:00.787429+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (4, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'user', 'yes', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.858753+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (5, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.', '{"id": "9ba30b24-9a90-48b7-9922-3c818b171d95", "text": "Done. I sent $20.00 to Maria Lopez, which leaves $1,980.00 in your checking.", "cards": [{"text": "$20.00 to Maria Lopez. Reference T-2425429.", "tone": "success", "type": "notice", "title": "Transfer sent"}], "intent": "transfer", "emotion": "happy", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Show my recent transactions"], "confirmation": null}', '{"ended": [["transfer", "completed"]], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 98.8, "bank_change": 34.0}, "tool_calls": ["transfer"], "unanswered": null}', 'c572e07449d9', 'gAAAAABrLp7bTu3qdv0QUC5AhZD_RT9lV6djvV1C0WcBD0dEFuYh4k7toCjkalmmxkCF70BDQyHVSJ8wTWpjhGgMyD-aXoRClD-iyYckj5dH14pfqyrhfIyGJyNazAZhtZtiXdWQzd7B-XIviXluQlMpDUOCVrXix1lNfooxeTq-JuXLTyKS2XQeL6Nx8yq2Ui1k-ofJEmvouHrULHWeFLxKcAfcMnQwkJjEuZi38I7f1h21WCviLXaeudolX5x3ZE4pOHv7zY8dEW2GiTdLP5sNMcREV6k2JQmTrlWtVgoYZ_OKeBeR3HrL4cuWAE7TeJck6k_fN0hlKDTEpnTwNE2TKQYojH2ZZWIcJQDIW-dYRNqV7EKN1AzVp5H9PD2EuP73cL7Egx2R9NQjp_1whLHeDviOcJuIw5GLKORd83IQKpZ6wM23Qr-bCXXWPQmqumDS83gQ1f67ez13EOK02ASM4tNoCrSG4xjMJXAP6qWegNW7BZ0jqnHdTtt5M3oAMO93ClQOLtbPJtvpqr5eA7zHNBBFYgBAm6J3EpK7OvL_pDuu6Pg_3hm4FUPaok4LsGp7aMKkskpTho79PLebVs4_OyK8o_vruHaVKZL3lX_AnzbJdHS-Pe0tfaPA7JjNXDtn7dph-9iwRRzkoZ68BWN9_wrbItxCDQ==', '2026-06-17 15:00:00.96389+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (6, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'user', 'I want to talk to a person', NULL, NULL, NULL, NULL, '2026-06-17 15:00:00.989245+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (7, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?', '{"id": "6eb3c35a-48c4-4384-a555-8c029f9e7923", "text": "Of course. You can reach a person at Example Bank on 800-555-0100, weekdays from 8 to 6. Nobody is free to chat here right now. Would you like a call back, or a written reply?", "cards": [{"text": "800-555-0100\nweekdays from 8 to 6", "tone": "info", "type": "notice", "title": "Contact Example Bank"}], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Call me back", "Write to me"], "confirmation": null}', '{"ended": [["human", "completed"]], "spoken": false, "confidence": 0.973, "timings_ms": {"task": 0.3, "route": 61.2, "dialogue": 82.9}, "tool_calls": [], "unanswered": null}', 'b563ad36a84a', 'gAAAAABrLp7baMYBZZi1DzDEwcAR_UNStHDKeYrDQPP78Qu1gJVAaP928CGiUrDsTLCjNZRNwmcIH0gWbH7LQ33uk1g_3n9HqTpmMHxPjt5onDqpe6gzuRmgwvjw2_fKJDkWbqt8c-qariOOO5gGzrXb1I6FgJK5wiZtuQI5uR-M9ZkEfEFl2GoaCST6A2BOYAjBTinP_0TlFFXvDmhraV8hvc_Qw0a8fs7Nd2xyJh6S877PDEGc6_fB8GLmUS0XkdvC8rHQrvSXz_N2Bwf4mowdPrs9IZSiX5Fyt2Z4H3sgK8UfmtQAR_qdO3fIWOZB1yZUAAv6ViTO9AEID49LD5rpQExd9aKITR9n1OTPYHOpr5pgRbaUlQFa8IeHGSTLWIBnzwd_Za0S2UmQSP0qIUevNm4OS3Vu1Wq0Y0EfedSYnab-QJ-a9lfz9gqUhGdUW7IsX7a2GdMGXIS51BR_Ga4GBrJb4AGNyOk-1SwdmAEnfeax6VtqzBKpOdPGUEwjF2WEdk8lLkzl0bX9Z1MlJrw7Yx5UNJG4dRXtd70uZSTlMz0xP9s4YB6MJsnmhQ_bpBycFoSDkh4UqsEKLPdVCi6H8L-UrucKArUpKdPhfQQtbYuHQ3SniMPW8Vk3nuEQ680jXfYucWPWnRMjki8bDrost5NHtUoDSG_3RlqiixUFgH7XSXUjgJU4UjDD-1k80JFg1e6mC9S19CDU4yLudUU9Arzkq20ZNOrbFqJ1B7Q76YLebWmoztNwTBsMPUFjHMnaZ55B0J2S', '2026-06-17 15:00:01.07248+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (8, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'user', '••••', NULL, NULL, NULL, NULL, '2026-06-17 15:00:01.121663+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (9, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.', '{"id": "554907c0-23e1-46b4-9b71-7a431bf7e1a6", "text": "Done. I''ve asked a person at Example Bank to call you on the number ending in 0142. They can read this conversation.", "cards": [], "intent": "human", "emotion": "warm", "expects": null, "gesture": "nod", "citations": [], "signed_in": true, "staff_name": null, "suggestions": [], "confirmation": null}', '{"ended": [], "spoken": false, "confidence": null, "timings_ms": {"dialogue": 2.2}, "tool_calls": [], "unanswered": null}', 'c0521602e7c2', 'gAAAAABrLp7bTD6AuCQJumLAVzxjAuq3Pbcf7Udy3BK0-tG2T8h2vvzfvmZAIG5iK4R9e9gZbH4PHf3Js_7nOfX2sPhPuWjacbZfg4MXIx1ld2yy5Kb7pLAjhjq842jMRxYE2qryjwk4I0Sm-01GmfkqvtTGRd5wh4E2ApGcdJW8a8ulywtwGJZSKUruP8jpaRwmrKxvTJrFWCFMOLKBekSDhQ04AnxdSwVxHgppXF6aeDPZ6WUv2jaBKCXjJghVdeVkEVAtwNQrYFptRKn84cXuL6VFeZyE-hUpn5EEXMaDJ_sEgX3uyHKe3416B9ZJRt1or0J5hv7Bq6kqpSrkxfWkDq5W1rCcLE1YTojn7HnFSzikH_USMnP01QgwUp9sZsPPpU4B6BomUwK3uGnsBFkM2gEI5df7ih1mIBBG7ThKHfpEze_Ncl9-oHEew8iRVvbApyzgOblGLhNSI6tH-rkOmAxt3wtlMPUdW0uAlXXh3QUAN4wuPwE7A9cWgFBME9wBalFTRzrd', '2026-06-17 15:00:01.124675+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (10, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'user', 'Send $30 to Maria Lopez', NULL, NULL, NULL, NULL, '2026-06-17 15:00:01.206177+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (11, 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'assistant', 'I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?', '{"id": "f5e5ebd1-8e9c-42c1-b661-2f7fbe0c75aa", "text": "I''ll send $30.00 from your checking to Maria Lopez. Shall I go ahead?", "cards": [], "intent": "transfer", "emotion": "neutral", "expects": "confirmation", "gesture": null, "citations": [], "signed_in": true, "staff_name": null, "suggestions": ["Yes", "No"], "confirmation": {"id": "e09b2f67-0ff3-4a38-9ab5-d26b8f63bc12", "details": {"To": "Maria Lopez", "From": "Checking ending 3401", "Amount": "$30.00"}, "summary": "Send $30.00 from your checking to Maria Lopez", "expires_at": "2026-06-17T15:02:01.307009Z"}}', '{"ended": [], "spoken": false, "confidence": 0.98, "timings_ms": {"task": 49.3, "audit": 13.5, "route": 48.6, "dialogue": 100.8}, "tool_calls": ["transfer"], "unanswered": null}', '8b1849e08219', 'gAAAAABrLp7bI4lwRVEdp0xKvZb4FcbwXXnKSg4AXmV_XaMMNdemMorLz1rpQDtOFx5P-EatWKpXALZadpP3SoJJo2lbKFBQ_bMrbvU6zhASzAWHHfqSl2va4IhJ_0gPRlXNRB4u1fzG4QaNUsjYh5iSHqi0vpwReBzws9iM3JQwA8NoD110B4lzBIe1Lkf_vADj4bUgPd5qRxTaj8U8Kfz07kylWIVgoHtYsb290mjmS7KJq35DCWTrxgm0wWhg3ySt0KRG22Tk3AjpY_0ATWMs2eWdhTm7T_ao6nVzZT9zna0pWCwFkGywcXeM0rIcL8pm7eVhac7SNqOOqCj33vSZYUlUmmnysolxEBo1sMRUJNIIbyzcu1MQzCrBuhKTMDJaG3r-8b3a0Wfre0qZmrPzgPEf9ULj2OE2xSY7_CwkDk7O9QTuChaH-lrrvo1v_IaIE7CQVhcpTglWLbFe1irNC1WZUnZU66y-m3mq87bX2PyZgQnAbRh94WHvcDrqoGdYRqPA8Bsp26pVurUGywpMOjp93CPErdhiqPDbkY0ZZguNelXEcA6c6A48RaLWDrGgDDmAbv__uVUbZmKvWY649nr1MWQvPSC99xVcyuDQax80I2jlxa1BTN70CYhLVKEW18MgfiLFtvPo5GGoTdFyHPM7VVTLQ3a_mui9UgkWT7R3NTwHrXL6NH67LotHytoSBmfN8JbAq0_ofAYF4VO0PRtQX5pX321THeQ3uvzCyNz66Z6bPR93dwPOWlo1sHe6nZJTHQeZRO3iGUXsFZNvrsvDKV6myg==', '2026-06-17 15:00:01.307306+00');
INSERT INTO public.passage_terms VALUES ('acme', 4, 'fee', 0.83682007);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'cashier', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, 'check', 0.7194245);
INSERT INTO public.passage_terms VALUES ('acme', 4, '8', 0.7194245);
INSERT INTO public.passages OVERRIDING SYSTEM VALUE VALUES ('acme', 4, 2, 'b51feea65debbde4be1becd1a297590d', 'Fees', '', '', NULL, 'A cashier''s check costs $8.', '[-0.04446411,-0.079711914,-0.001660347,-0.004760742,-0.004550934,0.052093506,0.046966553,-0.011489868,0.097717285,-0.02041626,-0.010192871,-0.006828308,-0.05050659,-0.018585205,-2.9981136e-05,0.04046631,0.030288696,-0.035491943,0.124816895,-0.012420654,-0.0345459,0.020446777,-0.062072754,-0.033294678,-0.033416748,0.03375244,0.010246277,0.045715332,0.029052734,-0.0055007935,-0.04156494,-0.014503479,-0.034118652,0.01966858,0,-0.045043945,-0.044677734,0.031829834,-0.03829956,0.0039596558,0.014343262,0.070495605,0.015007019,0.033050537,0.052856445,-0.075927734,0.022155762,0.019805908,0.012687683,-0.038360596,-0.0025405884,0.013298035,-0.04776001,-0.004749298,-0.013183594,-0.0925293,0.0075302124,0.016189575,-0.07678223,-0.038330078,-0.020126343,-0.031341553,-0.004890442,-0.018707275,-0.0020198822,-0.03250122,-0.03567505,0.06719971,0.02330017,-0.016830444,-0.028686523,0.022979736,-0.05429077,-0.044281006,-0.012710571,0.0018396378,0.006931305,0.006790161,-0.007881165,0.0018396378,-0.0061912537,0.009460449,0.0259552,0.029541016,0.024383545,-0.010223389,-0.016296387,-0.004558563,0.0637207,0.013961792,-0.04046631,0.057495117,-0.02003479,0.03567505,-0.01374054,-0.0020503998,0.02192688,0.04156494,-0.0017900467,0.05041504,0.02293396,0.047790527,-0.050354004,0.023849487,-0.01663208,0.019805908,-0.06652832,0.0256958,0.0013504028,0.072509766,0.056396484,-0.066101074,-0.013298035,0.018814087,-0.04473877,-0.064331055,0.028320312,0.0035705566,0.0099105835,-0.029418945,0.0017995834,0.047607422,0.035949707,0.058288574,0.0010204315,0.054748535,-0.008171082,0.03555298,0.013038635,0.042175293,-0.03665161,0.025466919,0.028533936,0.0077400208,0.019683838,-0.0013103485,0.07434082,0.019683838,0.05621338,0.056640625,-0.013412476,0.0006799698,0.009666443,-0.01737976,-0.021621704,0.04446411,0.02229309,0.04373169,0.03024292,-0.013771057,-0.028137207,-0.020401001,0.014122009,-0.023208618,0.05444336,-0.04498291,0.08532715,0.009269714,-0.0044784546,-0.023727417,-0.0023708344,-0.014167786,0.036956787,-0.031921387,-0.03125,0.029663086,0.057739258,-0.02432251,0.012710571,0.05203247,0.048187256,0.055236816,-0.023406982,-0.06567383,-0.034088135,0.038909912,0.01423645,-0.07330322,0.024871826,0.019744873,0.034088135,-0.05657959,-0.02670288,-0.0116119385,-0.055633545,0.005168915,0.027648926,-0.058380127,-0.025222778,0.038208008,-0.03024292,0.042510986,0.026992798,0.03189087,-0.041992188,-0.035736084,-0.033935547,0.00052022934,0.036499023,-0.052978516,-0.0071907043,0.011039734,0.037231445,0.047698975,-0.0041999817,0.008522034,-0.0071792603,0.034118652,-0.000289917,-0.054534912,0.088012695,-0.020385742,0.0031700134,-0.014213562,-0.021484375,-0.004398346,-0.008140564,-0.01991272,0.05291748,-0.070617676,-0.0039596558,-0.003129959,0.0036697388,-0.0056381226,0.08721924,-0.09625244,0.016983032,0.027282715,0.033355713,-0.0020103455,-0.0024108887,-0.003610611,0.008148193,0.04928589,0.007091522,-0.04232788,0.010406494,0.04397583,0.02734375,0.050476074,0.04360962,0.00081014633,-0.023803711,-0.042297363,-0.005718231,0.00818634,0.008018494,-0.028686523,0.030044556,0.023406982,-0.0029792786,-0.032409668,0.038635254,0.008331299,0.024917603,-0.002840042,0.08258057,-0.01109314,0.027114868,-0.01977539,-0.06945801,0.01348114,0.03137207,0.010597229,-0.014427185,-0.008842468,-0.015930176,0.014762878,-0.012931824,0.057373047,-0.02293396,0.015213013,0.023468018,-0.038269043,-0.011550903,0.024215698,0.031280518,0.052978516,-0.025131226,-0.033691406,-0.031311035,-0.020126343,-0.008979797,0.008270264,-0.028442383,-0.02192688,0.05911255,0.0019893646,-0.075927734,0.018081665,0.058044434,-0.011268616,0.0047416687,0.02420044,0.018463135,0.016723633,-0.03363037,-0.01574707,-0.03894043,-0.00566864,0.029449463,-0.011177063,-0.0015296936,-0.010551453,0.016326904,0.020111084,-0.015403748,0.008506775,-0.002199173,0.03475952,-0.016067505,-0.0519104,-0.008003235,-0.056396484,0.042236328,-0.027175903,0.03262329,0.05368042,-0.0054016113,0.053466797,0.020950317,0.026824951,0.07159424,0.0034694672,0.030593872,0.020385742,0.061523438,0.020492554,-0.03164673,-0.018127441,0.006580353,-0.0059890747,-0.08905029,0.015060425,0.01826477,0.019424438,0.03677368,0.020324707,0.022109985,0.012870789,0.033081055,-0.0006699562,-0.013557434,-0.00045990944,-0.018051147,0.031585693,0.033569336,0.010261536,-0.0075187683,0.012252808,0.023635864,0.028137207,-0.0015497208,-0.011672974,-0.012138367,0.022155762,-0.07147217,0.0037899017,0.033477783,-0.031188965,-0.05206299,-0.017486572,0.0143585205,0.043426514,0.06100464,0.022994995,0.05621338,0.023208618,-0.014801025,-0.009437561,0.035949707,0.015975952,-0.02583313,-0.013389587,0.012039185,-0.01864624,-0.017807007,-0.004890442,-0.0357666,0.0340271,0.019378662,-0.024246216,0.0013399124,0.014427185,0.042510986,0.028015137,-0.039367676,0.016098022,-0.0031700134,0.011459351,-0.009483337,-0.06738281,0.01576233,0.024642944,0.0053901672,-0.06274414,0.050811768,0.057525635,-0.009757996,-0.06530762,-0.03137207,-0.00014996529,0.09820557,-0.0262146,0.031951904,-0.06915283,0.0017900467,-0.070129395,-0.002790451,0.051818848,0.018951416,-0.022369385,-0.008522034,0.047973633,-0.01309967,0.039245605,0.016693115,-0.03289795,0.04147339,0.012901306,-0.0019197464,-0.053222656,-0.023803711,-0.0054512024,-0.0060691833,0.016952515,0.018875122,-0.06750488,-0.02607727,0.028076172,-0.028182983,0.013366699,0.032562256,0.0013103485,0.0066108704,-0.016525269,-0.060699463,0.06225586,-0.032104492,-0.033111572,-0.06298828,-0.056365967,0.040283203,-0.014259338,-0.03729248,0.07507324,0.016845703,0.015609741,-0.028305054,-0.09033203,-0.013000488,0.03274536,0.024917603,-0.06719971,-0.01675415,0.01133728,0.049438477,-0.08392334,-0.009216309,0.0033092499,-0.018463135,-0.0017499924,0.025924683,-0.024414062,-0.018295288,-0.037597656,-0.039611816,-0.011268616,-0.01058197,-0.049224854,-0.044799805,0.013442993,-0.04067993,0.0056381226,0.04144287,-0.002319336,-0.02998352,-0.05215454,-0.02305603,0.027175903,0.007019043,-0.043640137,-0.030441284,0.01109314,-0.012046814,0.0030593872,-0.029708862,-0.037384033,0.034820557,-0.04058838,-0.083740234,-0.0309906,-0.010139465,-0.06958008,0.02619934,0.061767578,0.12072754,-0.07287598,0.009292603,0.028915405,-0.041656494,-0.030960083,-0.029174805,-0.006511688,-0.0625,-0.020614624,0.017974854,0.04751587,-0.008392334,-0.005580902,0.055358887,-0.049957275,-0.03378296,-0.035095215,0.0055389404,0.01235199,-0.091674805,-0.072753906,-0.008522034,-0.0023994446,-0.010551453,-0.020690918,-0.00037002563,0.032440186,0.035308838,0.037994385,0.052612305,0.040863037,0.004219055,-0.030685425,-0.072021484,-0.013786316,0.02168274,0.0037593842,-0.0070495605,-0.00075006485,-0.0068206787,0.05090332,0.014076233,-0.043884277,-0.003660202,0.033477783,-0.026046753,0.032043457,0.03845215,0.026687622,-0.03161621,0.041107178,-0.06311035,-0.032165527,-0.0007200241,0.0013103485,-0.043060303,-0.020492554,0.021636963,-0,-0.002319336,-0.007160187,0.01210022,0.034820557,0.049102783,-0.019836426,-0.028335571,0.04397583,0.04727173,-0.019744873,-0.033691406,-0.01977539,0.011100769,0.05206299,-0.035217285,0.016479492,0.006790161,-0.0005698204,-0.021255493,0.024414062,-0.022888184,0.03375244,0.01852417,0.06439209,0.023483276,-0.004951477,-0.02746582,-0.021194458,0.039245605,-0.12512207,-0.037597656,0.018585205,-0.068359375,0.0046081543,0.024932861,-0.10534668,0.050567627,-0.010139465,-0.031677246,0.0036792755,0.021713257,-0.029296875,0.037872314,-0.04345703,0.002450943,0.060028076,-0.012557983,0.023025513,0.039733887,0.016723633,0.011528015,-6.997585e-05,-0.0075798035,-0.034454346,-0.006248474,0.017486572,-0.00018000603,-0.08557129,-0.032928467,0.050750732,0.037719727,-0.11230469,-0.030593872,-0.019134521,-0.02470398,-0.059539795,0.016082764,-0.07678223,0.012619019,-0.0002399683,0.0345459,-0.032440186,-0.007873535,0.04055786,0.039367676,0.03768921,-0.008102417,-0.007549286,0.025039673,0.017074585,0.030014038,-0.0110321045,0.023910522,-0.03265381,-0.015129089,-0.007701874,-0.002149582,-0.013809204,-0.016784668,-0.004398346,0.041534424,-0.009552002,-0.02607727,-0.016220093,-0.03338623,0.019561768,-0.01776123,0.07373047,-0.011817932,-0.024215698,-0.021713257,0.029953003,0.032592773,-0.006629944,0.012039185,-0.031143188,0.011833191,0.0056381226,-0.0146865845,0.02168274,0.03756714,-0.030136108,0.0025196075,0.065979004,0.022506714,-0.04232788,0.029296875,-0.087768555,-0.0038108826,0.026428223,0.040496826,0.031402588,-0.002450943,0.07537842,0.032043457,-0.0077590942,-0.041168213,0.025665283,-0.06390381,0.074279785,-0.013458252,0.012931824,0,0.054779053,0.014419556,-0.01953125,-0.034057617,-0.0947876,-0.017242432,0.014640808,-0.05215454,0.021499634,0.020065308,0.013511658,0.024642944,-0.00674057,0.013038635,0.0062789917,-0.049957275,0.05810547,-0.0038890839,0.049346924,-0.014640808,-0.03894043,0.026016235,0.019561768,-0.030776978,0.011642456,0.038146973,0.027801514,-0.0077781677,0.021118164,-0.07928467,-0.041381836,0.007858276,0.015197754,0.00021004677,0.015098572,0.012672424,0.0073509216,0.016464233,0.0012397766,0.008728027,0.0619812,0.07165527,-0.018569946,-0.042510986,-0.026428223,-0.0017404556,0.012916565,-0.011817932,-0.009033203,0.022247314,-0.024475098,-0.0034694672,0.014419556,0.016357422,0.0032405853,-0.011207581,0.021484375,0.03869629,0.045562744,0.030960083,0.034606934,-0.019500732,0.015975952,-0.04156494,-0.08496094,-0.047576904,0.022140503,0,0.0012998581,-0.029541016,0.048675537,-0.11004639,-0.02720642,-0.01878357,0.008651733,-0.040924072,-0.03640747,-0.053741455,0.012107849]');
INSERT INTO public.sessions VALUES ('e16b3116-d470-4cea-806c-4af28fc1a45b', 'acme', 'gAAAAABrLp7bIL-ma4DWdhxfcHoUsTkHfOJXA2M03uH1MihbAVTbyogAG7iae_Kc60sk6lTNkw7Yfrg0P-8mEFBjACzQhz0ZhuCEBNbkVZKaHf3NxbIOwo22xsWK53T5KdvvH5Sz1gPbBBfksXu8WJlXVEIXmPUOMOEM9CEcPQfglUQFnW9qTuPcMOHNdSVA1s9zTJnBK6tB67oZwwO_weXAUHxjvmM9Dc52VZetXDTqjnPL0WYkTkZucG2YLaGclVMP4hn_UlQsVVkcbrWnVoDD-FjNmeRAadZTEW1fwyKtK002JfiTUKl_8Klp8FLRpcFVyCVWwxwgU4K8H3KslPM6FdOKec-cRwYaE5PdMVeF7KCmrEZw1_teXr16QGteC6w2FA2rCVj2w43bRXFcBrkpF6jgeWfGvW50q4-5H6WFBJ5BFXr2ZNZnbQAL7V-yXhWZ2cIIk6N42sudXETmLiF1FeTk2IePQWse-BeMOzV9CE8yhrvdq6HqarTNbrFZQxp4CnOxts2YS0OYJretQmjay5XwXaAjwVNSDWaONxwUS_golu-QFIxMRDvI2utktUpM8pimwCtXia72tsOgHqaBqaVfI8P0kFfcWcfL22QDihUzTji-pX6j53Hl2JOTHnQj0rU1TlPS9X2X6FSV_-9BcvbxVn8S5XTklmaulo9fPWTA3-H2DtquvhsS8Qf5SzxU17R3IV1YAewpKNYjRQZCZETtcLyomGiXEuztnbCXcEa63U3BP0h-i3ZYOX2_oAQ8J_H0C5wrW1DzMNmUBtmYCi4kfmb8R2AXAcJ5KT2ZliGoyHcZgIFFyHN3q5Zj_kOiDQBl0RWMRkHxbzq4SUEQOApGapE5IhC-M9ly60kaKI-uOPsuIW5Gyl-GG9eZ7pCgHVmOI_KHCqYbRRCpm-auEmYxV-aVRADujNJTXeb0aLGQz3zKLaknKLVMlgLuomchtbV-3JZZ511LtSjD6nqYPkdGHBeBiJc_qjYbWmp7JjdgxdK43mfjE9HqgILZfBK0WSgoxcRaH9hf2E4vvguDbxgl383XTUMabUgbA2taCP82-5BfKyPDcB4mYJWeMJ8vPi3lCCE799f6M-NOO23N5judhV6gmpyDDKo9n_fCERO__kRwdklllNy8P8tEMskXtGbI1zlmprVCfjLgTlouMSm7wY97p6nTwVWHcp5wfyMNQ08zmUanmrZrasArWX1haNQ7fctDVvl4z_-EoVf4z--iQ12bLvKbGHBjcgVZcjO6o2_zeV4SdoF_Ut7SPGRDlWWAuoDcBKbfnWes_PrA545tRQ4mpbhUOI7FfqBhWW1-wZ0YpG5I74ffR1kHMEGNwisC_xnaiW7v5cYBHQebbU2GlPlm3OVpsJxNyiQiThQrZNiUTSYySOmggUnJNqOm61pPrACigUfwjoG_fTola4U19nTXP5KebsXcrXUfghwsbC23mvQslnaVLm2pWiczkjm_FOlzl1bi5SsvmRY9nwonqLP8jzf3dsv-w7tM2eFX7UdMWoyrOqxvPAq3blJJtXXuDHKgcF1-Lc_gRqnU5M1k1qxd5CCHxcwXkLv4oJky9-0NNGBF_ACUMMAIz_UVlCWWftOflWFvknww3bAm3oM-FkK1sOova3yW5mCehjpFi8HOZU_VU1lYCMVRpWvJGFN1G0jKRQBt7qEW1VMWaf5_hbrfKGXhB5TaVDGmxYoTxzOnXfDlnLW8jh1CWS__PR-6dkXH_xR0uiJj8seB54DJrcMWka4I6ts-VAtquTCJwTiyH_bpf20Q5dc1mCExBTFIieJHSUOF0o6W2nYFOWrBE4rv1BPe-cjAQADiiMZ7K_92dE2NCh1X7u1QZnO7oe52xl2t9css5c7iemAA5g3dbswToNMEJxvNAoiVlGViyC0oHPi2ORX7nKQGwAb19gF0QIkQ44-Qpo8H6MwtGx643w-rMXwl2CY3TAd8LaMDkeC1yshk4PxlAQ7AqF8tw7cDk2RGP1aGF_lLtAMkI9zIeTDFlfDmP4NCRD0ATYivG9EN7jiXxc-xqpPLsZVgTu9deGnf4Xd90KY6ZHaE001xLw5qfQTZ6P1iqio1XbRefxxHEiHdX1C5g6KG9gyA0irYBcRlCb0NlY5HWuovz6TVB64YsjY693jGe9ZhTFSu3pCyGfohAt9_G6Tj1InobSVRZH1tp4cAdb8GWcTnaPqvo15IDoWjeaTc_D4N9P3W-FaDyx_1p5aKXJ37MrkYh2YSuh1KwRDP4s-u-hPEm0iUMWfZVsRHx7CCqZRBX1teiWzEt6XBsQ_Wzme0xBL8Lf7RbTGGe5uvKrI16rdl9Y8tpt8GRF-nlHXOGfc11Cubwxbre3_AIXC3YuHPfbpf82iVYtq_iLVS1M80Zn3qT9i2aYwCKyVronZeHmRw1Mry40UySfl8QPCBreD4lNVMiPCFvsUeflP81ltYVBRVGiq7m-Szfs6uVfXksDZLshi03KIimqrHnIXGCbglKEV4DnD7iVfLFVWQOOYwz4wBnW29QyWYhMBpZhSlqzPv_wHfnqVQQprl3V5ftr5qBK6Cp71glslonc1tzyUZ1e5Xm5akmrK0iuLWL8sSKBKcM_Aw4ci0f3G8351jz47Feklanngq_11eI3-q5sKZMvY7o3-Em4YEfSEr2HOUa-gWKMnerYDtnfZg0TPNi1OmDlrA6t4Ihd0v-T741L-giYGzDBqoWhianxVypMSqRbvitdj-xbUiQVllla6oFMAAqFjht-FUNuiivhHXKUg6YBZEkzZUVc9GgAyiDy99KAh_wAb1OQ3OYclKWu7PH25r9qyCvQ_rJPGDK-F5gnKhNjadSHxFr7RrCRVwhEsAdLqzElI7OHricIe5VXVqRosaMc5OjTMCJ52KfZj8jeADkafZfxrrAWH6xrCpMsLmou5TDWFqV1pxWfX0iJXjT5xYCCDmxRj8e1-URv83LBz9vX569ZHwTBd_YfqRV5elJ1KJ6Ui_r6VEQs5BBVid69FBg8SgIgASbzP1NyjsQuMVrT2efd7imJf6YN1-UVEIbCpfTcafavDCbqk=', '2026-12-25 16:50:34.423076+00', '2026-12-25 16:50:35.730351+00');
INSERT INTO public.staff_keys VALUES ('e44ac547', 'acme', 'dfe2d7a0e0320637582a0a7626761e2a9dd034e9789f886d08a9b1f78e5164fb', 'Sam', 'agent', '2026-12-25 16:50:35.924527+00', NULL);
INSERT INTO public.tenants VALUES ('acme', '{"id": "acme", "bank": {"url": "http://127.0.0.1:40093", "client_secret": "gAAAAABrLp7aFncw14wAwFKX6WxYxq2IVjZZFHygtaiK7TGMaeT3JUB1_FnJ645ZirkR60vzrNr_HJNGYwgNRZCo-Z0G_Ui4gc72EincHCBXzqpztA3YPEM=", "timeout_seconds": 20.0, "client_certificate": null, "certificate_authority": null}, "name": "Example Bank", "tasks": null, "voice": null, "avatar": {"preset": "maya", "renderer": "browser", "model_url": null, "shape_names": {}}, "limits": {"transfer_max": "50000", "transfer_min": "1", "requests_per_minute": 30000}, "locale": "en-US", "contact": {"url": null, "hours": "weekdays from 8 to 6", "phone": "800-555-0100"}, "filters": {"abuse": true, "scams": true, "blocked_phrases": [], "personal_advice": true}, "persona": {"name": "Maya", "style": "Warm, calm and brief."}, "sign_in": {"by_code": true, "code_lengths": [4, 6], "idle_minutes": 15.0, "fresh_minutes": 5.0, "single_sign_on": null, "fresh_sign_on_for": [], "fresh_sign_on_above": null, "account_number_lengths": [10]}, "branding": {"color": "#14467c", "logo_url": null}, "examples": {}, "time_zone": "UTC", "language_model": {"models": {}, "enabled": true, "prompts": {}, "daily_budget_usd": "20", "daily_budget_tokens": 20000000}, "retention_days": 90, "allowed_origins": [], "hand_off_webhook": {"url": "https://contact.acme.example", "secret": "gAAAAABrLp7aWURDK4H4siEfAIZe9149z_euoth3QGgTB91dS4SI7jCRvGBgb9pqLXMflQqApsQvc3V9VUFJbb0jFq4NHxa_A03fiJUwtMrqoIx9ILeWyN4="}}', '2026-12-25 16:50:34.282583+00', '2026-12-25 16:50:34.282583+00');
INSERT INTO public.term_counts VALUES ('acme', '', 1);
INSERT INTO public.term_counts VALUES ('acme', 'fee', 1);
INSERT INTO public.term_counts VALUES ('acme', 'cashier', 1);
INSERT INTO public.term_counts VALUES ('acme', 'check', 1);
INSERT INTO public.term_counts VALUES ('acme', '8', 1);
INSERT INTO public.webhook_deliveries VALUES ('5cc1d966-d793-4de4-a6c8-0c1d4975b86b', 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'gAAAAABrLp7befQAz_3EF87ibgc8NLEWJUG5ZOm55iIJk9aishTuHptpKvPLcErOaYlrE_95ZxHxrELhMDO0bhpbv2AkOCkQdczNbzdmwAA6DxGUIQSK8ca5-k2juamND1i--pLZibPT9rPrcWMcDiLc__5uS1QDFOmnqewe6R7mVa9EasYLcPQtziOuotWx58u8ygtI9oufbar4Mguraj1drMxPCl4RpGZPs0bRewJjXSmFo9vecohuso1LzRbL-fipwtb3F3WEj2JAVdN4G5bTLnJrpCdSBNZbZkEuXdzD5s2Mhn5cXXdwtt1zl-j8tOU1IlaxkuknZyQPYhZsounddZCiyf2BcOp5ykIMJ791pAcDmneJV81ueNbrEfu910inkBSufqs44Ny4dMBDvKd4LXVZATuVUiGei0L1RWn_xveX6zkakyZQMd61YcSJUa4K18TExnBek0FJoaTEbo42SxZDeFkyLchVLoOGMQ4vnc855fHidClM-E2Xnf4wXL6unAJyJQr_UlWNw7X68iUuG1ARUGyUzIQBhl0HDwkh6MCvx6JQF9bipBZbENqOoCED7kkL1ZqMLtKxOjvvZYZyxZtzyAzdC7UJDXIUVDfR9b5ojG13YTJeo8n8tQ8s6KTluNbGGG0q0bLp2UO3Nq3XiLph4PN0Y11978qSmYYGCCExdG-vreax9EnpwL0dWP9hdllWpdzfiUGyWe8hvP2nsuAE4LhdDsXjNxAansFzWAtut2B5xP1viAj3CA-CJ5qDKrUxqmuTulry1eDqzkdxgKkzJ7xOPq8puyemg9N4ul7XEgfnz_axSb6IuWkwlr9g46ZNXwaUFtFBpKusNBfGbn5mT0kGoLMZONfXww-uIxWJt4Z4gZyovaI3fDclvzd9UkXuDtYeYDD3h9W0FMMXHoXjKmovHTMBeYYEf192cM0qQ2hcvxVuOhyIqRAsuEJer2GTBOKSHG86sD9qqkkt3v_S8aRTczbQCex3RINcPjBVk51H4Df6PilvaILZvhIeYnoRH0vN52AqjieTfr1r4_KYSCmZ--ZV8KQSAoJrFBJk69q9yo03YEUfsaYBnG0de6KROJ_lpsSPdwmsHMRaQ7kPRMc4r-C-kyy53ppmoj_iyX5xHAj0-xgdhSUv84YoNULbDBvokq08Grl8nPzerPLS0_-4S9PIrW52ysUtcuYxHyS5-ec8XjYlupclgwKL25KCanTbsnLsOY8VvA0Y8STPxLUsTLmHm4uEEu6AHenM-GhZYrwwenxlWXts8wbQhnbYYPQpIRiIETNJeFgZ-Lgk81OnS0FKJauZMmUMSQZ23iOk-oLkN6YC6ZvQu6y5BiQ2S8e_aGUxELrkRsWWuM7Q-seWzyo2t7mqoOjWVOTK4reAej80174rbdB6WcoEjbyCwmo1gfWGLOmFJdb-9CMqPKG93_z7OxAK6JYzcKGRt-PRx97kkP7Tq6wGlfBJqQewD_iHgl9UazpCf0RiGSKqLiLjb1VW2Up054sRYm__Hc-v9H3KjBFne2PS973OOLxACgKqeAAgyUhQ1SawrJF0oLDAjcvmPAZLQoTlcRNF06oT-j-GIlOHnI4GhGQIjtO87wkRv2bl4zdEEE6FDPguz4T672eOL9tp8iKr_AxPSff5ApZKxlcW2D4eg0U8MX0Zd38G-8Wvf3o8gCyIYZFYjsUxTzhv0kJBgT2OE9Mj38961GIgPmve-JDsqDCnX69wj0ds', 0, '2026-12-25 16:50:35.49676+00');
INSERT INTO public.webhook_deliveries VALUES ('65d12f96-d98a-482a-8e68-974016b24599', 'acme', 'c8facad8-7bdc-4b5d-9fd8-089e4c5afb35', 'gAAAAABrLp7b7TeXqBE8hn3aubFbggdJZmrRqW4kU0pH-jvzamDEE9k2ze6tWQ8lMagRAziRhI_TOq3sIytwUlBRyljcku2o85729V9i3JyBM8eNfefaek3Lb1nU-4u_rXFXKmPIYfTeTvFndmy38kmmaeAlESQUliBWxEAIuu2uiDo8rYMt8qfnC69gqRLkap3SWcPPnxCB2l5TaWmDz8o6GetKHW78nux7B0uGosgAtS9P8p7xdc2fYZcr_E_xWjYMKDAESwtFTL03rZhiCKGsyXPjyuJe2tMrZ3cG0itz15i8MC0Z5sR844LthPQAjPrfEfr7kUfQ9eisHcIo2x0bnbptIXCcf-zs0b7BqPI3X058lPOErYmDbNwPR4V8o3QyBLZVy6kCb1ICLe_oJ9QVLbnJ-15DoVCsKftv-6DDsyBy0LjYInkDAJOSr1PdTdt-rIyzv1DQlNoxRn-HX3xXt04p4j7AVoeHUG94bezR43I1n1sYeBQBtXOz8f8c0OqCouZAYeGQum2JMAqEhUQnwQnpO6AzGDWZI6QTyuiiCA_E53KMPsAD3L1Ou9Y3RvhWCL_pY7H-kvTOJBinNTcJ8-E9wHns6ny26aS2IfBkm9BeSRJJgg_kuN8ZETH2GKkI7w9PgRGhlLJTTM6CWPCZcHzhzeBBYgznkT4hjTph4BMtP0BL_77d5A73pJA6gETsCnAWathesVFunezsYTzSnPVA9dS3nonyypuqwcxg3LjiRkrAC3ZfcV0tiOVhhcL2xqXc6A73WGp8WEd4mPFR7KE0zJvo1dbXjFNZ4xGLQ1x47khHWTRaRByFZjfYycKOXwTQf5KkwbsLzzrEbqLfRZRHL-_ZU91Ctl60Tj28yrY6Upe5_wQ_4wM8jPVcyrje63t63V9LLIgqZhrz53MWuMfQ_EPnZjISddec4K40TLdc4fhlRTAgOE3Ms3T0GBa7DOFo0b0B8f7iC7EG9jTIOKve6ROjt4-S93jLWXCWGovYnknm4Owle1op_wvDAUjL4RMbeS9TYAOsDVIsSvc_r8YAUz3QBknhwlHZv3XTkuJqKeooPHn2Wace-D7KZ_9rq7OxpnCi8Vwcob39n4_ABAydLP2TQTLjv2-VcyqqrofiRzsxTpswiWM1XMaGPv2RLsoV8HFv11Xu9Btc_Hmlb0pHt_gq-BPQuMZoCWcXv6BtMx2dnTuFYZcuZLihxRGObddrq6_ZW_GjqcmGVO-92qibZkkjdGUURy7D-7idrOmPGh_AN_fFewnMnpNWTTOMl9-tlF7xOR51MbTyZ_XFtxQUN3E1UxUeD5_nLHW7nok4yqcSkkXHR1F-sD8FJ4KbJhLtIcgQRXO8wyFWuhrHlZNq9gPfg9mXMJkHohZoW4scOzj4LPdc4WQu9pp4SWm1OjPgSz_UdUpEuBhjoGuXsXxeZmWVKH_L2V3qW1ku-YRw-9G0lyYEaiJ8HBBuZQjWbfugjK2_SUI1vFAxf2X6TpdtLmgBna-jHT_VKaProWbHa0tGUGj-J12GG7V6RlI_EqcVdXIgSa7OY89vVvTaOQ-BNB70wqRUhMAM-HY8cUIU7oriarNiPzmKil6-3o_hVN728CjZzRSZJS1vHcPgq49LRFXP78VB0kq-62ZvJHl70NB7diP8eHmM4iBCQ6c5JSWBZjCp9jj-NbFIWW7zymEld2PE0Ok-W6_8qzpzf3l-jIRyAAJuOPawlrMLUk7Pl5_TbwCMCaRqYSXr37PafJu8iuPCUkOXf4mMsx8vtsspa55YcerpnG1HGgnOFI0_883kUOY_3I8-Vcj34oHbFT6G9AGw0O0fNkFVic8ScaN9feLJEZqfSszMDPs5YoxDqRsGB5_HttaZrNNozmvsgbGj5AIOXC6u43ybReqlDGyKJ3fxZvrAv1b03s3-2Ff7S1yB88xxlpC5JeyHflgsxpqtcwe5FDJQGaNDcihsN7-jqC3H9n94thzgh4da2ZGI3buSfR_DUylQ6iqpY6XynVZlUTJ-wM0M0kXWf7lQM5TQEoZ9XOXz8VHzcR21J4UI6WLo4ZgG0uxWAsv-FgvAgRF-L6Ybc984cNOltFaEkk0PUGzvX0h2FP_hDCcV3BV_eZ6J61YxEw8E08KXbxB5yBIOBQpcHMi23K5Q0nJRqVKOSLHCm5A=', 0, '2026-12-25 16:50:35.547625+00');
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
