r"""Turns TeX markup into text, in the form that `fulltext` describes. `\url` stays too."""

import re
from functools import cache, lru_cache
from typing import Any

from auditor.sources.formulas import as_term
from auditor.sources.fulltext import heading

_MAX_ARGUMENT = 20_000
_MAX_NESTING = 8  # of fractions, roots and powers
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_OPTIONS = re.compile(r"\*?(?:[ \t]*\[[^\[\]]{0,300}\])*")
_SPACE = re.compile(r"\s*")
_TOKEN = re.compile(
    r"\{?\\(?:textasciitilde|texttildelow|~\{\})(?:\{\}| )?(?P<tilde>)"
    r"|(?P<accent>\\[\"'`^~=.](?:\{\\?[a-zA-Z]\}|\\?[a-zA-Z])|\\[cvuHkr](?:\{[a-zA-Z]\}| [a-zA-Z]))"
    r"|\\(?P<command>[a-zA-Z@]+)|\\(?P<escaped>.)|(?P<brace>[{}])|(?P<tie>(?<!/)~)"
    r"|(?P<script>[_^])(?=\{)",
    re.DOTALL,
)
_RESPELT = (
    (re.compile(r"\$\\backslash\$"), r"\\"),  # Mendeley
    (re.compile(r"(?<=/)(?:\$\\sim\$|\\~(?!\{))"), "~"),
)
_IN_ADDRESS = re.compile(r"\\(?:string|protect|allowbreak|linebreak)\b\s*|\\(?=[_%&#~$])|[{}]")

_ADDRESSES = {"url": "url", "nolinkurl": "url", "burl": "url", "href": "href"}
_NOTES = {"footnote", "footnotetext", "thanks", "blfootnote", "tablefootnote", "titlenote"}
_HEADING = re.compile(r"chapter|(?:sub){0,2}section|paragraph|bm(?:head|section)")
_CITATION = re.compile(r"(?i:cite).*|(?:new|paren|text|auto)cite")
# Journals' templates have commands and environments that print a heading of their own.
_SECTIONS = {
    **dict.fromkeys(("dataavailability", "dataavail", "dataaccess"), "Data availability"),
    **dict.fromkeys(("codeavailability", "softwareavailability"), "Code availability"),
    **dict.fromkeys(("codedataavailability", "availability"), "Code and data availability"),
    **dict.fromkeys(("ack", "acks", "acknowledgments", "acknowledgements"), "Acknowledgements"),
    **dict.fromkeys(("authorcontribution", "authorcontributions"), "Author contributions"),
    **dict.fromkeys(("competinginterests", "conflictsofinterest"), "Competing interests"),
    "funding": "Funding",
}
_FRACTIONS = {"frac", "dfrac", "tfrac", "nicefrac", "sfrac"}
_SCRIPTS = {"textsuperscript": "^", "textsubscript": "_"}
_NO_FORMULA = re.compile(r"\\(?:url|href|footnote|thanks|cite)|://")
_ONE_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|[^\s{}$\\])")
_HIDING = """
    label ref eqref autoref cref Cref pageref includegraphics vspace hspace color textcolor
    colorbox cellcolor rowcolor raisebox scalebox rotatebox usepackage RequirePackage
    documentclass bibliography bibliographystyle addbibresource hypersetup graphicspath
    pagestyle thispagestyle urlstyle bibinfo bibfield nocite index phantom todo email orcid
    lstset tikzset captionsetup usetikzlibrary faIcon ccsdesc acmDOI"""
_HIDDEN_ARGUMENTS = {
    **dict.fromkeys(_HIDING.split(), 1),
    **dict.fromkeys(("setlength", "setcounter", "resizebox", "multicolumn"), 2),
    "definecolor": 3,
}
_TEXT_OF = {
    "textbackslash": "\\",
    "textunderscore": "_",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textquotesingle": "'",
    "slash": "/",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "newline": "\n",
    **dict.fromkeys(("today", "maketitle"), ""),
    **dict.fromkeys(("item", "par"), "\n\n"),
    **dict.fromkeys(("quad", "qquad", "and"), " "),
}
_ESCAPED = dict.fromkeys(",;: \n", " ") | dict.fromkeys("-/!@()[]", "") | {"\\": " \n"}


def argument(text: str, position: int) -> tuple[str, int] | None:
    """What the braces at a position hold, and where they end."""
    start = _end(_SPACE, text, position)
    if not text.startswith("{", start):
        return None
    end = _partners(text).get(start)
    if end is None or end - start > _MAX_ARGUMENT:
        return None
    return text[start + 1 : end], end + 1


@lru_cache(maxsize=_MAX_NESTING + 2)
def _partners(text: str) -> dict[int, int]:
    """Where each brace closes. Found in one pass, or unclosed ones would each cost a search."""
    partners, unclosed = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            unclosed.append(brace.start())
        elif brace[0] == "}" and unclosed:
            partners[unclosed.pop()] = brace.start()
    return partners


def after_options(text: str, position: int) -> int:
    return _end(_OPTIONS, text, position)


def _end(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def readable(text: str) -> str:
    for pattern, replacement in _RESPELT:
        text = pattern.sub(replacement, text)
    return _Conversion(text).result()


class _Conversion:
    """One pass over a text, which replaces each command, accent and brace with what it prints."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self._text, self._depth = text, depth
        self._position = 0
        self._closers: list[str] = []  # what each open brace's partner becomes

    def result(self) -> str:
        parts = []
        while token := _TOKEN.search(self._text, self._position):
            parts.append(self._text[self._position : token.start()])
            self._position = token.end()
            parts.append(self._convert(token))
        return "".join([*parts, self._text[self._position :]])

    def _convert(self, token: re.Match[str]) -> str:
        match token.lastgroup:
            case "command":
                return self._command(token["command"])
            case "escaped":
                if token[0] == "\\\\":
                    self._position = after_options(self._text, self._position)
                return _ESCAPED.get(token["escaped"], token["escaped"])
            case "accent":
                return _symbol(token[0])
            case "script":
                return self._script(token[0])
            case "tie":
                return " "
        if token[0].startswith("{"):
            self._closers.append("")
        if token.lastgroup == "tilde":
            return "~"
        return self._closers.pop() if token[0] == "}" and self._closers else ""

    def _command(self, name: str) -> str:
        """What a command prints. Arguments that print nothing are passed over."""
        if name in _ADDRESSES:
            return self._address(_ADDRESSES[name])
        if name in _NOTES:
            return self._open(r"\footnote{", "}")
        if _HEADING.fullmatch(name):
            return self._open("\n\n# ", "\n\n")
        if name == "caption":
            return self._open("\n\n", "\n\n")
        if name.lower() in _SECTIONS:
            return heading(_SECTIONS[name.lower()])
        if name == "bibitem":
            key = self._take().strip()
            self._position = _end(_SPACE, self._text, self._position)
            return f"\n\n[{key}] "
        if name in _FRACTIONS:
            return f"{self._term()}/{self._term()}"
        if name in ("binom", "dbinom", "tbinom"):
            return f"C({self._term()}, {self._term()})"
        if name in ("over", "choose"):
            return "/" if name == "over" else " choose "
        if name == "sqrt":
            return self._root()
        if name in _SCRIPTS:
            return self._script(_SCRIPTS[name])
        if _CITATION.fullmatch(name):
            return f"[{''.join(self._take().split())}]"
        if name in ("begin", "end"):
            title = _SECTIONS.get(self._take().lower(), "")
            self._position = after_options(self._text, self._position)
            return heading(title) if name == "begin" else "\n\n"
        for _ in range(_HIDDEN_ARGUMENTS.get(name, 0)):
            self._take()
        if name in ("textunderscore", "allowbreak", "linebreak", "slash", "protect"):  # in links
            self._position = _end(_SPACE, self._text, self._position)
        if name in _HIDDEN_ARGUMENTS:
            return ""
        return _TEXT_OF[name] if name in _TEXT_OF else _symbol(f"\\{name}")

    def _address(self, command: str) -> str:
        address = self._take().replace(r"\textasciitilde", "~")
        if not address:
            return ""
        written = rf"\{command}{{{_IN_ADDRESS.sub('', address).strip()}}}"
        return written + (self._open("{", "}") if command == "href" else "")

    def _term(self) -> str:
        """The next argument in a formula, in brackets if it has several parts."""
        if found := argument(self._text, self._position):
            markup, self._position = found
        elif token := _ONE_TOKEN.match(self._text, self._position):
            markup, self._position = token[1], token.end()
        else:
            return ""
        if self._depth == _MAX_NESTING:
            return markup
        text = _Conversion(markup, self._depth + 1).result().strip()
        return as_term(text) if text else ""

    def _script(self, sign: str) -> str:
        """A power or an index. One that holds words or a link is only a way to set them."""
        found = argument(self._text, self._position)
        if not found or _NO_FORMULA.search(found[0]):
            return ""
        term = self._term()
        return term and sign + term

    def _root(self) -> str:
        start, self._position = self._position, after_options(self._text, self._position)
        degree = self._text[start : self._position].strip("[] ")
        return f"{self._term()}^(1/{degree})" if degree else f"√{self._term()}"

    def _take(self) -> str:
        """Passes over the next argument, and returns it."""
        found = argument(self._text, after_options(self._text, self._position))
        if found is None:
            return ""
        content, self._position = found
        return content

    def _open(self, opener: str, closer: str) -> str:
        """Enters the next argument, whose braces become `opener` and `closer`."""
        start = _end(_SPACE, self._text, after_options(self._text, self._position))
        if not self._text.startswith("{", start):
            return ""
        self._position = start + 1
        self._closers.append(closer)
        return opener


def plain_text(text: str) -> str:
    """The text without footnotes, links or the dollars around mathematics, as a title needs it."""
    text = readable(text)
    while (note := re.search(r"\\(?:footnote|href|url)(?=\{)", text)) and (
        found := argument(text, note.end())
    ):
        text = text[: note.start()] + text[found[1] :]
    return re.sub(r"\$([^$]*)\$", r"\1", text.replace("{", "").replace("}", ""))


@lru_cache(maxsize=4096)
def _symbol(markup: str) -> str:
    """The character for an accent or a named symbol; nothing for a change of style."""
    try:
        text = str(_converter().latex_to_text(markup))
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        return ""
    return text if len(text) == 1 or text.isalpha() else ""


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text()
