"""Splits a README's code, or a shell script, into simple commands."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

LONGEST_COMMAND = 4000
LONGEST_VALUE = 300
MAX_LINES = 5000
MAX_WORDS = 200
FENCE = re.compile(r"[\s>*-]*+(?:\d+\.\s++)?(?:```++|~~~++)\s*+([\w+-]*+)[^`]*+$")
NOT_SHELL = ("json", "yaml", "yml", "toml", "bibtex", "latex", "diff", "dockerfile", "log")
UNFENCED = re.compile(r"   |\t|\$ |(?:python3?|bash|sh|torchrun|Rscript|pip3? install|cd) ")
INLINE_CODE = re.compile(r"`+([^`]{4,400})`|<code>([^<]{4,400})</code>")
PROMPT = re.compile(r"\s*(?:\([\w.-]+\) ?)?(?:[$>%] +|!)?")
HERE_DOCUMENT = re.compile(r"(?<!<)<<-? ?['\"]?([A-Za-z_]\w*)")
VARIABLE = re.compile(r"\$(?:(\w++)|\{(\w++)\})")
SET_ANYWHERE = re.compile(r"(?<![\w-])(\w++)=(?!\"?\$\{?\1\b)")  # and not added to
TOKEN = re.compile(r"""#.*|[;&|]+|(?:"[^"]*"|'[^']*'|\$\([^()]*\)|[^\s;&|])+""")


class Command(NamedTuple):
    line: int
    words: list[str]  # without their quotation marks


class CommandBlock(NamedTuple):
    """Commands that stand together, and the words just above them and in their comments."""

    commands: list[Command]
    lead_in: str = ""


def script_commands(text: str) -> list[Command]:
    """A variable that is set only once, or then added to, stands for its value."""
    commands = list(_commands(list(enumerate(text.split("\n")[:MAX_LINES], 1))))
    settings = Counter(SET_ANYWHERE.findall(text))
    values: dict[str, str] = {}

    def expanded(word: str) -> str:
        return VARIABLE.sub(lambda it: values.get(it[1] or it[2], it[0]), word)[:LONGEST_VALUE]

    for _, words in commands:
        name, is_set, value = words[-1].partition("=")
        if is_set and words[:-1] in ([], ["export"]) and settings[name] == 1:
            values[name] = expanded(value)
        elif values:
            pieces = (expanded(it).split() if it[:1] == "$" else [it] for it in words)
            words[:] = islice(chain.from_iterable(pieces), MAX_WORDS)
    return commands


def readme_blocks(text: str) -> Iterator[CommandBlock]:
    """Fenced, indented and inline code. Prose that only mentions a file is no command."""
    fenced: list[tuple[int, str]] | None = None
    loose: list[tuple[int, str]] = []
    prose: list[str] = []
    language = ""
    for number, line in enumerate([*_without_comments(text).split("\n")[:MAX_LINES], ""], 1):
        line = line[:LONGEST_COMMAND].rstrip()
        fence = FENCE.match(line) if "```" in line or "~~~" in line else None
        if fenced is not None:
            if fence or line.endswith("```"):
                if language not in NOT_SHELL:
                    comments = [it for _, it in fenced if it.lstrip().startswith("#")]
                    yield CommandBlock(
                        list(_commands(fenced)), " ".join([*prose[-4:], *comments[:20]])
                    )
                fenced, prose = None, []
            else:
                fenced.append((number, line))
            continue
        if not fence and "`" not in line and UNFENCED.match(line):
            loose.append((number, line))
            continue
        if loose:
            yield CommandBlock(list(_commands(loose)), " ".join(prose[-4:]))
            loose = []
        if fence:
            fenced, language = [], fence[1].lower()
        elif line:
            prose = [line] if line.startswith("#") else [*prose[-4:], line]
            if spans := [
                (number, a or b) for a, b in INLINE_CODE.findall(line) if " " in (a or b).strip()
            ]:
                yield CommandBlock(list(_commands(spans)), " ".join(prose[-2:]))


def _without_comments(text: str) -> str:
    """The text without HTML comments, and with every line at its number."""
    first, *rest = text.split("<!--")
    pieces = (part.partition("-->") for part in rest)
    return first + "".join("\n" * it.count("\n") + tail if end else it for it, end, tail in pieces)


def _commands(lines: list[tuple[int, str]]) -> Iterator[Command]:
    held, start, awaited = "", 0, None
    for number, line in lines:
        if awaited:
            awaited = None if line.strip() == awaited else awaited
            continue
        start = start if held else number
        held = f"{held} {line.strip()}"[:LONGEST_COMMAND]
        if held.endswith("\\"):
            held = held[:-1]
            continue
        if "<<" in held and (document := HERE_DOCUMENT.search(held)):
            awaited = document[1]
        yield from _split(start, held)
        held = ""
    yield from _split(start, held)


def _split(number: int, line: str) -> Iterator[Command]:
    words: list[str] = []
    for token in [*TOKEN.findall(PROMPT.sub("", line, count=1)), ";"]:
        if token[0] not in "#;&|":
            words.append(token.replace('"', "").replace("'", ""))
        elif words:
            yield Command(number, words)
            words = []
