"""Papers about made-up repositories, judged by the real judge."""

from collections import Counter

from auditor.judge import assess
from auditor.mentions import target_of
from auditor.model import (
    Answer,
    Case,
    Change,
    ChangeKind,
    Claim,
    File,
    FoundIn,
    Item,
    Link,
    Listing,
    Observation,
    Overview,
    Paper,
    PaperOverrides,
    Release,
    ResourceType,
    Role,
    Statement,
    Status,
    Tree,
    Verdict,
)

NOW = "2026-03-02T10:00:00Z"
REPO = "https://github.com/example-lab/tidewater"
MODEL = "https://huggingface.co/example-lab/tidewater-7b"
HOSTILE = (
    "=1+1 | </script><script>alert(1)</script> ![x](https://x.example/p.png) \x1b[31m\u202e "
    "[bold]a[/] {{ 7*7 }} **b** `c` www.x.example me@x.example\n# d"
)


def link(url, found_in=FoundIn.ABSTRACT, written=None, via=None, **more):
    return Link(target_of(url), written or url, found_in, via=via and target_of(via), **more)


def repository(**more):
    files = [File(name, 9000) for name in ("train.py", "model.py", "data/loader.py")]
    facts = {
        "place": ResourceType.REPOSITORY,
        "stars": 1212,
        "commit": "3e5facc" + "0" * 33,
        "last_commit": "2025-06-24T08:00:00Z",
        "tree": Tree((File("README.md", 300), File("requirements.txt", 40), *files)),
        "readme": "# Tidewater\n\nRun `python train.py`.\n",
        "readme_path": "README.md",
        "release_count": 0,
    }
    return Observation(Status.AVAILABLE, **facts | more)


def gated_model():
    shards = [File(f"model-{n}.safetensors", n * 500_000_000) for n in range(1, 8)]
    return Observation(
        Status.RESTRICTED,
        "It is gated: its files need an approval.",
        ResourceType.REPOSITORY,
        stars=1,
        downloads=4200,
        license="cc-by-nc-4.0",
        gate="manual",
        last_commit="2025-07-01T08:00:00Z",
        tree=Tree((File("config.json", 600), *shards)),
    )


def missing():
    return Observation(Status.MISSING, "It does not exist, or is private.")


def assessed(*found, changes=(), corrections=None, **paper):
    """`found`: each link with its observation or answer, or with None if it was never asked."""
    fields = {"id": "0123456789abcdef", "title": "Tidewater routing for oceans", "titled": True}
    answers = {
        it.target.identity: seen if isinstance(seen, Answer) else Answer(seen, NOW)
        for it, seen in found
        if seen
    }
    read = ((FoundIn.ABSTRACT, ""),)
    made = Paper(**fields | paper, read=read, links=tuple(it for it, _ in found))
    return assess(Case(made, answers, tuple(changes), corrections or PaperOverrides()))


def change(kind=ChangeKind.VANISHED, url=REPO, detail="It is gone.", at=NOW, papers=()):
    return Change(kind, target_of(url).key, url, at, detail, tuple(papers))


def tidewater(**paper):
    """A paper with something in every part of its report."""
    sentence = f"Code and models are available at {REPO}."
    release = Release("v1.0", "2025-06-25T00:00:00Z", (File("tools.zip", 90_000_000),))
    fields = {
        "published": "2025-05-22",
        "columns": {"venue": "Example Workshop"},
        "source_id": "17",
        "statements": (
            Statement(Claim.RELEASED, sentence, FoundIn.ABSTRACT, (Item.CODE, Item.WEIGHTS)),
        ),
    }
    return assessed(
        (link(REPO), repository(releases=(release,), release_count=7)),
        (link(MODEL, FoundIn.README, via=REPO), gated_model()),
        (link("https://github.com/example-org/base", role=Role.CITED), missing()),
        changes=[change(ChangeKind.RELEASED, detail="Code released.", at="2025-06-24T09:00:00Z")],
        **fields | paper,
    )


def hostile():
    """Outside text in every place that takes it."""
    release = Release(HOSTILE, None, (File(HOSTILE, 1),))
    return assessed(
        (link(REPO, written=HOSTILE), repository(license=HOSTILE, releases=(release,))),
        (link(f"{REPO}-2"), Observation(Status.MISSING, HOSTILE, suggestion="javascript:alert(1)")),
        changes=[change(detail=HOSTILE)],
        id=HOSTILE,
        title=HOSTILE,
        source_id=HOSTILE,
        columns={HOSTILE: HOSTILE},
        statements=(Statement(Claim.RELEASED, HOSTILE, FoundIn.ABSTRACT, (Item.CODE,)),),
    )


def look_alike():
    url = "https://huggingfaze.example/example-lab/tidewater-7b"
    seen = Observation(Status.SKIPPED, "The host imitates another.", suggestion=MODEL)
    said = Statement(Claim.RELEASED, f"Weights are at {url}.", FoundIn.ABSTRACT, (Item.WEIGHTS,))
    return assessed((link(url), seen), statements=(said,), id="look-alike", title="Look-alike")


def listings(verdict, count, **more):
    blank = Listing("", "", verdict, "A summary.", None, ())
    names = ({"id": f"{verdict}-{n}", "title": f"Paper {verdict} {n}"} for n in range(count))
    return [blank._replace(**name | more) for name in names]


def overview_of(listed, **more):
    fields = {
        "verdicts": Counter(listing.verdict for listing in listed),
        "licences": Counter(
            it.license
            for listing in listed
            for it in listing.links
            if it.status == "available" and it.content not in (None, "placeholder")
        ).most_common(),
        "group_by": "year",
        "groups": [],
        "measures": {},
        "days_to_code": None,
        "recent_changes": [],
        "open_losses": [],
        "doubts": 0,
        "oldest_answer": NOW,
        "newest_answer": NOW,
        "notice": None,
        "listings": lambda verdict, _: (it for it in listed if it.verdict is verdict),
    }
    return Overview(**fields | more)


def one_of_each():
    return [listing for verdict in Verdict for listing in listings(verdict, 1)]
