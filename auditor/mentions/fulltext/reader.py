"""Takes a full text sentence by sentence, and gathers the links and claims of each."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from auditor.common.rules import URL, Example, Rule
from auditor.common.text import any_of, shortened, whole_words
from auditor.common.urls import is_on_artifact_site
from auditor.mentions.boilerplate import REGISTERS, STOCK_LINE
from auditor.mentions.claims import prefilter, quote
from auditor.mentions.fulltext import availability, clauses, links, sections
from auditor.mentions.fulltext.availability import MADE_HERE, PLACE, StatementClause
from auditor.mentions.fulltext.citations import References
from auditor.mentions.fulltext.sections import Section
from auditor.mentions.gather import Gatherer
from auditor.mentions.links import accessions, classifier
from auditor.mentions.links.roles import REGISTRATION
from auditor.mentions.markup import MARK, REPOSITORY, Found
from auditor.mentions.meaning import LinkRole, SentenceClaim, meaning_of
from auditor.mentions.scan import Sentence, marked
from auditor.model import Claim, FoundIn, Item, Mentions, Passage, Role, Step

_STRIDE = 10  # characters between the cues that make every sentence of a statement be read
_QUOTED = 160

_CUES = re.compile(r"\b(?:codes?|scripts?|deposited|accession|corresponding author|request)\b")
_REFERS_BACK = re.compile(r"\W*(?:it|they|these|this|both|which|the data|requests?|access)\b")
_NO_ARTIFACT = whole_words("""
    information|inquiries|enquiries|questions|correspondence|details|policy|protocols?
    materials?|reagents?|plasmids?|strains?|samples|lines|mice|antibodies
    proofs?|hyper-?parameters|appendix|settings|videos?|demo|documentation
""")
_CODE = r"(?:codes?|code ?base|scripts?|notebooks?)"
_OF_THIS_WORK = any_of(
    rf"(?:custom\w*|in-house|original|analys[ie]s|our|all|complete|full) "
    rf"(?:[\w-]+ ){{0,3}}{_CODE}\b",
    rf"^\W*(?:the )?(?:[\w-]+,? ){{0,6}}{_CODE} (?:\w+ ){{0,3}}(?:to|for|in this|used|that)\b",
    rf"^\W*(?:\w+ ){{0,4}}{_CODE} (?:and|of th(?:e|is) (?:impl|analys|method|tool)\w*)\b",
    rf"^\W*(?:the )?(?:(?!of |from |by )[\w-]+,? ){{0,8}}{_CODE} (?:is|are|can|has|have)\b",
    r"data\w* (?:[\w/]+ ){0,4}(?:support\w*|underl\w+|generated|produced|reported|presented) "
    r"(?:[\w/]+ ){0,4}(?:findings|conclusions|results|study|article|paper|work)\b",
    r"^\W*all (?:\w+ )?data\b",
    r"(?:has|have|was|were|is|are) (?:\w+ ){0,2}(?:deposited|submitted)\b",
    r"(?:data|code)\b.*\b(?:corresponding author|reasonable request)",
)
_RESTS_ON_A_LINK = ("claim.at-link", "claim.label", "claim.label-after", "claim.bare-repository")
_PUBLICATION = re.compile(r"releas|open.?sourc|public|availab|\bwill\b|request|reproduc")
_ONLY_TOLD = re.compile(r"pseudo.?code|\buses? (?:\w+ )?publicly|future work|^justification:")
_LICENCE = re.compile(r"licen[sc]e[ \d.v]*\(?$")
_NAMED_CODE = re.compile(r"(?:code|scripts?) (?:for|of|from) (?:the )?[A-Z]\w*[a-z]")
_NO_ASSERTION = whole_words(
    r"should|must|if|whether|when|often|many|most|encourage\w*|(?:did|do) you"
)

UNHEADED: Rule[re.Pattern[str]] = Rule(
    "claim.unheaded-statement",
    'A sentence on "custom scripts" or on what "was deposited" is a statement in any section.',
    holds=re.compile(rf"\b{_OF_THIS_WORK}|^{_OF_THIS_WORK}"),
    examples=[
        Example("Custom scripts can be found on GitHub.", found_in=FoundIn.FULLTEXT),
        Example("Reads were deposited in the SRA (PRJNA999001).", found_in=FoundIn.FULLTEXT),
        "Spectra are available via ProteomeXchange with identifier PXD999001.",
    ],
    counterexamples=[
        Example("Custom scripts removed the noise.", found_in=FoundIn.FULLTEXT),
        Example("The gold was deposited on a wafer.", found_in=FoundIn.FULLTEXT),
    ],
)


def _is_firm(claim: SentenceClaim, sentence: str) -> bool:
    rule = claim.steps[0].rule
    if sentence.endswith("?") or rule in _RESTS_ON_A_LINK or _ONLY_TOLD.search(sentence):
        return False
    is_public = _PUBLICATION.search(sentence) or PLACE.search(sentence)
    return rule == "claim.we-release" or bool(claim.covers and is_public)


FIRM: Rule[Callable[[SentenceClaim, str], bool]] = Rule(
    "claim.not-firm",
    "In a full text's prose, a claim with no own link must name an artifact and call it open.",
    holds=_is_firm,
    examples=[Example("We share the weights of both layers.", found_in=FoundIn.FULLTEXT)],
    counterexamples=[Example("We share the weights publicly.", found_in=FoundIn.FULLTEXT)],
)
AT_OWN_LINK = Rule(
    "claim.at-own-link",
    "What a sentence names at a link that is surely the authors' own is claimed.",
    holds=None,
    examples=[Example(f"The Python package is available at {URL}.", found_in=FoundIn.FULLTEXT)],
    counterexamples=[Example(f"It is slower than {URL}.", found_in=FoundIn.FULLTEXT)],
)


class Article(NamedTuple):
    """What the rest of the paper tells about its full text."""

    doi: str | None = None
    names: frozenset[str] = frozenset()  # of its own work, squeezed
    references: str = ""


class FullTextReader:
    """Reads one passage. It adds to `found`, if a caller is gathering the same passage."""

    def __init__(self, passage: Passage, article: Article, found: Gatherer | None = None) -> None:
        self._article = article
        self._references = References(article.references)
        self.found = found or Gatherer(passage)
        # What the statement's last clause was about, for a "they" in the next.
        self._items: tuple[Item, ...] = ()
        self._was_reused = False
        self._lists_reuse = False  # after "The following published datasets were used:"

    def read(self, name: str = "") -> Mentions:
        """Reads the passage. With the `name` of a statement, all of it is that statement."""
        text = marked(self.found.passage.text, typeset=True)
        whole = [Section(0, len(text.text), name)]
        statements = whole if name else sections.statements_in(text.text)
        cues = prefilter.positions(text.lowered) + [
            it.start() for it in _CUES.finditer(text.lowered)
        ]
        cues += [at for it in statements for at in range(it.start + 2, it.end, _STRIDE)]
        last = None
        for sentence in text.sentences(cues):
            while statements and statements[0].end + 2 < sentence.end - len(sentence.text) // 2:
                statements.pop(0)
            section = statements[0] if statements and statements[0].start < sentence.end else None
            if section is not last or section is None:
                self._items, self._was_reused, self._lists_reuse = (), False, False
            last = section
            self._read_sentence(sentence, section)
        return self.found.mentions()

    def _read_sentence(self, sentence: Sentence, section: Section | None) -> None:
        lowered = sentence.text.lower()
        if section and (label := sentence.text.find(section.name)) >= 0:
            text = sentence.text[:label] + sentence.text[label + len(section.name) :].lstrip(" :.")
            sentence, lowered = sentence._replace(text=text), text.lower()
        if stock := STOCK_LINE.holds.search(lowered):
            self.found.reject(STOCK_LINE.step(quote(lowered, stock.start(), stock.end() + 60)))
        elif section:
            self.read_statement(sentence, section.items, ())
        elif (words := _reads_as_statement(lowered)) and not _is_about_a_tool(sentence.text):
            self.read_statement(sentence, (), (UNHEADED.step(quote(lowered, *words.span())),))
        else:
            self._read_running_text(sentence)

    def _read_running_text(self, sentence: Sentence) -> None:
        meaning = meaning_of(sentence.text, FoundIn.FULLTEXT)
        at_links: list[SentenceClaim] = []
        has_own_link = False
        marks = MARK.finditer(sentence.text)
        for mark, found, role in zip(marks, sentence.links, meaning.links, strict=True):
            if found and not links.is_article(found, self._article.doi, bool(role.covers)):
                role, claim = self._in_running_text(sentence.text, mark.start(), found, role)
                self.found.link(found, role)
                at_links += [claim] if claim else []
            elif found:
                continue
            has_own_link |= role.role is Role.OWN and not role.tentative
        lowered = sentence.text.lower()
        claims = [it for it in meaning.claims if has_own_link or FIRM.holds(it, lowered)]
        if not (claims or at_links):
            self.found.reject(*meaning.rejected)
            self.found.reject(*(FIRM.step(it.steps[0].evidence) for it in meaning.claims))
        if not any(it.covers for it in claims):
            claims = list(dict.fromkeys(at_links)) or claims
        self.found.say(sentence, meaning._replace(claims=tuple(claims)))

    def _in_running_text(
        self, text: str, position: int, found: Found, by_words: LinkRole
    ) -> tuple[LinkRole, SentenceClaim | None]:
        """The link's role, and what its clause claims if the link is surely own."""
        lowered = text.lower()
        score = classifier.score(text, position, found.target.url)
        role = self._by_address(found, links.in_running_text(by_words, lowered[:position], score))
        if role.role is Role.CITED:
            return role, None
        start, end = next(span for span in clauses.spans(lowered) if span[1] > position)
        words = lowered[start:end]
        clause = StatementClause(words, text[start:end], self._article.names, False)
        is_scored = role.steps[0].rule in (links.SCORED_OWN.id, links.SCORED_TENTATIVE.id)
        if is_scored and availability.names_others_data(clause):
            role = LinkRole(Role.OWN, (), (links.SCORED_TENTATIVE.step(score.evidence),), True)
        claim, _ = availability.decide(clause) or (Claim.NONE, None)
        items = clauses.items_in(words) if clauses.SHARING.search(words) else ()
        if role.tentative or claim is Claim.NONE or not items:
            return role, None
        said = SentenceClaim(claim, items, (AT_OWN_LINK.step(_quoted(words)),))
        return role._replace(covers=role.covers or items), said

    def read_statement(
        self, sentence: Sentence, about: tuple[Item, ...], why: tuple[Step, ...]
    ) -> None:
        """Reads a sentence of a statement `about` these items. One with no heading has a `why`."""
        sentence = accessions.linked(sentence)
        quoted = sentence.quoted()
        sentence = self._without_articles(sentence)
        for start, end in clauses.spans(sentence.text.lower()):
            written = sentence.text[start:end]
            words = written.lower()
            named = clauses.items_in(words)
            goes_on = _REFERS_BACK.match(words) or not clauses.subject_of(words).strip()
            is_reused = self._lists_reuse or bool(goes_on and self._was_reused)
            is_reused = is_reused and Item.CODE not in named and "generated" not in words
            clause = StatementClause(words, written, self._article.names, is_reused)
            claim, rule = availability.decide(clause) or (Claim.NONE, None)
            items = named or self._implied(sentence, words, about)
            self._items, self._was_reused = named or self._items, rule is availability.REUSED
            if words.endswith(":") or "the following" in words[:20]:
                self._lists_reuse = self._was_reused and not MARK.search(words)
            roles = list(self._roles(sentence, start, end, claim, items or ()))
            if claim is Claim.RELEASED and not any(role.role is Role.OWN for _, role in roles):
                roles += self._cited_deposits(written, items or ())
            for found, role in roles:
                self.found.link(found, role)
            if rule is None:
                continue
            step = rule.step(_quoted(words))
            if claim is Claim.NONE:
                self.found.reject(step)
            elif items is not None and _is_borne_out(claim, words, roles, items, headed=not why):
                self.found.state(quoted, SentenceClaim(claim, items, (*why, step)))

    def _without_articles(self, sentence: Sentence) -> Sentence:
        """The sentence with a blank for each link to a paper, which must not pass for a place."""
        text, kept = sentence.text, []
        for mark, found in zip(MARK.finditer(sentence.text), sentence.links, strict=True):
            if found and links.is_article(found, self._article.doi, in_statement=True):
                text = f"{text[: mark.start()]} {text[mark.end() :]}"
                continue
            if found and ("doi.org/" in found.target.url or accessions.is_record(found)):
                text = text[: mark.start()] + REPOSITORY + text[mark.end() :]
            kept.append(found)
        return Sentence(text, kept, sentence.end)

    def _implied(
        self, sentence: Sentence, words: str, about: tuple[Item, ...]
    ) -> tuple[Item, ...] | None:
        """What a clause that names no item is about; None if that is no artifact at all."""
        if any(found and accessions.is_record(found) for found in sentence.links):
            return (Item.DATA,)
        if _NO_ARTIFACT.search(clauses.subject_of(words)):
            return () if REPOSITORY in words else None
        if self._items and _REFERS_BACK.match(words):
            return self._items
        # Under "Data availability" journals also put software, so that heading is no evidence.
        is_sure = about == (Item.CODE,) or (about == (Item.DATA,) and not MARK.search(words))
        return about if is_sure else ()

    def _roles(
        self, sentence: Sentence, start: int, end: int, claim: Claim, items: tuple[Item, ...]
    ) -> Iterator[tuple[Found, LinkRole]]:
        lowered = sentence.text.lower()
        for mark, found in zip(MARK.finditer(lowered), sentence.links, strict=True):
            if not found or not start <= mark.start() < end:
                continue
            lead = lowered[start : mark.start()]
            evidence = _quoted(lowered[start : mark.end()], tail=True)
            is_record = accessions.is_record(found)
            role = LinkRole(Role.OWN, (Item.DATA,) if is_record else items, ())
            role = role._replace(steps=(links.IN_STATEMENT.step(evidence),))
            is_portal = claim is Claim.ON_REQUEST and not is_on_artifact_site(found.target)
            is_licence = mark[0] != REPOSITORY and _LICENCE.search(lead)
            if REGISTERS.search(lead) and not items:
                role = LinkRole(Role.CITED, (), (REGISTRATION.step(evidence),))
            elif claim is Claim.NONE or is_portal or is_licence:
                role = LinkRole(Role.CITED, (), (links.NOT_OFFERED.step(evidence),))
            elif not is_record:
                score = classifier.score(sentence.text, mark.start(), found.target.url)
                is_plain = mark[0] == REPOSITORY or clauses.SHARING.search(lead)
                if not (is_plain and MADE_HERE.search(lead)) and lead.strip():
                    role = _weighed(role, score, mark[0], is_offered=bool(is_plain and items))
            if role.role is Role.OWN or not accessions.is_accession(found):
                yield found, self._by_address(found, role)

    def _by_address(self, found: Found, role: LinkRole) -> LinkRole:
        if role.role is Role.OWN and links.FRONT_PAGE.holds(found):
            return LinkRole(Role.CITED, (), (links.FRONT_PAGE.step(found.written),))
        if links.PAPERS_NAME.holds(found, self._article.names):
            return LinkRole(Role.OWN, role.covers, (links.PAPERS_NAME.step(found.target.name),))
        return role

    def _cited_deposits(
        self, written: str, items: tuple[Item, ...]
    ) -> Iterator[tuple[Found, LinkRole]]:
        verb, is_own = (
            clauses.SHARING.search(written.lower()),
            bool(MADE_HERE.search(written.lower())),
        )
        offer = written[verb.start() if verb else 0 :]
        for citation, found in self._references.deposits(offer, is_own):
            if not links.is_article(found, self._article.doi, in_statement=True):
                yield found, LinkRole(Role.OWN, items, (links.BY_CITATION.step(citation),))


def _reads_as_statement(lowered: str) -> re.Match[str] | None:
    """The words by which a sentence outside any statement tells of sharing this work."""
    verb = clauses.SHARING.search(lowered)
    if not verb or lowered.endswith("?") or _NO_ASSERTION.search(lowered, 0, verb.start()):
        return None
    words = UNHEADED.holds.search(lowered)
    if not words or words.start() > verb.start() + 30:
        return None
    is_placed = MARK.search(lowered) or PLACE.search(lowered, verb.start())
    return words if is_placed or re.search(r"available|released|\brequest\b", lowered) else None


def _is_about_a_tool(sentence: str) -> bool:
    """Whether it gives "the code of Kelp", which may be anybody's. A figure's code is not."""
    named = _NAMED_CODE.search(sentence)
    return bool(
        named
        and not named[0].endswith(("Fig", "Figure", "Table"))
        and not MADE_HERE.search(sentence.lower())
    )


def _weighed(role: LinkRole, score: classifier.Score, mark: str, is_offered: bool) -> LinkRole:
    """A statement's link that no word calls the authors', with the model's opinion of it."""
    is_sure = is_offered and mark == REPOSITORY
    if score.value < links.UNLIKELY and not is_sure:
        return LinkRole(Role.CITED, (), (links.SCORED_CITED.step(score.evidence),))
    if score.value < classifier.OWN and not is_offered and mark != REPOSITORY:
        steps = (*role.steps, links.SCORED_TENTATIVE.step(score.evidence))
        return role._replace(steps=steps, tentative=True)
    return role


def _is_borne_out(
    claim: Claim,
    words: str,
    roles: list[tuple[Found, LinkRole]],
    items: tuple[Item, ...],
    headed: bool,
) -> bool:
    """Whether a clause that reads as a claim has an own link, or else names what it shares."""
    if any(role.role is Role.OWN and not role.tentative for _, role in roles):
        return True
    doubted = any(role.steps[-1].rule != links.FRONT_PAGE.id for _, role in roles)
    if claim is Claim.ON_REQUEST:
        return bool(items)
    is_said = headed or PLACE.search(words) or re.search("available|released|accessible", words)
    return bool(items and is_said and not doubted)


def _quoted(words: str, tail: bool = False) -> str:
    words = quote(words, max(0, len(words) - _QUOTED) if tail else 0, len(words))
    return shortened(words, _QUOTED + 20) or "URL"
