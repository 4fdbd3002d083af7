"""Recognises a page that loads, and yet says that what was linked is gone or closed.

A page is believed only if it is short and its notice is unmistakable. One that merely looks like a
notice is `unknown`. A page with more to say is taken for content, even if it is about lost pages.
"""

import re
from typing import NamedTuple

from auditor.common import urls
from auditor.common.text import any_of
from auditor.hosts.pages import WebPage
from auditor.model import Status

SHORT = 1500  # characters of a page, without its navigation, that has only a notice to give
VERY_SHORT = 400
MANY_WORDS = 1500  # more than a notice has, even with a large site's menus around it


def _phrases(lines: str) -> re.Pattern[str]:
    return re.compile(any_of(lines))


_THING = (
    r"(?:web ?)?(?:page|file|folder|item|link|share|transfer|site|resource|content|document|url)"
)
_ASKED = (
    rf"(?:the|this|that) (?:requested |shared? )?{_THING}(?: or {_THING})?(?: link)?"
    r"(?: /\S{0,200}| (?:that )?you(?:'re|'ve| are| were| have)? "
    r"(?:requested|looking for|(?:trying|tried) to \w+))?"
)
# A whole title or heading. Its apology and its status code are taken off first.
_NOT_FOUND = _phrases(rf"""
    (?:(?:requested )?{_THING} |object |project |dataset |record )?(?:was |is )?not found
    {_THING} (?:does not|doesn't|no longer) exists?
    {_THING} (?:deleted|removed|expired|(?:cannot|could not|can't) be found)
    invalid (?:link|or deleted file)|no such {_THING}
    (?:seite|datei) (?:wurde )?nicht gefunden
    (?:page|fichier) (?:introuvable|non trouvée?)
    p[áa]gina (?:no encontrada|não encontrada|non trovata|niet gevonden)
    страница не найдена
    (?:抱歉|对不起)?[，,]?(?:[你您]所?(?:访问|请求)的)?(?:页面|网页|文件|链接|頁面)(?:不存在|未找到|找不到|已失效)
    找不到(?:页面|网页|網頁)
    (?:お探しの)?ページが見つかりません(?:でした)?
    페이지를 찾을 수 없습니다
""")
_CODE = re.compile(r"(?:http |error |fehler |erreur )*\(?404\)?(?: error)?")
_APOLOGY = re.compile(r"^(?:(?:wh)?oo+ps|(?:we're )?sorry|error|uh.oh)\b")
# What parts a site's name from a page's. Any other colon may come before a paper's subtitle.
_SEPARATOR = re.compile(
    r" [-–—·•»/] | ?(?:\||::) ?|(?<=[^\x00-\x7f])[-_]|: (?=page not found$|404|sign-in$)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!] |[。！]")
_MOVED = re.compile(r"\bha(?:s|ve) moved (?:to|here)\b|\bnow (?:\w+ ){0,2}(?:at|on|here)\b")
_PUNCTUATION = " .,:;!-–—()[]。！"

# Sentences, anywhere on a short page.
_GONE = _phrases(rf"""
    {_ASKED} (?:does not|doesn't|no longer) (?:seem to )?exists?(?! yet)
    {_ASKED} (?:isn't|is not) here any ?more
    {_ASKED} (?:was not|(?:could not|cannot|can't|couldn't) be) found
    {_ASKED} (?:was|has been) (?:deleted|removed|disabled)(?! (?:from|and|in|by (?!(?:the|its) )))
    {_ASKED} has expired
    we (?:can't|cannot|couldn't|could not) (?:seem to )?find {_ASKED}
    there isn't a github pages site here
""")
_SHARE_GONE = _phrases(r"""
    (?:file|folder|item) is in (?:the )?owner's (?:trash|bin)
    can't access this item because it is in violation of our terms
    分享的?文件已经?被(?:删除|取消)|此链接已(?:过期|被删除)
    分享(?:文件|链接)?已(?:过期|失效|取消)|链接不存在|分享者已取消
    此链接分享内容可能因为涉及
""")
_DOMAIN = r"(?:(?:this|the) domain(?: name)?(?: [\w.-]{1,100}\.\w{2,20})?|[\w-]{1,63}\.[a-z]{2,20})"
_FOR_SALE = _phrases(rf"""
    \b{_DOMAIN} (?:is|may be|might be) (?:for sale|available for (?:sale|purchase))
    (?:buy|purchase|make an offer on) this domain
    ^domain (?:name )?for sale|this (?:web ?)?site is for sale|is parked free, courtesy of
    (?:this|the|your) domain(?: name)?(?: registration)? (?:has expired|is expired|is parked)
    this (?:web ?page|domain) is parked
    diese domain (?:steht zum verkauf|kaufen)
    ce (?:nom de )?domaine est (?:à vendre|en vente)
    域名(?:正在|可以)?(?:出售|转让)|域名已(?:过期|到期)
""")
_CONDITION = re.compile(r"\b(?:if|when|whether|unless|in case)\b[^.!|]*$")
_CLOSED = _phrases(r"""
    you need (?:access|permission)\b(?! to (?:an?|the) )
    you (?:don't|do not) have (?:access|permission) to (?:view |open )?this (?:file|folder|item)
    request access(?: or switch|$)
    the owner hasn't given you permission to download this file
    sign in to (?:continue to|view|access) (?:google drive|this (?:file|folder|item))
""")
_LOGIN_TITLE = _phrases(r"(?:log|sign)[ -]?(?:in|on)(?: required| to .{1,40})?|登录")

_BOT_CHECK = _phrases(r"""
    just a moment|attention required|checking your browser|client challenge
    making sure you're not a bot
""")
# What a server shows in place of a site that has gone, or of one that is only in trouble.
_STAND_IN = _phrases(r"""
    welcome to (?:nginx|openresty|centos)|it works
    apache2? .{0,20}(?:default|test) page.{0,30}|test page for the .{1,60}
    iis\d* windows(?: server)?|(?:domain |web server's )?default (?:web ?site )?page
    (?:this )?(?:account|web ?site|site) (?:has been |is )?(?:suspended|expired|disabled)
    (?:403 )?forbidden|access denied|(?:50\d )?(?:service|site|page) (?:temporarily )?unavailable
    quota exceeded|link temporarily disabled|parked domain|error|an error (?:has )?occurred
""")
_MAY_BE_GONE = _phrases(rf"""
    {_ASKED} (?:might not exist|is no longer available|(?:may|might) have been (?:deleted|removed))
    this (?:dataset|data|software|project) is no longer available
    (?:^|\| )nothing (?:was )?found(?: \||$)
    too many users have viewed or downloaded this file recently
    unable to open the file at this time|此项目可能不存在
    our systems have detected unusual traffic
    the following (?:term was not found|id is not public)
""")
_DROPBOX_GONE = re.compile(r"page_name\W{1,8}(shared_link_(?:disabled|deleted|expired))")
_PARKING_SCRIPT = re.compile(
    r"location\.href ?= ?.\/lander|window\.park ?=|parkingcrew\.|sedoparking"
)

# The words of GEO and ProteomeXchange, whose HTTP status does not tell. Their pages may be long.
_ACCESSION_NOTICES = (
    (Status.RESTRICTED, _phrases(r'accession "?\w+"? is currently private(?: and [^.]{1,80})?')),
    (Status.RESTRICTED, _phrases(r"dataset pxd\d+ has been reserved(?: by the \w+ repository)?")),
    (Status.MISSING, _phrases(r'accession "?\w+"? was deleted by the geo staff')),
    (Status.MISSING, _phrases(r"could not find a public or private accession")),
)


class Notice(NamedTuple):
    """What a page's own words make of its link."""

    status: Status
    words: str

    @property
    def reason(self) -> str:
        if self.status is Status.UNKNOWN:
            return f'The page may not be the one that was linked: "{self.words}".'
        return f'The page says: "{self.words}".'


def is_bot_check(page: WebPage) -> bool:
    return bool(_BOT_CHECK.match(_plain(page.title or "")))


def points_onward(page: WebPage) -> bool:
    """Whether it says where things are now, so that its links count for more than its notice."""
    return bool(_MOVED.search(page.text))


def notice_on(page: WebPage) -> Notice | None:
    """Give the notice that the page shows in place of what was linked, if it shows one."""
    if urls.is_accession(page.url) and (notice := _on_accession(page)):
        return notice
    if urls.is_drive(page.url) and (marker := _DROPBOX_GONE.search(page.html)):
        return Notice(Status.MISSING, marker[1])
    is_long = page.has_more_words(MANY_WORDS)
    if is_long and not _not_found_in(_parts(page.title, *page.main_headings)):
        return None  # the usual case, which is spared a closer reading
    names = _parts(page.title, *page.headings[:1])
    not_found = _not_found_in(names)
    if len(page.text) > SHORT:
        return Notice(Status.UNKNOWN, not_found) if not_found else None
    if len(page.text) <= VERY_SHORT:  # the first heading may be the site's name
        opening = _SENTENCE_END.split(page.text)[0]
        not_found = not_found or _not_found_in([*page.headings, opening])
    if not_found:
        is_only_a_number = not_found.isdigit() and len(page.text) > VERY_SHORT
        return Notice(Status.UNKNOWN if is_only_a_number else Status.MISSING, not_found)
    return _in_sentences(page) or _by_looks(page, names)


def _in_sentences(page: WebPage) -> Notice | None:
    is_share, is_bare = urls.is_drive(page.url), len(page.text) <= VERY_SHORT
    prominent = " | ".join([page.title or "", *page.headings[:1]])
    everything = f"{prominent} | {page.text}"
    # Elsewhere than on a drive, a sentence among others may be about one of the page's links.
    for status, pattern, text in (
        (Status.MISSING, _FOR_SALE, everything),
        (Status.MISSING, _GONE, everything if is_share or is_bare else prominent),
        (Status.MISSING, _SHARE_GONE, everything if is_share else ""),
        (Status.RESTRICTED, _CLOSED, everything if is_share else ""),
        (Status.UNKNOWN, _MAY_BE_GONE, everything if is_share or is_bare else prominent),
    ):
        if words := _said(pattern, text):
            return Notice(status, words)
    return None


def _by_looks(page: WebPage, names: list[str]) -> Notice | None:
    for name in names:
        is_login = _LOGIN_TITLE.fullmatch(_plain(name))
        if is_login and (urls.is_drive(page.url) or page.asks_for_password):
            return Notice(Status.RESTRICTED, name)
        if _STAND_IN.fullmatch(_plain(name).strip(_PUNCTUATION)):
            return Notice(Status.UNKNOWN, name)
    if not page.text and _PARKING_SCRIPT.search(page.html):
        return Notice(Status.UNKNOWN, "a script of a service that parks domains")
    return None


def _on_accession(page: WebPage) -> Notice | None:
    # A public record may quote the notice from the time when it was private.
    if ("/geo/" in page.url or "proteomexchange" in page.url) and "Public on" not in page.text:
        for status, pattern in _ACCESSION_NOTICES:
            if words := _said(pattern, page.text):
                return Notice(status, words)
    words = _said(_MAY_BE_GONE, page.text)
    return Notice(Status.UNKNOWN, words) if words else None


def _is_not_found(name: str) -> bool:
    name = _APOLOGY.sub("", _plain(name)).strip(_PUNCTUATION)
    rest = _CODE.sub("", name).strip(_PUNCTUATION)
    return bool(_NOT_FOUND.fullmatch(rest) or _GONE.fullmatch(rest)) if rest else bool(name)


def _not_found_in(names: list[str]) -> str | None:
    return max(filter(_is_not_found, names), key=len, default=None)


def _parts(*names: str | None) -> list[str]:
    parts = (part.strip() for name in names if name for part in _SEPARATOR.split(name))
    return list(filter(None, parts))


def _said(pattern: re.Pattern[str], text: str) -> str | None:
    """Give the words that match, as the page writes them."""
    plain = _plain(text)
    for match in pattern.finditer(plain):
        if not _CONDITION.search(plain, max(0, match.start() - 60), match.start()):
            return (text if len(text) == len(plain) else plain)[match.start() : match.end()]
    return None


def _plain(text: str) -> str:
    return text.lower().replace("’", "'")
