"""Where a README with nothing beside it sends its reader."""

import re
from collections.abc import Callable

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.common.lexicon import requests
from auditor.common.lexicon.items import TOPICS, topics_of
from auditor.common.lexicon.ownership import CREDIT
from auditor.common.readme import Line
from auditor.common.rules import Example, Rule
from auditor.common.sites import SiteKind, kind_of
from auditor.common.text import squeezed
from auditor.judge.content import promises
from auditor.judge.content.phrases import FUTURE
from auditor.judge.downloads import LONGEST_DIRECTION, MAX_LINKS, OURS, items_on_hub
from auditor.judge.examples import DRIVE, SITE, SOON, repository
from auditor.judge.inventory import Inventory
from auditor.judge.patterns import either
from auditor.model import Item, Step

MAX_SIGNPOSTS = 3
LONGEST_NOTICE = 12  # lines; a longer README links to much that is not its own

MOVE = r"(?:moved|migrated|transferred|relocated)"
MOVED = either(
    rf"\b(?:been|has|have|is|are|was|we|we've|now) (?:\w+ )?{MOVE}",
    r"\bmoved (?:to|here)",
    r"merged (?:in)?to",
    r"(?:been|is|now) integrated in",
    r"superseded|deprecated",
    r"\b(?:now|is|are) (?:maintained|hosted) (?:at|in|on|under|here)",
    r"now lives",
    r"new (?:repo|home|location)",
    r"(?:official|main) repo\w* (?:is|at)",
    r"迁移至|迁移到|移至|移步",
)
SEE = r"(?:refer to|see|visit|go to)"
SENDS_FOR_CODE = either(
    r"(?:code\w*|implementations?|repo\w*)\b[^.]{0,80}\b(?:available|found|released)",
    r"(?:code\w*|implementations?|repo\w*)\b[^.]{0,80}\bis (?:now )?(?:at|in|here)",
    rf"(?:{SEE}|check|find)\b[^.]{{0,100}}\b(?:code|implem|repo)",
    rf"\b(?:code|implementation)\w*\b[^.]{{0,60}}\b{SEE}",
    r"\bcodes?\W*(?:here\W*)?$",
    rf"^(?:please )?{SEE}\W*(?:here|this link)?\W*$",
    r"代码",
)
HOUSED = re.compile(r"\b(?:is|are|been) (?:\w+ )?(?:implemented|included|available) (?:in|as)\b")
FETCH = re.compile(r"download|available|access|found|request|obtain|hosted|\bget\b|下载|链接")
OWN_CODE = re.compile(r"\b(?:our|official|the source) (?:\w+ )?(?:code|implementation)|^\W*code\b")
NOT_A_RELEASE = re.compile(
    r"video|\bdemos?\b|slides|poster|\btalk\b|supplement|\bresults\b|unofficial|licen[cs]e"
)
LABELS_A_LINK = re.compile(
    r"\W*(?:the |our )?(?:source )?(?:codes?|software|data-?set|database|corpus)"
    r"(?: link| (?:is|are) (?:at|on|here)\b[\w ]{0,30})?\W*"
)
DOWNLOAD_HEADING = re.compile(r"\W*(?:data(?:set|base)? )?(?:downloads?|下载)(?: links?)?\W*")
DATA_WORDS = ("data", "corpus", "数据")
ASK = either(*requests.APPLYING, *requests.WRITING)
AGREEMENT = re.compile(r"\b(?:sign|fill)\w*\b[^.]{0,60}\b(?:agreement|form|eula)\b|申请表|签署")
INSTALLER = either(
    r"\b(?:pip3?|pipx|conda|mamba|npm|cargo) install(?: -c \S+| -u| --upgrade| -g)*\s",
    r"install\.packages\(",
)
INSTALLS = re.compile(rf"(?:{INSTALLER.pattern})[\"']?([a-z][\w.-]*+)(?![/:+])")


class ReadmeLink:
    """A link in a README, with the words that introduce it."""

    def __init__(self, url: str, line: Line, inventory: Inventory) -> None:
        self.url, self.line, self.inventory, self.readme = url, line, inventory, inventory.readme
        self.address = urls.bare(url)
        stands_alone = len(line.words.split()) <= 3
        self.words = (
            f"{self.readme.lead_in(line)} {line.words}".strip() if stands_alone else line.words
        )
        self.with_heading = f"{line.heading} {self.words}"
        self.topics = topics_of(self.with_heading) - {Item.EVALUATION}
        self.on_hub = urls.is_on_hub(url)
        self.in_notice = len(self.readme.lines) <= LONGEST_NOTICE
        self.awaits_code = promises.awaits_code(self.readme)

    def says(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.words))

    @property
    def is_namesake(self) -> bool:
        return self.inventory.is_namesake(self.url)

    @property
    def is_own(self) -> bool:
        """Whether the files are the authors'. Beside absent code, drives often mirror others'."""
        is_own_drive = bool(self.topics and urls.is_drive(self.url)) and not self.awaits_code
        is_named = self.inventory.is_namesake(f"{self.address} {self.words}")
        return is_own_drive or is_named or self.says(OURS)

    @property
    def may_be_successor(self) -> bool:
        """A clone is a step of installing, and one file is mostly a licence or instructions."""
        return "git clone" not in self.words and "/blob/" not in self.url

    @property
    def is_aside(self) -> bool:
        """Whether it is a video, slides or the like."""
        return self.says(NOT_A_RELEASE) and not topics_of(self.words)

    @property
    def may_be_release(self) -> bool:
        """A long README of code links to much that the code only uses."""
        is_about_data = bool(TOPICS[Item.DATA].search(self.inventory.title))
        is_used = self.inventory.says_code and not (self.in_notice or self.is_own or is_about_data)
        return not self.is_aside and not is_used


def signposts(inventory: Inventory) -> dict[str, Step]:
    """The first few addresses where the README says that the release is, each with its rule."""
    own = (url for url in inventory.observation.submodules if SUBMODULE.when(url, inventory))
    found = {url: SUBMODULE.step(url) for url in list(own)[:MAX_SIGNPOSTS]}
    for url, line in inventory.readme.links[:MAX_LINKS]:
        if _is_within(url, inventory) or CREDIT.search(f"{line.heading} {line.words}"):
            continue
        is_shown = urls.file_type_at(url) in (FileType.MEDIA, FileType.DOCUMENT)
        if is_shown or kind_of(url) is SiteKind.BADGE:
            continue
        link = ReadmeLink(url, line, inventory)
        rule = next((rule for rule in RULES if rule.when(link)), None)
        if rule and not FUTURE.search(link.words):
            found.setdefault(url, rule.step(f"{line.cited} leads to {url}"))
            if len(found) >= MAX_SIGNPOSTS:
                break
    return found


def items_behind(url: str, inventory: Inventory) -> set[Item]:
    """What the README says that a signpost leads to, if it is only a download."""
    line = next((line for address, line in inventory.readme.links if address == url), None)
    if line is None or not urls.is_store(url):
        return set()
    link = ReadmeLink(url, line, inventory)
    return set() if link.says(MOVED) else link.topics or items_on_hub(url)


def _is_own_submodule(url: str, inventory: Inventory) -> bool:
    owner, _, name = urls.bare(url).removesuffix(".git").partition("/")[2].rpartition("/")
    is_titled = len(squeezed(name)) > 3 and squeezed(name) in squeezed(inventory.title)
    return squeezed(owner) == inventory.account or inventory.is_namesake(name) or is_titled


def _has_moved(link: ReadmeLink) -> bool:
    is_direction = len(link.words) < LONGEST_DIRECTION and not urls.is_paper(link.url)
    is_home = is_direction or urls.is_repository(link.url)
    return link.may_be_successor and is_home and link.says(MOVED)


def _sends_for_code(link: ReadmeLink) -> bool:
    readme = link.readme
    if "/blob/" in link.url:
        is_script = urls.file_type_at(link.url) is FileType.SOURCE
        return is_script and link.says(OWN_CODE) and link.is_namesake
    if not (link.may_be_successor and urls.is_repository(link.url)):
        return False
    if len(readme.lines) <= 3 and len(readme.links) == 1 and not promises.says_soon(readme):
        return True
    if link.is_namesake:
        return link.says(HOUSED) or link.says(SENDS_FOR_CODE)
    is_own = (link.in_notice and not link.awaits_code) or link.says(OWN_CODE)
    # While its own code is to come, the code that it links is others'.
    return is_own and link.says(SENDS_FOR_CODE) and not promises.of_code(readme)


def _offers_files(link: ReadmeLink) -> bool:
    if link.says(OWN_CODE) and not link.is_aside:  # even among the links to what the code needs
        if not link.may_be_release:
            return urls.is_store(link.url)
        if link.readme.is_manual:
            return urls.offers_files(link.url)
    if not (urls.offers_files(link.url) and link.may_be_release):
        return False
    says_fetch = bool(FETCH.search(link.with_heading))
    if link.on_hub and link.inventory.of(FileType.PAGE):  # a project page's row of buttons
        return says_fetch
    if link.inventory.is_dataset:
        return True
    if link.readme.is_manual:  # it links what its absent scripts need: backbones, datasets
        return False
    if link.awaits_code:  # the Hub's files are read and count by themselves; a drive's may be all
        return bool(link.topics) and link.is_own and not link.on_hub
    return bool(link.topics) or says_fetch or link.is_own or (link.on_hub and link.in_notice)


def _is_download_page(link: ReadmeLink) -> bool:
    if urls.offers_files(link.url) or urls.is_paper(link.url) or "/spaces/" in link.address:
        return False
    line, words = link.line, link.words
    is_offer = topics_of(words) and link.says(FETCH) and len(words) < LONGEST_DIRECTION
    is_labelled = LABELS_A_LINK.fullmatch(line.words) or DOWNLOAD_HEADING.fullmatch(line.heading)
    is_expected = link.inventory.is_dataset or not (
        link.awaits_code or urls.is_repository(link.url)
    )
    return bool(is_offer or is_labelled) and is_expected and link.may_be_release


def data_on_request(inventory: Inventory) -> str | None:
    """The line in which a dataset's README says how to ask for it."""
    readme = inventory.readme
    if inventory.says_code or promises.says_soon_to_all(readme):
        return None
    offers = [
        line
        for line in readme.lines_with(DATA_WORDS)
        if ASK.search(line.words) and FETCH.search(f"{line.heading} {line.words}")
    ]
    if inventory.is_dataset:
        offers += [line for line in readme.lines if AGREEMENT.search(line.words)]
    return f"The data is offered on request. {offers[0].cited}" if offers else None


def own_package(inventory: Inventory) -> str | None:
    """The line that installs a package of the repository's own name."""
    for line in () if promises.awaits_code(inventory.readme) else inventory.readme.lines:
        if (named := INSTALLS.search(line.lower)) and inventory.is_namesake(named[1]):
            return f"A package is offered from a registry. {line.cited}"
    return None


def _is_within(url: str, inventory: Inventory) -> bool:
    """Whether the link leads back to the place that is being judged."""
    address = urls.bare(url).rstrip("/").removesuffix(".git")
    if inventory.observation.path:  # a folder may point to another part of its repository
        return address == urls.bare(inventory.target.url)
    names = {inventory.full_name, (inventory.observation.name or inventory.full_name).lower()}
    host = urls.host_of(inventory.target.url)
    homes = [name if name.startswith(host) else f"{host}/{name}" for name in names]
    return any(f"{address}/".startswith(f"{home}/") for home in homes) and "/tree/" not in address


_OCEAN = "https://github.com/institute/ocean"
_RUN = "```\npython train.py\n```\n"

RULES: tuple[Rule[Callable[[ReadmeLink], bool]], ...] = (
    Rule(
        "content.signpost.moved",
        "The README says that the project has moved.",
        _has_moved,
        examples=[repository(f"This project has moved to {_OCEAN}.")],
        counterexamples=[repository(f"This project will be moved to {_OCEAN} upon acceptance.")],
    ),
    Rule(
        "content.signpost.code-elsewhere",
        "The README sends its reader to another repository for the code, or is only such a link.",
        _sends_for_code,
        examples=[
            repository(f"Our paper.\nA figure.\nThe code is available at {_OCEAN}."),
            repository(
                f"Our paper.\nA figure.\nIt is implemented in {_OCEAN}/tree/main/tidewater."
            ),
            repository(_OCEAN),
        ],
        counterexamples=[
            repository(f"{SOON}\nTo unpack the maps, see this [repo]({_OCEAN})."),
            repository(f"Our work is based on {_OCEAN}."),
        ],
    ),
    Rule(
        "content.signpost.files",
        "The README offers the authors' files in an archive, on a drive, on the Hub or by a form.",
        _offers_files,
        examples=[
            repository(f"Download the data: {DRIVE}"),
            repository(f"{_RUN}Our code is available at https://doi.org/10.4121/tides"),
        ],
        counterexamples=[
            repository(f"{_RUN}Download the backbone from {DRIVE}."),
            repository(f"Watch the [video]({DRIVE})."),
            repository("[Dataset](https://huggingface.co/datasets/lab/tides)", SITE),
        ],
    ),
    Rule(
        "content.signpost.download-page",
        "Any site may keep a release, but only plain words tell it from a project page.",
        _is_download_page,
        examples=[repository("The corpus can be downloaded from https://lab.example/tides")],
        counterexamples=[repository("[Project page](https://lab.example/tides)")],
    ),
)
SUBMODULE = Rule(
    "content.signpost.submodule",
    "A submodule with nothing beside it is the release if its account or name is the authors'.",
    _is_own_submodule,
    examples=[Example(files={"core": -1}, facts={"submodules": ("https://github.com/lab/core",)})],
    counterexamples=[Example(files={"core": -1}, facts={"submodules": (_OCEAN,)})],
)
