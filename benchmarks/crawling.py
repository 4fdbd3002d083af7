"""Whole runs against the stand-in services."""

import sys

from benchmarks.measuring import Figures, lychee, measure
from benchmarks.papers import write_papers
from tests.driver import COMMAND, auditor_in, bulk
from tests.standin import Page, World

HOURLY_ALLOWANCE = 5000
SCRIPT_REPOSITORIES = 20
HOSTS = 200
CLONES = 40
# What a user would write instead: PyGithub with its defaults, one repository after another.
PLAIN_SCRIPT = f"""
import github, os
api = github.Github(auth=github.Auth.Token(os.environ["GITHUB_TOKEN"]))
for n in range({SCRIPT_REPOSITORIES}):
    try:
        repo = api.get_repo(f"bulk/r{{n}}")
        repo.stargazers_count, repo.get_commits()[0], list(repo.get_releases())
        repo.get_git_tree("HEAD", recursive=True).tree, repo.get_readme().content
    except github.UnknownObjectException:
        pass
"""


def github(count: int = 2000) -> Figures:
    """Repositories fully audited in an hour on one token, by the clock or by the quota."""
    with auditor_in(pace=1) as auditor:
        seconds, _ = measure(auditor, sys.executable, "-c", PLAIN_SCRIPT)
        requests = auditor.web.tally["api.github.com"]
        baseline = SCRIPT_REPOSITORIES * min(3600 / seconds, HOURLY_ALLOWANCE / requests)
    with auditor_in(pace=1) as auditor:
        seconds, _ = measure(auditor, *COMMAND, "run", auditor.write(bulk(count)))
        tally = auditor.web.tally
        unknown = sum(paper["verdict"] == "unknown" for paper in auditor.export())
    by_time = 3600 / max(seconds, tally["github query ms"] / 1000)
    by_quota = HOURLY_ALLOWANCE / max(tally["github rest"], tally["github points"])
    rate = count * min(by_time, by_quota)
    return {
        "repositories an hour": rate,
        "the script's": baseline,
        "times the script": rate / baseline,
        "requests a repository": tally["api.github.com"] / count,
        "refusals and timeouts": sum(
            n for name, n in tally.items() if name.endswith(("refusals", "timeouts"))
        ),
        "unknown": unknown,
    }


def actions(count: int = 5000) -> Figures:
    """What a first run, and then a check, take of an Actions token's 1,000 an hour."""
    figures = {}
    with auditor_in() as auditor:
        auditor.token = "ghs_standin"
        jobs = {"run": ["run", auditor.write(bulk(count))], "check": ["check", "--max-age", "0"]}
        for job, arguments in jobs.items():
            before = auditor.web.tally.copy()
            auditor(*arguments)
            spent = auditor.web.tally - before
            figures[f"{job}, GraphQL points"] = spent["github points"]
            figures[f"{job}, REST requests"] = spent["github rest"]
    return figures


def pages(count: int = 2000) -> Figures:
    """Project pages at modelled latency, beside lychee checking their status alone."""
    # lychee passes over `.example`, so the hosts get an ending that is not in use.
    names = [f"lab{n % HOSTS}.standin/project{n}" for n in range(count)]
    page = Page("<title>A project</title>" + "<p>About the method and its results.</p>" * 500)
    with auditor_in(World(pages=dict.fromkeys(names, page)), pace=1) as auditor:
        path = auditor.write({name: f"Project page: https://{name} " for name in names})
        check = [lychee(), "--no-progress", "--default-extension", "txt", path]
        measure(auditor, *check)  # the stand-in makes each host's certificate on first contact
        asked = len(auditor.web.log)
        peer, _ = measure(auditor, *check)
        if len(auditor.web.log) - asked < count:
            sys.exit("lychee did not ask for every page")
        ours, memory = measure(auditor, *COMMAND, "run", path)
        unknown = sum(paper["verdict"] == "unknown" for paper in auditor.export())
    return {"seconds": ours, "lychee seconds": peer, "MB": memory, "unknown": unknown}


def deep(count: int = 200) -> Figures:
    """A deep run at modelled latency, beside a loop of shallow clones that judges nothing."""
    clone = "GIT_TERMINAL_PROMPT=0 git clone -q --depth 1 https://github.com/bulk/r$n 2>/dev/null"
    with auditor_in(pace=1) as auditor:
        loop, _ = measure(auditor, "sh", "-c", f"for n in $(seq {CLONES}); do {clone}; done; true")
    with auditor_in(pace=1) as auditor:
        ours, memory = measure(auditor, *COMMAND, "run", auditor.write(bulk(count)), "--deep")
        requests = auditor.web.tally["git requests"]
    return {
        "seconds": ours,
        "times the loop's speed": (count / ours) / (CLONES / loop),
        "git requests a repository": requests / count,
        "MB": memory,
    }


def whole(count: int = 1_000_000) -> Figures:
    """From a file to the reports, with services that answer at once and have no quota."""
    with auditor_in(quota=10**9) as auditor:
        path = write_papers(auditor.folder / "papers.jsonl", count)
        seconds, memory = measure(auditor, *COMMAND, "run", path)
        stored = (auditor.folder / "audit.db").stat().st_size / 2**20
    return {"seconds": seconds, "MB": memory, "database MB": stored}


def scale(count: int = 100_000) -> Figures:
    small, large = whole(count // 10), whole(count)
    return large | {"times a tenth of the papers": large["seconds"] / small["seconds"]}
