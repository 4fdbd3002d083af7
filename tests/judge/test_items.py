import pytest

from auditor.common.rules import URL, Example
from auditor.judge import assess
from auditor.judge.items import name_of
from auditor.mentions.items import covered
from auditor.model import Claim, FoundIn, Item, Kind, Release, Status
from auditor.model.source import SourceFacts
from tests.judge.made import (
    CODE,
    DEMO,
    MISSING,
    PAGE,
    UNKNOWN,
    WEIGHTS,
    github,
    hub,
    judged,
    link,
    many,
    says,
    seen,
    web,
)
from tests.rules.examples import case_of

REPO = github()


def finding(item, *parts, **statement):
    [found] = judged(says(item, **statement), *parts).items
    return found.delivery, found.evidence


def test_present_with_its_evidence():
    assert finding(Item.CODE, (REPO, seen(CODE))) == ("present", "2 source files at 3e5facc")
    assert finding(Item.EVALUATION, (REPO, seen({"eval.py": 900}))) == ("present", "eval.py")


def test_gated_weights_further_on():
    model = link(hub(), found_in=FoundIn.README, via=REPO), seen(WEIGHTS, status=Status.RESTRICTED)
    assert finding(Item.WEIGHTS, (REPO, seen(CODE)), model) == (
        "gated",
        "lab/tidewater-7b, model.safetensors (500 MB) at 3e5facc, linked from the README",
    )


def test_weights_behind_a_form():
    readme = "Request the [weights](https://forms.gle/abc)."
    assert finding(Item.WEIGHTS, (REPO, seen(CODE, readme)))[0] == "gated"


def test_a_dataset_speaks_before_a_stray_table():
    dataset = hub(Kind.HUB_DATASET, "lab/tides"), seen({"all.parquet": 900})
    _, evidence = finding(Item.DATA, (REPO, seen(CODE | {"colours.csv": 900})), dataset)
    assert evidence.startswith("lab/tides")


def test_not_yet():
    assert finding(Item.EVALUATION, (REPO, seen(DEMO, "- [ ] Evaluation scripts"))) == (
        "not_yet",
        'README: "Evaluation scripts" is unticked',
    )


def test_absent():
    assert finding(Item.WEIGHTS, (REPO, seen(CODE))) == (
        "absent",
        "Not in the files, releases or README of lab/tidewater at 3e5facc",
    )
    assert finding(Item.CODE, (REPO, MISSING)) == ("absent", f"lab/tidewater: {MISSING.reason}")


@pytest.mark.parametrize(
    "parts",
    [
        [(REPO, seen(CODE, complete=False))],
        [(REPO, seen(CODE, release_count=None))],
        [(REPO, seen(CODE, releases=(Release("v1"),), release_count=1))],
        [(REPO, seen(CODE | {"download.sh": 900}))],
        [(REPO, seen(CODE | {"docs/MODELS.md": 900}))],
        [(REPO, seen(CODE, "The checkpoint is fetched on first use."))],
        [(REPO, seen(CODE, "Weights: https://drive.google.com/file/d/abc"))],
        [(REPO, seen(CODE)), (web(), PAGE)],
        [(REPO, seen(CODE)), (hub(), UNKNOWN)],
        [],
    ],
)
def test_a_lead_leaves_an_item_unverified(parts):
    assert finding(Item.WEIGHTS, *parts)[0] == "unverified"


def read_deeply(item, files, text="Our code, weights and data are online.", abstract=""):
    example = Example(f"{abstract} {text[:-1]} at {URL}.", CODE | files, deep=True)
    found = assess(case_of(example))
    return next(finding for finding in found.items if finding.item is item), found


DRIVE = "https://drive.google.com/file/d/abc"
MANUALS = {f"docs/guide{number}.md": "A guide." * 20 for number in range(30)}


@pytest.mark.parametrize(
    ("item", "files"),
    [
        (Item.WEIGHTS, {"prompts/judge.md": "You are a judge. " * 40}),
        (Item.WEIGHTS, {"README.md": "## Environment\n- Hugging Face 4.37"}),
        (Item.WEIGHTS, {"download.sh": "# Nothing to fetch yet.\n" * 9}),
        (Item.WEIGHTS, {"README.md": "## Use\nGet [Kelp2](https://huggingface.co/sea/Kelp2-8B)."}),
        (Item.WEIGHTS, {"net.py": "net = Net.from_pretrained('checkpoints/tidewater')"}),
        (Item.WEIGHTS, {"pretrained/resnet50.pth": 90_000_000}),
        (Item.WEIGHTS, MANUALS | {"docs/zoo.md": f"[Our checkpoint]({DRIVE})"}),
        (Item.DATA, {"generate.py": "print('waves')\n" * 9}),
        (Item.DATA, {"dataset/README.md": "# Data\nIt has three splits."}),
        (Item.DATA, {"load.py": "rows = load_dataset('json', data_files=path)"}),
    ],
)
def test_without_a_concrete_lead_an_item_is_absent(item, files):
    finding, found = read_deeply(item, files)
    assert (finding.delivery, found.verdict) == ("absent", "partial")
    assert f"Add or link {name_of(finding)} that the paper names." in found.advice


@pytest.mark.parametrize(
    ("item", "files", "address"),
    [
        (Item.WEIGHTS, {"docs/MODELS.md": f"[Our checkpoint]({DRIVE})"}, DRIVE),
        (Item.WEIGHTS, MANUALS | {"docs/zoo.md": f"[Tidewater's weights]({DRIVE})"}, DRIVE),
        (Item.WEIGHTS, {"README.md": "Load `hf://lab/small`."}, "huggingface.co/lab/small"),
        (Item.WEIGHTS, {"a.py": "Net.from_pretrained('mira/tidewater')"}, "co/mira/tidewater"),
        (Item.WEIGHTS, {"get_weights.sh": f"gdown {'a' * 30}"}, "uc?id=aaa"),
        (Item.DATA, {"a.py": "load_dataset('lab/gauges')"}, "co/datasets/lab/gauges"),
        (Item.DATA, {"README.md": "```\nhf download lab/x --repo-type dataset\n```"}, "sets/lab/x"),
        (Item.DATA, {"data/README.md": f"# Data\n[Download]({DRIVE})"}, DRIVE),
        (Item.DATA, {"README.md": "## Our data\n```\ncurl -O https://sea.example/s/1\n```"}, "s/1"),
        (Item.DATA, {"README.md": "## Dataset\n- Download link:\n  https://sea.example/1"}, "e/1"),
    ],
)
def test_the_authors_own_lead_is_followed(item, files, address):
    finding, found = read_deeply(item, files)
    assert finding.delivery == "unverified"
    assert any(address in artifact.link.target.url for artifact in found.artifacts)


@pytest.mark.parametrize(
    "files",
    [
        {"data/answers.csv": 4000},
        {"all.parquet": 130},  # in Git LFS
        {f"benchmarks/case{number}.c": 900 for number in range(30)},
        {"load.py": "rows = load_dataset('kelp')"},
    ],
)
def test_what_may_be_the_data_prevents_an_accusation(files):
    assert read_deeply(Item.DATA, files)[0].delivery in ("present", "unverified")


@pytest.mark.parametrize(
    ("abstract", "delivery"),
    [("We study tides.", "unverified"), ("We introduce Tides, a\nnew dataset.", "absent")],
)
def test_other_teams_data_is_no_lead_to_a_new_dataset(abstract, delivery):
    files = {"README.md": "# Tidewater\n## Data\nWe use [Kelp](https://kelp.example)."}
    assert read_deeply(Item.DATA, files, abstract=abstract)[0].delivery == delivery


@pytest.mark.parametrize(
    ("abstract", "delivery"), [("We study tides.", "absent"), ("We tune YOLO.", "unverified")]
)
def test_a_common_model_on_a_drive_is_a_lead_if_the_paper_names_it(abstract, delivery):
    files = {"README.md": f"# Tidewater\n[YOLO weights]({DRIVE})"}
    assert read_deeply(Item.WEIGHTS, files, abstract=abstract)[0].delivery == delivery


def test_data_that_a_second_readme_offers_on_request_is_gated():
    files = {"data/README.md": "To obtain our dataset, sign the agreement."}
    finding, _ = read_deeply(Item.DATA, files)
    assert finding.delivery == "gated" and finding.evidence.startswith("data/README.md, line 1")


@pytest.mark.parametrize("source", [None, SourceFacts()])  # the second is an older version's
def test_documents_that_were_not_read_prove_no_absence(source):
    delivery, evidence = finding(Item.WEIGHTS, (REPO, seen(CODE | {"a.md": 900}, source=source)))
    assert delivery == "unverified" and "--deep" in evidence


def test_an_unticked_dataset_outranks_small_files():
    repository = seen(CODE | many("data/{}.xml", 30, 9000), "- [ ] Dataset release")
    assert finding(Item.DATA, (REPO, repository))[0] == "not_yet"


def test_a_reading_list_is_not_the_data():
    entries = "".join(f"- https://arxiv.org/abs/9901.0000{number}\n" for number in range(9))
    assert finding(Item.DATA, (REPO, seen({}, f"# A survey\n{entries}")))[0] != "present"


def test_an_appendix_is_neither_the_data_nor_proof_of_its_absence():
    repository = seen({"supplementary.pdf": 900_000})
    found = finding(Item.DATA, (REPO, repository), text="Our data are online.")
    assert found[0] == "unverified"
    assert "supplementary.pdf" in found[1]


def test_a_list_of_datasets_is_no_claim_of_files():
    text = "Our list of papers and our datasets are available."
    assert read_deeply(Item.DATA, {}, text)[0].delivery == "unverified"


def test_no_link_is_never_said_of_a_sentence_with_one():
    text = "The code, dataset and appendix are available."
    assert "No link" not in read_deeply(Item.DATA, {}, text)[0].evidence


def test_an_item_does_not_quote_the_promise_of_another():
    _, evidence = finding(Item.WEIGHTS, (REPO, seen({}, "The code is coming soon.")))
    assert evidence == "Only README.md at 3e5facc"


def test_models_may_mean_their_code():
    found = finding(Item.WEIGHTS, (REPO, seen(CODE)), text="Our models are online.")
    assert found[0] == "unverified"


def test_models_of_molecules_are_no_weights():
    assert covered("our homology models and code") == (Item.CODE, Item.DATA)


def test_on_request():
    assert finding(Item.DATA, claim=Claim.ON_REQUEST) == ("unverified", "Offered on request")


@pytest.mark.parametrize("observation", [MISSING, seen({}, "Coming soon.")])
def test_evaluation_is_absent_where_the_only_link_fails(observation):
    assert finding(Item.EVALUATION, (REPO, observation))[0] == "absent"


def test_evaluation_that_is_only_promised():
    assert finding(Item.EVALUATION, claim=Claim.PROMISED)[0] == "not_yet"
