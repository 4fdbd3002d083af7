"""Splits a README's code, or a shell script, into simple commands."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from auditor.common import markdown

LONGEST_COMMAND = 4000
LONGEST_VALUE = 300
MAX_LINES = 5000
MAX_WORDS = 200
MAX_NESTING = 4
NOT_SHELL = ("json", "yaml", "yml", "toml", "bibtex", "latex", "diff", "dockerfile", "log")
UNFENCED = re.compile(r"   |\t|\$ |(?:python3?|bash|sh|torchrun|Rscript|pip3? install|cd) ")
TO_RUN = re.compile(
    r"(?i)\b(?:run|execute|launch)\b(?:(?![.:;,] )[^`]){0,50}`([\w./-]{1,200}\.(?:py|sh|ya?ml))`"
)
PROMPT = re.compile(r"\s*(?:\([\w.-]+\) ?)?(?:[$>%] +|!)?")
HERE_DOCUMENT = re.compile(r"(?<!<)<<-? ?['\"]?([A-Za-z_]\w*)")
VARIABLE = re.compile(r"\$(?:(\w++)|\{(\w++)\})")
SET_ANYWHERE = re.compile(r"(?<![\w-])(\w++)=(?!\"?\$\{?\1\b)")  # and not added to
ROOT = "/@"  # stands for the repository's root in a path that a script works out from its own
SHELL_ARGUMENT = r""" +(?:-[-fme] +)?"?([^\s"()`;&]{1,200}+)"?"""
OWN_PATH = re.compile(r"\$0|\$\{(?:0|BASH_SOURCE(?:\[0\])?(?::-\$0)?)\}|\$BASH_SOURCE")
WORKED_OUT_PATHS = (
    (re.compile(rf"(?:\$\(|`) ?dirname{SHELL_ARGUMENT} ?[)`]"), r"\1/.."),
    (re.compile(rf"(?:\$\(|`) ?(?:realpath|readlink){SHELL_ARGUMENT} ?[)`]"), r"\1"),
    (re.compile(r"\$\( ?cd +(?:-[-P] +)?([^\s();]{1,200}+)[^()\n]{0,40}pwd(?: -P)? ?\)"), r"\1"),
    (re.compile(rf"\$\{{\w++:[-=]\"?((?:{ROOT}|\$)[^\s}}]{{0,200}}+)\}}"), r"\1"),
    (re.compile(r"\$\(git rev-parse --show-toplevel\)"), ROOT),
    (re.compile(r"\$\(pwd\)|`pwd`|\$PWD\b|\$\{PWD\}"), "."),
)
TOKEN = re.compile(r"""#.*|[;&|]+|(?:"[^"]*"|'[^']*'|\$\([^()]*\)|[^\s;&|])+""")


class Command(NamedTuple):
    line: int
    words: list[str]  # without their quotation marks


class CommandBlock(NamedTuple):
    """Commands that stand together, and the words just above them and in their comments."""

    commands: list[Command]
    lead_in: str = ""
    named: tuple[tuple[int, str], ...] = ()  # lines and files, as in "Then run `fit.sh`."


def with_own_paths(text: str, path: str) -> str:
    """The script with a path from `ROOT` for `$(cd "$(dirname "$0")/.." && pwd)` and the like."""
    text = OWN_PATH.sub(lambda _: f"{ROOT}/{path}", text)
    for _ in range(MAX_NESTING if "$" in text or "`" in text else 0):
        before = text
        for pattern, replacement in WORKED_OUT_PATHS:
            text = pattern.sub(replacement, text)
        if text == before:
            break
    return text


def script_commands(text: str) -> list[Command]:
    """A variable that is set only once, or then added to, stands for its value."""
    commands = list(commands_in(list(enumerate(text.split("\n")[:MAX_LINES], 1))))
    settings = Counter(SET_ANYWHERE.findall(text))
    values: dict[str, str] = {}

    def expanded(word: str) -> str:
        return VARIABLE.sub(
            lambda variable: values.get(variable[1] or variable[2], variable[0]), word
        )[:LONGEST_VALUE]

    for _, words in commands:
        name, is_set, value = words[-1].partition("=")
        if is_set and words[:-1] in ([], ["export"]) and settings[name] == 1:
            values[name] = expanded(value)
        elif values:
            pieces = (expanded(word).split() if "$" in word else [word] for word in words)
            words[:] = islice(chain.from_iterable(pieces), MAX_WORDS)
    return commands


def readme_blocks(text: str) -> Iterator[CommandBlock]:
    """Fenced, indented and inline code. Prose counts only where it says to run a file."""
    document = markdown.parse(text)
    prose: list[str] = []
    numbered = islice(document.numbered(), MAX_LINES)
    for holder, group in groupby(numbered, lambda each: _holder(document, *each)):
        lines = [(number, line[:LONGEST_COMMAND]) for number, line, _ in group]
        if isinstance(holder, markdown.Block):
            if holder.language not in NOT_SHELL:
                code = list(enumerate(holder.source.split("\n")[:MAX_LINES], holder.line + 1))
                comments = [line for _, line in code if line.lstrip().startswith("#")]
                yield CommandBlock(list(commands_in(code)), " ".join([*prose[-4:], *comments[:20]]))
            prose = []
        elif holder == "unfenced":
            yield CommandBlock(list(commands_in(lines)), " ".join(prose[-4:]))
        elif holder == "prose":
            for number, line in lines:
                prose = [line] if line.startswith("#") else [*prose[-4:], line]
                spans = document.spans(line) if "`" in line or "<code" in line else []
                if code := [(number, s.text) for s in spans if s.is_code and " " in s.text.strip()]:
                    yield CommandBlock(list(commands_in(code)), " ".join(prose[-2:]))
                if named := tuple((number, name) for name in TO_RUN.findall(line)):
                    yield CommandBlock([], " ".join(prose[-4:]), named)


def _holder(
    document: markdown.Document, number: int, line: str, block: markdown.Block | None
) -> markdown.Block | str:
    """The fenced block that holds a line, or else what the line is."""
    if number in document.lines_in_html_cells:
        return "cell"  # a table's rows often give the commands of other people's methods
    if block and block.kind == "code":
        return block
    if not line.strip():
        return "blank"
    has_spans = "`" in line or ("<code" in line and "</code>" in line)
    return "unfenced" if UNFENCED.match(line) and not has_spans else "prose"


def commands_in(lines: list[tuple[int, str]]) -> Iterator[Command]:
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
