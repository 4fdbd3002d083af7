"""The rules that make a gap of an unresolved reference, each with its fix."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from auditor.common.rules import Example, Files, Rule, Test
from auditor.common.text import counted
from auditor.judge.examples import DEMO, with_readme
from auditor.judge.gaps.dependencies.declared import is_well_known
from auditor.judge.gaps.references import Fault, ReferenceKind, Unresolved
from auditor.judge.gaps.tree import joined
from auditor.model.source import Gap, GapKind, SourceFacts


@dataclass(frozen=True, slots=True, eq=False)
class GapRule(Rule[Test, GapKind]):
    fix: str = field(kw_only=True)  # a sentence, which may name the gap's fields in braces


def gap_of(unresolved: Unresolved) -> Gap | None:
    """The gap that the first fitting rule sees, if any."""
    reference = unresolved.reference
    found = unresolved.untracked or unresolved.elsewhere or unresolved.namesake
    for rule in RULES:
        if rule.when(unresolved):
            gap = Gap(rule.gives, unresolved.file, reference.line, reference.name, found, rule.id)
            return replace(gap, add=unresolved.add, edit=unresolved.edit)
    return None


def with_fix(gap: Gap) -> Gap:
    """A stored gap with today's wording of its fix."""
    rule = _BY_ID.get(gap.rule, STORED)
    fix = rule.fix.format(
        missing=gap.missing,
        file=gap.file,
        found=gap.found,
        add=gap.add or _as_a_path(gap),
        edit=gap.edit or "a requirements file",
        more=f" (and {counted(gap.more, 'more line')} like it)" if gap.more else "",
    )
    return replace(gap, rule=rule.id, fix=fix)


def _as_a_path(gap: Gap) -> str:
    """What is missing. An earlier version kept only a module's name, such as `.tides`."""
    if gap.kind is not GapKind.MISSING_MODULE:
        return gap.missing
    name = gap.missing.lstrip(".")
    levels = len(gap.missing) - len(name)
    return joined(gap.file if levels else "", f"{'../' * levels}{name.replace('.', '/')}.py")


def _runs(commands: str, files: Files = DEMO, untracked: tuple[str, ...] = ()) -> Example:
    readme = f"```sh\n{commands}\n```"
    return Example(files=with_readme(readme, files), deep=True, untracked=untracked)


def _imports(source: str, untracked: tuple[str, ...] = ()) -> Example:
    files = {"fit.py": source, "tides/flow.py": "def depth(): ...", "keys.py": "# Yours go here."}
    return _runs("python fit.py", files, untracked)


def _needs(requirements: str, source: str = "depth = 3") -> Example:
    files = {"requirements.txt": requirements, "fit.py": source}
    return _runs("pip install -r requirements.txt\npython fit.py", files)


def _passes(arguments: str, parse: str = "parse_args") -> Example:
    source = f"parser = ArgumentParser()\nparser.add_argument('--config')\nparser.{parse}()"
    return _runs(f"python fit.py {arguments}", {"fit.py": source, "configs/ebb.yaml": 90})


def _is(*kinds: ReferenceKind) -> Callable[[Unresolved], bool]:
    return lambda unresolved: unresolved.reference.kind in kinds


def _has(fault: Fault) -> Callable[[Unresolved], bool]:
    return lambda unresolved: unresolved.fault is fault


RULES: tuple[GapRule[Callable[[Unresolved], object]], ...] = (
    GapRule(
        "gap.undeclared-package",
        "Entry code imports a well-known package that no dependency list names or brings along.",
        lambda unresolved: (
            unresolved.fault is Fault.UNDECLARED and is_well_known(unresolved.reference.name)
        ),
        gives=GapKind.UNDECLARED_IMPORT,
        fix="Add {add}, which {file} imports, to {edit}.",
        examples=[_needs("numpy", "import cv2")],
        counterexamples=[_needs("transformers", "import tqdm"), _imports("import cv2")],
    ),
    GapRule(
        "gap.unknown-package",
        "Entry code imports something that is not in the repository, nor listed, nor well known.",
        _has(Fault.UNDECLARED),
        gives=GapKind.UNDECLARED_IMPORT,
        fix="Add the code of {missing}, which {file} imports, or name its package in {edit}.",
        examples=[_imports("from buoy_tools.io import save")],
        counterexamples=[_needs("buoy-tools", "import buoy_tools")],
    ),
    GapRule(
        "gap.undefined-name",
        "Entry code imports names from a module of the project's own, which has only some of them.",
        _has(Fault.UNDEFINED),
        gives=GapKind.MISSING_MODULE,
        fix="Define {missing}, which {file} imports, in {edit}.",
        examples=[_imports("from tides.flow import depth, speed")],
        counterexamples=[
            _imports("from tides.flow import depth"),
            _imports("from keys import API"),
        ],
    ),
    GapRule(
        "gap.frozen-requirement",
        "A requirement is a file on the authors' machine, as `pip freeze` writes them under conda.",
        _has(Fault.FROZEN),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, write a name and a version in place of {missing}{more}.",
        examples=[_needs("cffi @ file:///croot/cffi/work")],
        counterexamples=[_needs("kelp @ git+https://github.com/other/kelp")],
    ),
    GapRule(
        "gap.conda-pin",
        "A file for pip pins a version with one equals sign, as only conda does.",
        _has(Fault.CONDA_PIN),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, write name==version in place of {missing}{more}.",
        examples=[_needs("scipy=1.7.3=py38_0")],
        counterexamples=[
            _runs("conda install --file requirements.txt", DEMO | {"requirements.txt": "scipy=1.7"})
        ],
    ),
    GapRule(
        "gap.no-package",
        "A requirement is a standard module, or another name under which pip can install nothing.",
        _has(Fault.NO_PACKAGE),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, remove or rename {missing}{more}: pip has no such package to install.",
        examples=[_needs("collections"), _needs("python==3.9")],
        counterexamples=[_needs("argparse")],
    ),
    GapRule(
        "gap.local-build",
        "A requirement pins a build that PyPI does not hold, and no other index is named.",
        _has(Fault.LOCAL_BUILD),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, say where {missing}{more} comes from, for instance with --extra-index-url.",
        examples=[_needs("torch==1.12.1+cu116"), _needs("buoy-kernels==0.0.0")],
        counterexamples=[_needs("-f https://wheels.example\ntorch==1.12.1+cu116")],
    ),
    GapRule(
        "gap.no-requirement",
        "A line of a file for pip is not in the form of a requirement.",
        _has(Fault.NO_REQUIREMENT),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, write name==version or a comment in place of {missing}{more}.",
        examples=[_needs("numpy 1.26")],
        counterexamples=[_needs("numpy >= 1.26 ; os_name == 'posix'  # for the tables")],
    ),
    GapRule(
        "gap.list-as-package",
        "A command gives pip a requirements file without -r, so that pip takes it for a package.",
        _has(Fault.LIST_AS_PACKAGE),
        gives=GapKind.BAD_REQUIREMENT,
        fix="In {file}, write pip install -r {missing}.",
        examples=[_runs("pip install -e requirements.txt"), _runs("pip install requirements.txt")],
        counterexamples=[_needs("numpy")],
    ),
    GapRule(
        "gap.local-path",
        "Entry code needs a path on the authors' machine, and no option or setting replaces it.",
        _has(Fault.LOCAL),
        gives=GapKind.LOCAL_PATH,
        fix="In {file}, replace {missing}{more} by an option, or by a path in the repository.",
        examples=[_imports("rows = open('/home/ann/tides.csv')")],
        counterexamples=[
            _imports("parser.add_argument('--data', default='/home/ann/tides')"),
            _imports("rows = open('/path/to/your/tides.csv')"),
        ],
    ),
    GapRule(
        "gap.unknown-option",
        "A command passes an option that the script's parser refuses.",
        _is(ReferenceKind.OPTION),
        gives=GapKind.UNKNOWN_OPTION,
        fix="In {file}, correct {missing}, or add that option to {edit}.",
        examples=[_passes("--epochs 9")],
        counterexamples=[_passes("--conf configs/ebb.yaml"), _passes("--x 9", "parse_known_args")],
    ),
    GapRule(
        "gap.syntax-error",
        "Entry code has a line that no version of Python can parse.",
        _is(ReferenceKind.SYNTAX),
        gives=GapKind.SYNTAX_ERROR,
        fix="In {file}, correct the syntax at: {missing}",
        examples=[_imports("depth = = 3")],
        counterexamples=[_imports("print 'tides'"), _imports("type Depth = float")],
    ),
    GapRule(
        "gap.untracked-module",
        "The module is in the authors' folder, but git does not track it.",
        lambda unresolved: unresolved.untracked and unresolved.reference.is_module,
        gives=GapKind.MISSING_MODULE,
        fix="Let git track {found}, which {file} needs.",
        examples=[_imports("import buoys", untracked=("buoys.py",))],
        counterexamples=[_imports("import tides.flow", untracked=("buoys.py",))],
    ),
    GapRule(
        "gap.untracked-file",
        "The file is in the authors' folder, but git does not track it.",
        lambda unresolved: unresolved.untracked,
        gives=GapKind.MISSING_FILE,
        fix="Let git track {found}, which {file} needs.",
        examples=[_runs("python fit.py", untracked=("fit.py",))],
        counterexamples=[_runs("python demo.py", untracked=("fit.py",))],
    ),
    GapRule(
        "gap.wrong-folder",
        "The command works only from a folder that the README does not send the reader to.",
        lambda unresolved: unresolved.elsewhere,
        gives=GapKind.MISPLACED,
        fix="In {file}, change {missing} to {found}, or say which folder to run it from.",
        examples=[_runs("python fit.py", {"tools/fit.py": 900})],
        counterexamples=[_runs("cd tools\npython fit.py", {"tools/fit.py": 900})],
    ),
    GapRule(
        "gap.namesake",
        "The file is absent, but one of its name is in another folder, or is spelt nearly alike.",
        lambda unresolved: (
            unresolved.namesake and unresolved.reference.kind is not ReferenceKind.RUN_MODULE
        ),
        gives=GapKind.MISPLACED,
        fix="In {file}, correct the path {missing}, if {found} was meant.",
        examples=[_runs("python tools/demo.py"), _imports("import tides.flow, tides.Flow")],
        counterexamples=[_runs("python tools/fit.py")],
    ),
    GapRule(
        "gap.missing-script",
        "A command runs a script that is not there, and that the reader is not told to get.",
        _is(ReferenceKind.SCRIPT),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, or correct the command in {file}.",
        examples=[_runs("python fit.py"), _runs("Rscript figures.R")],
        counterexamples=[
            _runs("python your_script.py"),
            _runs("wget https://lab.example/fit.py\npython fit.py"),
            _runs("git clone https://github.com/other/kelp\ncd kelp\npython fit.py"),
        ],
    ),
    GapRule(
        "gap.missing-requirements",
        "A command installs from a requirements or environment file that is not there.",
        _is(ReferenceKind.REQUIREMENTS),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, from which {file} installs the dependencies.",
        examples=[_runs("pip install -r requirements.txt"), _runs("conda env create -f env.yml")],
        counterexamples=[_runs("pip install -r requirements.txt", DEMO | {"requirements.txt": 90})],
    ),
    GapRule(
        "gap.missing-project-file",
        "A command has pip install a folder in which no file describes a package.",
        _is(ReferenceKind.PROJECT),
        gives=GapKind.MISSING_FILE,
        fix="Add {add}, without which the pip command in {file} fails.",
        examples=[_runs("pip install -e .")],
        counterexamples=[_runs("pip install -e .[all]", DEMO | {"setup.py": 900})],
    ),
    GapRule(
        "gap.missing-input",
        "A command or entry code reads a file that is not there, and is not fetched or written.",
        _is(ReferenceKind.INPUT),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, which {file} needs, or say how to get it.",
        examples=[_passes("--config configs/flood.yaml"), _imports("rows = open('tides.csv')")],
        counterexamples=[_passes("--config configs/ebb.yaml"), _imports("open('tides.csv', 'w')")],
    ),
    GapRule(
        "gap.missing-source",
        "R or Julia code that a reader would start loads a file that is not there.",
        _is(ReferenceKind.SOURCE, ReferenceKind.INCLUDE),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, which {file} loads.",
        examples=[
            _runs("Rscript fit.R", {"fit.R": 'source(here("R", "tides.R"))'}),
            _runs("julia fit.jl", {"fit.jl": 'include("tides.jl")'}),
        ],
        counterexamples=[
            _runs("Rscript fit.R", {"fit.R": 'setwd("R")\nsource("tides.R")', "R/tides.R": 900}),
            _runs("julia fit.jl", {"fit.jl": 'if isfile("own.jl")\n  include("own.jl")\nend'}),
        ],
    ),
    GapRule(
        "gap.missing-header",
        "Code that is built includes a header of the project's own that is not there.",
        _is(ReferenceKind.HEADER),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, which {file} includes, or say where it comes from.",
        examples=[_runs("nvcc fit.cu", {"fit.cu": '#include "tides.cuh"'})],
        counterexamples=[
            _runs("nvcc fit.cu", {"fit.cu": '#include "cuda_runtime.h"\n#include "kelp/kelp.h"'}),
            _runs("gcc fit.c", {"fit.c": '#include "tides.h"', "tides.h.in": 900}),
        ],
    ),
    GapRule(
        "gap.missing-build-input",
        "The default build needs a file that is not there, or has no build file to start from.",
        _is(ReferenceKind.BUILD, ReferenceKind.BUILD_INPUT),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, which the build in {file} needs.",
        examples=[
            _runs("make", {"Makefile": "fit: fit.c tides.c", "fit.c": 900}),
            _runs("cmake .", {"CMakeLists.txt": "add_executable(fit fit.c tides.c)", "fit.c": 900}),
            _runs("make", {"fit.c": 900}),
        ],
        counterexamples=[_runs("make", {"Makefile": "fit: fit.c\nold: old.c", "fit.c": 900})],
    ),
    GapRule(
        "gap.missing-named",
        "The README names a script to run, or a folder for MATLAB's path, that is not there.",
        _is(ReferenceKind.NAMED_SCRIPT, ReferenceKind.SEARCH_FOLDER),
        gives=GapKind.MISSING_FILE,
        fix="Add {missing}, or correct its name in {file}.",
        examples=[
            Example(files=with_readme("Run `demo_tides.m`.", {"fit.m": 900}), deep=True),
            _runs("addpath(genpath('solvers'))", {"fit.m": 900}),
        ],
        counterexamples=[Example(files=with_readme("Run fit.m.", {"src/fit.m": 900}), deep=True)],
    ),
    GapRule(
        "gap.missing-module",
        "Entry code imports or runs a module of the project's own that is not there.",
        lambda unresolved: unresolved.reference.is_module and not unresolved.namesake,
        gives=GapKind.MISSING_MODULE,
        fix="Add {add}, which {file} needs.",
        examples=[_imports("import tides.flow, tides.ebb"), _runs("python -m models.fit")],
        counterexamples=[
            _imports("import numpy"),
            _imports("import tides.flow, tides.wire_pb2"),
            _imports("import tides.flow\ntry:\n  import tides.ebb\nexcept ImportError:\n  pass"),
        ],
    ),
)
_WITHOUT_A_RULE = Gap(GapKind.MISSING_FILE, "README.md", 3, "fit.py")
STORED = GapRule(
    "gap.stored",
    "An earlier version found this gap, by a rule that it did not keep or that is gone.",
    lambda unresolved: False,
    gives=GapKind.MISSING_FILE,
    fix="Add {add}, or correct the line of {file} that refers to it.",
    examples=[Example(files=DEMO, facts={"source": SourceFacts((_WITHOUT_A_RULE,))})],
    counterexamples=[_runs("python fit.py")],
)
_BY_ID = {rule.id: rule for rule in RULES}
