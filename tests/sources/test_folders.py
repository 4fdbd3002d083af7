from pathlib import Path

import pytest

from auditor.model import AuditError
from auditor.sources.folders import refuse_source_code

TEX = r"\documentclass{article}\begin{document}Tides.\end{document}"
SCRIPTS = [f"src/part{n}.py" for n in range(9)]


def folder(write, names):
    for name in names:
        content = TEX if name.endswith(".tex") else "title,abstract" if "papers" in name else "1,2"
        write(f"in/{name}", content)
    return Path("in")


@pytest.mark.parametrize(
    "names",
    [
        ["README.md", "train.py"],
        ["README.md", "requirements.txt", "fit.R", "data/a.csv", "figures/a.pdf"],
        ["README.md", "paper.pdf", "notes.txt", *SCRIPTS],
    ],
)
def test_source_code_is_refused(write, names):
    with pytest.raises(AuditError, match="auditor preflight in"):
        refuse_source_code(folder(write, names))


@pytest.mark.parametrize(
    "names",
    [
        ["README.md"],
        ["main.tex", *SCRIPTS],
        ["README.md", "paper/main.tex", "plot.py"],
        ["papers.csv", "fetch.py", "count.R"],
        ["abstracts.txt", "fetch.py"],
        ["a.pdf", *(f".venv/{name}" for name in SCRIPTS)],
        [*(f"{n}.pdf" for n in range(10)), *SCRIPTS],
    ],
)
def test_papers_with_some_scripts_are_not(write, names):
    assert refuse_source_code(folder(write, names)) is None
