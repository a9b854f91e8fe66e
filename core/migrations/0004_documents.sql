CREATE EXTENSION IF NOT EXISTS vector;

-- A loaded file. Staff-only text is counted here and stored nowhere.
CREATE TABLE documents (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    document_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    origin text,
    fingerprint text NOT NULL,
    embedding_model text NOT NULL,
    title text NOT NULL DEFAULT '',
    passages integer NOT NULL DEFAULT 0,
    staff_only integer NOT NULL DEFAULT 0,
    loaded_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (tenant_id, name)
);
CREATE INDEX ON documents (tenant_id, origin);
CALL isolate_tenants('documents');

CREATE TABLE passages (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    passage_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    fingerprint text NOT NULL,
    title text NOT NULL,
    section text NOT NULL,
    lead text NOT NULL,
    cells jsonb,
    text text NOT NULL,
    embedding halfvec STORAGE MAIN NOT NULL
);
-- With the id, so that a look-up is quick whichever index stale statistics favour.
CREATE INDEX passages_of_tenant ON passages (tenant_id, passage_id);
CREATE INDEX ON passages (document_id);
CALL isolate_tenants('passages');

-- HNSW needs a fixed width, so each usual one has an index. A model of another width is searched exactly.
DO $$ DECLARE width integer; BEGIN
    FOREACH width IN ARRAY ARRAY[384, 512, 768, 1024] LOOP
        EXECUTE format(
            'CREATE INDEX passages_nearest_%1$s ON passages '
            'USING hnsw ((embedding::halfvec(%1$s)) halfvec_ip_ops) WHERE vector_dims(embedding) = %1$s',
            width
        );
    END LOOP;
END $$;

-- The full-text index. Row-level security keeps @@ from using GIN, since it isn't leakproof. Text equality
-- is, and a B-tree ordered by weight also gives a term's best passages without reading all of them.
CREATE TABLE passage_terms (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    passage_id bigint NOT NULL REFERENCES passages ON DELETE CASCADE,
    term text COLLATE "C" NOT NULL,
    weight real NOT NULL,
    PRIMARY KEY (passage_id, term)
);
CREATE INDEX passage_terms_best ON passage_terms (tenant_id, term, weight DESC, passage_id);
CALL isolate_tenants('passage_terms');

-- How many passages hold each term. Every passage counts as holding the empty one.
CREATE TABLE term_counts (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    term text COLLATE "C" NOT NULL,
    passages integer NOT NULL,
    PRIMARY KEY (tenant_id, term)
);
CALL isolate_tenants('term_counts');
