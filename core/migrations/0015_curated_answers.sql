-- An answer that an admin wrote. It wins over the documents.
CREATE TABLE curated_answers (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    answer_id uuid PRIMARY KEY,
    text text NOT NULL,
    author text NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON curated_answers (tenant_id, updated_at);
CALL isolate_tenants('curated_answers');

-- The wordings of its question. Each belongs to one answer, whatever its case and punctuation.
CREATE TABLE curated_questions (
    tenant_id text NOT NULL REFERENCES tenants ON DELETE CASCADE,
    folded text NOT NULL,
    answer_id uuid NOT NULL REFERENCES curated_answers ON DELETE CASCADE,
    position integer NOT NULL,
    question text NOT NULL,
    embedding_model text NOT NULL,
    embedding halfvec STORAGE MAIN NOT NULL,
    PRIMARY KEY (tenant_id, folded)
);
CREATE INDEX ON curated_questions (answer_id);
CALL isolate_tenants('curated_questions');

-- For each thing that was held back: the reason, the line that caused it, and where that line stands.
ALTER TABLE documents ADD withheld_lines jsonb NOT NULL DEFAULT '[]';
