from textwrap import indent

import pytest

from auditor.model import FoundIn

LINK = "https://github.com/example-lab/tidewater"
ITEM = "- title: Tides {0}\n  abstract: We study\n    tides.\n  code: {1}{0}\n  tags:\n  - Sea\n"
A, B, C = (ITEM.format(name, LINK) for name in "ABC")
PAGE = (
    f"title: Tides\n  at sea\nabstract: Code is at {LINK}.\nauthor:\n- given: Ann\n  family: Lee\n"
)


def texts(paper, place=FoundIn.FIELD):
    return [passage.text for passage in paper.passages if passage.found_in is place]


@pytest.mark.parametrize(
    "text",
    [
        A + B,
        f"# mine\n---\n{A}\n{B}",
        f"title: My shelf\ndescription: Things to read.\npapers:\n{A}{B}",
        f"- title: Oceans\n  members:\n{indent(A + B, '  ')}",
        "".join(f"---\ntitle: Tides {n}\ncode: {LINK}{n}\n" for n in "AB"),
        "".join(f"p{n}:\n  title: Tides {n}\n  links:\n    code: {LINK}{n}\n" for n in "AB"),
    ],
    ids=["list", "commented", "wrapped", "grouped", "documents", "keyed"],
)
@pytest.mark.parametrize("name", ["a.yaml", "a.txt"])
def test_each_paper_keeps_its_own_links(read, name, text):
    papers, warnings = read(name, text)
    assert [(it.title, texts(it)) for it in papers] == [(f"Tides {n}", [LINK + n]) for n in "AB"]
    assert not warnings


def test_a_broken_item_costs_only_itself(read):
    result = read("a.yml", A + B.replace("Tides B", "Tides: B") + C)
    assert result.titles == ["Tides A", "Tides C"]
    assert [warning[:24] for warning in result.warnings] == ["a.yml:7: not valid YAML "]


def test_a_control_character_does_no_harm(read):
    assert read("a.yml", A.replace("Tides", "Ti\x02des")).paper.title == "Tides A"


def test_a_forgotten_dash_is_named(read):
    assert "stands twice" in read("a.yml", A + B.replace("- title", "  title")).warnings[0]


def test_ids_stay_text_and_tags_do_nothing(read):
    paper = read(
        "a.yml", "- title: !!python/name:os.sep No\n  arxiv: 2501.10000\n  code: ~\n"
    ).paper
    assert (paper.title, paper.arxiv_id, paper.passages) == ("No", "2501.10000", ())


def test_aliases_and_depth_are_bounded(read):
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert "expand" in read("a.yml", f"a0: &a0 ha\n{laughs}").warnings[0]
    assert "nested" in read("b.yml", "a: " + "[" * 500).warnings[0]


def test_a_sites_settings_are_no_paper(read):
    papers, [warning] = read("_config.yml", "title: Proceedings\ndescription: Held in May.\n")
    assert not papers and "holds no title" in warning


def test_front_matter_is_one_paper_with_its_extras(read):
    extras = "extras:\n- label: Code\n  link: https://lab.example/tides\n"
    paper = read("a.md", f"---\n{PAGE}{extras}---\n").paper
    assert (paper.title, texts(paper)) == ("Tides at sea", ["https://lab.example/tides"])


@pytest.mark.parametrize("head", ["---\ntitle: Tides\n---", '+++\ntitle = "Tides"\n+++'])
def test_the_page_under_front_matter_is_its_abstract(read, head):
    paper = read("a.md", f"{head}\nWe study tides.\n").paper
    assert (paper.title, texts(paper, FoundIn.ABSTRACT)) == ("Tides", ["We study tides."])


def test_a_reading_list_may_have_front_matter(read):
    items = "".join(f"- Tides of the {n} sea [[code]]({LINK}{n})\n" for n in ("Red", "Dead"))
    assert len(read("a.md", f"---\ntitle: My list\n---\n{items}").papers) == 2
