"""Finds the passwords and access keys in addresses, so that they are not shown or passed on.

It works on any text, because an address is also quoted in sentences, reasons and changes: there it
may lack its scheme, be escaped for LaTeX, be broken over two lines, or stand inside another.
"""

import re
from collections.abc import Callable

MASK = "•••"

_END = r"\s&<>\"'`|(){}\[\]"
# A line break in a PDF leaves a space in the key, and prose may put a stop after it.
_KEY = rf"[^{_END}]*[^{_END}.,;:!?\\](?: (?=[\w-]{{0,40}}\d)[\w-]{{10,}})?"

_LOGIN = re.compile(
    r"(://|%3A%2F%2F)(?!git@)(?:[^\s/:@]{0,99}:(?!\d*/)\S{1,500}(?=@[\w.-]+\.\w)|[^\s/?#]{1,500})"
    r"(?=@|%40[\w.-]+%2F)"
    r"|(?<![^\s(])(?!mailto:)[\w.-]{1,99}:[^\s/]{1,500}(?=@[\w.-]{1,253}(?::\d+)?/)",
    re.IGNORECASE,
)
_KEY_NAMES = (
    *("token", "key", "keyid", "secret", "credentials?", "auth", "jwt", "sessionid"),
    *("pass", "password", "passwd", "pwd", r"(?:pass|access|share)\\?[_-]?code"),
    *("sig", "signature", "hmac"),  # of signed addresses
    *(r"view ?\\?_? ?only", r"private\\?_link", "reviewer"),  # OSF, Figshare and NCBI
)
"""How the name of a parameter ends, if its value opens something."""
_PARAMETER = re.compile(
    rf"((?:[?&;#]|%3F|%26) ?[\w\\.-]{{0,30}}?(?:{'|'.join(_KEY_NAMES)}) ?(?:=|%3D) ?){_KEY}",
    re.IGNORECASE,
)
_PRIVATE_PATHS = (
    r"figshare\.[a-z.]{2,20}/s/",
    r"/s/(?=[0-9a-f]{20}\b)",  # Figshare under an institution's name
    r"datadryad\.org/(?:stash/)?share/",
    r"data\.mendeley\.com/(?:preview/|datasets/\w{1,20}/draft\?a=)",
    r"data\.4tu\.nl/private\\?_(?:datasets|collections)/",
    r"pangaea\.de/tok/",
    r"scidb\.cn/(?:en/)?(?:s|anonymous)/",
    r"openneuro\.org/crn/reviewer/",
    r"kaggle\.com/datasets/(?=[0-9a-f]{64})",
    r"overleaf\.com/(?:read/|(?=\d{8}))",
    r"mega\.nz/(?:\w+/[\w-]+)?#",
)
"""What stands before the key in the links that sites give out for previews and reviewers."""
_PRIVATE_PATH = re.compile(
    rf"((?:{'|'.join(_PRIVATE_PATHS).replace('/', '(?:/|%2F)')}) ?){_KEY}", re.IGNORECASE
)
_QUICK_PATH = re.compile("|".join(_PRIVATE_PATHS))  # rules out most text at less cost


def masked(text: str, mask_for: Callable[[str], str] = lambda secret: MASK) -> str:
    """The text with a mask in place of every password and access key in its addresses."""

    def hide(found: re.Match[str]) -> str:
        lead = found[1] or ""
        return lead + mask_for(found[0].removeprefix(lead))

    if "@" in text or "%40" in text:
        text = _LOGIN.sub(hide, text)
    if "=" in text or "%3" in text:
        text = _PARAMETER.sub(hide, text)
    if "/" in text and _QUICK_PATH.search(text.lower().replace("%2f", "/")):
        text = _PRIVATE_PATH.sub(hide, text)
    return text


def holds_secret(url: str) -> bool:
    """Whether an address has a password or an access key, or a mask in place of one."""
    return MASK in masked(url)
