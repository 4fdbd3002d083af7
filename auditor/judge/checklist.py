"""The five items of Papers with Code's ML Code Completeness Checklist, each with its evidence."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from auditor.common.filetypes import FileType
from auditor.common.readme import Line
from auditor.common.rules import Rule
from auditor.common.text import any_of
from auditor.judge import parts
from auditor.judge.content.phrases import BOXES, FUTURE, Part
from auditor.judge.content.promises import outstanding
from auditor.judge.inventory import Inventory
from auditor.judge.samples import DEMO, with_file, with_readme
from auditor.model import Check, Item

Subject = TypeVar("Subject")


class Repository(NamedTuple):
    """What the checklist's rules look at."""

    inventory: Inventory
    commands: list[Line]  # the README's lines that run a script, other than to install or download

    def lines_with(self, *cues: str) -> list[Line]:
        return self.inventory.readme.lines_with(cues)


Tick = Rule[Callable[[Repository], str | None]]
"""Its test returns the evidence, or nothing if the rule does not fit."""


def checklist(inventory: Inventory) -> tuple[Check, ...]:
    """The five checks. A part that the README says is still to come needs a script to be met."""
    lines = inventory.readme.lines_with(COMMAND_CUES)
    commands = [it for it in lines if COMMAND.search(it.lower) and not SET_UP.search(it.lower)]
    awaited = {promise.part for promise in outstanding(inventory)}
    rules = {
        "dependencies": DEPENDENCIES,
        "training": (TRAINING, *(() if Part.TRAINING in awaited else TRAINING_SIGNS)),
        "evaluation": (EVALUATION, *(() if Part.EVALUATION in awaited else EVALUATION_SIGNS)),
        "weights": WEIGHTS,
        "results_commands": RESULTS,
    }
    return tuple(check(name, rules[name], Repository(inventory, commands)) for name in rules)


def check(
    name: str, rules: Iterable[Rule[Callable[[Subject], str | None]]], subject: Subject
) -> Check:
    """The named check, met by the first of the rules that finds evidence."""
    for rule in rules:
        if evidence := rule.holds(subject):
            return Check(name, True, evidence, rule.id)
    return Check(name, False)


def _cited(lines: Iterable[Line]) -> str | None:
    """A quotation of the first of these lines that is not a promise."""
    for line in lines:
        if not FUTURE.search(line.lower) and not any(box in line.lower for box in BOXES):
            return line.cited
    return None


# Commands and instructions

COMMAND_CUES = ("python", ".sh", ".py", ".jl", "rscript")
RUNNER = any_of(r"""
    python[\d.]*
    torchrun
    accelerate launch
    (?:ba)?sh
    julia
    rscript
""")
COMMAND = re.compile(
    any_of(
        rf"\b{RUNNER}\s+(?:-\S+\s+){{0,3}}[\w./$-]*\.(?:py|sh|jl|r)\b",
        r"\bpython[\d.]* -m (?!pip|venv)",
        r"(?:^|[\s`])\./[\w/-]+\.(?:sh|py)\b",
    )
)
SET_UP = re.compile(r"setup\.py|install|download")
HOW_TO = re.compile(r"\bto (?:train|eval|test)|\b(?:code|scripts?|run)\b")
EXPERIMENT = re.compile("experiment")


def _command(repo: Repository, topic: re.Pattern[str]) -> str | None:
    """A command that names the topic, or stands under a heading that does."""
    return _cited(line for line in repo.commands if topic.search(f"{line.heading} {line.lower}"))


def _instruction(lines: Iterable[Line], topic: re.Pattern[str]) -> str | None:
    """A line that heads a section on the topic, or says how to do it."""
    on_topic = (line for line in lines if topic.search(line.lower))
    return _cited(line for line in on_topic if line.is_heading or HOW_TO.search(line.lower))


# Dependencies

DEPENDENCY_FILE = re.compile(
    "(?:^|/)"
    + any_of(r"""
        [\w-]{0,20}(?:requirement|environment)[\w.-]{0,20}\.(?:txt|in|ya?ml)$
        requirements/
        (?:conda|envs?){1,2}(?![a-z])[\w.-]{0,20}\.ya?ml$
        setup\.(?:py|cfg)$
        (?:pyproject|pixi)\.toml$
        pipfile
        dockerfile
        description$  # R
        renv\.lock
        project\.toml$  # Julia
        cargo\.toml$
        package\.json
        pom\.xml
        build\.(?:gradle|sbt)
        cmakelists\.txt
    """)
)
DEPENDENCY_WORDS = ("requir", "depend", "prerequisite", "install", "environment", "依赖", "环境")
DEPENDENCY_HEADING = re.compile(rf"(?<![a-z])(?:pre)?{any_of(*DEPENDENCY_WORDS)}|依赖|环境")
PLATFORM = "(?:python|torch|tensorflow|matlab|jax|julia|cuda|numpy)"
DEPENDENCY_LINE = re.compile(
    any_of(rf"""
        \b(?:pip3?|conda|mamba|apt|apt-get|npm) install
        install\.packages
        \bdependenc
        requirements
        \b(?:requir|depend|tested|install)\w*\b.{{0,60}}{PLATFORM}
    """)
)


def _dependency_file(repo: Repository) -> str | None:
    files = repo.inventory.of(
        FileType.HOUSEKEEPING, FileType.SETTINGS, FileType.TEXT, FileType.OTHER, FileType.STUB
    )
    shallow = (file.path for file in files if file.path.count("/") < 3)
    return next((path for path in shallow if DEPENDENCY_FILE.search(path.lower())), None)


def _dependency_line(repo: Repository) -> str | None:
    return _cited(
        line
        for line in repo.lines_with(*DEPENDENCY_WORDS, "tested")
        if (DEPENDENCY_HEADING if line.is_heading else DEPENDENCY_LINE).search(line.lower)
    )


DEPENDENCIES: tuple[Tick, ...] = (
    Rule(
        "checklist.dependencies-file",
        "A requirements, environment, package or build file lists the dependencies.",
        _dependency_file,
        examples=[with_file("requirements.txt"), with_file("conda_env.yml")],
        counterexamples=[with_file("envelope.yaml")],
    ),
    Rule(
        "checklist.dependencies-readme",
        "A README lists the dependencies in a section on them, or in a line that installs them.",
        _dependency_line,
        examples=[with_readme("## Installation"), with_readme("Requires Python 3.11.")],
        counterexamples=[with_readme("## Independent tides")],
    ),
)

# Training

TRAINS = re.compile(r"(?<!pre-)\btrain(?:ing)?\b|\btrain_|fine-?tun|训练")
LEARNS = re.compile(r"(?<!s)train|learn|neural|model|训练")
ENTRY_POINT = re.compile(
    r"(?:^|/)(?:(?:main|run|experiments?|fit|learn)(?:[_\d][\w-]{0,40})?|\w{1,40}_main)\.\w+$"
)
_RUNS_EXPERIMENT = with_readme("## Experiments\n`python demo.py`")


def _entry_point(repo: Repository) -> str | None:
    script = repo.inventory.script_named(ENTRY_POINT)
    return script if script and LEARNS.search(repo.inventory.readme.lower) else None


TRAINING: Tick = Rule(
    "checklist.training-script",
    "A script that is named for training is the training code.",
    lambda repo: parts.training(repo.inventory),
    examples=[with_file("scripts/finetune.sh")],
    counterexamples=[with_file("strain.py")],
)
TRAINING_SIGNS: tuple[Tick, ...] = (
    Rule(
        "checklist.training-command",
        "A README command that speaks of training, or stands under such a heading, trains.",
        lambda repo: _command(repo, TRAINS),
        examples=[with_readme("`python demo.py --mode train`")],
        counterexamples=[with_readme("`python demo.py --train`\n- [ ] Release training code")],
    ),
    Rule(
        "checklist.training-file",
        "A helper or a deeper file that is named for training suggests training code.",
        lambda repo: repo.inventory.script_named(parts.TRAINING_FILE),
        examples=[with_file("train_utils.py")],
        counterexamples=[with_file("pretrained.py")],
    ),
    Rule(
        "checklist.training-instructions",
        "A README section or instruction on training suggests training code.",
        lambda repo: _instruction(repo.lines_with("train", "tun", "训练"), TRAINS),
        examples=[with_readme("To train, open the notebook.")],
        counterexamples=[with_readme("Training took a week.")],
    ),
    Rule(
        "checklist.training-entry-point",
        "The main script of a project that learns is taken to train.",
        _entry_point,
        examples=[with_readme("A neural tide predictor.", with_file("main.py"))],
        counterexamples=[with_readme("Tide tables under constraints.", with_file("main.py"))],
    ),
    Rule(
        "checklist.training-experiment",
        "A command that runs an experiment is taken to fit a model.",
        lambda repo: _command(repo, EXPERIMENT),
        examples=[_RUNS_EXPERIMENT],
        counterexamples=[with_readme("`python demo.py`")],
    ),
)

# Evaluation

EVALUATES = re.compile(r"\beval|\btest(?:ing)?\b|\btest_|评估|测试")
REPRODUCES = re.compile(
    r"(?:reproduc|replicat)\w*\b.{0,60}(?:result|experiment|figure|table|paper)"
)

EVALUATION: Tick = Rule(
    "checklist.evaluation-script",
    "A script that is named for evaluation or testing is the evaluation code.",
    lambda repo: parts.evaluation(repo.inventory),
    examples=[with_file("tools/test.py")],
    counterexamples=[with_file("retrieval.py"), with_file("tests/test.py")],
)
EVALUATION_SIGNS: tuple[Tick, ...] = (
    Rule(
        "checklist.evaluation-command",
        "A README command that speaks of evaluation, or stands under such a heading, evaluates.",
        lambda repo: _command(repo, EVALUATES),
        examples=[with_readme("## Testing\n`python demo.py`")],
        counterexamples=[with_readme("`python demo.py --latest`")],
    ),
    Rule(
        "checklist.evaluation-instructions",
        "A README section or instruction on evaluation suggests evaluation code.",
        lambda repo: _instruction(repo.lines_with("eval", "test", "评估", "测试"), EVALUATES),
        examples=[with_readme("To evaluate, open the notebook.")],
        counterexamples=[with_readme("The test set has ten harbours.")],
    ),
    Rule(
        "checklist.evaluation-reproduction",
        "A README that speaks of reproducing the results suggests code that measures them.",
        lambda repo: _cited(
            line
            for line in repo.lines_with("reproduc", "replicat")
            if REPRODUCES.search(line.lower)
        ),
        examples=[with_readme("The notebook reproduces every table.")],
        counterexamples=[with_readme("Mussels reproduce in spring.")],
    ),
    Rule(
        "checklist.evaluation-experiment",
        "A command that runs an experiment is taken to measure a model.",
        lambda repo: _command(repo, EXPERIMENT),
        examples=[_RUNS_EXPERIMENT],
        counterexamples=[with_readme("`python demo.py`")],
    ),
)

# Weights

TRAINED_MODELS = re.compile(
    any_of(r"""
        (?<!s)trained (?:[\w-]+ ){0,2}(?:models?|weights|networks?|checkpoints?)
        model[ _]zoo
    """)
)
OFFERS = re.compile(r"download|provide|available|\]\(")
_CHECKPOINT = {"model.safetensors": 500_000_000}


def _weights_link(repo: Repository) -> str | None:
    linked = parts.download(repo.inventory, Item.WEIGHTS)
    return linked[1].cited if linked else None


def _weights_offer(repo: Repository) -> str | None:
    lines = (it for it in repo.lines_with("trained", "zoo") if TRAINED_MODELS.search(it.lower))
    return _cited(line for line in lines if line.is_heading or OFFERS.search(line.lower))


WEIGHTS: tuple[Tick, ...] = (
    Rule(
        "checklist.weights-file",
        "A weights file among the files or the release assets is a trained model.",
        lambda repo: parts.weights(repo.inventory),
        examples=[DEMO | _CHECKPOINT],
        counterexamples=[DEMO],
    ),
    Rule(
        "checklist.weights-link",
        "A README link that offers the authors' own weights leads to a trained model.",
        _weights_link,
        examples=[with_readme("Get the [weights](https://huggingface.co/lab/tide).")],
        counterexamples=[
            with_readme("We start from [weights](https://huggingface.co/other/base).")
        ],
    ),
    Rule(
        "checklist.weights-offer",
        "A README section on trained models, or a line that offers them, suggests that they exist.",
        _weights_offer,
        examples=[with_readme("We provide pretrained models.")],
        counterexamples=[
            with_readme("Pretrained models will be available soon."),
            with_readme("We provide constrained models."),
        ],
    ),
)

# Results with commands

MEASUREMENT = re.compile(r"\d\.\d|\d ?%")
RESULT_WORDS = re.compile(r"result|performance|leaderboard|benchmark|experiment|accuracy|结果")
_TABLE = "| Ours | 91.2 |\n| Theirs | 88.0 |"


def _results_table(repo: Repository) -> str | None:
    rows = (line for line in repo.lines_with("|", "<td") if MEASUREMENT.search(line.words))
    if repo.commands and len(list(islice(rows, 2))) == 2:
        return f"A table of results and a command. {repo.commands[0].cited}"
    return None


def _results_figure(repo: Repository) -> str | None:
    images = (f"{line.heading} {line.lower}" for line in repo.lines_with("![", "<img"))
    if repo.commands and any(map(RESULT_WORDS.search, images)):
        return f"A figure of results and a command. {repo.commands[0].cited}"
    return None


RESULTS: tuple[Tick, ...] = (
    Rule(
        "checklist.results-table",
        "Two table rows of measurements and a command show results and a way to get them.",
        _results_table,
        examples=[with_readme(f"{_TABLE}\n`python demo.py`")],
        counterexamples=[with_readme(_TABLE)],
    ),
    Rule(
        "checklist.results-figure",
        "A figure of results and a command show results and a way to get them.",
        _results_figure,
        examples=[with_readme("![Accuracy by depth](depth.png)\n`python demo.py`")],
        counterexamples=[with_readme("![Logo](logo.png)\n`python demo.py`")],
    ),
)
