import pytest

from auditor.mentions import read, short_name
from auditor.model import REFERENCES, Claim, FoundIn, Item, Passage, Role

OURS = "https://github.com/reef/tide"
THEIRS = "https://github.com/other/kelp"


def roles(text, found_in=FoundIn.ABSTRACT, label=""):
    return [link.role for link in read([Passage(found_in, text, label)]).links]


@pytest.mark.parametrize("found_in", [FoundIn.ABSTRACT, FoundIn.FULLTEXT])
@pytest.mark.parametrize(
    "text",
    [
        f"We build on {THEIRS}. Our code is at {OURS}.",
        f"We use Kelp ({THEIRS}), and release our code at {OURS}.",
        f"Our implementation is based on {THEIRS} and is available at {OURS}.",
        f"We use a parser, which is available at {THEIRS}. The code can be downloaded from {OURS}.",
        f"Our baseline is the model at {THEIRS}. Code: {OURS}",
    ],
)
def test_what_is_used_is_cited(text, found_in):
    assert roles(text, found_in) == [Role.CITED, Role.OWN]


def test_in_doubt_a_link_is_own_in_an_abstract_and_cited_in_a_full_text():
    text = f"The parser ({OURS}) is fast."
    assert (roles(text), roles(text, FoundIn.FULLTEXT)) == ([Role.OWN], [Role.CITED])


def test_each_footnote_is_read_alone():
    text = f"It ends.\n1Our code is at {OURS}\n2{THEIRS}"
    assert roles(text, FoundIn.FULLTEXT) == [Role.OWN, Role.CITED]


def test_a_repository_named_after_the_work_is_its_own():
    abstract = Passage(FoundIn.ABSTRACT, "We propose Tide, a router.")
    found = read([abstract, Passage(FoundIn.FULLTEXT, f"It is fast.\n1{OURS}")])
    assert [link.role for link in found.links] == [Role.OWN]


def test_a_bibliography_cites_and_claims_nothing():
    found = read([Passage(FoundIn.FULLTEXT, f"Our code is available at {THEIRS}.", REFERENCES)])
    assert [link.role for link in found.links] == [Role.CITED] and not found.statements


def test_a_comment_cites_its_conference():
    venue, page = "To appear in the Ocean Conference", "https://ocean.example/a"
    assert roles(f"{venue}, {page}", FoundIn.COMMENT) == [Role.CITED]
    assert roles(f"{venue}, project page: {page}", FoundIn.COMMENT) == [Role.OWN]


def test_a_paper_is_no_artifact():
    text = "An earlier version is https://arxiv.org/abs/2501.00001."
    assert (roles(text), roles(text, FoundIn.COMMENT)) == ([Role.CITED], [])


def test_a_link_given_twice_is_one_link_that_covers_both():
    [link] = read([Passage(FoundIn.ABSTRACT, f"Code is at {OURS}. Data is at {OURS}/.")]).links
    assert link.covers == (Item.CODE, Item.DATA)


def test_a_fields_name_says_what_its_link_is():
    found = read([Passage(FoundIn.FIELD, "https://reef.example/get", "code")])
    assert [(link.role, link.covers) for link in found.links] == [(Role.OWN, (Item.CODE,))]
    assert [said.claim for said in found.statements] == [Claim.RELEASED]


def test_a_url_field_counts_only_when_it_names_a_repository():
    assert roles("https://reef.example/paper", FoundIn.FIELD, "url") == []
    assert roles(OURS, FoundIn.FIELD, "url") == [Role.OWN]


def test_an_unofficial_implementation_is_cited():
    assert roles(f"[unofficial code]({THEIRS})", FoundIn.FIELD) == [Role.CITED]


@pytest.mark.parametrize(
    ("abstract", "name"),
    [
        ("Seas are hard. We introduce Tide-2, a router.", "Tide-2"),
        (r"We propose \textbf{Tide}: a router.", "Tide"),
        ("Seas are hard.", "Seas are hard."),
        (
            "One two three four five six seven eight, nine.",
            "One two three four five six seven eight…",
        ),
        ("", ""),
    ],
)
def test_a_short_name_is_the_works_name_or_the_first_words(abstract, name):
    assert short_name(abstract) == name


@pytest.mark.parametrize(
    "text",
    [
        r"This will help others.\footnote{We will release the code.}",
        "The score rose to 7.5/10.We will release the code.",
    ],
)
def test_a_glued_sentence_is_quoted_alone(text):
    [statement] = read([Passage(FoundIn.ABSTRACT, text)]).statements
    assert statement.sentence == "We will release the code."
