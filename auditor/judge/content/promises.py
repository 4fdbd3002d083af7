"""What a README says is still to come, less whatever the files show has come since."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from auditor.common.filetypes import FileType
from auditor.common.readme import ADDRESS, Line, Readme, plain
from auditor.common.text import quoted
from auditor.judge import parts
from auditor.judge.content import phrases
from auditor.judge.content.phrases import DONE, FUTURE, Part
from auditor.judge.inventory import Inventory
from auditor.model import Item


class Promise(NamedTuple):
    part: Part
    evidence: str
    withheld: bool = False  # said to be left out or sent on request, with no word of later

    @property
    def item(self) -> Item:
        return ITEMS.get(self.part, Item.CODE)


ITEMS = {Part.EVALUATION: Item.EVALUATION, Part.WEIGHTS: Item.WEIGHTS, Part.DATA: Item.DATA}
INFERENCE_SCRIPT = re.compile(r"infer|demo|predict|sampl|generat|test|eval|app\.|run|main|pipeline")
MAX_POINTS = 200  # of each kind; no real README has more, and each costs many patterns
FEW_SOURCES = 3  # with more files than this, "code coming soon" is taken to be out of date
MANY_SOURCES = 20  # likewise for "the complete code", given a training script


@lru_cache(maxsize=4)  # several rules ask about the same README in a row
def promises(readme: Readme) -> tuple[Promise, ...]:
    """The first promise of each part, whether or not it has been kept."""
    found: dict[Part, Promise] = {}
    for words, evidence in _open_points(readme):
        if not phrases.is_minor(words):
            for part in phrases.subjects(words):
                found.setdefault(part, Promise(part, evidence))
    if withheld := _withheld_training(readme):
        found[Part.TRAINING] = Promise(Part.TRAINING, withheld, withheld=True)
    return tuple(found.values())


def outstanding(inventory: Inventory) -> list[Promise]:
    return [promise for promise in promises(inventory.readme) if not _kept(promise.part, inventory)]


def says_soon(readme: Readme) -> Line | None:
    """A line that promises anything at all."""
    return next(iter(_looking_ahead(readme)), None)


def says_soon_to_all(readme: Readme) -> bool:
    """Leaves out what a reader is promised in return for asking: "we will send you a link"."""
    return any(not phrases.IN_RETURN.search(line.words) for line in _looking_ahead(readme))


def of_code(readme: Readme) -> bool:
    return any(promise.item is Item.CODE for promise in promises(readme))


def awaits_code(readme: Readme) -> bool:
    """Whether a reader of this README would expect more than a README."""
    return bool(readme.is_manual or says_soon(readme) or of_code(readme))


def can_train(inventory: Inventory) -> bool:
    """There is a training script, or the README trains with a script that is there."""
    if parts.training(inventory):
        return True
    commands = inventory.readme.lines_with((".py", ".sh"))[:MAX_POINTS]
    scripts = {
        name
        for line in commands
        if line.in_code and parts.TRAINING_FILE.search(f"{line.heading} {line.lower}")
        for name in re.findall(r"(?<![\w-])[\w-]+\.(?:py|sh)\b", line.text)
    }
    sources = inventory.of(FileType.SOURCE) if scripts else []
    return any(file.path.rpartition("/")[2] in scripts for file in sources)


def ticks_training(readme: Readme) -> bool:
    """The authors say that the training code is there, whatever its scripts are called."""
    ticked = readme.lines_with(phrases.TICKS)[:MAX_POINTS]
    return any(Part.TRAINING in phrases.subjects(line.words) for line in ticked)


@lru_cache(maxsize=4)
def _looking_ahead(readme: Readme) -> list[Line]:
    lines = (line for line in readme.lines_with(phrases.CUES) if not line.in_code)
    return list(islice((line for line in lines if FUTURE.search(line.words)), MAX_POINTS))


def _withheld_training(readme: Readme) -> str | None:
    if not readme.mentions(("train", "inference", "test", "代码")):
        return None
    for line in readme.lines_with(phrases.WITHHELD_CUES)[:MAX_POINTS]:
        if line.in_code or not phrases.MAY_WITHHOLD.search(line.lower):
            continue
        for sentence in phrases.SENTENCE_END.split(plain(line.text)):
            if phrases.withholds_training(sentence.lower()):
                return f"README: {quoted(sentence)}"
    return None


def _open_points(readme: Readme) -> Iterator[tuple[str, str]]:
    """The words and the evidence of each unticked box, planned step and promising sentence."""
    for line in readme.lines_with(phrases.BOXES)[:MAX_POINTS]:
        if not line.in_code and not DONE.search(line.lower):
            yield line.words, f"{line.cited} is unticked"
    for line in islice(_planned(readme), MAX_POINTS):
        yield line.words, f"{line.cited} is on the to-do list"
    for line in _looking_ahead(readme):
        if DONE.search(line.lower) or line.lower.startswith("|"):
            continue
        for sentence in phrases.SENTENCE_END.split(plain(line.text)):
            words = ADDRESS.sub("", sentence.lower())
            if not FUTURE.search(words):
                continue
            if len(line.words.split()) <= 4 and not phrases.subjects(words) and not line.is_heading:
                heading = plain(line.heading)  # a bare "Coming soon" speaks of its section
                if len(heading.split()) <= 3:
                    yield heading, f"README: {quoted(sentence)} under {quoted(heading)}"
            else:
                yield words, f"README: {quoted(sentence)}"


def _planned(readme: Readme) -> Iterator[Line]:
    for heading in readme.lines_with(phrases.PLANS):
        is_label = heading.is_heading or (heading.words.endswith(":") and not heading.in_code)
        if is_label and phrases.PLAN_HEADING.fullmatch(heading.words):
            for number in range(heading.number + 1, len(readme.lines)):
                line = readme.lines[number]
                is_item = phrases.LIST_ITEM.match(line.lower)
                if line.is_heading or not (is_item or heading.is_heading):
                    break
                if is_item and not DONE.search(line.lower):
                    yield line


def _kept(part: Part, inventory: Inventory) -> bool:
    match part:
        case Part.CODE:
            sources = len(inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT))
            unopened = inventory.of(FileType.SUBMODULE) or parts.packed(inventory, Item.CODE)
            return sources > FEW_SOURCES or bool(unopened) or can_train(inventory)
        case Part.REST_OF_CODE:
            return len(inventory.of(FileType.SOURCE)) > MANY_SOURCES and can_train(inventory)
        case Part.TRAINING:
            return can_train(inventory)
        case Part.INFERENCE:
            return bool(inventory.script_named(INFERENCE_SCRIPT))
        case Part.EVALUATION:
            return bool(parts.evaluation(inventory))
        case Part.WEIGHTS:
            return bool(parts.weights(inventory) or parts.download(inventory, Item.WEIGHTS))
        case Part.DATA:
            return bool(parts.data(inventory) or parts.download(inventory, Item.DATA))
