"""A field that has no column is stored, loaded and refreshed all the same."""

from dataclasses import dataclass, field

from auditor.mentions import target_of
from auditor.model import Claim, FoundIn, Link, Paper, Statement, Step
from auditor.store import cases, links, opened, papers
from auditor.store.encoding import ExtraFields


@dataclass(frozen=True)
class Gap:
    file: str
    line: int = 1


@dataclass(frozen=True)
class Facts:
    name: str
    count: int | None = None
    gaps: tuple[Gap, ...] | None = None
    imports: dict[str, frozenset[str]] = field(default_factory=dict)


def test_fields_of_any_shape_come_back_and_absent_ones_take_their_default():
    extra = ExtraFields(Facts, besides=["name"])
    for facts in Facts("a", 0, ()), Facts("a", 3, (Gap("x.py", 9),), {"x": frozenset("yz")}):
        assert Facts("a", **extra.load(extra.dump(facts))) == facts
    older = '{"gaps": [{"file": "x.py"}], "dropped": 1}'
    assert Facts("a", **extra.load(older)) == Facts("a", gaps=(Gap("x.py"),))


def paper_with(*steps):
    link = Link(target_of("https://lab.example/"), "lab.example", FoundIn.ABSTRACT, steps=steps)
    statement = Statement(Claim.RELEASED, "See lab.example.", FoundIn.ABSTRACT, steps=steps)
    read = ((FoundIn.ABSTRACT, ""),)
    return Paper("p", "A title", True, read=read, statements=(statement,), links=(link,))


def test_reading_a_paper_again_refreshes_its_steps_and_keeps_what_its_links_led_to(tmp_path):
    step = Step("role.made-up", "See")
    child = Link(target_of("https://github.com/lab/tool"), "", FoundIn.PROJECT_PAGE, steps=(step,))
    with opened(tmp_path / "audit.db", create=True) as db:
        [number] = papers.save(db, [paper_with()])
        links.add(db, number, child, parent=db.value("SELECT id FROM links"), depth=1)
        papers.save(db, [paper_with(step)])
        paper = cases.one(db, number).paper
    assert [it.steps for it in (*paper.statements, *paper.links)] == [(step,)] * 3


def test_rejected_sentences_are_stored_and_go_when_their_text_is_read_again(tmp_path):
    old, other = Step("claim.made-up", "Their code"), Step("claim.made-up", "No data")
    abstract = paper_with()
    comment = Paper("p", "A title", True, read=((FoundIn.COMMENT, ""),), rejected=(other,))
    with opened(tmp_path / "audit.db", create=True) as db:
        [number] = papers.save(db, [abstract._replace(rejected=(old,))])
        papers.save(db, [abstract])
        assert papers.load(db, number).rejected == ()
        papers.save(db, [abstract._replace(rejected=(old,)), comment, comment])
        assert papers.load(db, number).rejected == (old, other)
