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

CREATE TABLE stale_papers (paper INTEGER PRIMARY KEY, version INTEGER NOT NULL);
CREATE TABLE stale_lists (verdict TEXT PRIMARY KEY, paper INTEGER NOT NULL) WITHOUT ROWID;
CREATE VIEW stale AS SELECT paper FROM stale_papers;  -- inserting a paper here marks it
CREATE TRIGGER paper_marked INSTEAD OF INSERT ON stale WHEN new.paper IS NOT NULL
BEGIN
    INSERT INTO stale_papers VALUES (new.paper, 0) ON CONFLICT DO UPDATE SET version = version + 1;
END;
CREATE TRIGGER verdict_removed AFTER DELETE ON verdicts
BEGIN
    INSERT INTO stale_lists VALUES (old.verdict, old.paper)
    ON CONFLICT DO UPDATE SET paper = min(paper, excluded.paper);
END;
"""

_OF_TARGET = "SELECT paper FROM links WHERE target = {}"
_MARKS = (  # an event, its table, and the papers whose facts it changes
    ("INSERT", "papers", "VALUES (new.number)"),
    ("UPDATE", "papers", "VALUES (new.number)"),
    ("INSERT", "links", "VALUES (new.paper)"),
    ("UPDATE", "links", "VALUES (old.paper), (new.paper)"),
    ("DELETE", "links", "VALUES (old.paper)"),
    ("UPDATE", "targets", _OF_TARGET.format("new.id")),
    ("UPDATE", "observations", _OF_TARGET.format("new.target")),
    ("INSERT", "changes", _OF_TARGET.format("new.target")),
    ("INSERT", "overrides", _OF_TARGET.format("new.target UNION VALUES (new.paper)")),
    ("UPDATE", "overrides", "VALUES (old.paper), (new.paper)"),
    ("DELETE", "overrides", _OF_TARGET.format("old.target UNION VALUES (old.paper)")),
)
SCRIPT += "".join(
    f"CREATE TRIGGER {table}_{event.lower()} AFTER {event} ON {table}\n"
    f"BEGIN INSERT INTO stale {papers}; END;\n"
    for event, table, papers in _MARKS
)
