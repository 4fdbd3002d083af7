"""Finds the links in running text, with or without a scheme, and repairs them.

Every pattern has a bounded width, so that the time taken grows only with the text's length.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.common.sites import DOI_REGISTRANTS
from auditor.mentions.links.repair import COMMON_TLDS, ESCAPE, continued, endings, unescaped
from auditor.mentions.links.targets import target_of
from auditor.model import Kind, Target

MAX_GAPS = 4  # spaces or line breaks inside one link
MAX_ALTERNATIVES = 4
_LONGEST_RETRIED = 200
_LONGEST_HOST = 120
_LOOK_AHEAD = 12
_DELIMITERS = ("{}", "<>")  # that show where an address ends

# `https://`, also with spaces or JSON's backslashes in it, or without a slash or the colon.
_SCHEME = re.compile(r"(?i:https?)(?: ?:\s{0,2}(?:/ ?/|\\?/\\?/)/?\s{0,2}|:/?(?=\w)|;?//)")
_TLD = rf"(?:{COMMON_TLDS})(?![a-z])"
_LINK_START = re.compile(
    rf"(?P<scheme>{_SCHEME.pattern})"
    r"|(?P<clone>git@git(?:hub|lab)\.com[:/])"
    rf"|(?P<doi>(?<![\w/.])10\.(?:{DOI_REGISTRANTS})/(?=\w))"  # an artifact's, not a paper's
    r"|(?i:(?:www\.)?(?:github\. ?com|huggingface\. ?co)/)"  # even where it touches a word
    r"|(?<![\w@./-])(?!(?:at|on|in|from|via|see)(?i:github\.com|huggingface\.co)/)"
    rf"(?:www\.\w|(?:(?!https?:)[A-Za-z\d][\w-]{{0,62}}+\.){{1,5}}{_TLD})"  # any other host
)
# A dot that may lie in a link. A pattern that opens with a fixed character is searched quickly.
_DOMAIN_HINT = re.compile(
    r"\.(?! [A-Z](?<!www\. .))"  # most dots end a sentence
    rf"(?:(?=[a-z]){_TLD}|(?<=www\.)| com?/|C[Oo][Mm]?/|(?:{DOI_REGISTRANTS})/)"
)
_A_NAME = re.compile(r"(?!W[Ww]{2}$)[A-Z][A-Za-z]{1,30}")  # as in "Amazon.com is a shop"
_PROSE_GOES_ON = re.compile(r"['’]s |,? \(?[A-Za-z]{1,20}[ ,]")
_HINT = re.compile(rf"{_DOMAIN_HINT.pattern}|http|Http|HTTP")
_LINK_CHARACTERS = re.compile(
    r"(?:(?!(?<![=/])https?:/)"  # up to the next link, unless this one quotes it
    rf"(?:&#\w{{2,3}};|&lowbar;|[A-Za-z\d_./~%#?=&+@:À-ÖØ-öø-ž-]|{ESCAPE}"
    r"|[,;](?=\d)"  # `ids=1,2`
    r"|;(?=(?:origin|visit|anchor|path|lines)=)"  # what qualifies a Software Heritage id
    r"|\([\w.-]{1,40}\)(?=[\w/-])|(?<=_)\([\w.-]{1,40}\)"  # `S01(20)3`, `Tide_(sea)`
    r")){0,1000}+"
)
_GAP = re.compile(r"[ \t]{0,3}\r?\n[ \t]{0,8}|[ \xa0]")  # one line break or one space
_NEXT_LINK = re.compile(r"/(?=https?:/)")  # where two links touch
_EMPHASIS_END = re.compile(r"__?[.,]?$")  # of Markdown's `_URL_`
_SURE_WITHOUT_SCHEME = re.compile(
    r"www\."
    r"|[\w.-]{1,200}\.\w{2,12}\.(?:io|space|app)\b"  # a hosted page: `lab.github.io`
    r"|[\w.-]{0,200}[\w-]\w\.[a-z]{2,12}/"  # a host with a path,
    r"(?![\w-]{1,40}\.(?:com|ai|js|net|org)\b)[\w~]"  # but not `Amazon.com/eBay.com`
    r"|\w\.ly/",  # a shortener with a one-letter name
    re.IGNORECASE,
)
# XML names its vocabularies by addresses, which nobody is meant to visit.
_NAMES_A_SCHEMA = re.compile(
    r"(?:xmlns(?::[\w.-]{1,20})?|[sS]chemaLocation) ?= ?(?:\\?[\"'“”]|&quot;)?$"
    r"|//EN[\"'] {1,3}[\"']$"
)
_SCHEMA = re.compile(r"(?:www\.)?w3\.org/(?:199[89]|200[01]|XML)/|(?:www\.)?niso\.org/schemas/")
# The words just before a bare host that show it to be a link.
_POINTS_AT = re.compile(
    r"(?:\bat:?|\bvisit|\bsee"
    r"|(?:available|accessible|found|hosted) (?:on|from|via|through)"
    r"|(?:our|project) (?:web ?)?(?:page|site)"
    r"|(?:page|site|code|demo|data|url|link)s?:"
    r"|\w (?=\()"  # `the leaderboard (host)`
    r"|\\(?:url|href)"
    r")\s{0,3}(?:\\[a-z]{2,9})?[{(<\[]?$",  # then perhaps `\texttt{` or a bracket
    re.IGNORECASE,
)


class LinkMatch(NamedTuple):
    """Where a link stands in a text, its likeliest reading, and the other readings."""

    start: int
    end: int
    target: Target
    alternatives: tuple[Target, ...]


def first_hint(text: str, lowered: str) -> int:
    """Roughly where the first address may be, or -1. Far cheaper than `find`."""
    scheme = lowered.find("http")
    for domain in _DOMAIN_HINT.finditer(text, 0, scheme if scheme >= 0 else len(text)):
        lead = text[max(0, domain.start() - 80) : domain.start()]
        is_name = "available" not in lead and _A_NAME.fullmatch(["", *lead.split()][-1])
        if not (is_name and _PROSE_GOES_ON.match(text, domain.end())):
            return domain.start()
    return scheme


def find(text: str, *, typeset: bool = False) -> Iterator[LinkMatch]:
    """The addresses in a text. In a `typeset` one, lines wrap and footnote digits touch words."""
    position = 0
    while opening := _next_opening(text, position):
        if _is_namespace(text, opening):
            position = _run_end(text, opening.end())
        elif address := _read(text, opening, typeset):
            yield address
            position = address.end
        else:  # a long run that is no address is not tried again from each of its dots
            end = _run_end(text, opening.end())
            position = end if end - opening.end() > _LONGEST_RETRIED else opening.end()


def _next_opening(text: str, position: int) -> re.Match[str] | None:
    """Where the next link may start. `_LINK_START` is slow, so it is tried only near a hint."""
    for hint in _HINT.finditer(text, position):
        floor = max(position, hint.start() - _LONGEST_HOST)
        word = max(floor, text.rfind(" ", floor, hint.start()))
        opening = _LINK_START.search(text, word, hint.end() + _LOOK_AHEAD)
        if opening and opening.start() <= hint.start():
            return _LINK_START.match(text, opening.start()) or opening
    return None


def _is_namespace(text: str, opening: re.Match[str]) -> bool:
    start = opening.start()
    is_declared = _NAMES_A_SCHEMA.search(text, max(0, start - 40), start)
    return bool(is_declared or _SCHEMA.match(text, opening.end()))


def _read(text: str, opening: re.Match[str], typeset: bool) -> LinkMatch | None:
    """The link that starts here: joined across gaps, then cut where the sentence resumes."""
    start = opening.start()
    body_start = opening.end() if opening["scheme"] else start
    end = _run_end(text, opening.end())
    body = unescaped(text[body_start:end])
    others: list[str] = []
    for _ in range(MAX_GAPS):
        gap = _GAP.match(text, end)
        if not gap or _SCHEME.match(text, gap.end()):
            break
        piece_end = _run_end(text, gap.end())
        piece = unescaped(text[gap.end() : piece_end])
        wrapped = typeset and "\n" in gap[0]
        enclosed = text[start - 1 : start] == "{" and text[piece_end : piece_end + 1] == "}"
        likeliest, *rest = continued(
            body, piece, text[piece_end : piece_end + 2], wrapped, enclosed
        )
        others = rest + others
        if likeliest == body:
            break
        body, end = likeliest, piece_end
    if text[start - 1 : start] == "_" and (closed := _EMPHASIS_END.search(body)):
        body, end = body[: closed.start()], end - len(closed[0])
    likeliest, *rest = endings(body, text[end : end + 60], typeset)
    if opening.lastgroup is None and not _is_meant_as_link(likeliest, text, start):
        return None
    scheme = "http://" if opening[0].lower().startswith("http:") else "https://"
    scheme = "" if opening["clone"] else "https://doi.org/" if opening["doi"] else scheme
    target = target_of(scheme + likeliest)
    if target is None:
        return None
    readings = (target_of(scheme + endings(other, "", False)[0]) for other in others)
    rivals = [*(target_of(scheme + other) for other in rest), *readings]
    if text[start - 1 : start] + text[end : end + 1] in _DELIMITERS:
        rivals.insert(0, target_of(scheme + body))  # a final dot may be meant, as in `et_al.`
    end -= len(body) - len(likeliest)
    return LinkMatch(start, end, target, other_readings(target, rivals))


def other_readings(target: Target, rivals: list[Target | None]) -> tuple[Target, ...]:
    """The distinct readings beside the target. A service's front page is never one."""
    on_service = target.kind is not Kind.WEB
    usable = (r for r in rivals if r and not (on_service and r.kind is Kind.WEB))
    by_identity = {rival.identity: rival for rival in usable}
    by_identity.pop(target.identity, None)
    return tuple(by_identity.values())[:MAX_ALTERNATIVES]


def _run_end(text: str, position: int) -> int:
    """Where a link's characters end. Only the Wayback Machine has another link in its path."""
    run = _LINK_CHARACTERS.match(text, position)
    end = run.end() if run else position
    inner = _NEXT_LINK.search(text, position, end)
    return inner.end() if inner and "archive.org/" not in text[position : inner.end()] else end


def _is_meant_as_link(body: str, text: str, start: int) -> bool:
    """Without a scheme, `Amazon.com` is a name unless the sentence points at it."""
    if "@" in body.partition("/")[0]:
        return False
    if _SURE_WITHOUT_SCHEME.match(body):
        return True
    lead = text[max(0, start - 40) : start]
    return (body.islower() or "available" in lead) and bool(_POINTS_AT.search(lead))
