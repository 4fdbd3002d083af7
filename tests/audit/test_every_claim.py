"""Every kind of claim meets every kind of link, and each paper gets a verdict and its pages."""

from itertools import product

from tests.driver import CODE, GH, HF, SOON, WEIGHTS, auditor_in
from tests.standin import HubRepo, Page, Repo, World

THINGS = [
    "code",
    "model weights",
    "data",
    "evaluation scripts",
    "code, data and evaluation scripts",
]
CLAIMS = [
    "Our {} are available at {}.",
    "Our {} will be released at {}.",
    "Our {} are available on request. Project page: {}",
    "We do not share our {}. Project page: {}",
]
WORKING = [f"{GH}/lab/code", f"{GH}/lab/part", f"{GH}/lab/tables", f"{HF}/lab/model"]
FAILING = [f"{GH}/lab/soon", f"{GH}/lab/gone", f"{HF}/lab/gone", "https://lab.example/gone"]
OTHERS = [f"{GH}/lab", f"{HF}/lab/gated", "https://lab.example/page", "https://down.example/a"]


def world():
    part = CODE | {"README.md": "# Method\n\n- [x] Inference code\n- [ ] Release the weights\n"}
    files = {"code": CODE, "soon": SOON, "part": part, "tables": SOON | {"data/tides.csv": 900_000}}
    return World(
        [Repo(f"lab/{name}", held) for name, held in files.items()],
        [HubRepo("lab/model", files=WEIGHTS), HubRepo("lab/gated", files=WEIGHTS, gated="manual")],
        pages={"lab.example/page": Page("<title>Tides</title>"), "lab.example/gone": Page("", 404)},
    )


def test_no_claim_or_link_stops_a_command_and_a_failing_link_earns_no_credit():
    cases = list(product(CLAIMS, THINGS, WORKING + FAILING + OTHERS))
    abstracts = {
        f"Paper {n}": claim.format(thing, url) for n, (claim, thing, url) in enumerate(cases)
    }
    with auditor_in(world()) as auditor:
        (auditor.folder / "auditor.toml").write_text('[policy]\nrequire = ["claimed", "no_gaps"]\n')
        papers = auditor.run(abstracts, "--deep")
        auditor("report", "--html")
        auditor("letters", "drafts")
        auditor("export", "--format", "csv", "--explain")
    assert len(papers) == len(cases)
    for (_, _, url), title in zip(cases, abstracts, strict=True):
        found = {item["delivery"] for item in papers[title]["items"]}
        if url not in WORKING:
            assert "present" not in found, abstracts[title]
            assert papers[title]["verdict"] not in ("available", "partial"), abstracts[title]
