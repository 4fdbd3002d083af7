"""Prints the labelled links' passages from the papers: `python -m training.draw FOLDER`.

`labels.csv` names each paper's file and link, but the text is other people's and is not shipped.
"""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from auditor.mentions.scan import marked
from auditor.model import FoundIn, Record
from auditor.sources.formats.jats import read_article
from auditor.sources.pdf.paper import read_pdf

LABELS = Path(__file__).with_name("labels.csv")


def rows(folder: Path) -> Iterator[dict[str, object]]:
    """The first sentence that holds each link. A label stands for what that sentence says."""
    papers: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    with LABELS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            papers[row["field"], row["file"]][row["link"]] = row["role"] == "own"
    for (field, name), labels in papers.items():
        if not (folder / name).is_file():
            print(f"{name} is missing", file=sys.stderr)
            continue
        for passage in _read(folder / name).passages:
            if passage.found_in is not FoundIn.FULLTEXT or passage.label:
                continue
            for sentence in marked(passage.text, typeset=True).sentences([]):
                for found in filter(None, sentence.links):
                    if (label := labels.pop(found.target.key, None)) is not None:
                        text = {"text": sentence.quoted(), "url": found.target.url}
                        yield {"field": field, "paper": name, **text, "label": label}


def _read(path: Path) -> Record:
    content = path.read_bytes()
    return read_pdf(path.name, content) if path.suffix == ".pdf" else read_article(content)


if __name__ == "__main__":
    for row in rows(Path(sys.argv[1])):
        print(json.dumps(row))
