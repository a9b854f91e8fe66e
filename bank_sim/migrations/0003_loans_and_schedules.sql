ALTER TABLE accounts
    ADD COLUMN nickname text,
    ADD COLUMN routing_number text,
    ADD COLUMN interest_rate numeric,
    ADD COLUMN maturity_date date,
    ADD COLUMN payoff_amount DECIMAL(12, 2),
    -- A card's or loan's bill, as its last payment left it.
    ADD COLUMN due_date date,
    ADD COLUMN minimum_due DECIMAL(12, 2),
    ADD COLUMN statement_balance DECIMAL(12, 2),
    -- What the later bills follow from.
    ADD COLUMN due_day integer,
    ADD COLUMN instalment DECIMAL(12, 2);

ALTER TABLE transactions
    ADD COLUMN status text NOT NULL DEFAULT 'posted',
    ADD COLUMN decline_reason text,
    ADD COLUMN check_number text,
    ALTER COLUMN balance_after DROP NOT NULL,
    ADD CHECK ((status = 'posted') = (balance_after IS NOT NULL));
CREATE INDEX ON transactions (account_id) WHERE status = 'pending';

ALTER TABLE payees ADD COLUMN account_number text, ADD COLUMN routing_number text;

ALTER TABLE payments
    ADD COLUMN end_date date,
    ADD COLUMN skipped_dates date[] NOT NULL DEFAULT '{}',
    ADD COLUMN amount_rule text,
    ALTER COLUMN amount DROP NOT NULL,
    ADD CHECK ((amount IS NULL) <> (amount_rule IS NULL));

ALTER TABLE cards ADD COLUMN arrives_by date;

CREATE TABLE stop_payments (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    reference text NOT NULL,
    account_id uuid NOT NULL REFERENCES accounts,
    check_number text NOT NULL,
    expires_on date NOT NULL
);
CREATE INDEX ON stop_payments (account_id);

CREATE TABLE travel_notices (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id uuid NOT NULL REFERENCES customers,
    destinations text[] NOT NULL,
    start_date date NOT NULL,
    end_date date NOT NULL
);
CREATE INDEX ON travel_notices (customer_id);

-- Messages to a customer that carry no code.
CREATE TABLE notices (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id uuid NOT NULL REFERENCES customers,
    sent_to text NOT NULL,
    sent_at timestamptz NOT NULL,
    text text NOT NULL
);
CREATE INDEX ON notices (customer_id);
