"""The five items of Papers with Code's ML Code Completeness Checklist, each with its evidence."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from auditor.common.filetypes import FileType
from auditor.common.readme import Line
from auditor.judge import parts
from auditor.judge.content.phrases import BOXES, FUTURE, Part
from auditor.judge.content.promises import outstanding
from auditor.judge.inventory import Inventory
from auditor.model import Check, Item

DEPENDENCY_FILE = re.compile(
    r"(?:^|/)(?:[\w-]{0,20}(?:requirement|environment)[\w.-]{0,20}\.(?:txt|in|ya?ml)$"
    r"|requirements/|(?:conda|env)[\w.-]{0,20}\.ya?ml$"
    r"|setup\.(?:py|cfg)$|(?:pyproject|cargo|project|pixi)\.toml$|pipfile|dockerfile|description$"
    r"|renv\.lock|package\.json|go\.mod|pom\.xml|build\.(?:gradle|sbt)|cmakelists\.txt|flake\.nix)"
)
SET_UP_WORDS = ("requir", "depend", "prerequisite", "install", "environment", "依赖", "环境")
DEPENDENCY_HEADING = re.compile("|".join(SET_UP_WORDS))
DEPENDENCY_LINE = re.compile(
    r"\b(?:pip3?|conda|mamba|apt|apt-get|npm) install|install\.packages|dependenc|requirements"
    r"|(?:requir|depend|tested|install)\w*\b.{0,60}(?:python|torch|tensorflow|matlab|jax|julia|cuda|numpy)"
)
COMMAND_CUES = ("python", ".sh", ".py", ".jl", "rscript")
COMMAND = re.compile(
    r"\b(?:python[\d.]*|torchrun|bash|sh|julia|rscript|accelerate launch)\s+(?:-\S+\s+){0,3}"
    r"[\w./$-]*\.(?:py|sh|jl|r)\b|\bpython[\d.]* -m (?!pip|venv)"
    r"|(?:^|[\s`])\./[\w/-]+\.(?:sh|py)\b"
)
SET_UP = re.compile(r"setup\.py|install|download")
ENTRY_POINT = re.compile(
    r"(?:^|/)(?:(?:main|run|experiments?|fit|learn)(?:[_\d][\w-]{0,40})?|\w{1,40}_main)\.\w+$"
)
LEARNING = ("train", "learn", "neural", "model", "训练")
TRAINS = re.compile(r"(?<!pre-)\btrain(?:ing)?\b|\btrain_|fine-?tun|训练")
EVALUATES = re.compile(r"\beval|\btest(?:ing)?\b|\btest_|评估|测试")
REPRODUCES = re.compile(
    r"(?:reproduc|replicat)\w*\b.{0,60}(?:result|experiment|figure|table|paper)"
)
WEIGHTS_OFFER = re.compile(
    r"trained (?:[\w-]+ ){0,2}(?:models?|weights|networks?|checkpoints?)|model[ _]zoo"
)
FIGURE = re.compile(r"\d\.\d|\d ?%")
RESULTS = re.compile(r"result|performance|leaderboard|benchmark|experiment|accuracy|结果")


def checklist(inventory: Inventory) -> tuple[Check, ...]:
    commands = [
        line
        for line in inventory.readme.lines_with(COMMAND_CUES)
        if COMMAND.search(line.lower) and not SET_UP.search(line.lower)
    ]
    found = {name: find(inventory, commands) for name, find in ITEMS.items()}
    return tuple(Check(name, bool(evidence), evidence or "") for name, evidence in found.items())


def _dependencies(inventory: Inventory, _: list[Line]) -> str | None:
    for file in inventory.of(
        FileType.HOUSEKEEPING, FileType.SETTINGS, FileType.TEXT, FileType.OTHER, FileType.STUB
    ):
        if file.path.count("/") < 3 and DEPENDENCY_FILE.search(file.path.lower()):
            return file.path
    return _cited(
        line
        for line in inventory.readme.lines_with((*SET_UP_WORDS, "tested"))
        if (DEPENDENCY_HEADING if line.is_heading else DEPENDENCY_LINE).search(line.lower)
    )


def _training(inventory: Inventory, commands: list[Line]) -> str | None:
    if script := parts.training(inventory):
        return script
    if any(promise.part is Part.TRAINING for promise in outstanding(inventory)):
        return None
    mentions = inventory.readme.lines_with(("train", "tun", "训练"))
    return (
        _cited(line for line in commands if TRAINS.search(f"{line.heading} {line.lower}"))
        or inventory.script_named(parts.TRAINING_FILE)
        or _cited(line for line in mentions if _instructs(line, TRAINS))
        or (inventory.script_named(ENTRY_POINT) if inventory.readme.mentions(LEARNING) else None)
        or _experiment(commands)
    )


def _evaluation(inventory: Inventory, commands: list[Line]) -> str | None:
    if script := parts.evaluation(inventory):
        return script
    if any(promise.part is Part.EVALUATION for promise in outstanding(inventory)):
        return None
    mentions = inventory.readme.lines_with(("eval", "test", "评估", "测试"))
    reproductions = inventory.readme.lines_with(("reproduc", "replicat", "experiment"))
    return (
        _cited(line for line in commands if EVALUATES.search(f"{line.heading} {line.lower}"))
        or _cited(line for line in mentions if _instructs(line, EVALUATES))
        or _cited(line for line in reproductions if REPRODUCES.search(line.lower))
        or _experiment(commands)
    )


def _weights(inventory: Inventory, _: list[Line]) -> str | None:
    if stored := parts.weights(inventory):
        return stored
    if linked := parts.download(inventory, Item.WEIGHTS):
        return linked[1].cited
    return _cited(
        line
        for line in inventory.readme.lines_with(("trained", "zoo"))
        if WEIGHTS_OFFER.search(line.lower)
        and (line.is_heading or re.search(r"download|provide|available|\]\(", line.lower))
    )


def _results_commands(inventory: Inventory, commands: list[Line]) -> str | None:
    if not commands:
        return None
    readme = inventory.readme
    rows = (line for line in readme.lines_with(("|", "<td")) if FIGURE.search(line.words))
    figures = (f"{it.heading} {it.lower}" for it in readme.lines_with(("![", "<img")))
    if len(list(islice(rows, 2))) == 2:
        results = "A table of results"
    elif any(map(RESULTS.search, figures)):
        results = "A figure of results"
    else:
        return None
    return f"{results} and a command. {commands[0].cited}"


ITEMS: dict[str, Callable[[Inventory, list[Line]], str | None]] = {
    "dependencies": _dependencies,
    "training": _training,
    "evaluation": _evaluation,
    "weights": _weights,
    "results_commands": _results_commands,
}


def _experiment(commands: list[Line]) -> str | None:
    """A command that runs an experiment both fits a model and measures it."""
    return _cited(line for line in commands if "experiment" in f"{line.heading} {line.lower}")


def _instructs(line: Line, topic: re.Pattern[str]) -> bool:
    """Whether the line heads a section on the topic, or says how to do it."""
    how_to = line.is_heading or re.search(
        r"\bto (?:train|eval|test)|\b(?:code|scripts?|run)\b", line.lower
    )
    return bool(how_to and topic.search(line.lower))


def _cited(lines: Iterable[Line]) -> str | None:
    """The first of these lines that is not a promise."""
    for line in lines:
        if not FUTURE.search(line.lower) and not any(box in line.lower for box in BOXES):
            return line.cited
    return None
