import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.judge import contents, delivers
from auditor.model import Content, File, Kind, Observation, Release, ResourceType, Status, Tree
from tests.judge.made import CODE, SITE, WEIGHTS, content_of, github, hub, many, seen, web

MANUAL = "# Tidewater\nOfficial implementation of Tidewater.\n```\npython train.py\n```\n"
SOON = "# Tidewater\nThe code is coming soon."
PAPERS = "".join(f"- Study {n}: https://arxiv.org/abs/9901.{n:05}\n" for n in range(12))
FIGURES = many("figs/{}.png", 4)

CODE_RELEASES = {
    "Verilog": ({"rtl/router.sv": 4000},),
    "Stata": ({"analysis.do": 4000, "panel.dta": 90_000},),
    "proofs": ({"Routing.lean": 9000},),
    "notebook of unknown size": ({"study.ipynb": None},),
    "zip": ({"Tidewater.zip": 900_000},),
    "submodule": ({"core": -1},),
    "binary": ({"tidewater.jar": 900_000},),
    "unknown language": ({"router.zz9": 9000}, "# Tidewater\nSource code for our paper."),
    "named like housekeeping": ({"support_vectors.py": 4000},),
    "named like a licence": ({"license_plate.py": 4000},),
    "beside a website": (SITE | {"run.py": 4000},),
    "under a stale promise": (CODE, SOON),
    "JavaScript library": ({"lib/tide.js": 9000, "package.json": 500},),
    "web application that names its page": (
        {"index.html": 900} | many("src/view{}.tsx", 9, 8000),
        "# Tidewater\nCode for the explorer. See also the project page",
    ),
    "small browser tool": (
        {"index.html": 3000, "main.js": 9000} | FIGURES,
        "# Tidewater\nAn annotation tool.",
    ),
    "browser experiment": (SITE, "# Tidewater\nOur user study."),
    "experiment by its library": (SITE, "# Tidewater\nMade with jsPsych."),
    "named like a web library": ({"distillation.js": 9000},),
    "tool in one page": ({"index.html": 90_000}, "# Tidewater\nAn interactive tide simulator."),
}
DATA_RELEASES = {
    "table": ({"tides.csv": 900},),
    "LFS pointer": ({"tides.parquet": 131},),
    "named like a citation": ({"citation_graph.csv": 9000},),
    "tensors": ({"data/graph.pt": 900_000},),
    "archive": ({"annotations.tar.gz": 900_000},),
    "JSON": ({"tides.json": 9000},),
    "unknown format": ({"buoy.grb2": 90_000},),
    "prompts": ({"prompts.md": 4000}, MANUAL),
    "images of a dataset": (many("reef/{}.jpg", 25), "# The Reef dataset"),
    "images in a data folder": (many("data/{}.tif", 12),),
    "very many images": (many("reef/{}.jpg", 400),),
    "documents": (many("interviews/{}.docx", 12),),
    "appendix": ({"appendix.pdf": 400_000},),
    "announced appendix": ({"tide.pdf": 400_000}, "# Tidewater\nSupplementary material."),
    "appendix in the README": ({}, "# Online appendix\n" + "A long derivation.\n" * 200),
    "bibliography": ({"survey.bib": 90_000},),
    "reading list": ({}, f"# Awesome tides\n{PAPERS}"),
    "survey's list": ({}, f"# Tides\nThe repository of our survey.\n{PAPERS}"),
    "collection": ({}, f"# Tides\nA collection of ocean papers.\n{PAPERS}"),
    "long untitled list": ({}, "# Tides\n" + PAPERS * 3),
    "with a scorer": ({"test.tsv": 900_000, "score.py": 4000}, "# The Tide corpus"),
}
PLACEHOLDERS = {
    "no commit": ({}, None),
    "title": ({},),
    "licence and figures": ({"LICENSE": 1000, ".gitignore": 2000} | FIGURES, SOON),
    "translated README": ({"README_zh.md": 9000}, SOON),
    "empty scripts": ({"train.py": 0, "src/main.py": 20},),
    "packaging": ({"setup.py": 900, "requirements.txt": 2000, "Dockerfile": 400},),
    "Go packaging": ({"go.mod": 900, "go.sum": 9000},),
    "workflow": ({".github/scripts/stale.py": 900},),
    "paper and poster": ({"paper.pdf": 900_000, "poster.pdf": 900_000},),
    "manual": ({}, MANUAL),
    "manual with more pages": ({"docs/DATA.md": 3000, "config.yaml": 2000}, MANUAL),
    "website": (SITE | FIGURES,),
    "website with prompts in a figure": (SITE | {"static/prompts.pdf": 90_000},),
    "website with a helper": (SITE | {"static/resize.py": 900},),
    "website with a table": (SITE | {"static/results.csv": 9000},),
    "website with frames": (SITE | many("static/frames/{}.jpg", 400),),
    "website's own words": (
        {"index.html": 900, "src/app.js": 9000},
        "This is the source of the Tidewater project page.",
    ),
    "website from a template": (SITE | {"app.js": 9000}, "# Academic project page template"),
    "gallery under a promise": (many("results/{}.png", 400), SOON),
    "abstract that mentions the literature": (
        {},
        "# Tidewater\nThe literature ignores tides.\n" + "- A contribution\n" * 9,
    ),
    "list to come": ({}, "# Awesome tides\nComing soon.\n" + "- A topic\n" * 9),
}


@pytest.mark.parametrize("kind", CODE_RELEASES)
def test_code(kind):
    assert content_of(*CODE_RELEASES[kind]) is Content.CODE


@pytest.mark.parametrize("kind", DATA_RELEASES)
def test_data(kind):
    assert content_of(*DATA_RELEASES[kind]) is Content.DATA


@pytest.mark.parametrize("kind", PLACEHOLDERS)
def test_placeholder(kind):
    assert content_of(*PLACEHOLDERS[kind]) is Content.PLACEHOLDER


@pytest.mark.parametrize("files", [WEIGHTS, {"best.pth": 133}, {"checkpoints/last.h5": 900_000}])
def test_weights(files):
    assert content_of(files) is Content.WEIGHTS


def test_release_assets_belong_to_the_repository_and_not_to_a_folder():
    releases = (Release("v1", assets=(File("model.pt", 90_000_000),)),)
    found = contents(github(), seen(releases=releases))
    assert (found.content, found.evidence) == ("weights", "model.pt (90 MB) in release v1")
    assert (
        content_of(releases=releases, place=ResourceType.FOLDER, path="next") is Content.PLACEHOLDER
    )


def test_what_was_not_read_in_full_is_no_placeholder():
    assert content_of(FIGURES, complete=False) is None
    assert content_of({"README.md": 900}, readme=None) is None
    assert contents(github(), Observation(Status.AVAILABLE)).content is None
    found = contents(github(), seen(CODE, complete=False))
    assert (found.content, found.evidence) == ("code", "2 or more source files at 3e5facc")


def test_evidence_names_the_commit_and_the_promise():
    assert contents(github(), seen(CODE)).evidence == "2 source files at 3e5facc"
    assert contents(github(), seen({"LICENSE": 900}, SOON)).evidence == (
        'Only LICENSE and README.md at 3e5facc; README: "The code is coming soon."'
    )


@pytest.mark.parametrize(
    ("kind", "files", "facts", "content"),
    [
        (Kind.HUB_MODEL, WEIGHTS | CODE, {}, Content.WEIGHTS),
        (Kind.HUB_MODEL, {"net.odd": 9_000_000}, {}, Content.WEIGHTS),
        (Kind.HUB_MODEL, {"config.json": 2000}, {}, Content.PLACEHOLDER),
        (Kind.HUB_DATASET, {"rows.json": 900}, {}, Content.DATA),
        (Kind.HUB_DATASET, many("{}.pdf", 5), {}, Content.DATA),
        (Kind.HUB_DATASET, {"teaser.png": 90_000}, {}, Content.PLACEHOLDER),
        (Kind.HUB_SPACE, {"app.py": 900}, {}, Content.CODE),
        (Kind.HUB_SPACE, {"Dockerfile": 200}, {"stage": "SLEEPING"}, None),
    ],
)
def test_the_hub(kind, files, facts, content):
    assert content_of(files, target=hub(kind), **facts) is content


def test_a_linked_file_is_judged_by_itself():
    files = {"tides.csv": 900, "plot.py": 900}
    assert content_of(files, place=ResourceType.FILE, path="v1/tides.csv") is Content.DATA
    assert content_of({"talk.pdf": 900}, place=ResourceType.FILE, path="talk.pdf") is None


def test_a_linked_folder_of_videos_is_a_page():
    assert content_of(many("{}.mp4", 3), None, place=ResourceType.FOLDER, path="videos") is None


def test_a_folder_of_settings_for_the_repositorys_code():
    tree = Tree((File("large.yaml", 400),), root_names=("configs", "setup.py"))
    assert (
        content_of(readme=None, tree=tree, place=ResourceType.FOLDER, path="configs")
        is Content.CODE
    )


def test_a_deposit_is_never_a_placeholder():
    record = {"readme": None, "target": web("zenodo.org/records/1"), "place": ResourceType.ARCHIVE}
    assert content_of({"reef.mp4": 900}, **record) is Content.DATA
    assert content_of({"paper.pdf": 900}, **record) is None


def test_only_an_open_link_delivers():
    assert delivers(hub(), seen(WEIGHTS))
    assert not delivers(hub(), seen(WEIGHTS, status=Status.RESTRICTED))
    assert not delivers(github(), seen())


WORDS = ["- [ ] ", "# ", "\n", "```", "code ", "soon ", "https://a.example/", "<!--", "é", "train"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS)).map("".join), st.dictionaries(st.text(), st.none()))
def test_no_readme_makes_a_placeholder_of_source_files(readme, others):
    assert content_of(others | CODE, readme) in (Content.CODE, Content.PARTIAL)


def test_a_dataset_s_archive_is_data_though_the_readme_mentions_code():
    readme = "# The Tidewater dataset\nThe code for our baselines is kept elsewhere."
    assert content_of({"TW.rar": 9_000_000}, readme) is Content.DATA
    assert content_of({"TW.rar": 9_000_000}, "# Code for the Tidewater dataset") is Content.CODE


def test_a_small_file_that_fills_a_project_page_is_no_dataset():
    assert content_of(SITE | {"data.json": 4000}) is Content.PLACEHOLDER
    assert content_of(SITE | {"data.json": 400_000}) is Content.DATA
    assert content_of(SITE | {"prompts.json": 4000}) is Content.DATA


def test_scripts_that_prepare_a_project_page_s_media_are_not_code():
    readme = "# Project page for Tidewater"
    assert content_of(SITE | {"resize_videos.py": 900}, readme) is Content.PLACEHOLDER
    assert content_of(SITE | {"router.py": 900}, readme) is Content.CODE
    assert content_of(SITE | {"convert.py": 900}) is Content.CODE


@pytest.mark.parametrize(
    ("archive", "content"),
    [
        ("SourceCode.zip", Content.CODE),
        ("vocoder_checkpoint.zip", Content.WEIGHTS),
        ("transcripts_data.zip", Content.DATA),
        ("RawImages_by_domain.zip", Content.DATA),
    ],
)
def test_an_archives_name_is_read_word_by_word(archive, content):
    assert content_of({archive: 900_000}) is content
