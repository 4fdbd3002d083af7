"""Parses the text of flags, and says what is wrong with it."""

from pathlib import Path

from auditor.audit.settings import Access, duration
from auditor.model import AuditError, Verdict


def access(
    max_age: str, max_wait: str, record: Path | None, replay: Path | None, deep: bool = False
) -> Access:
    waits = duration(max_age, "--max-age"), duration(max_wait, "--max-wait")
    return Access(*waits, record, replay, deep)


def verdicts(given: list[str] | None) -> set[Verdict]:
    names = {name.strip().lower() for text in given or () for name in text.split(",")}
    for name in sorted(names - {"", "none", *Verdict}):
        raise AuditError(f"--fail-on: {name!r} is not one of {', '.join(Verdict)}.")
    return {verdict for verdict in Verdict if verdict in names}


def columns(given: list[str] | None) -> dict[str, str]:
    pairs = [text.partition("=") for text in given or ()]
    for field, _, header in pairs:
        if not header.strip():
            raise AuditError(
                f"--column: write {field!r} as FIELD=HEADER, such as abstract=Summary."
            )
    return {field.strip(): header for field, _, header in pairs}
