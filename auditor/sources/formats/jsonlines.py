"""Reads JSON Lines, which has an object on each line."""

import io
import re

from auditor.sources.formats.json import DECODER, PaperFinder, is_reply, not_json
from auditor.sources.source import NO_TEXT, TOO_DEEP, Papers, Source, Unreadable

_OBJECT_LINE = re.compile(r'^[ \t]*\{ ?".*\},?[ \t]*$', re.MULTILINE)
_TWO_OBJECT_LINES = re.compile(r'\{.+\n\s*\{ ?"')


def recognises(source: Source) -> bool:
    opening = source.opening
    if source.suffix in (".jsonl", ".ndjson") and not opening.startswith(("[", "{\n")):
        return bool(_OBJECT_LINE.search(opening))
    return bool(_TWO_OBJECT_LINES.match(opening)) and not opening.partition("\n")[0].endswith("[")


def read(source: Source) -> Papers:
    def reject(_: int, cause: str) -> None:
        source.reject(number, cause)

    finder = PaperFinder(source)
    for number, line in enumerate(source.lines(), 1):
        line = line.strip()
        if not line or line.startswith(("#", "//", "\x1a")):
            continue
        try:
            value, end = DECODER.raw_decode(line)
            if end == len(line) and type(value) is dict and (paper := finder.paper(value)):
                yield paper
            elif papers := list(finder.papers_within(io.StringIO(line), reject, whole_file=False)):
                yield from papers  # the line holds a page of results, or several objects
            elif not is_reply(value):
                source.reject(number, NO_TEXT)
        except (RecursionError, Unreadable):
            source.reject(number, TOO_DEEP)
        except ValueError as error:
            source.reject(number, not_json(error))
    finder.check_choices()
