CREATE TABLE model_usage (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    day date NOT NULL,  -- in the tenant's time zone
    model text NOT NULL,
    requests bigint NOT NULL,
    prompt_tokens bigint NOT NULL,
    completion_tokens bigint NOT NULL,
    cost_usd numeric NOT NULL,
    PRIMARY KEY (tenant_id, day, model)
);
CALL isolate_tenants('model_usage');
