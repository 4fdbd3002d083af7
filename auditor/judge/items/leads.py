"""What may yet lead to an item that was not found. Without a lead, the item is absent.

A lead is concrete: a file of a fitting type and size, something that was not read, or an address,
id or command for the item. A keyword, a script's name and an unrelated file are none.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.common.lexicon import items
from auditor.common.rules import URL, Example, Rule
from auditor.judge import parts
from auditor.judge.addresses import FETCHING_SCRIPT
from auditor.judge.content import promises
from auditor.judge.examples import CLAIMS_DATA, CLAIMS_WEIGHTS, CODE, MISSING, PAGE, with_readme
from auditor.judge.gaps.tree import is_document
from auditor.judge.inventory import Inventory
from auditor.judge.items.directions import direction_to
from auditor.judge.items.search import UNVERIFIED, Search, SearchRule
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import Claim, Item, Kind, Release, ResourceType, Statement

PLAIN_CLAIM = {  # the paper's words for an item that can mean nothing else
    Item.CODE: re.compile(r"code|implementation|software|\bscript"),
    Item.WEIGHTS: re.compile(r"weights|checkpoint|(?<!s)trained\b.{0,30}(?:model|network)"),
    Item.DATA: re.compile(r"\bdata\b|data-?set|corpus|corpora"),
}
INSTALLS = ("pip install", "install.packages")
A_LIST = re.compile(r"\b(?:lists?|collection|summary|overview) of\b|\bpapers\b")  # of others' work
MODELS = re.compile(r"(?<!proposed )\bmodels?\b(?! as\b)")
TRAINED = re.compile(r"\bwe (?:\w+ )?(?:(?:pre-?)?train|fine-?tune)|\btrained (?:on|with)\b")


def has_lead(search: Search) -> bool:
    return any(rule.when(search) for rule in RULES)


def cannot_be_inspected(link: JudgedLink) -> bool:
    seen = link.observation
    only_leads_on = seen.redirect or (link.leads_to and seen.place is not ResourceType.PAGE)
    is_closed = link.outcome is LinkOutcome.RESTRICTED
    return is_closed or (link.outcome is LinkOutcome.PAGE and not only_leads_on)


def _closed_place(search: Search) -> str | None:
    """A project page or a demo is no lead where the paper gives another link for the item."""
    for link in filter(cannot_be_inspected, search.links):
        if search.item in link.covers or link.keeps_files or not search.given:
            return f"It may be at {link.name}, whose contents cannot be inspected"
    return None


def _any_script(search: Search) -> str | None:
    if search.item is Item.EVALUATION and search.delivering:
        return "No script has a name that suggests evaluation, though one may do it"
    return None


def _at_any_link(find: Callable[[Search, Inventory], str | None]) -> Callable[[Search], str | None]:
    """A test that looks for one kind of lead at every link that delivers."""

    def test(search: Search) -> str | None:
        for link in search.delivering:
            if lead := find(search, link.inventory):
                return f"Not found in {link.name}, but {lead}"
        return None

    return test


def _file(search: Search, inventory: Inventory) -> str | None:
    file = parts.fitting_file(inventory, search.item)
    return file and f"it may be in {file}, which was not opened"


def _direction(search: Search, inventory: Inventory) -> str | None:
    if search.item is Item.CODE:
        line = _direction_to_code(inventory)
    else:
        line = direction_to(search.item, inventory, search.about)
    return line and f"it may be elsewhere. {line}"


def _direction_to_code(inventory: Inventory) -> str | None:
    readme = inventory.readme
    links = (line for url, line in readme.links if urls.is_repository(url) or urls.is_store(url))
    return next((line.cited for line in (*links, *readme.lines_with(INSTALLS))), None)


def _unread_part(search: Search, inventory: Inventory) -> str | None:
    seen = inventory.observation
    may_have_releases = inventory.target.kind is Kind.GITHUB_REPO or seen.tags
    if seen.release_count is None and may_have_releases and not inventory.on_hub:
        return "its releases were not read"
    if not inventory.read_in_full:
        return "it was not read in full"
    if seen.path or (seen.release_count or 0) > len(seen.releases):
        return "it may be in a part of the repository that was not read"
    if seen.releases and search.item is not Item.CODE:
        return "its release notes, which are not read, may link to it"
    return None


def _left_to_deep(search: Search, inventory: Inventory) -> str | None:
    """Other documents may say where it is, and so may the source, if anything hints at that."""
    item = search.item
    if inventory.excerpts or item is Item.CODE:
        return None
    notes = inventory.of(FileType.NOTES, FileType.TEXT, FileType.STUB)
    readmes = [file for file in inventory.files if "/readme" in file.path.lower()]
    unread = next((file.path for file in (*readmes, *notes) if is_document(file.path)), None)
    unread = unread or inventory.script_named(FETCHING_SCRIPT)
    if not unread and inventory.of(FileType.SOURCE):
        is_spoken_of = items.TOPICS[item].search(inventory.readme.lower)
        if is_spoken_of or inventory.script_named(items.TOPICS[item]):
            unread = "the source"
    if unread and (inventory.observation.source_trouble or inventory.on_hub):
        return f"{unread} was not read, and may say where it is"
    return unread and f"{unread} may say where it is, and only --deep reads that"


def _loose_claim(search: Search) -> str | None:
    if not search.delivering or search.item not in PLAIN_CLAIM:
        return None
    statements = (*search.said(Claim.RELEASED), *search.said(Claim.PROMISED))
    sentences = [said.sentence.lower() for said in statements]
    plain = filter(PLAIN_CLAIM[search.item].search, sentences)
    if any(not A_LIST.search(sentence) for sentence in plain):
        return None
    if search.item is Item.WEIGHTS and _offers_trained_models(search, statements):
        return None
    return "No such files were found, but the paper may not mean separate files"


def _offers_trained_models(search: Search, statements: Sequence[Statement]) -> bool:
    """Whether the paper names "models" beside its code, and the work is a trained model."""
    is_named = any(
        Item.CODE in said.covers and MODELS.search(said.sentence.lower()) for said in statements
    )
    trains = any(promises.can_train(link.inventory) for link in search.delivering)
    return is_named and (trains or bool(TRAINED.search(search.about)))


def _read_deeply(claim: str, files: dict[str, str | int]) -> Example:
    return Example(claim, {**CODE, **files}, deep=True)


_NO_WEIGHTS = Example(CLAIMS_WEIGHTS, CODE)
_CLAIMS_EVALUATION = f"Our code and evaluation scripts are available at {URL}."
_CLAIMS_MODELS = f"Our code and models are available at {URL}."
_MANUAL = {"docs/MODELS.md": "# Models\nThey are small, and we trained them for a week. " * 3}

RULES: tuple[SearchRule, ...] = (
    Rule(
        "item.may-be-on-a-page",
        "A page, a drive or a closed link cannot be inspected, so it may hold the item.",
        _closed_place,
        gives=UNVERIFIED,
        examples=[PAGE],
        counterexamples=[MISSING],
    ),
    Rule(
        "item.any-script-may-evaluate",
        "Evaluation needs no script of its own, so its absence cannot be shown from names.",
        _any_script,
        gives=UNVERIFIED,
        examples=[Example(_CLAIMS_EVALUATION, CODE)],
        counterexamples=[Example(_CLAIMS_EVALUATION, CODE | {"eval.py": 900})],
    ),
    Rule(
        "item.may-be-behind-a-link",
        "An address, a Hub id, a public dataset's name or a command may lead to the item.",
        _at_any_link(_direction),
        gives=UNVERIFIED,
        examples=[
            Example(CLAIMS_WEIGHTS, with_readme("Extras: https://dropbox.com/s/abc")),
            Example(CLAIMS_DATA, with_readme("## Data\nWe use [Kelp](https://kelp.example).")),
            _read_deeply(CLAIMS_DATA, {"config.py": "DATASET = 'mira/tidewater-gauges'"}),
        ],
        counterexamples=[
            Example(CLAIMS_WEIGHTS, with_readme("Team: https://lab.example")),
            _read_deeply(CLAIMS_WEIGHTS, {"net.py": "Net.from_pretrained('other/kelp')"}),
        ],
    ),
    Rule(
        "item.may-be-in-a-file",
        "A file of a fitting type and size may hold the item.",
        _at_any_link(_file),
        gives=UNVERIFIED,
        examples=[Example(CLAIMS_WEIGHTS, CODE | {"run7.pkl": 9_000_000})],
        counterexamples=[
            Example(CLAIMS_WEIGHTS, CODE | {"tides.csv": 9_000_000}),
            Example(CLAIMS_DATA, CODE | {"config/offsets.txt": 900}),
        ],
    ),
    Rule(
        "item.may-be-in-unread-part",
        "The item may be in a folder, a README or a release that was not read.",
        _at_any_link(_unread_part),
        gives=UNVERIFIED,
        examples=[
            replace(_NO_WEIGHTS, facts={"release_count": None}),
            replace(_NO_WEIGHTS, facts={"releases": (Release("v1"),)}),
        ],
        counterexamples=[_NO_WEIGHTS],
    ),
    Rule(
        "item.loose-claim",
        'The word "models" may mean the code, unless both are named and the work is trained.',
        _loose_claim,
        gives=UNVERIFIED,
        examples=[Example(_CLAIMS_MODELS, {"solver.py": 9000})],
        counterexamples=[_NO_WEIGHTS, Example(_CLAIMS_MODELS, CODE)],
    ),
    Rule(
        "item.needs-deep-reading",
        "Other documents and the source may say where the item is, and only `--deep` reads them.",
        _at_any_link(_left_to_deep),
        gives=UNVERIFIED,
        examples=[
            Example(CLAIMS_WEIGHTS, {**CODE, **_MANUAL}),
            Example(CLAIMS_WEIGHTS, with_readme("The checkpoint loads on first use.")),
        ],
        counterexamples=[_read_deeply(CLAIMS_WEIGHTS, dict(_MANUAL)), _NO_WEIGHTS],
    ),
)
