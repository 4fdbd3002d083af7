"""Takes what is private out of a database, before the action puts it on its data branch.

The next job reads it all again from the input. The action runs this file with the database's path.
"""

import sys
from pathlib import Path

from auditor.model import AuditError
from auditor.store import access_keys
from auditor.store.database import opened

_FORGET = """
WITH shown AS (
    SELECT 'year' UNION SELECT 'venue' UNION SELECT value FROM settings WHERE name = 'group_by'
)
UPDATE papers
SET columns = (SELECT json_group_object(key, value) FROM json_each(columns) WHERE key IN shown)
WHERE EXISTS (SELECT 1 FROM json_each(columns) WHERE key NOT IN shown);
UPDATE papers SET extra = json_remove(extra, '$.authors')  -- which a blind review keeps secret
WHERE fetched_at ISNULL AND json_extract(extra, '$.authors') NOTNULL;
DELETE FROM settings WHERE name IN ('report_folders', 'overrides_file');  -- the runner's paths
"""


def make_public(path: Path) -> None:
    """Leaves one file with nothing private in it. Raises `AuditError` if it is damaged or busy."""
    with opened(path) as db:
        db.executescript(_FORGET)
        access_keys.hide(db)
        db.vacuum()  # or the old values would stay in free pages
        is_busy = db.value("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_busy or db.value("PRAGMA quick_check") != "ok":
            raise AuditError(f"{path}: it is damaged or in use.")


if __name__ == "__main__":
    try:
        make_public(Path(sys.argv[1]))
    except AuditError as error:
        sys.exit(str(error))
