from itertools import product
from pathlib import Path

import pytest

from auditor.mentions import read
from auditor.model import Claim, FoundIn, Item, Paper, Passage, Role

URL = "https://github.com/reef/tide"


def phrasings():
    for line in Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines()[1:]:
        if line.removeprefix("[").removesuffix("]") in set(Claim):
            claim = Claim(line[1:-1])
        elif line:
            yield line, claim


def mentions(text, found_in=FoundIn.ABSTRACT):
    text = text.replace("@G", URL).replace("@P", "https://reef.github.io/tide/")
    return read([Passage(found_in, text)])


def claim_of(text, found_in=FoundIn.ABSTRACT):
    return Paper("1", "T", True, statements=mentions(text, found_in).statements).claim


@pytest.mark.parametrize(("sentence", "claim"), list(phrasings()))
def test_a_phrasing_makes_its_claim(sentence, claim):
    assert claim_of(f"We study tides. {sentence}") is claim
    if claim is not Claim.NONE:
        assert all(link.role is Role.OWN for link in mentions(sentence).links)


@pytest.mark.parametrize(
    ("frame", "claim"),
    [
        ("{} is publicly available", Claim.RELEASED),
        ("{} has been open-sourced", Claim.RELEASED),
        ("we make {} available", Claim.RELEASED),
        ("{} will be released", Claim.PROMISED),
        ("we will make {} available", Claim.PROMISED),
        ("we plan to make {} publicly available", Claim.PROMISED),
    ],
)
def test_the_verb_decides_whatever_stands_around_it(frame, claim):
    things = ["our code", "the code used in this study", "our trained models and code"]
    tails = ["", " at @G", " on GitHub", " to foster research", " (@P)"]
    for opener, thing, tail in product(["", "For reproducibility, "], things, tails):
        [said] = mentions(f"We study tides. {opener}{frame.format(thing)}{tail}.").statements
        assert said.claim is claim and Item.CODE in said.covers, said


@pytest.mark.parametrize(
    ("thing", "covers"),
    [
        ("Code, data and checkpoints", (Item.CODE, Item.WEIGHTS, Item.DATA)),
        ("Our trained models", (Item.WEIGHTS,)),
        ("The accompanying code", (Item.CODE,)),
        ("The code of our model", (Item.CODE,)),
        ("Our data generation scripts", (Item.CODE,)),
        ("The evaluation scripts", (Item.EVALUATION,)),
        ("Our model", ()),
    ],
)
def test_a_claim_and_its_link_cover_what_is_named(thing, covers):
    found = mentions(f"{thing} can be found at @G.")
    assert found.statements[0].covers == found.links[0].covers == covers


def test_one_sentence_may_release_one_thing_and_promise_another():
    said = mentions("The code is at @G and the data will be released soon.").statements
    assert [(it.claim, it.covers) for it in said] == [
        (Claim.RELEASED, (Item.CODE,)),
        (Claim.PROMISED, (Item.DATA,)),
    ]


def test_the_sentence_is_quoted_without_markup():
    [said] = mentions(r"We route. Our \textbf{code} is at \url{@G}. It is fast.").statements
    assert said.sentence == f"Our code is at {URL}."


def test_a_line_break_hides_no_claim():
    assert claim_of("We route.\nThe data will\nbe\nshared soon.") is Claim.PROMISED


def test_what_sets_the_scene_is_no_claim():
    scene = "Kelp is an open-source library for routing."
    assert claim_of(scene) is Claim.RELEASED
    assert claim_of(f"{scene} We measure how it behaves on long and narrow seas.") is Claim.NONE


def test_a_lost_link_is_noted():
    found = mentions("Code is available at this https URL.")
    assert not found.links
    assert [(it.claim, it.link_lost) for it in found.statements] == [(Claim.RELEASED, True)]


def test_a_comment_claims_only_artifacts():
    assert claim_of("9 pages, large figures available on request", FoundIn.COMMENT) is Claim.NONE
    assert claim_of("9 pages, code available on request", FoundIn.COMMENT) is Claim.ON_REQUEST


@pytest.mark.parametrize(
    "lead",
    [
        *("Building on Kelp", "We reuse Kelp", "We employ Kelp", "We leverage Kelp"),
        *("We take Kelp", "We borrow Kelp", "We thank Kelp", "Kelp serves as the backbone"),
        *("It is adapted from Kelp", "It is taken from Kelp", "It is borrowed from Kelp"),
        *("It is forked from Kelp", "Kelp was created by others", "It needs a third-party tool"),
        "Charts are courtesy of Kelp",
    ],
)
def test_a_borrowed_link_is_cited(lead):
    [link] = mentions(f"{lead} (@G).").links
    assert (link.role, link.steps[0].rule) == (Role.CITED, "role.borrowed")


@pytest.mark.parametrize(
    "venue", ["Symposium", "Congress", "Meeting", "Proceedings", "Journal", "talk", "slides"]
)
def test_a_venue_in_a_comment_is_cited(venue):
    [link] = mentions(f"Tides {venue}, @P", FoundIn.COMMENT).links
    assert link.role is Role.CITED


def test_a_claim_names_its_rules_and_their_words():
    found = mentions("We study tides. Our code will be released at @G.")
    assert found.statements[0].steps == (
        ("claim.at-link", "our code will be released at URL"),
        ("claim.future", "will"),
    )
    assert found.links[0].steps == (("role.offered", "our code will be released at URL"),)


def test_a_rejected_sentence_names_its_rule_and_claims_nothing():
    found = mentions("We study tides. The code is not publicly available.")
    assert not found.statements
    assert found.rejected == (("claim.negated", "the code is not publicly available"),)
