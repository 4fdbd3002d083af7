"""Reads citations: whom they credit, and the deposits that a journal has authors list as such."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from auditor.common.people import people_in, words_in
from auditor.common.urls import bare, is_literature, is_on_artifact_site
from auditor.mentions.links import accessions
from auditor.mentions.markup import Found, plain
from auditor.mentions.scan import Sentence, marked

MAX_CITED = 6  # entries for one clause
_LONGEST_ENTRY = 1000
_FIRST_AUTHOR = 40  # characters at an entry's start

CITATION = re.compile(
    r"\[([^\[\]]{1,200})\]|\((?:refs?\. ?)?(\d{1,3}(?:, ?\d{1,3})*)\)|\bref\. ?(\d{1,3})"
)
_RANGE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
_AUTHOR_AND_YEAR = re.compile(
    r"\b([A-Z][\w'’-]{1,30})(?: et al\.?| (?:and|&) [\w'’-]+)?,? \(?(20\d\d[a-z]?)\b"
)
_NAME_AND_YEAR = re.compile(  # also in a whole reference: "Reed, Ann (2031)"
    rf"(?:\b(?P<family>[A-Z][\w'’-]{{1,30}}), )?(?P<cited>{_AUTHOR_AND_YEAR.pattern})"
)
_ENTRY_START = r"\s*(?:\[[^\]]*\]|\d+\.?)? ?"  # its label, if it has one
_A_PERSON = re.compile(  # at an entry's start: "Reed, A.", "Reed AB," or "A. Reed"
    rf"{_ENTRY_START}(?:[\w’' -]{{2,30}},? [A-Z]{{1,3}}\b|[A-Z]\. )"
)
_CREDITS_NOBODY = re.compile(rf"{_ENTRY_START}(?:See )?(?:https?:|\\href)")
IN_BRACKETS = re.compile(
    r" ?[(\[][A-Z][^()\[\]]{1,120} (?:19|20)\d\d[a-z]?(?: \[[\d,]{1,20}\])?[)\]]"
)
"""A citation by author and year that is no part of its sentence."""
_IN_A_JOURNAL = re.compile(
    r"\d ?[:,(] ?e?\d{1,6}\b|\d ?[-–] ?\d{1,5}[.,] |[Jj]ournal|\bpp\."
)  # volume and pages
_DATE = re.compile(  # or a version, as in "Kelp 2020" and "KELP, 2020"
    r"\w+ \d|[A-Z\d]+\b|(?:Jan|Febr)uary|March|April|May|Ju(?:ne|ly)|August|\w+[mo]ber\b"
)
_LABEL = re.compile(r"\s*(?:\[([^\[\]]{1,100})\]|(\d{1,3})\.? )")
_A_DEPOSIT = re.compile(r"\bdata from:|\[(?:data ?set|software|code)\]|repository|dataverse", re.I)


class Bibliography:
    """A bibliography whose entries are paragraphs."""

    def __init__(self, text: str, authors: str = "") -> None:
        self._authors = people_in(authors)
        self._families = {author.family for author in self._authors}
        self._entries = [entry[:_LONGEST_ENTRY] for entry in text.split("\n\n")]
        labels = ((_LABEL.match(entry), entry) for entry in self._entries)
        self._by_key = {label[1] or label[2]: entry for label, entry in labels if label}

    def is_own(self, citation: str) -> bool | None:
        """Whether a citation or an entry opens with an author; None if they are unknown."""
        if not self._families:
            return None
        return not self._families.isdisjoint(words_in(citation[:_FIRST_AUTHOR]))

    def credits_authors(self, clause: str, urls: Sequence[str]) -> bool | None:
        """Whether the clause cites the authors, or only others; None if that is unknown.

        An entry that gives one of the clause's links tells best who made what is there.
        """
        if not self._families:
            return None
        cited = [verdict for url in urls if (verdict := self._made_by_authors(url)) is not None]
        cited = cited or [
            bool(self.is_own(found["family"] or "") or self.is_own(found["cited"]))
            for found in _NAME_AND_YEAR.finditer(clause)
            if not _DATE.match(found["cited"])
        ]
        return any(cited) if cited else None

    def _made_by_authors(self, url: str) -> bool | None:
        """Whether the entry with this link opens with an author, or lists only other people."""
        address = bare(url).lower().rpartition("doi.org/")[2].rstrip("/")
        if not address:  # a DOI that has lost its number
            return None
        for entry in (entry for entry in self._entries if address in entry.lower()):
            before, _, after = entry.lower().partition(address)
            if re.match(r"/?\w", after) or not _A_PERSON.match(entry):
                continue
            first = words_in(entry[:_FIRST_AUTHOR])[:4]
            initials = {word[0] for word in first}
            if any(one.family in first and one.given[0][0] in initials for one in self._authors):
                return True
            return False if self._families.isdisjoint(words_in(before)) else None
        return None

    def deposits(self, subject: str, offer: str, is_own: bool) -> Iterator[tuple[str, Found, bool]]:
        """The links to repositories in the entries that a clause cites, and whether each is sure.

        If the clause says that the thing `is_own`, a page on any site will do, but no paper's DOI.
        If it does not, an entry that credits other people gives nothing. Nor does one that the
        `subject` cites, unless it is the authors'.
        """
        by_subject = (cited for cited in self._cited(subject) if self.is_own(cited[1]))
        for citation, entry in islice(chain(self._cited(offer), by_subject), MAX_CITED):
            by_authors = None if _CREDITS_NOBODY.match(entry) else self.is_own(entry)
            if by_authors is False and not is_own:
                continue
            text = marked(entry, typeset=True)
            for found in accessions.linked(Sentence(plain(text.text), text.links)).links:
                if found and (
                    _is_deposit(found, entry, by_authors) or (is_own and _is_page(found))
                ):
                    yield citation, found, bool(is_own or by_authors)

    def _cited(self, clause: str) -> Iterator[tuple[str, str]]:
        for citation in CITATION.finditer(clause):
            for part in (citation[1] or citation[2] or citation[3]).split(","):
                span = _RANGE.fullmatch(part.strip())
                keys = map(str, range(int(span[1]), int(span[2]) + 1)) if span else [part.strip()]
                yield from ((citation[0], self._by_key[key]) for key in keys if key in self._by_key)
        for citation in _AUTHOR_AND_YEAR.finditer(clause):
            author, year = citation.groups()
            for entry in self._entries:
                if author in entry[:60] and year in entry and re.search("http|doi", entry, re.I):
                    yield citation[0], entry


def _is_page(found: Found) -> bool:
    return "doi.org/" not in found.target.url and not is_literature(found.target)


def _is_deposit(found: Found, entry: str, by_authors: bool | None) -> bool:
    if is_on_artifact_site(found.target) or accessions.is_record(found):
        return True
    is_own_identifier = by_authors and accessions.is_identifier(found.target.url)
    return bool(_A_DEPOSIT.search(entry) or (is_own_identifier and not _IN_A_JOURNAL.search(entry)))
