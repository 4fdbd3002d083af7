"""Results as CSV: a row for each link, and one for a paper that has none."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO

from auditor.common.text import printable
from auditor.report.json import ArtifactRow, ResultRow
from auditor.report.wording import CHECKLIST, ITEMS

PAPER_COLUMNS = (
    *("id", "source_id", "title", "arxiv_id", "doi", "published", "verdict", "summary"),
    *("claim", "claim_sentence", *(f"item_{item}" for item in ITEMS), "columns"),
)
LINK_COLUMNS = (
    *("key", "url", "written", "found_in", "role", "via", "ignored", "status", "reason"),
    *("content", "evidence", "stars", "downloads", "license", "last_commit", "archived"),
    *("moved_to", "checked_at", "latest_release", *(f"checklist_{name}" for name in CHECKLIST)),
    *("suggestion", "archived_copy"),
)
COLUMNS = (*PAPER_COLUMNS, "row_of_paper", *LINK_COLUMNS)

_BOM = "\ufeff"  # without it Excel reads UTF-8 as the local code page
# Where a comma is the decimal sign, Excel starts a cell after each semicolon, whatever the quotes.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]{0,99}[-=+@－＝＋＠])""")


def write_csv(rows: Iterable[ResultRow], stream: TextIO, explain: bool = False) -> None:
    """Writes the table. With `explain`, a last column holds each paper's explanation."""
    last = ["explanation"] if explain else []
    stream.write(_BOM)
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow([*COLUMNS, *last])
    for row in rows:
        paper = _paper(row)
        before, after = list(_cells(paper, PAPER_COLUMNS)), list(_cells(paper, last))
        links = [_link(artifact) for artifact in row["artifacts"]] or [{}]
        for number, link in enumerate(links, start=1):
            writer.writerow([*before, number, *_cells(link, LINK_COLUMNS), *after])


def _paper(row: ResultRow) -> dict[str, object]:
    steps = row.get("explanation", ())
    return {
        **row,
        "explanation": "; ".join(f"[{step['rule']}] {step['evidence']}" for step in steps),
        # A spreadsheet would take the bare id for a number, and drop its final zeros.
        "arxiv_id": row["arxiv_id"] and f"arXiv:{row['arxiv_id']}",
        "columns": json.dumps(row["columns"], ensure_ascii=False) if row["columns"] else None,
        **{f"item_{found['item']}": found["delivery"] for found in row["items"]},
    }


def _link(artifact: ArtifactRow) -> dict[str, object]:
    return {
        **artifact,
        "latest_release": artifact["releases"][0]["tag"] if artifact["releases"] else None,
        **{f"checklist_{name}": met for name, met in (artifact["checklist"] or {}).items()},
    }


def _cells(values: Mapping[str, object], columns: Iterable[str]) -> Iterator[object]:
    for column in columns:
        value = values.get(column)
        if isinstance(value, str):
            yield _FORMULA.sub(r"\1'", printable(value).strip())
        elif isinstance(value, bool):
            yield "TRUE" if value else "FALSE"
        else:
            yield value
