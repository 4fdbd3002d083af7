"""Made-up papers and repositories from which the judge's rules build their examples."""

from auditor.common.rules import URL, Example, Files
from auditor.model import ResourceType, Status

CODE = {"train.py": 9000, "model.py": 7000}
DEMO = {f"{name}.py": 4000 for name in ("demo", "model", "layers", "io", "plot")}
SOON = {"README.md": "# Tidewater\nComing soon."}
MANY_PAPERS = {f"{name}/README.md": 900 for name in ("Kelp", "Reef", "Tidewater")} | {
    "Kelp/train.py": 9000
}
MISSING = Example(facts={"status": Status.MISSING})
PAGE = Example(
    "Code is available at https://lab.example/tidewater.",
    facts={"place": ResourceType.PAGE, "tree": None},
)
CLAIMS_WEIGHTS = f"Code and pretrained weights are available at {URL}."
CLAIMS_DATA = f"Our code and data are available at {URL}."
ON_REQUEST = "Our code is available from the authors upon reasonable request."
UNLINKED = "Our code is publicly available."


def with_readme(text: str, files: Files = DEMO) -> Files:
    """These files, and a README that says this under its title."""
    return {**files, "README.md": f"# Tidewater\n{text}"}


def with_file(path: str, size: int = 900) -> Files:
    """Some code, and a file at this path."""
    return DEMO | {path: size}
