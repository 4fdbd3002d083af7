import pytest

from auditor.model import Release
from tests.judge.made import DEMO, TITLE, github, judged, seen

TABLE = "| Ours | 91.2 |\n| Theirs | 88.0 |\n"


def met(files=(), readme="# Tidewater", **facts):
    [artifact] = judged(
        (github(), seen(DEMO | dict(files), readme, **facts)), arxiv_id="9901.00001"
    ).artifacts
    checks = (*artifact.checklist, *artifact.practices)
    return {check.name: check.evidence for check in checks if check.met}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("requirements.txt", "dependencies"),
        ("envs/environment.yml", "dependencies"),
        ("DESCRIPTION", "dependencies"),
        ("scripts/finetune.sh", "training"),
        ("tools/test.py", "evaluation"),
        ("CITATION.cff", "cites_paper"),
    ],
)
def test_a_file_meets_an_item(path, name):
    assert met({path: 900}) == {name: path}


MANIFESTS = """requirements/gpu.txt setup.cfg pyproject.toml pixi.toml Pipfile docker/Dockerfile
    renv.lock Project.toml Cargo.toml package.json pom.xml build.gradle build.sbt
    CMakeLists.txt"""


@pytest.mark.parametrize("path", MANIFESTS.split())
def test_each_languages_manifest_lists_dependencies(path):
    assert met({path: 900}) == {"dependencies": path}


@pytest.mark.parametrize(
    "command",
    [
        "torchrun --nproc=2 demo.py",
        "accelerate launch demo.py",
        "bash demo.sh",
        "julia demo.jl",
        "Rscript demo.R",
        "python3 -m tidewater",
        "./demo.sh",
    ],
)
def test_each_way_to_run_a_script_is_a_command(command):
    assert list(met(readme=f"{TABLE}`{command}`")) == ["results_commands"]


@pytest.mark.parametrize(
    ("readme", "name"),
    [
        ("Requires Python 3.11.", "dependencies"),
        ("## Training", "training"),
        ("To evaluate, use the notebook.", "evaluation"),
        ("Get the [weights](https://huggingface.co/lab/tide).", "weights"),
        (f"{TABLE}```\npython demo.py\n```", "results_commands"),
        (f"# {TITLE.upper()}", "cites_paper"),
        ("https://arxiv.org/abs/9901.00001", "cites_paper"),
        ("https://doi.org/10.5281/zenodo.1", "doi"),
    ],
)
def test_a_readme_line_meets_an_item(readme, name):
    assert list(met(readme=readme)) == [name]


@pytest.mark.parametrize(
    ("files", "readme"),
    [
        ({"retrieval.py": 900, "strain.py": 900, "tests/test.py": 900}, ""),
        ({"third_party/clip/eval.py": 900}, ""),
        ({}, "## Training\nComing soon."),
        ({}, "Pretrained weights will be available soon."),
        ({}, "We start from the [weights](https://huggingface.co/other/base) of another team."),
        ({}, TABLE),
        ({}, "See also https://arxiv.org/abs/9901.00002"),
    ],
)
def test_what_only_looks_like_an_item(files, readme):
    assert met(files, readme) == {}


def test_an_entry_point_trains_only_where_something_is_learnt():
    assert met({"main.py": 900}, "A neural tide model.") == {"training": "main.py"}
    assert met({"main.py": 900}, "A tide table.") == {}


def test_a_tagged_version():
    assert met(releases=(Release("v1"),)) == {"tagged_version": "Release v1"}
    assert met(tags=("paper",)) == {"tagged_version": "Tag paper"}


def test_data_has_no_checklist():
    assert judged((github(), seen({"tides.csv": 900}))).artifacts[0].checklist == ()
