"""What a linked repository, folder or record holds.

The files come first (`releases`), less what is still to come (`promises`). With nothing of use
there, the README may lead elsewhere (`signposts`). Only what is left is a placeholder.
"""

from collections.abc import Callable
from dataclasses import replace

from auditor.common.filetypes import FileType
from auditor.common.rules import Example, Rule
from auditor.common.sites import site_of
from auditor.common.text import counted, listed
from auditor.judge.content import promises, releases, signposts, websites
from auditor.judge.examples import SITE, SOON, numbered, repository
from auditor.judge.gaps.tree import README
from auditor.judge.inventory import PASSWORD_LATER, Inventory, inventory_of, once
from auditor.model import Content, Contents, Item, Kind, Observation, ResourceType, Status, Target

ContentRule = Rule[Callable[[Inventory], str | None], Contents]
"""Its test returns the evidence, or nothing if the rule does not fit."""

ITEM_OF = {Content.CODE: Item.CODE, Content.WEIGHTS: Item.WEIGHTS, Content.DATA: Item.DATA}
UNDECIDED = Contents(None)
PLACEHOLDER = Contents(Content.PLACEHOLDER)
MAX_NAMES = 4  # of files, in a placeholder's evidence
LONGEST_NAMES = 80  # characters, of those names together


def contents(target: Target, observation: Observation) -> Contents:
    return judge(inventory_of(target, observation))


def delivers(target: Target, observation: Observation) -> bool:
    """Whether anyone can get something of use there."""
    is_open = observation.status is Status.AVAILABLE
    return is_open and contents(target, observation).content not in (None, Content.PLACEHOLDER)


@once
def judge(inventory: Inventory) -> Contents:
    if package := PACKAGE.when(inventory):
        return replace(PACKAGE.gives, evidence=package, steps=(PACKAGE.step(package),))
    if inventory.observation.tree is None:
        return UNDECIDED
    found = releases.found_in(inventory)
    if not found.content:
        return _without_a_release(inventory)
    waiting = promises.central(inventory)
    steps = (*found.steps, *(promise.step for promise in waiting), *promises.set_aside(inventory))
    if waiting:
        return Contents(Content.PARTIAL, f"{found.evidence}; {waiting[0].evidence}", steps=steps)
    return replace(found, steps=steps)


def is_unopened(inventory: Inventory) -> bool:
    """Whether the code, if that is what it is, lies in an archive, a submodule or a program."""
    is_package = inventory.observation.place is ResourceType.PACKAGE
    return not is_package and not inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)


def _package(inventory: Inventory) -> str | None:
    seen = inventory.observation
    if seen.place is not ResourceType.PACKAGE or seen.status is not Status.AVAILABLE:
        return None
    site = site_of(inventory.target.url)
    return f"The package {seen.name or inventory.name}" + (f" on {site.name}" if site else "")


def _without_a_release(inventory: Inventory) -> Contents:
    if seen := UNREAD.when(inventory):
        return replace(UNREAD.gives, steps=(UNREAD.step(seen),))
    if leads := signposts.signposts(inventory):
        is_submodule = next(iter(leads)) in inventory.observation.submodules
        source = "A submodule" if is_submodule else "The README"
        pointer = f"{source} points to {listed(list(leads))}"
        return Contents(None, pointer, tuple(leads), tuple(leads.values()))
    found = next(
        replace(rule.gives, evidence=evidence, steps=(rule.step(evidence),))
        for rule in WITHOUT_A_RELEASE
        if (evidence := rule.when(inventory))
    )
    if found.content is not Content.PLACEHOLDER:
        return found
    steps = (websites.as_website(inventory), *found.steps, promises.says_soon(inventory.readme))
    return replace(found, steps=tuple(filter(None, steps)))


def _nothing_of_use(inventory: Inventory) -> str:
    soon = promises.says_soon(inventory.readme)
    return f"{listing(inventory)}; {soon.evidence}" if soon else listing(inventory)


def _unread(inventory: Inventory) -> str | None:
    seen = inventory.observation
    may_have_release = seen.release_count is None and seen.tags and not seen.path
    if inventory.read_in_full and seen.status is Status.AVAILABLE and not may_have_release:
        return None
    return f"{counted(len(inventory.files), 'file')} seen{inventory.at_commit}"


def _locked(inventory: Inventory) -> str | None:
    line = inventory.password_withheld
    return f"{listing(inventory)}; {line.cited}" if line else None


def _locked_until_later(inventory: Inventory) -> str | None:
    line = inventory.password_withheld
    return _locked(inventory) if line and PASSWORD_LATER.search(line.words) else None


def _others_submodule(inventory: Inventory) -> str | None:
    is_excused = inventory.observation.submodules and not promises.awaits_code(inventory.readme)
    return listing(inventory) if is_excused else None


def _is_a_page(inventory: Inventory) -> bool:
    seen = inventory.observation
    match seen.place:
        case ResourceType.FILE:
            return not README.fullmatch((seen.path or "").rpartition("/")[2])
        case ResourceType.RELEASE:  # older than the releases that were read
            return bool(seen.releases) and all(
                release.tag != seen.branch for release in seen.releases
            )
        case ResourceType.ARCHIVE:
            return bool(inventory.files)
        case ResourceType.FOLDER:  # of figures or videos, linked for their own sake
            shown = inventory.of(FileType.MEDIA, FileType.DOCUMENT, FileType.PAGE)
            return seen.readme is None and bool(shown)
    is_shown = seen.stage in ("RUNNING", "SLEEPING") or bool(inventory.of(FileType.PAGE))
    return inventory.target.kind is Kind.HUB_SPACE and is_shown


def listing(inventory: Inventory) -> str:
    """The little that is there, in words."""
    if not inventory.files:
        return "No files"
    if inventory.of(FileType.PAGE) and len(inventory.files) >= MAX_NAMES:
        return f"Only a website ({counted(len(inventory.files), 'file')}){inventory.at_commit}"
    paths = sorted((file.path for file in inventory.files), key=lambda path: path.startswith("."))
    names = paths[:MAX_NAMES]
    while len(names) > 1 and sum(map(len, names)) > LONGEST_NAMES:
        names.pop()
    if rest := len(inventory.files) - len(names):
        names.append(counted(rest, "more file"))
    return f"Only {listed(names)}{inventory.at_commit}"


_ARCHIVE = {"code.zip": 900_000}
_OTHERS = {"submodules": ("https://github.com/other/kelp",)}

PACKAGE: ContentRule = Rule(
    "content.registry-package",
    "A package that a registry serves is code.",
    _package,
    gives=Contents(Content.CODE),
    examples=[Example(facts={"place": ResourceType.PACKAGE, "tree": None})],
    counterexamples=[Example(facts={"place": ResourceType.PAGE, "tree": None})],
)
UNREAD: ContentRule = Rule(
    "content.unread",
    "What is closed, or was not read in full, is never called a placeholder.",
    _unread,
    gives=UNDECIDED,
    examples=[
        {"README.md": 900},  # its size is known, but not its text
        Example(files=repository(SOON), facts={"tags": ("v1",), "release_count": None}),
    ],
    counterexamples=[repository(SOON)],
)
WITHOUT_A_RELEASE: tuple[ContentRule, ...] = (
    Rule(
        "content.data-on-request",
        "A dataset's README says how to ask for it.",
        signposts.data_on_request,
        gives=Contents(None, on_request=True),
        examples=[repository("To obtain the dataset, sign the agreement and email it to us.")],
        counterexamples=[repository("The data will be available soon. Contact us to get news.")],
    ),
    Rule(
        "content.package",
        "The README installs a package of the repository's own name from a registry.",
        signposts.own_package,
        gives=UNDECIDED,
        examples=[repository("```\npip install tidewater\n```")],
        counterexamples=[repository("```\npip install torch\n```")],
    ),
    Rule(
        "content.placeholder.locked",
        "An archive is a placeholder while its password is promised for later.",
        _locked_until_later,
        gives=PLACEHOLDER,
        examples=[repository("We will post the password soon.", _ARCHIVE)],
        counterexamples=[repository("Email us for the password.", _ARCHIVE)],
    ),
    Rule(
        "content.locked-archive",
        "An archive delivers nothing while its password must be asked for.",
        _locked,
        gives=UNDECIDED,
        examples=[
            repository("Email us for the password.", _ARCHIVE),
            repository("The password is given to the reviewers only.", _ARCHIVE),
        ],
        counterexamples=[
            repository("Password: tides", _ARCHIVE),
            repository("Password for reviewers: tides", _ARCHIVE),
        ],
    ),
    Rule(
        "content.page",
        "A linked document, a folder of figures or a hosted demo is there to be looked at.",
        lambda inventory: listing(inventory) if _is_a_page(inventory) else None,
        gives=UNDECIDED,
        examples=[Example(files=numbered("{}.mp4", 3), facts={"place": ResourceType.FOLDER})],
        counterexamples=[numbered("{}.mp4", 3)],
    ),
    Rule(
        "content.others-submodule",
        "Another account's submodule earns no credit, and no blame either unless code is awaited.",
        _others_submodule,
        gives=UNDECIDED,
        examples=[Example(files={"kelp": -1}, facts=_OTHERS)],
        counterexamples=[Example(files=repository(SOON, {"kelp": -1}), facts=_OTHERS)],
    ),
    Rule(
        "content.placeholder.nothing-of-use",
        "No file is code, weights or data, and the README leads to no release.",
        _nothing_of_use,
        gives=PLACEHOLDER,
        examples=[
            repository(SOON, {"LICENSE": 1000, "teaser.png": 90_000}),
            repository("A study of tides.", SITE),
            {},
        ],
        counterexamples=[repository(SOON, {"router.py": 4000})],
    ),
)
