"""Made-up repositories, links and papers."""

from auditor.judge import assess, contents
from auditor.model import (
    Answer,
    Case,
    Claim,
    File,
    FoundIn,
    Kind,
    Link,
    Observation,
    Paper,
    PaperOverrides,
    ResourceType,
    Statement,
    Status,
    Target,
    Tree,
)

CODE = {"train.py": 9000, "model.py": 7000}
DEMO = {f"{name}.py": 4000 for name in ("demo", "model", "layers", "io", "plot")}
WEIGHTS = {"model.safetensors": 500_000_000}
SITE = {"index.html": 20_000, "static/css/site.css": 3000, "static/js/index.js": 2000}
TITLE = "Tidewater: sparse routing for ocean models"
MISSING = Observation(Status.MISSING, "There is no public repository at this address.")
UNKNOWN = Observation(Status.UNKNOWN, "No answer in time.")
PAGE = Observation(Status.AVAILABLE, place=ResourceType.PAGE)


def github(name="lab/tidewater", path=""):
    url = f"https://github.com/{name}/{path}".rstrip("/")
    return Target(Kind.GITHUB_REPO, f"github:{name}", url, name, path)


def hub(kind=Kind.HUB_MODEL, name="lab/tidewater-7b"):
    return Target(kind, f"{kind}:{name}", f"https://huggingface.co/{name}", name)


def web(address="lab.example/tidewater"):
    return Target(Kind.WEB, f"web:{address}", f"https://{address}", address.partition("/")[0])


def many(pattern, count, size=50_000):
    return {pattern.format(number): size for number in range(count)}


def seen(files=(), readme="# Tidewater", *, complete=True, status=Status.AVAILABLE, **facts):
    listed = dict(files) | ({} if readme is None else {"README.md": len(readme)})
    tree = Tree(tuple(File(path, size, size == -1) for path, size in listed.items()), complete)
    defaults = {
        "place": ResourceType.REPOSITORY,
        "commit": "3e5facc0",
        "release_count": 0,
        "tree": tree,
    }
    return Observation(status, readme=readme, **defaults | facts)


def content_of(files=(), readme="# Tidewater", target=None, **facts):
    return contents(target or github(), seen(files, readme, **facts)).content


def link(target, *covers, found_in=FoundIn.ABSTRACT, **more):
    return Link(target, target.url, found_in, covers=covers, **more)


def says(*covers, claim=Claim.RELEASED, text="Our code, weights and data are online.", **more):
    return Statement(claim, text, FoundIn.ABSTRACT, covers, **more)


def judged(*parts, corrections=None, **paper):
    """Each part is a statement, or a link or target with its observation or answer."""
    links, answers = [], {}
    for place, answer in (part for part in parts if isinstance(part, tuple)):
        links.append(place if isinstance(place, Link) else link(place))
        answers[links[-1].target.identity] = (
            answer if isinstance(answer, Answer) else Answer(answer)
        )
    known = {
        "title": TITLE,
        "titled": True,
        "read": ((FoundIn.ABSTRACT, ""),),
        "statements": tuple(part for part in parts if isinstance(part, Statement)),
        "links": tuple(links),
    }
    return assess(Case(Paper("p1", **known | paper), answers, (), corrections or PaperOverrides()))
