"""Where a README with nothing beside it sends its reader."""

import re

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.common.readme import Line
from auditor.common.terms import CREDIT, TOPICS, topics_of
from auditor.judge.content import promises
from auditor.judge.content.phrases import FUTURE
from auditor.judge.inventory import Inventory
from auditor.judge.names import letters
from auditor.model import Item

MAX_SIGNPOSTS = 3
MAX_LINKS_READ = 200
LONGEST_NOTICE = 12  # lines; a longer README links to much that is not its own
LONGEST_DIRECTION = 200  # characters; a longer line is prose that happens to hold a link
MOVED = re.compile(
    r"\b(?:been|has|have|is|are|was|we|we've|now) (?:\w+ )?(?:moved|migrated|transferred|relocated)"
    r"|\bmoved (?:to|here)|merged (?:in)?to|(?:been|is|now) integrated in|superseded|deprecated"
    r"|\b(?:now|is|are) (?:maintained|hosted) (?:at|in|on|under|here)|now lives"
    r"|new (?:repo|home|location)|(?:official|main) repo\w* (?:is|at)|迁移至|迁移到|移至|移步"
)
SENDS_FOR_CODE = re.compile(
    r"(?:code\w*|implementations?|repo\w*)\b[^.]{0,80}\b(?:available|found|released|is (?:now )?"
    r"(?:at|in|here))|(?:refer to|see|visit|go to|check(?: out)?|find)\b[^.]{0,100}"
    r"\b(?:code|implem|repo)|\b(?:code|implementation)\w*\b[^.]{0,60}\b(?:refer to|see|visit|go to)"
    r"|\bcodes?\W*(?:here\W*)?$|^(?:please )?(?:refer to|see|visit|go to)\W*(?:here|this link)?\W*$"
    r"|代码"
)
FETCH = re.compile(r"download|available|access|found|request|obtain|hosted|\bget\b|下载|链接")
OWN = re.compile(r"\bour\b|\bwe (?:have )?(?:release|provide|publish|share)|我们")
OWN_CODE = re.compile(r"\b(?:our|official|the source) (?:\w+ )?(?:code|implementation)|^\W*code\b")
NOT_A_RELEASE = re.compile(
    r"video|\bdemos?\b|slides|poster|\btalk\b|supplement|\bresults\b|unofficial|licen[cs]e"
)
ON_REQUEST = re.compile(r"e-?mail|contact|request|agreement|application form|\bapply\b|申请")
AGREEMENT = re.compile(r"\b(?:sign|fill)\w*\b[^.]{0,60}\b(?:agreement|form|eula)\b|申请表|签署")
LABELS_A_LINK = re.compile(
    r"\W*(?:the |our )?(?:source )?(?:codes?|software|data-?set|database|corpus)"
    r"(?: link| (?:is|are) (?:at|on|here)\b[\w ]{0,30})?\W*"
)
DOWNLOAD_HEADING = re.compile(r"\W*(?:data(?:set|base)? )?(?:downloads?|下载)(?: links?)?\W*")
INSTALLS = re.compile(
    r"(?:\b(?:pip3?|pipx|conda|mamba|npm|cargo) install(?: -c \S+| -u| --upgrade| -g)* "
    r"|install\.packages\()[\"']?([a-z][\w.-]*+)(?![/:+])"
)
HOUSED = re.compile(r"\b(?:is|are|been) (?:\w+ )?(?:implemented|included|available) (?:in|as)\b")


def signposts(inventory: Inventory) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for url, line in inventory.readme.links[:MAX_LINKS_READ]:
        if _is_within(url, inventory) or CREDIT.search(f"{line.heading} {line.words}"):
            continue
        if urls.file_type_at(url) in (FileType.MEDIA, FileType.DOCUMENT) or "shields.io" in url:
            continue
        words = _around(line, inventory)
        if _leads_to_successor(url, words, inventory) or _leads_to_files(
            url, words, line, inventory
        ):
            found[url] = None
            if len(found) == MAX_SIGNPOSTS:
                break
    return tuple(found)


def data_on_request(inventory: Inventory) -> Line | None:
    """A dataset's README that says how to ask for it."""
    if inventory.says_code or promises.says_soon_to_all(inventory.readme):
        return None
    for line in inventory.readme.lines_with(("data", "corpus", "数据")):
        if ON_REQUEST.search(line.words) and FETCH.search(f"{line.heading} {line.words}"):
            return line
    asking = inventory.readme.lines_with(("sign", "fill", "申请", "签署"))
    return next(
        (line for line in asking if inventory.is_dataset and AGREEMENT.search(line.words)), None
    )


def own_package(inventory: Inventory) -> Line | None:
    """The line that installs a package of the repository's name from a registry."""
    if promises.says_soon(inventory.readme) or promises.awaits_code(inventory.readme):
        return None
    for line in inventory.readme.lines_with(("install",)):
        if (named := INSTALLS.search(line.lower)) and _is_namesake(named[1], inventory):
            return line
    return None


def _around(line: Line, inventory: Inventory) -> str:
    words = line.words
    return words if len(words.split()) > 3 else f"{inventory.readme.lead_in(line)} {words}".strip()


def _is_within(url: str, inventory: Inventory) -> bool:
    address = urls.bare(url).rstrip("/").removesuffix(".git")
    if inventory.observation.path:  # a folder may point to another part of its repository
        return address == urls.bare(inventory.target.url)
    itself = inventory.target.key.partition(":")[2]
    names = {itself, (inventory.observation.name or itself).lower()}
    host = urls.host_of(inventory.target.url)
    homes = [name if name.startswith(host) else f"{host}/{name}" for name in names]
    return any(f"{address}/".startswith(f"{home}/") for home in homes) and "/tree/" not in address


def _leads_to_successor(url: str, words: str, inventory: Inventory) -> bool:
    readme = inventory.readme
    if FUTURE.search(words) or "git clone" in words:
        return False
    if "/blob/" in url:  # mostly a licence or another project's instructions
        is_script = urls.file_type_at(url) is FileType.SOURCE
        return is_script and bool(OWN_CODE.search(words)) and _is_namesake(url, inventory)
    if not urls.is_repository(url):
        has_moved = len(words) < LONGEST_DIRECTION and MOVED.search(words)
        return bool(has_moved) and not urls.is_paper(url)
    if MOVED.search(words) or (HOUSED.search(words) and _is_namesake(url, inventory)):
        return True
    if len(readme.lines) <= 3 and len(readme.links) == 1 and not promises.says_soon(readme):
        return True
    if not SENDS_FOR_CODE.search(words):
        return False
    is_notice = len(readme.lines) <= LONGEST_NOTICE and not promises.awaits_code(readme)
    return is_notice or _is_namesake(url, inventory) or bool(OWN_CODE.search(words))


def _leads_to_files(url: str, words: str, line: Line, inventory: Inventory) -> bool:
    readme, address = inventory.readme, urls.bare(url)
    if FUTURE.search(words) or (NOT_A_RELEASE.search(words) and not topics_of(words)):
        return False
    topics = topics_of(f"{line.heading} {words}") - {Item.EVALUATION}
    says_fetch = bool(FETCH.search(f"{line.heading} {words}"))
    is_notice = len(readme.lines) <= LONGEST_NOTICE
    awaits_code = promises.awaits_code(readme)
    # Drives are the authors' own, but beside absent code they often mirror public benchmarks.
    is_own_drive = topics and urls.DRIVES.match(address) and not awaits_code
    is_own = is_own_drive or OWN.search(words) or _is_namesake(f"{address} {words}", inventory)
    if inventory.says_code and not (
        is_notice or is_own or TOPICS[Item.DATA].search(inventory.title)
    ):
        return bool(OWN_CODE.search(words)) and urls.is_store(url)
    if not urls.offers_files(url):
        # Any site may keep a dataset, but only plain words tell it from a project page.
        is_other = urls.is_paper(url) or "/spaces/" in address
        is_expected = inventory.is_dataset or not (awaits_code or urls.is_repository(url))
        is_offer = topics_of(words) and FETCH.search(words) and len(words) < LONGEST_DIRECTION
        return bool((is_offer or _is_labelled_download(line)) and is_expected and not is_other)
    # The Hub's files are read and count by themselves. A drive's are not, so they may be all.
    on_hub = bool(urls.HUB.match(address))
    if on_hub and inventory.of(FileType.PAGE):
        return says_fetch
    if inventory.is_dataset:
        return True
    if readme.is_manual:  # it links what its absent scripts need: backbones, datasets, weights
        return bool(OWN_CODE.search(words))
    if awaits_code:
        return bool(topics and is_own) and not on_hub
    return bool(topics or says_fetch or is_own or (on_hub and is_notice))


def _is_labelled_download(line: Line) -> bool:
    return bool(LABELS_A_LINK.fullmatch(line.words) or DOWNLOAD_HEADING.fullmatch(line.heading))


def _is_namesake(text: str, inventory: Inventory) -> bool:
    name = letters(inventory.name)
    return len(name) > 3 and name in letters(text)
