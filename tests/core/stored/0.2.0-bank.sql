-- Z2rEV6GPmJ-PKEi5_1NJjecn1v4UvSSXuBiq23tR9RI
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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.access_tokens (
    token_hash text NOT NULL,
    customer_id uuid NOT NULL,
    account_id uuid NOT NULL,
    last_used_at timestamp with time zone NOT NULL
);
CREATE TABLE public.accounts (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    customer_id uuid NOT NULL,
    account_number text NOT NULL,
    account_type text NOT NULL,
    currency text NOT NULL,
    balance numeric(12,2) NOT NULL,
    credit_limit numeric(12,2),
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.accounts ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.bank_migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now()
);
CREATE TABLE public.cards (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    account_id uuid NOT NULL,
    card_type text NOT NULL,
    last_four text NOT NULL,
    status text DEFAULT 'active'::text NOT NULL
);
CREATE TABLE public.code_lengths (
    length integer NOT NULL
);
CREATE TABLE public.customers (
    id uuid NOT NULL,
    first_name text NOT NULL,
    last_name text NOT NULL,
    address_line1 text,
    address_line2 text,
    city text,
    state text,
    postal_code text,
    phone text,
    email text,
    online_code_hash text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    address_changed_at timestamp with time zone
);
CREATE TABLE public.disputes (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    customer_id uuid NOT NULL,
    reference text NOT NULL,
    transaction_id uuid,
    reason text NOT NULL,
    answer_by date NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.one_time_codes (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    customer_id uuid NOT NULL,
    token_hash text NOT NULL,
    code text NOT NULL,
    sent_to text NOT NULL,
    sent_at timestamp with time zone NOT NULL,
    wrong_attempts integer DEFAULT 0 NOT NULL,
    status text DEFAULT 'open'::text NOT NULL,
    CONSTRAINT one_time_codes_status_check CHECK ((status = ANY (ARRAY['open'::text, 'passed'::text, 'replaced'::text])))
);
ALTER TABLE public.one_time_codes ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.one_time_codes_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.operations (
    customer_id uuid NOT NULL,
    idempotency_key text NOT NULL,
    request_hash text NOT NULL,
    http_status integer NOT NULL,
    result jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.payees (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    customer_id uuid NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.payments (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    customer_id uuid NOT NULL,
    reference text NOT NULL,
    from_account_id uuid NOT NULL,
    recipient_id uuid NOT NULL,
    recipient text NOT NULL,
    amount numeric(12,2) NOT NULL,
    currency text NOT NULL,
    frequency text NOT NULL,
    status text DEFAULT 'scheduled'::text NOT NULL,
    due_date date NOT NULL,
    day_of_month integer NOT NULL,
    time_zone text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    last_paid_on date,
    last_failed_on date,
    CONSTRAINT payments_amount_check CHECK ((amount > (0)::numeric))
);
CREATE TABLE public.transactions (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    account_id uuid NOT NULL,
    transaction_date timestamp with time zone NOT NULL,
    transaction_type text NOT NULL,
    description text NOT NULL,
    category text NOT NULL,
    amount numeric(12,2) NOT NULL,
    balance_after numeric(12,2) NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.transactions ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.transactions_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.used_assertions (
    replay_key text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.wrong_codes (
    subject text NOT NULL,
    count integer DEFAULT 0 NOT NULL,
    forgotten_at timestamp with time zone NOT NULL
);
INSERT INTO public.access_tokens VALUES ('6d4e265944f75b380cb4f2eb3270fbbee1351ff11e13e9cb47d234cc12c76617', '3268d05d-d9f1-4eb6-8572-4277a68655ff', 'e46c4c09-37cf-4c82-974f-6511488e64f8', '2026-06-17 15:00:04.040008+00');
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES ('e46c4c09-37cf-4c82-974f-6511488e64f8', 1, '3268d05d-d9f1-4eb6-8572-4277a68655ff', '7700123401', 'checking', 'USD', 480.00, NULL, '2027-01-01 08:12:18.81929+00', '2026-06-17 15:00:03.764419+00');
INSERT INTO public.bank_migrations VALUES ('0001_bank', '2027-01-01 08:12:15.840126+00');
INSERT INTO public.bank_migrations VALUES ('0002_one_time_codes', '2027-01-01 08:12:15.840126+00');
INSERT INTO public.cards VALUES ('4188e65a-cf0f-45db-b3e8-49c716fabfc6', 'e46c4c09-37cf-4c82-974f-6511488e64f8', 'debit', '3687', 'frozen');
INSERT INTO public.code_lengths VALUES (4);
INSERT INTO public.customers VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'Robin', 'Tester', '9 Oak Street', NULL, 'Springfield', NULL, NULL, NULL, NULL, '$argon2id$v=19$m=8192,t=1,p=1$yra/shfbrieq0BvM2ZDd5Q$M/NsF3kDdEuDPmn6UsScvjK2oe/PjDDfQYf+X5cxB/M', '2027-01-01 08:12:18.81929+00', '2026-06-17 15:00:04.321188+00', '2026-06-17 15:00:04.321188+00');
INSERT INTO public.disputes VALUES ('b733fd83-945c-4bb1-bb64-90c867aedfa5', '3268d05d-d9f1-4eb6-8572-4277a68655ff', 'D-7443516', 'd77c2c48-78da-4fd7-a2ff-ce72a9c3eff1', 'duplicate', '2026-07-01', '2027-01-01 08:12:22.958485+00');
INSERT INTO public.operations VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'stored-transfers', 'eb1cedacde7cc8f138263764f3a9e47bcd1ac8545f4640abf7a9fe35a9637236', 200, '{"id": "1e2ef43c-6568-4013-a3d2-c756df6885fc", "amount": "20.00", "currency": "USD", "recipient": "Maria Lopez", "reference": "T-1389563", "balance_after": "480.00", "from_account_id": "e46c4c09-37cf-4c82-974f-6511488e64f8"}', '2027-01-01 08:12:22.517781+00');
INSERT INTO public.operations VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'stored-payments', 'c90bc5cacbf1a953fe99bab8bb805770f2eebaef7b9f14453aa55b57a4b845a5', 200, '{"id": "7be517a4-fbb6-407c-8c81-b9bab207305d", "amount": "75.00", "status": "scheduled", "currency": "USD", "due_date": "2026-06-30", "frequency": "monthly", "recipient": "Lakeside Electric", "reference": "P-4791557", "last_paid_on": null, "last_failed_on": null, "from_account_id": "e46c4c09-37cf-4c82-974f-6511488e64f8"}', '2027-01-01 08:12:22.655036+00');
INSERT INTO public.operations VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'stored-cards', 'f0aff4021a0781bbd576dfca855f2f0112ae816d219141c053f61cb72b33e6f0', 200, '{"id": "4188e65a-cf0f-45db-b3e8-49c716fabfc6", "status": "frozen", "card_type": "debit", "last_four": "3687", "account_id": "e46c4c09-37cf-4c82-974f-6511488e64f8"}', '2027-01-01 08:12:22.822738+00');
INSERT INTO public.operations VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'stored-disputes', '6b2ca0e471d136730a1ff113a5cb1524d7f3e355050898dd564317dc08e6097a', 200, '{"id": "b733fd83-945c-4bb1-bb64-90c867aedfa5", "reason": "duplicate", "status": "open", "answer_by": "2026-07-01", "reference": "D-7443516", "transaction_id": "d77c2c48-78da-4fd7-a2ff-ce72a9c3eff1"}', '2027-01-01 08:12:22.958485+00');
INSERT INTO public.operations VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 'stored-customer', '35ce893540fe2cf293eaaac36506c0fa590a727731d5f5be53232e703d7331ae', 200, '{"id": "3268d05d-d9f1-4eb6-8572-4277a68655ff", "city": "Springfield", "email": null, "phone": null, "state": null, "last_name": "Tester", "first_name": "Robin", "postal_code": null, "address_line1": "9 Oak Street", "address_line2": null, "address_changed_at": "2026-06-17T15:00:04.321188Z"}', '2027-01-01 08:12:23.083268+00');
INSERT INTO public.payees VALUES ('a17a5931-dc0b-427a-b430-5ecbd815d1dd', '3268d05d-d9f1-4eb6-8572-4277a68655ff', 'Lakeside Electric');
INSERT INTO public.payees VALUES ('9ba2837d-2f78-4c38-bd49-d4ab0edef49f', '3268d05d-d9f1-4eb6-8572-4277a68655ff', 'Maria Lopez');
INSERT INTO public.payments VALUES ('7be517a4-fbb6-407c-8c81-b9bab207305d', '3268d05d-d9f1-4eb6-8572-4277a68655ff', 'P-4791557', 'e46c4c09-37cf-4c82-974f-6511488e64f8', 'a17a5931-dc0b-427a-b430-5ecbd815d1dd', 'Lakeside Electric', 75.00, 'USD', 'monthly', 'scheduled', '2026-06-30', 30, 'America/Chicago', '2026-06-30 05:00:00+00', NULL, NULL);
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('54eb87e8-14b5-4dd2-bfa7-fe9c6f6f4a7b', 1, 'e46c4c09-37cf-4c82-974f-6511488e64f8', '2026-06-09 12:00:00+00', 'opening', 'Opening balance', 'opening_balance', 531.20, 531.20, '2027-01-01 08:12:18.81929+00', '2027-01-01 08:12:18.81929+00');
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('d77c2c48-78da-4fd7-a2ff-ce72a9c3eff1', 2, 'e46c4c09-37cf-4c82-974f-6511488e64f8', '2026-06-10 12:00:00+00', 'purchase', 'Hilltop Foods', 'other', -31.20, 500.00, '2027-01-01 08:12:18.81929+00', '2027-01-01 08:12:18.81929+00');
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('ba8a530d-e579-4028-aa18-e5372b2d2830', 3, 'e46c4c09-37cf-4c82-974f-6511488e64f8', '2026-06-17 15:00:03.764419+00', 'transfer', 'Transfer to Maria Lopez', 'transfer', -20.00, 480.00, '2027-01-01 08:12:22.517781+00', '2027-01-01 08:12:22.517781+00');
INSERT INTO public.wrong_codes VALUES ('3268d05d-d9f1-4eb6-8572-4277a68655ff', 0, '2026-06-17 15:15:02.930582+00');
SELECT pg_catalog.setval('public.accounts_position_seq', 1, true);
SELECT pg_catalog.setval('public.one_time_codes_position_seq', 1, false);
SELECT pg_catalog.setval('public.transactions_position_seq', 3, true);
ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_account_number_key UNIQUE (account_number);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_migrations
    ADD CONSTRAINT bank_migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.code_lengths
    ADD CONSTRAINT code_lengths_pkey PRIMARY KEY (length);
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.disputes
    ADD CONSTRAINT disputes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.disputes
    ADD CONSTRAINT disputes_transaction_id_key UNIQUE (transaction_id);
ALTER TABLE ONLY public.one_time_codes
    ADD CONSTRAINT one_time_codes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (customer_id, idempotency_key);
ALTER TABLE ONLY public.payees
    ADD CONSTRAINT payees_customer_id_name_key UNIQUE (customer_id, name);
ALTER TABLE ONLY public.payees
    ADD CONSTRAINT payees_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.transactions
    ADD CONSTRAINT transactions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.used_assertions
    ADD CONSTRAINT used_assertions_pkey PRIMARY KEY (replay_key);
ALTER TABLE ONLY public.wrong_codes
    ADD CONSTRAINT wrong_codes_pkey PRIMARY KEY (subject);
CREATE INDEX accounts_customer_id_idx ON public.accounts USING btree (customer_id);
CREATE INDEX cards_account_id_idx ON public.cards USING btree (account_id);
CREATE INDEX disputes_customer_id_idx ON public.disputes USING btree (customer_id);
CREATE INDEX one_time_codes_customer_id_sent_at_idx ON public.one_time_codes USING btree (customer_id, sent_at);
CREATE INDEX payments_customer_id_idx ON public.payments USING btree (customer_id);
CREATE INDEX payments_due_at_idx ON public.payments USING btree (due_at) WHERE (status = 'scheduled'::text);
CREATE INDEX transactions_account_id_transaction_date_position_idx ON public.transactions USING btree (account_id, transaction_date DESC, "position" DESC);
ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.disputes
    ADD CONSTRAINT disputes_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.disputes
    ADD CONSTRAINT disputes_transaction_id_fkey FOREIGN KEY (transaction_id) REFERENCES public.transactions(id);
ALTER TABLE ONLY public.one_time_codes
    ADD CONSTRAINT one_time_codes_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.payees
    ADD CONSTRAINT payees_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_from_account_id_fkey FOREIGN KEY (from_account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.transactions
    ADD CONSTRAINT transactions_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
GRANT SELECT ON TABLE public.bank_migrations TO PUBLIC;
