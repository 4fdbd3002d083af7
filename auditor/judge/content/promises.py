"""What a README says is still to come, less whatever the files show has come since."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from auditor.common.filetypes import FileType
from auditor.common.markdown import ADDRESS
from auditor.common.readme import Line, Readme, plain
from auditor.common.rules import Rule
from auditor.common.text import quoted
from auditor.judge import downloads, parts
from auditor.judge.content import phrases
from auditor.judge.content.phrases import DONE, FUTURE, PROMISING, Part
from auditor.judge.examples import DEMO, repository, with_readme
from auditor.judge.inventory import Inventory, once
from auditor.judge.patterns import SENTENCE_END
from auditor.judge.readme_scripts import script_lines
from auditor.model import Item, ResourceType, Step

ITEMS = {
    Part.EVALUATION: Item.EVALUATION,
    Part.WEIGHTS: Item.WEIGHTS,
    Part.DATA: Item.DATA,
    Part.PROMPTS: Item.DATA,
}
STORED = frozenset({Part.WEIGHTS, Part.DATA})
WORD = re.compile(r"[^\W\d][\w-]*")
VERSIONED = re.compile(r"[\w-]+[ -]v\d")
ANNOUNCES = re.compile(r"coming")  # such a heading speaks of its prose too
BESIDE_TRAINING = re.compile(r"^(?:test|eval\w*|infer\w*|predict)\.py$")
SMALLEST_TRAINING_MAIN = 8000  # bytes
DEMO_FOLDER = re.compile(r"(?:cookbooks?|demos?|static|assets)/")
MAX_POINTS = 200  # of each kind; no real README has more, and each costs many patterns
LONGEST_LABEL = 80  # characters of a line that opens a list, such as "TODO:"
LONGEST_HEADING = 5  # words of one that names a part
LONGEST_BARE = 4  # words of a promise that leaves its subject to the heading
FEW_SOURCES = 3  # with more files than this, "code coming soon" is taken to be out of date
MANY_SOURCES = 20  # likewise for "the complete code", given a training script


class Promise(NamedTuple):
    part: Part
    step: Step
    withheld: bool = False  # said to be left out or sent on request, with no word of later

    @property
    def item(self) -> Item:
        return ITEMS.get(self.part, Item.CODE)

    @property
    def evidence(self) -> str:
        return self.step.evidence


Excuse = Rule[Callable[[Promise, Inventory], bool], bool]
"""A reason why a promise does not make a release partial. It gives whether it was kept."""


@lru_cache(maxsize=4)  # several rules ask about the same README in a row
def promises(readme: Readme) -> tuple[Promise, ...]:
    """The first promise of each part, whether or not it has been kept."""
    found: dict[Part, Promise] = {}
    name = readme.title.strip()
    for words, step in _open_points(readme):
        # A version in the project's own name makes nothing an extra.
        if not phrases.is_minor(words.replace(name, "it") if VERSIONED.fullmatch(name) else words):
            for part in phrases.subjects(words):
                found.setdefault(part, Promise(part, step))
    found |= {promise.part: promise for promise in reversed(list(_withheld(readme)))}
    return tuple(found.values())


@once
def outstanding(inventory: Inventory) -> list[Promise]:
    """The promises that the files do not show to be kept."""
    return [promise for promise, rule in _excuses(inventory) if not rule or not rule.gives]


@once
def central(inventory: Inventory) -> list[Promise]:
    """The outstanding promises without which the release is only a part."""
    unexcused = (promise for promise, rule in _about_this_place(inventory) if not rule)
    return [promise for promise in unexcused if promise.part is not Part.PROMPTS]


def set_aside(inventory: Inventory) -> list[Step]:
    """Why each of the other promises does not count."""
    return [rule.step(promise.evidence) for promise, rule in _about_this_place(inventory) if rule]


def _about_this_place(inventory: Inventory) -> list[tuple[Promise, Excuse | None]]:
    """A model card's promises are about the whole project, as are those beside a linked file."""
    is_a_part = inventory.on_hub or inventory.observation.place is ResourceType.FILE
    return [] if is_a_part else _excuses(inventory)


@once
def _excuses(inventory: Inventory) -> list[tuple[Promise, Excuse | None]]:
    """Each promise, with the first rule by which it leaves the release whole."""
    return [
        (promise, next((rule for rule in EXCUSES if rule.when(promise, inventory)), None))
        for promise in promises(inventory.readme)
    ]


def says_soon(readme: Readme) -> Step | None:
    """The README's promise of a part, or else the first line that promises anything at all."""
    if named := next((promise.step for promise in promises(readme) if not promise.withheld), None):
        return named
    return next((PROMISING.step(line.cited) for line in _looking_ahead(readme)), None)


def says_soon_to_all(readme: Readme) -> bool:
    """Whether something is promised, and not just in return for asking: "we will send you it"."""
    return any(not phrases.IN_RETURN.search(line.words) for line in _looking_ahead(readme))


def of_code(readme: Readme) -> bool:
    return any(promise.item is Item.CODE for promise in promises(readme))


def awaits_code(readme: Readme) -> bool:
    """Whether a reader of this README would expect more than a README."""
    return bool(readme.is_manual or _looking_ahead(readme) or of_code(readme))


@lru_cache(maxsize=4)
def _looking_ahead(readme: Readme) -> list[Line]:
    return list(islice(FUTURE.lines_in(readme), MAX_POINTS))


def _withheld(readme: Readme) -> Iterator[Promise]:
    for _, sentence in phrases.WITHHELD.sentences_in(readme):
        if part := phrases.withheld_part(sentence.lower()):
            step = phrases.WITHHOLDING.step(f"README: {quoted(sentence)}")
            yield Promise(part, step, withheld=True)


def _open_points(readme: Readme) -> Iterator[tuple[str, Step]]:
    """The words of each unticked box, planned step and promising sentence."""
    for rule in TO_DO_LISTS:
        for line in islice(rule.when(readme), MAX_POINTS):
            if not DONE.search(line.lower):
                yield line.words, rule.step(f"{line.cited} is {rule.gives}")
    for line in _looking_ahead(readme):
        if DONE.search(line.lower):
            continue
        is_row = line.lower.startswith("|")
        yield from _promising_row(line) if is_row else _promising_sentences(line, readme)


def _promising_row(line: Line) -> Iterator[tuple[str, Step]]:
    """A table's row that names a part, or is under a heading for weights or data, with no link."""
    first, _, rest = line.words.strip("| ").partition("|")
    if "://" not in line.lower and FUTURE.search(rest):
        named = phrases.subjects(first)
        if STORED.intersection(named) or (named and phrases.ANY_CODE.search(first)):
            yield first, PROMISING.step(line.cited)
        elif STORED.intersection(phrases.subjects(heading := plain(line.heading))):
            yield heading, PROMISING.step(line.cited)


def _promising_sentences(line: Line, readme: Readme) -> Iterator[tuple[str, Step]]:
    for sentence in SENTENCE_END.split(plain(line.text)):
        words, cited = ADDRESS.sub("", sentence.lower()), f"README: {quoted(sentence)}"
        if not FUTURE.search(words):
            continue
        is_bare = len(line.words.split()) <= LONGEST_BARE or phrases.NAMES_NOTHING.match(line.words)
        if not is_bare or phrases.subjects(words):
            yield words, PROMISING.step(cited)
        elif len(WORD.findall(heading := _section_of(line, readme))) <= LONGEST_HEADING:
            # A bare "Coming soon" speaks of its section.
            yield heading, PROMISING.step(f"{cited} under {quoted(heading)}")


def _section_of(line: Line, readme: Readme) -> str:
    """The words of its heading. A bold line passes for a heading, but may be all of a section."""
    if not line.is_heading:
        return plain(line.heading)
    above = readme.lines[line.number - 1]
    return above.words if line.number and above.is_heading and line.text[0] != "#" else ""


def _plans(readme: Readme) -> Iterator[Line]:
    for heading in filter(_opens_a_plan, readme.lines):
        is_firm = phrases.PLAN_HEADING.fullmatch(heading.words)
        for number in range(heading.number + 1, len(readme.lines)):
            line = readme.lines[number]
            if line.is_heading:
                break
            block = line.block
            is_entry = block and block.kind == "item" and block.line == line.source_line
            is_next = heading.is_heading and number == heading.number + 1 and not line.in_code
            if is_entry or (is_next and ANNOUNCES.search(heading.words)):
                if is_firm or phrases.RELEASES.match(line.words):
                    yield line
            elif not heading.is_heading:
                break


def _opens_a_plan(line: Line) -> bool:
    may_be_label = ":" in line.lower and len(line.lower) <= LONGEST_LABEL and not line.in_code
    is_title = line.is_heading or (may_be_label and line.words.endswith(":"))
    headings = (phrases.PLAN_HEADING, phrases.LOOSE_PLAN_HEADING)
    return is_title and any(pattern.fullmatch(line.words) for pattern in headings)


def _may_train(inventory: Inventory) -> bool:
    """A long main script beside one for testing probably trains too, so nobody is accused."""
    if can_train(inventory):
        return True
    if (source := inventory.observation.source) and source.complete:
        return False
    main = next((file for file in inventory.of(FileType.SOURCE) if file.path == "main.py"), None)
    if not main or (main.size or SMALLEST_TRAINING_MAIN) < SMALLEST_TRAINING_MAIN:
        return False
    is_run = inventory.readme.mentions(("python main.py", "python3 main.py"))
    return not is_run and bool(inventory.script_named(BESIDE_TRAINING))


def _is_kept(promise: Promise, inventory: Inventory) -> bool:
    match promise.part:
        case Part.CODE if not promise.withheld:
            files = inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)
            sources = sum(not DEMO_FOLDER.match(file.path) for file in files)
            if (
                not files
                and parts.data(inventory)
                and not inventory.readme.mentions(("code", "代码"))
            ):
                return True  # a dataset's repository is under construction
            unopened = parts.is_any_code_unopened(inventory)
            return sources > FEW_SOURCES or unopened or can_train(inventory)
        case Part.CODE | Part.REST_OF_CODE:
            return len(inventory.of(FileType.SOURCE)) > MANY_SOURCES and can_train(inventory)
        case Part.TRAINING if promise.withheld:
            # Plain words outrank a training loop somewhere, which is often a library's.
            return bool(inventory.script_named(parts.TRAINING_SCRIPT))
        case Part.TRAINING:
            return _may_train(inventory)
        case Part.INFERENCE:
            return bool(inventory.script_named(parts.INFERENCE_SCRIPT))
        case Part.EVALUATION:
            return bool(parts.evaluation(inventory))
        case Part.WEIGHTS:
            return bool(parts.own_weights(inventory) or downloads.possible(inventory, Item.WEIGHTS))
        case Part.DATA:
            is_a_start = parts.has_only_examples(inventory) or parts.has_only_small_data(inventory)
            is_there = parts.data(inventory) and not is_a_start
            return bool(is_there or downloads.possible(inventory, Item.DATA))
        case Part.PROMPTS:
            return any("prompt" in file.path.lower() for file in inventory.files)


def _is_retrainable(promise: Promise, inventory: Inventory) -> bool:
    """A ticked box for the training code is believed, whatever its scripts are called."""
    if promise.part is not Part.WEIGHTS:
        return False
    ticked = inventory.readme.lines_with(phrases.TICKS)[:MAX_POINTS]
    is_ticked = any(Part.TRAINING in phrases.subjects(line.words) for line in ticked)
    return is_ticked or _may_train(inventory)


@once
def can_train(inventory: Inventory) -> bool:
    """Whether the source or a script's name shows training, or the README trains with a script."""
    return bool(parts.training(inventory)) or any(
        line.in_code and parts.TRAINING_FILE.search(f"{line.heading} {line.lower}")
        for line, *_ in script_lines(inventory)
    )


# Each test yields the entries of a list, and each rule gives the words for their state.
TO_DO_LISTS: tuple[Rule[Callable[[Readme], Iterator[Line]], str], ...] = (
    Rule(
        "content.promise.unticked",
        "A box in the README that names a part of the release is not ticked.",
        lambda readme: (line for line in readme.lines_with(phrases.BOXES) if not line.in_code),
        gives="unticked",
        examples=[with_readme("- [ ] Release the training code")],
        counterexamples=[
            with_readme("- [x] Release the training code"),
            with_readme("- [ ] Gradio demo"),
            with_readme("- [ ] Add type annotations"),
        ],
    ),
    Rule(
        "content.promise.planned",
        "A part of the release stands on the README's to-do list or roadmap.",
        _plans,
        gives="on the to-do list",
        examples=[
            with_readme("## Roadmap\n1. Training scripts"),
            with_readme("## Coming soon\nScripts for training."),
        ],
        counterexamples=[with_readme("## Contents\n1. Training scripts")],
    ),
)
EXCUSES: tuple[Excuse, ...] = (
    Rule(
        "content.promise.kept",
        "The files show a part that the README still promises, and the files outrank the wording.",
        _is_kept,
        gives=True,
        examples=[
            repository("- [ ] Training code", DEMO, {"train_large.py": 9000}),
            repository("- [ ] Training code", {"main.py": 20_000, "test.py": 4000}),
        ],
        counterexamples=[repository("- [ ] Training code", DEMO, {"train_args.py": 9000})],
    ),
    Rule(
        "content.promise.retrainable",
        "Promised weights leave a release whole if the training code can make them again.",
        _is_retrainable,
        gives=False,
        examples=[repository("- [ ] Checkpoints", DEMO, {"train.py": 9000})],
        counterexamples=[with_readme("- [ ] Checkpoints")],
    ),
)
