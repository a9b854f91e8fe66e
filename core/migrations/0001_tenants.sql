-- Every query runs as this role, which owns nothing and so cannot get round row-level security.
DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'banker_service') THEN
        CREATE ROLE banker_service NOLOGIN;
    END IF;
    IF NOT (SELECT rolsuper FROM pg_roles WHERE rolname = current_user) THEN
        EXECUTE format('GRANT banker_service TO %I', current_user);
    END IF;
EXCEPTION WHEN insufficient_privilege THEN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'banker_service') THEN
        RAISE 'this login may not create roles: have an administrator run CREATE ROLE banker_service';
    END IF;
END $$;

CREATE FUNCTION current_tenant() RETURNS text LANGUAGE sql STABLE
    RETURN nullif(current_setting('banker.tenant', true), '');

-- Called for each table with a tenant_id column.
CREATE PROCEDURE isolate_tenants(tenant_table regclass, privileges text = 'SELECT, INSERT, UPDATE, DELETE')
LANGUAGE plpgsql AS $$ BEGIN
    EXECUTE format('ALTER TABLE %s ALTER tenant_id SET DEFAULT current_tenant()', tenant_table);
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', tenant_table);
    EXECUTE format('CREATE POLICY own_tenant ON %s USING (tenant_id = current_tenant())', tenant_table);
    EXECUTE format('GRANT %s ON %s TO banker_service', privileges, tenant_table);
END $$;

CREATE TABLE tenants (
    tenant_id text PRIMARY KEY,
    settings jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CALL isolate_tenants('tenants');

-- The one thing that may be read across tenants, for listings and periodic jobs.
CREATE FUNCTION tenant_ids() RETURNS SETOF text LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT tenant_id FROM tenants ORDER BY tenant_id;
END;
REVOKE ALL ON FUNCTION tenant_ids FROM PUBLIC;
GRANT EXECUTE ON FUNCTION tenant_ids TO banker_service;
