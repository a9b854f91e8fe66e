-- RujmVzOrQehM8k1OTHE0CtoJnASaHktC39glW4SSpAQ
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
    updated_at timestamp with time zone DEFAULT now() NOT NULL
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
INSERT INTO public.access_tokens VALUES ('ec17647307b7c45e8f67b7c9ae173c8172a6f70606352f846fff59264c1b82a8', 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', '2aeb5553-0e2b-48af-a780-708a02cdeaee', '2026-06-17 15:00:05.514507+00');
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES ('2aeb5553-0e2b-48af-a780-708a02cdeaee', 1, 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', '7700123401', 'checking', 'USD', 480.00, NULL, '2027-01-01 08:28:11.497699+00', '2026-06-17 15:00:05.769972+00');
INSERT INTO public.bank_migrations VALUES ('0001_bank', '2027-01-01 08:28:06.313797+00');
INSERT INTO public.cards VALUES ('3eaea72a-9641-4773-b765-f7b6820690dd', '2aeb5553-0e2b-48af-a780-708a02cdeaee', 'debit', '3687', 'frozen');
INSERT INTO public.code_lengths VALUES (4);
INSERT INTO public.customers VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'Robin', 'Tester', '9 Oak Street', NULL, 'Springfield', NULL, NULL, NULL, NULL, '$argon2id$v=19$m=8192,t=1,p=1$+u+DNVNI8UE7JF+mUN0/Ag$eTmTLwD7LRbhGsyHFz2rS72yZ/I3Smla1cK+vc294Ow', '2027-01-01 08:28:11.497699+00', '2026-06-17 15:00:06.528522+00');
INSERT INTO public.disputes VALUES ('517bc152-8e5f-499a-8112-40a645e4edfd', 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'D-6355020', '9f29e0de-2b7f-45d2-8af9-4f5772aae211', 'duplicate', '2026-07-01', '2027-01-01 08:28:17.862686+00');
INSERT INTO public.operations VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'stored-transfers', 'eb1cedacde7cc8f138263764f3a9e47bcd1ac8545f4640abf7a9fe35a9637236', 200, '{"id": "b40b7c2e-8909-4bc8-a04a-01c7118e247e", "amount": "20.00", "currency": "USD", "recipient": "Maria Lopez", "reference": "T-5800036", "balance_after": "480.00", "from_account_id": "2aeb5553-0e2b-48af-a780-708a02cdeaee"}', '2027-01-01 08:28:17.047598+00');
INSERT INTO public.operations VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'stored-payments', 'c90bc5cacbf1a953fe99bab8bb805770f2eebaef7b9f14453aa55b57a4b845a5', 200, '{"id": "b248b922-2d30-4256-b106-cbc61bf5f612", "amount": "75.00", "status": "scheduled", "currency": "USD", "due_date": "2026-06-30", "frequency": "monthly", "recipient": "Lakeside Electric", "reference": "P-9127663", "last_paid_on": null, "last_failed_on": null, "from_account_id": "2aeb5553-0e2b-48af-a780-708a02cdeaee"}', '2027-01-01 08:28:17.592007+00');
INSERT INTO public.operations VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'stored-cards', 'f7d1241a0a1cbe24ec8bad6b285d1aab97191c5e7a67cb3bc388b3e2d3fbfbaf', 200, '{"id": "3eaea72a-9641-4773-b765-f7b6820690dd", "status": "frozen", "card_type": "debit", "last_four": "3687", "account_id": "2aeb5553-0e2b-48af-a780-708a02cdeaee"}', '2027-01-01 08:28:17.775305+00');
INSERT INTO public.operations VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'stored-disputes', '29eba486724cf4537ea7031595ad31ddaa2b294c909b9102dd826842e96f1979', 200, '{"id": "517bc152-8e5f-499a-8112-40a645e4edfd", "reason": "duplicate", "answer_by": "2026-07-01", "reference": "D-6355020", "transaction_id": "9f29e0de-2b7f-45d2-8af9-4f5772aae211"}', '2027-01-01 08:28:17.862686+00');
INSERT INTO public.operations VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'stored-customer', '35ce893540fe2cf293eaaac36506c0fa590a727731d5f5be53232e703d7331ae', 200, '{"id": "ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f", "city": "Springfield", "email": null, "phone": null, "state": null, "last_name": "Tester", "first_name": "Robin", "postal_code": null, "address_line1": "9 Oak Street", "address_line2": null}', '2027-01-01 08:28:17.981398+00');
INSERT INTO public.payees VALUES ('f53aea08-31ed-4e5e-aebf-02f269d2bcff', 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'Lakeside Electric');
INSERT INTO public.payees VALUES ('d7046101-5230-4f4b-a5ff-b680b276258b', 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'Maria Lopez');
INSERT INTO public.payments VALUES ('b248b922-2d30-4256-b106-cbc61bf5f612', 'ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 'P-9127663', '2aeb5553-0e2b-48af-a780-708a02cdeaee', 'f53aea08-31ed-4e5e-aebf-02f269d2bcff', 'Lakeside Electric', 75.00, 'USD', 'monthly', 'scheduled', '2026-06-30', 30, 'America/Chicago', '2026-06-30 05:00:00+00', NULL, NULL);
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('071ce23e-7546-4a86-816e-eab208973841', 1, '2aeb5553-0e2b-48af-a780-708a02cdeaee', '2026-06-09 12:00:00+00', 'opening', 'Opening balance', 'opening_balance', 531.20, 531.20, '2027-01-01 08:28:11.497699+00', '2027-01-01 08:28:11.497699+00');
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('9f29e0de-2b7f-45d2-8af9-4f5772aae211', 2, '2aeb5553-0e2b-48af-a780-708a02cdeaee', '2026-06-10 12:00:00+00', 'purchase', 'Hilltop Foods', 'other', -31.20, 500.00, '2027-01-01 08:28:11.497699+00', '2027-01-01 08:28:11.497699+00');
INSERT INTO public.transactions OVERRIDING SYSTEM VALUE VALUES ('0fec4407-801a-4403-a5b6-391084ce8690', 3, '2aeb5553-0e2b-48af-a780-708a02cdeaee', '2026-06-17 15:00:05.769972+00', 'transfer', 'Transfer to Maria Lopez', 'transfer', -20.00, 480.00, '2027-01-01 08:28:17.047598+00', '2027-01-01 08:28:17.047598+00');
INSERT INTO public.wrong_codes VALUES ('ac62f334-7fd2-41ff-aab7-9d9c1ce1e02f', 0, '2026-06-17 15:15:04.33102+00');
SELECT pg_catalog.setval('public.accounts_position_seq', 1, true);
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
