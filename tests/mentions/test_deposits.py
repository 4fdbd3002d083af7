"""Deposits under any identifier, and whose a statement's links are."""

import pytest

from auditor import mentions
from auditor.mentions.fulltext.clauses import subject_of
from auditor.model import FoundIn, Passage, Role

DOI = "https://doi.org/10.99999/mud7"
KELP = "https://github.com/reef/kelp"
HERITAGE = "swh:1:dir:" + "ab12" * 10


def own(text, references="", found_in=FoundIn.FULLTEXT, authors="Reed, Ann; Moss, Bo"):
    passages = Passage(found_in, text), Passage(FoundIn.FULLTEXT, references, "references")
    links = mentions.read(passages, authors=authors).links
    return {link.target.url: link.tentative for link in links if link.role is Role.OWN}


def in_statement(text, references="", **more):
    return own(f"# Data and code availability\n\n{text}", references, **more)


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("https://doi .org /10 .99999 /mud .rd .7", "https://doi.org/10.99999/mud.rd.7"),
        ("doi: 10. 5061/ dryad. mud77", "https://doi.org/10.5061/dryad.mud77"),
        (f"{DOI}. 2021 was dry", DOI),
        ("doi:10.99999/mud7", DOI),
        ("10.99999/MUD\u20107", "https://doi.org/10.99999/MUD-7"),
        ("hdl:99999/123", "https://hdl.handle.net/99999/123"),
        (HERITAGE, f"https://archive.softwareheritage.org/{HERITAGE}"),
    ],
)
@pytest.mark.parametrize("found_in", [FoundIn.ABSTRACT, FoundIn.FULLTEXT])
def test_identifiers(written, url, found_in):
    assert own(f"Our data are available at {written}.", found_in=found_in) == {url: False}


def test_a_reference_that_is_only_a_link_credits_nobody_else():
    assert in_statement("The code is available online [4].", f"[4] See {KELP}.") == {KELP: True}


def test_an_origin_is_part_of_its_link():
    url = f"https://archive.softwareheritage.org/{HERITAGE};origin={KELP}"
    assert in_statement(f"Our code is archived at {url}.") == {url: False}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"The MUD-2 dataset is archived at {DOI} (Reed et al., 2030).", {DOI: False}),
        (f"Data and novel code (Moss et al., 2030) are available at {DOI}.", {DOI: False}),
        (f"The wind data are available at {DOI} (Fen et al., 2030).", {}),
        (f"The data are available at {DOI} (last access: 3 May 2030).", {DOI: False}),
        (f"The data were obtained from {DOI} (Reed et al., 2030).", {}),
        (f"Kelp: {KELP}. Version: v2.1.", {}),
        ("Our structures are deposited in the Protein Data Bank (https://bank.example).", {}),
        (
            "Our maps are in the Port University repository (https://port.example/id/4).",
            {"https://port.example/id/4": False},
        ),
    ],
)
def test_whose_link_in_a_statement(text, expected):
    assert in_statement(text) == expected


@pytest.mark.parametrize(("first", "expected"), [("Reed", {DOI: False}), ("Fen", {})])
@pytest.mark.parametrize(
    "text", ["The data are available in {} (2030).", "The data ({}, 2030) are available online."]
)
def test_a_reference_is_own_if_an_author_heads_it(text, first, expected):
    entry = f"{first}, A. (2030). Tides of the bay. Port University. {DOI}"
    assert in_statement(text.format(first), entry) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"The wide network relies on publicly available codes ({KELP}).", {}),
        (
            f"The code builds on kernels [Fen et al., 2012] and is available at {KELP}.",
            {KELP: True},
        ),
        (f"We used a mixed model (the entire R code is available at {KELP}).", {KELP: True}),
        ("We developed a tool in Kelp (https://scicrunch.org/resolver/RRID:SCR_9).", {}),
        (f"Images; This paper; Mendeley Data; {DOI}", {DOI: False}),
    ],
)
def test_whose_link_in_prose(text, expected):
    assert own(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Data sets from GEO were analyzed as deposited on GEO.",
        "# Code availability\n\nThe original source code for Loam was obtained from the author.",
    ],
)
def test_what_was_taken_is_not_claimed(text):
    said = mentions.read([Passage(FoundIn.FULLTEXT, text)]).statements
    assert not any(one.claim.is_offer or one.covers for one in said)


@pytest.mark.parametrize(
    "text",
    [
        f"Our model is implemented in Kelp ({KELP}).",
        f"We compare our method with Kelp, whose code is available at {KELP}.",
    ],
)
def test_a_word_of_ours_elsewhere_in_the_sentence_makes_no_link_firmly_own(text):
    assert own(text) == {KELP: True}


def test_a_doi_that_has_lost_its_number_credits_nobody():
    text = "All data are available at https://doi.org/ and on request."
    references = f"Kelp, C. 2030. Tides. {DOI}"
    assert in_statement(text, references) == in_statement(text, references, authors="")


@pytest.mark.parametrize(
    ("clause", "subject"),
    [
        ("The KELP data are available online", "The KELP data are"),
        ("Researchers may apply for the KELP data", "the KELP data"),
        ("We provide the KELP data", "the KELP data"),
    ],
)
def test_what_a_clause_shares_keeps_its_capitals(clause, subject):
    assert subject_of(clause).strip() == subject
