"""Fits the link model, reports how well it does, and writes its table.

    python -m training.fit ROWS.jsonl [ROWS.jsonl ...]

A row has a `paper`, a `text` and a `label`. With a `url`, the label says whether that link is the
authors' own. Without one, it says whether the paper shares code. A row's `field` is by
default its file's name.
"""

import argparse
import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from auditor.common.urls import bare, is_repository
from auditor.mentions.links import classifier
from auditor.mentions.markup import MARK, PAGE, REPOSITORY
from auditor.mentions.scan import marked

EXAMPLES = Path(__file__).with_name("examples.tsv")
MADE_UP = "made-up"
ADDRESSES = {
    "https://github.com/lab/{}": REPOSITORY,
    "https://lab.example/{}": PAGE,
    "https://{}.example": PAGE,
}
FOLDS = 10
STRENGTH = 10  # the inverse of the penalty on large weights
MIN_PAPERS = 2  # in which a feature must occur
MIN_WEIGHT = 0.05


class Sample(NamedTuple):
    field: str
    paper: str
    sentence: str
    position: int  # of the link's mark
    url: str
    is_own: bool


def samples_in(path: Path) -> Iterator[Sample]:
    for line in path.read_text("utf-8").splitlines():
        row = json.loads(line)
        field = row.get("field", path.stem)
        for link in _labelled(row):
            yield Sample(field, f"{field}/{row['paper']}", *link, bool(row["label"]))


def made_up() -> Iterator[Sample]:
    """Wordings that the real rows have too few of, each with every kind of address."""
    with EXAMPLES.open(encoding="utf-8") as file:
        for number, row in enumerate(csv.DictReader(file, delimiter="\t")):
            # A name for each row, or the model would learn that Tide is ours and Kelp is not.
            name = "Tool" + "".join(ascii_lowercase[int(digit)] for digit in str(number))
            text = re.sub("(?i)tide|kelp", name, row["text"])
            for url, mark in ADDRESSES.items():
                link = text.replace("URL", mark), text.index("URL"), url.format(name)
                yield Sample(MADE_UP, text, *link, row["role"] == "own")


def fit(samples: Sequence[Sample]) -> dict[str, float]:
    seen = [classifier.features(it.sentence, it.position, it.url) for it in samples]
    pairs = {(name, it.paper) for it, names in zip(samples, seen, strict=True) for name in names}
    papers = Counter(name for name, _ in pairs)
    rows = [{name: it for name, it in row.items() if papers[name] >= MIN_PAPERS} for row in seen]
    columns = DictVectorizer()
    model = LogisticRegression(C=STRENGTH, class_weight="balanced", max_iter=1000)
    model.fit(columns.fit_transform(rows), [it.is_own for it in samples])
    weights = zip(columns.feature_names_, model.coef_[0], strict=True)
    kept = {name: round(float(it), 2) for name, it in weights if abs(it) >= MIN_WEIGHT}
    return {classifier.BIAS: round(float(model.intercept_[0]), 2)} | kept


def report(samples: list[Sample], extra: list[Sample]) -> None:
    """Prints each field's figures, with its papers held out in turn, and then all at once."""
    by_paper: dict[Sample, float] = {}
    for train, test in GroupKFold(FOLDS).split(samples, groups=[it.paper for it in samples]):
        weights = fit([samples[n] for n in train] + extra)
        by_paper |= {samples[n]: _score(samples[n], weights) for n in test}
    for field in sorted({it.field for it in samples}):
        test = [it for it in samples if it.field == field]
        weights = fit([it for it in samples if it.field != field] + extra)
        print(f"{field}: {len(test)} links, {sum(it.is_own for it in test)} own")
        print("  by paper:     ", _figures(test, by_paper.__getitem__))
        print("  across fields:", _figures(test, lambda it, w=weights: _score(it, w)))


def write(weights: dict[str, float], path: Path) -> None:
    rows = sorted(weights.items(), key=lambda row: (row[0] != classifier.BIAS, -row[1], row[0]))
    lines = ["feature\tweight", *(f"{name}\t{weight}" for name, weight in rows)]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def _labelled(row: dict[str, Any]) -> list[tuple[str, int, str]]:
    """The link that the label is about. A paper's label tells only of its one repository."""
    links = [
        (sentence.text, mark.start(), found.target.url)
        for sentence in marked(row["text"], typeset=True).sentences([])
        for mark, found in zip(MARK.finditer(sentence.text), sentence.links, strict=True)
        if found
    ]
    if "url" in row:
        wanted = bare(row["url"]).rstrip("/")
        same = [it for it in links if bare(it[2]).rstrip("/") == wanted]
        return (same or [it for it in links if wanted.startswith(bare(it[2]).rstrip("/"))])[:1]
    repositories = [it for it in links if is_repository(it[2])]
    return repositories[:1] if len({url for *_, url in repositories}) == 1 else []


def _score(sample: Sample, weights: dict[str, float]) -> float:
    return classifier.score(sample.sentence, sample.position, sample.url, weights).value


def _figures(samples: list[Sample], score: Callable[[Sample], float]) -> str:
    said = [it.is_own for it in samples if score(it) >= classifier.OWN]
    sure = [it.is_own for it in samples if score(it) >= classifier.SURE]
    own = sum(it.is_own for it in samples)
    return (
        f"precision {sum(said) / max(1, len(said)):.2f}, recall {sum(said) / max(1, own):.2f}, "
        f"F1 {2 * sum(said) / max(1, len(said) + own):.2f}; "
        f"precision of the sure ones {sum(sure) / max(1, len(sure)):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the model of whose a link is.")
    parser.add_argument("rows", nargs="+", type=Path, help="files of labelled passages")
    parser.add_argument("--output", type=Path, default=classifier.TABLE)
    arguments = parser.parse_args()
    samples = [sample for path in arguments.rows for sample in samples_in(path)]
    extra = list(made_up())
    report(samples, extra)
    write(fit(samples + extra), arguments.output)


if __name__ == "__main__":
    main()
