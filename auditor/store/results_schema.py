"""The second migration's tables for notes and results."""

SCRIPT = """
CREATE TEMP TABLE old_overrides AS SELECT *, NULL AS basis FROM overrides;
DROP TABLE overrides;
CREATE TABLE overrides (
    id INTEGER PRIMARY KEY,
    action TEXT NOT NULL,
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    paper_name TEXT,
    paper INTEGER REFERENCES papers (number) ON DELETE SET NULL,
    target INTEGER REFERENCES targets (id),
    verdict TEXT,
    basis TEXT  -- of a verdict: the facts when it was set
);
INSERT INTO overrides SELECT * FROM old_overrides;
DROP TABLE old_overrides;
CREATE INDEX overrides_by_target ON overrides (target);
CREATE INDEX overrides_by_paper ON overrides (paper);

ALTER TABLE verdicts ADD COLUMN grouped_as TEXT;  -- its value in the index's breakdown
ALTER TABLE verdicts ADD COLUMN measures TEXT NOT NULL DEFAULT '';  -- the rates that count it
ALTER TABLE verdicts ADD COLUMN days_to_code INTEGER;
CREATE INDEX verdicts_by_group ON verdicts (grouped_as, verdict, measures);
CREATE INDEX verdicts_by_delay ON verdicts (days_to_code) WHERE days_to_code IS NOT NULL;
ALTER TABLE findings ADD COLUMN moved_to TEXT;

CREATE TABLE removed_papers (id TEXT PRIMARY KEY) WITHOUT ROWID;  -- their pages must go
INSERT OR IGNORE INTO removed_papers
SELECT substr(alias, 9) FROM aliases WHERE alias GLOB 'retired:*';
CREATE TRIGGER paper_removed AFTER DELETE ON papers
BEGIN INSERT OR IGNORE INTO removed_papers VALUES (old.id); END;
"""
