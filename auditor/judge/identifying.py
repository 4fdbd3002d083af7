"""Finds details in a release that could tell a reviewer who its authors are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from auditor.common import sites
from auditor.common.licences import is_licence_file
from auditor.common.sites import SiteKind
from auditor.common.text import any_of, printable, shortened
from auditor.judge.gaps.tree import SourceTree
from auditor.model.preflight import Detail

MAX_IN_A_FILE = 50
LONGEST_DETAIL = 120
FROM_TEMPLATES = (".gitignore", ".pre-commit-config.yaml", ".lock", "-lock.json", ".min.js")
FRONT_PAGE = re.compile(r"(?i)(?:readme|citation|authors)[^/]*")
REACH = 200  # characters on each side of a cue

# Each pattern's `who` is the part that names someone.
EMAIL = re.compile(
    r"(?<![\w.+-])(?P<who>(?:[\w.+-]{1,64}|\{[\w., +-]{1,150}\})@(?:[a-zA-Z\d-]{1,63}\.){1,5}"
    r"(?:com|org|net|edu|gov|mil|info|io|ai|dev|me|[a-z]{2}))(?![\w(\[-]|\.\w)"
)
NO_ADDRESS = re.compile(r"^git@|@(?:\d|self\.|np\.|torch\.)[\w.]*$|\.(?:py|sh|md|js|pt|gz|mm)$")
HOME = re.compile(
    r"(?<![\w./-])(?:(?:[A-Za-z]:)?[\\/]{1,2}(?:Users|Documents and Settings)[\\/]{1,2}"
    r"|(?:file://)?(?:/[\w-]{1,30}){0,3}/(?:home\d?|homes|users|scratch)/)(?P<who>\w[\w.-]{0,40})"
)
HOLDER = re.compile(
    r"(?:(?i:copyright)(?:Text)?:? *(?:\([cC]\)|©|(?=(?:19|20)\d\d))|©"
    r"|Copyright(?= [A-Z][a-z]+ [A-Z]))"
    r"(?:[\s\d,.–-]|present|by )*+(?P<who>[^\W\d][^\n\"\\]{1,100})"
)
AUTHOR = re.compile(
    r"(?:__author__ ?=|@[Aa]uthors?\b *:?|^[#%/* \t]*(?:Authors?:|Created by|Written by)"
    r"|^[ \t-]*(?:family-names|given-names):|^[ \t]*authors? *=(?= ?[\[{'\"]))"
    r"[ \t'\"{\[]*+(?:name ?= ?\")?(?P<who>[^\W\d][^\n'\"}]{1,100})",
    re.MULTILINE,
)
DOMAINS = (
    *sites.cues(SiteKind.FORGE, SiteKind.HUB),
    "twitter.com",
    "x.com",
    "kaggle.com",
    "orcid.org",
)
# One that ends in a dot, as `gitlab.` does, may be anybody's server.
SERVER = r"(?:com|[a-z\d.-]{1,60}\.[a-z]+)"
HOSTS = any_of(*(re.escape(name) + (SERVER if name.endswith(".") else "") for name in DOMAINS))
FOLDER = r"(?:(?:models|datasets|spaces|collections|orgs|projects)/)"
ACCOUNT = re.compile(
    any_of(
        rf"(?<![\w.-])(?:www\.)?{HOSTS}[/:]{FOLDER}?",
        r"""
        raw\.githubusercontent\.com/|wandb\.ai/|linkedin\.com/in/|sites\.google\.com/view/
        scholar\.google\.[\w.]{2,6}/citations\?user=|openreview\.net/profile\?id=~
        [\w.-]{1,60}\.(?:edu|ac)(?:\.\w\w)?/~
    """,
    )
    + r"(?P<who>\w[\w-]{0,60})(?:/[\w.-]{0,80}\w)?"
)
OWN_SITE = re.compile(r"(?<![\w-])(?P<who>[\w-]{1,60})\.git(?:hub|lab)\.io")
# A pattern is tried only around its cues, which are far quicker to find.
SEARCHES = (
    (HOME, ("/home", "Users", "/users/", "/scratch/", "Documents and Settings")),
    (EMAIL, ("@",)),
    (HOLDER, ("opyright", "COPYRIGHT", "©")),
    (AUTHOR, ("uthor", "Created by", "Written by", "-names:")),
    (ACCOUNT, (*DOMAINS, ".com/", "wandb.ai/", "scholar.", "/profile?", "/~")),
    (OWN_SITE, (".github.io", ".gitlab.io")),
)
NOBODY = re.compile(
    any_of(r"""
        .*(?:anonym|example\.|your|xxx|placeholder|redacted|double.blind).*|anon\b.*
        (?:the )?(?:user|users|username|user_name|name|me|authors?|owner|someone|foo|test)\.?
        (?:user|name|email|noreply|no-reply)@.*
        ubuntu|root|admin|administrator|runner|action|vscode|jovyan|ec2-user|public|shared|data|datasets?|path|tmp
        (?:notice|holders?|owners?|all rights|licen[cs]e)\b.*
        docs|blog|papers|models|settings|features|site|sponsors|user-attachments|assets|login|join
    """),
    re.IGNORECASE,
)
# Nearly every project links or copies these, so they single out no one.
WELL_KNOWN = re.compile(
    r"(?:the )?"
    + any_of(r"""
        pytorch|tensorflow|keras-team|jax-ml|numpy|scipy|scikit-learn|pandas-dev|python|pypa|psf
        huggingface|openai|nvidia|nvlabs|microsoft|google|deepmind|meta|facebook(?:research)?
        open-?mmlab|lightning-ai|vllm-project|dao-ailab|qwen(?:lm)?|mistralai|deepseek-ai
        stabilityai|stability-ai|eleutherai|allenai|ultralytics|ray-project|opencv|apache
        bytedance|volcengine|sgl-project|sglang|llamafactory|open-compass|modelscope|ossf
        astral-sh|pre-commit|actions|github|conda(?:-forge)?|free software foundation
    """)
    + r"\b",
    re.IGNORECASE,
)


def details(
    texts: Iterable[tuple[str, str]], paths: Sequence[str], owners: Sequence[str] = ()
) -> list[Detail]:
    """Addresses, home folders, copyright holders, authors and accounts, once in each file.

    `owners` are accounts known to be the authors'. A copy of another project names its own
    makers, so only home folders and those accounts count there.
    """
    known = {owner.lower() for owner in owners}
    tree, found = SourceTree(paths, {}), []
    for path, text in texts:
        first: dict[str, int] = {}
        is_copied = tree.is_vendored(path) or path.endswith(FROM_TEMPLATES)
        for at, detail in islice(_found(text, known, is_copied), MAX_IN_A_FILE * 20):
            first[detail] = min(at, first.get(detail, at))
        for detail in sorted(first, key=first.__getitem__)[:MAX_IN_A_FILE]:
            line = text.count("\n", 0, first[detail]) + 1
            found.append(Detail(path, line, shortened(printable(detail), LONGEST_DETAIL)))
    return sorted(found, key=lambda detail: _rank(detail, known))


def _rank(detail: Detail, owners: set[str]) -> int:
    """The likeliest to be the authors' own come first, since a fork names hundreds of others."""
    if owners.intersection(re.findall(r"[\w-]+", detail.text.lower())):
        return 0
    is_link = bool(ACCOUNT.search(detail.text))
    if FRONT_PAGE.fullmatch(detail.file) or is_licence_file(detail.file):
        return 3 if is_link else 1
    return 2 if HOME.match(detail.text) else 5 if is_link else 4


def _found(text: str, owners: set[str], is_copied: bool) -> Iterator[tuple[int, str]]:
    for pattern, cues in SEARCHES:
        if is_copied and pattern is not HOME and not (owners and pattern in (ACCOUNT, OWN_SITE)):
            continue
        for start, end in _around(text, cues):
            for match in pattern.finditer(text, start, end):
                who = match["who"].strip()
                if NOBODY.fullmatch(who) or (pattern is EMAIL and NO_ADDRESS.search(who)):
                    continue
                is_anothers = is_copied or (pattern is not EMAIL and WELL_KNOWN.match(who))
                if pattern is HOME or who.lower() in owners or not is_anothers:
                    margin = "#%*/ \t\r" if pattern is AUTHOR else " \r"  # with a comment's marks
                    yield match.start("who"), match[0].strip(margin)


def _around(text: str, cues: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The part of each line that lies near a cue."""
    for cue in cues:
        at = text.find(cue)
        while at >= 0:
            near = max(at - REACH, 0)
            start = max(text.rfind("\n", near, at) + 1, near)
            end = text.find("\n", at, at + 2 * REACH)
            yield start, (end if end >= 0 else at + 2 * REACH)
            at = text.find(cue, end if end >= 0 else at + REACH)
