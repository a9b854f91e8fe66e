CREATE TABLE customers (
    id uuid PRIMARY KEY,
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
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- The lengths in use, which the hashes don't tell.
CREATE TABLE code_lengths (length integer PRIMARY KEY);

CREATE TABLE accounts (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    customer_id uuid NOT NULL REFERENCES customers,
    account_number text NOT NULL UNIQUE,
    account_type text NOT NULL,
    currency text NOT NULL,
    balance DECIMAL(12, 2) NOT NULL,
    credit_limit DECIMAL(12, 2),
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON accounts (customer_id);

CREATE TABLE transactions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    account_id uuid NOT NULL REFERENCES accounts,
    transaction_date timestamptz NOT NULL,
    transaction_type text NOT NULL,
    description text NOT NULL,
    category text NOT NULL,
    amount DECIMAL(12, 2) NOT NULL,
    balance_after DECIMAL(12, 2) NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON transactions (account_id, transaction_date DESC, position DESC);

CREATE TABLE payees (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id uuid NOT NULL REFERENCES customers,
    name text NOT NULL,
    UNIQUE (customer_id, name)
);

CREATE TABLE payments (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id uuid NOT NULL REFERENCES customers,
    reference text NOT NULL,
    from_account_id uuid NOT NULL REFERENCES accounts,
    recipient_id uuid NOT NULL,  -- a payee or an own account
    recipient text NOT NULL,
    amount DECIMAL(12, 2) NOT NULL CHECK (amount > 0),
    currency text NOT NULL,
    frequency text NOT NULL,
    status text NOT NULL DEFAULT 'scheduled',
    due_date date NOT NULL,
    day_of_month integer NOT NULL,  -- so that the 31st comes back after February
    time_zone text NOT NULL,
    due_at timestamptz NOT NULL,
    last_paid_on date,
    last_failed_on date
);
CREATE INDEX ON payments (customer_id);
CREATE INDEX ON payments (due_at) WHERE status = 'scheduled';

CREATE TABLE cards (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    account_id uuid NOT NULL REFERENCES accounts,
    card_type text NOT NULL,
    last_four text NOT NULL,
    status text NOT NULL DEFAULT 'active'
);
CREATE INDEX ON cards (account_id);

CREATE TABLE disputes (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id uuid NOT NULL REFERENCES customers,
    reference text NOT NULL,
    transaction_id uuid UNIQUE REFERENCES transactions,
    reason text NOT NULL,
    answer_by date NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON disputes (customer_id);

CREATE TABLE operations (
    customer_id uuid REFERENCES customers,
    idempotency_key text,
    request_hash text NOT NULL,
    http_status integer NOT NULL,
    result jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (customer_id, idempotency_key)
);

CREATE TABLE access_tokens (
    token_hash text PRIMARY KEY,
    customer_id uuid NOT NULL REFERENCES customers,
    account_id uuid NOT NULL REFERENCES accounts,
    last_used_at timestamptz NOT NULL
);

-- A row for a customer, or for an account number that nobody has.
CREATE TABLE wrong_codes (
    subject text PRIMARY KEY,
    count integer NOT NULL DEFAULT 0,
    forgotten_at timestamptz NOT NULL
);

CREATE TABLE used_assertions (
    replay_key text PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
