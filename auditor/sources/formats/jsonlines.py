"""JSON Lines: an object on each line."""

import re
from collections.abc import Iterator

from auditor.model import Record
from auditor.sources.formats.json import DECODER, PaperFinder, is_reply, not_json
from auditor.sources.lookup.addresses import Address
from auditor.sources.source import TOO_DEEP, Source, Unreadable
from auditor.sources.tables import NO_TEXT

_OBJECT_LINE = re.compile(r'^[ \t]*\{ ?".*\},?[ \t]*$', re.MULTILINE)
_TWO_OBJECT_LINES = re.compile(r'\{.+\n\s*\{ ?"')


def recognises(source: Source) -> bool:
    opening = source.opening
    if source.suffix in (".jsonl", ".ndjson") and not opening.startswith(("[", "{\n")):
        return bool(_OBJECT_LINE.search(opening))
    return bool(_TWO_OBJECT_LINES.match(opening)) and not opening.partition("\n")[0].endswith("[")


def read(source: Source) -> Iterator[Record | Address]:
    finder = PaperFinder(source)
    for number, line in enumerate(source.lines(), 1):
        line = line.strip()
        if not line or line.startswith(("#", "//", "\x1a")):
            continue
        try:
            value, end = DECODER.raw_decode(line)
            if end == len(line) and type(value) is dict and (paper := finder.paper(value)):
                yield paper
            elif papers := finder.papers_on_line(line, number):
                yield from papers
            elif not is_reply(value):
                source.reject(number, NO_TEXT)
        except (RecursionError, Unreadable):
            source.reject(number, TOO_DEEP)
        except ValueError as error:
            source.reject(number, not_json(error))
    finder.check_choices()
