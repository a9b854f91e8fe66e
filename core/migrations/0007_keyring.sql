-- One row for the whole installation, sealed with the secret key. core/vault.py says what it holds.
CREATE TABLE keyring (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    sealed text NOT NULL
);
GRANT SELECT, INSERT, UPDATE ON keyring TO banker_service;
