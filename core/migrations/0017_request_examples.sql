-- A service request has examples too.
CREATE OR REPLACE FUNCTION tenants_with_examples() RETURNS TABLE (tenant_id text, updated_at timestamptz)
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
    SELECT tenant_id, updated_at FROM tenants
    WHERE settings -> 'examples' <> '{}' OR settings @? '$.service_requests.*.examples[0]';
END;
