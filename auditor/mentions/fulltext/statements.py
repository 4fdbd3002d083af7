"""Reads an availability statement: the claim of each clause, and the roles of its links."""

import re
from collections.abc import Iterator

from auditor.common.text import whole_words
from auditor.common.urls import is_on_artifact_site
from auditor.mentions.boilerplate import REGISTERS
from auditor.mentions.fulltext import availability, citations, clauses, links, reuse
from auditor.mentions.fulltext.article import Article
from auditor.mentions.fulltext.clauses import MADE_HERE, PLACE, StatementClause
from auditor.mentions.gather import Gatherer
from auditor.mentions.links import accessions, classifier
from auditor.mentions.links.roles import REGISTRATION
from auditor.mentions.markup import MARK, REPOSITORY, Found
from auditor.mentions.meaning import LinkRole, SentenceClaim
from auditor.mentions.scan import Sentence
from auditor.model import Claim, Item, Role, Step

_REFERS_BACK = re.compile(r"\W*(?:it|they|these|this|both|which|the data|requests?|access)\b")
_NO_ARTIFACT = whole_words("""
    information|inquiries|enquiries|questions|correspondence|details|policy|protocols?
    materials?|reagents?|plasmids?|strains?|samples|lines|mice|antibodies
    proofs?|hyper-?parameters|appendix|settings|videos?|demo|documentation
""")
_OWN_SUBJECT = re.compile(rf"\b(?:codes?|scripts?)\b|{REPOSITORY}")
_IS_OPEN = re.compile("available|released|accessible")
_ANOTHER_SENSE = re.compile(r"\b(?:shared with|found in|stored)\b")  # unless a repository follows
_BESIDE_THE_OFFER = re.compile(  # a licence's text, or what must be installed first
    r"licen[sc]e[ \d.v]*\(?$|(?:requirements?|dependencies|language): [^:]*$"
)


class StatementReader:
    """Reads the sentences of one statement in order, since each may refer to the one before."""

    def __init__(
        self,
        found: Gatherer,
        article: Article,
        about: tuple[Item, ...] = (),
        why: Step | None = None,
    ) -> None:
        """A statement's name tells what it is `about`. One with no name says `why` it is one."""
        self._found = found
        self._article = article
        self._about = about
        self._why = (why,) if why else ()
        self._items: tuple[Item, ...] = ()  # the last that were named
        self._was_reused = False
        self._names_sources = False  # whether any clause so far told of reuse
        self._lists_reuse = False  # after "The following published datasets were used:"

    def read(self, sentence: Sentence) -> None:
        sentence = accessions.linked(sentence)
        quoted = sentence.quoted()
        sentence = self._without_articles(sentence)
        for start, end in clauses.spans(sentence.text.lower()):
            clause = StatementClause.of(sentence, start, end, self._article)
            words = clause.words
            named = clauses.items_in(words)
            is_tail = start > 0 and not (
                clauses.SHARING.search(words) or _OWN_SUBJECT.search(words)
            )
            goes_on = is_tail or _REFERS_BACK.match(words) or not clauses.subject_of(words).strip()
            is_reused = self._lists_reuse or bool(goes_on and self._was_reused)
            is_reused = (
                is_reused and "generated" not in words and (is_tail or Item.CODE not in named)
            )
            clause = clause._replace(goes_on_reuse=is_reused)
            claim, rule = availability.decide(clause) or (Claim.NONE, None)
            items = named or self._implied(sentence, words)
            self._items, self._was_reused = named or self._items, rule in reuse.RULES
            self._names_sources |= self._was_reused
            if words.endswith(":") or "the following" in words[:20]:
                self._lists_reuse = self._was_reused and not MARK.search(words)
            roles = list(self._roles(sentence, start, end, claim, items or ()))
            if claim is Claim.RELEASED and _may_cite_a_deposit(words, roles):
                roles += self._cited_deposits(clause.written, items or ())
            for found, role in roles:
                self._found.link(found, role)
            if rule is None:
                continue
            step = rule.step(clauses.quoted(words))
            if claim is Claim.NONE:
                self._found.reject(step)
            elif items is not None and _is_borne_out(
                claim, words, roles, items, headed=not self._why
            ):
                self._found.state(quoted, SentenceClaim(claim, items, (*self._why, step)))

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
        return sentence._replace(text=text, links=kept)

    def _implied(self, sentence: Sentence, words: str) -> tuple[Item, ...] | None:
        """What a clause that names no item is about; None if that is no artifact at all."""
        if any(found and accessions.is_record(found) for found in sentence.links):
            return (Item.DATA,)
        if _NO_ARTIFACT.search(clauses.subject_of(words)):
            return () if REPOSITORY in words else None
        if self._items and _REFERS_BACK.match(words):
            return self._items
        # Under "Data availability" journals also put software, so that heading is no evidence.
        about = self._about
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
            evidence = clauses.quoted(lowered[start : mark.end()], tail=True)
            is_record = accessions.is_record(found)
            role = LinkRole(Role.OWN, (Item.DATA,) if is_record else items, ())
            role = role._replace(steps=(links.IN_STATEMENT.step(evidence),))
            is_portal = claim is Claim.ON_REQUEST and not is_on_artifact_site(found.target)
            beside = _BESIDE_THE_OFFER.search(lead)
            is_beside = beside and not (mark[0] == REPOSITORY and beside[0].startswith("licen"))
            near = MARK.split(lead)[-1]
            if REGISTERS.search(near) and not clauses.items_in(near):
                role = LinkRole(Role.CITED, (), (REGISTRATION.step(evidence),))
            elif claim is Claim.NONE or is_portal or is_beside:
                role = LinkRole(Role.CITED, (), (links.NOT_OFFERED.step(evidence),))
            elif not is_record:
                score = classifier.score(sentence.text, mark.start(), found.target.url)
                is_plain = mark[0] == REPOSITORY or clauses.SHARING.search(lead)
                if not (is_plain and MADE_HERE.search(lead)) and lead.strip():
                    role = _weighed(role, score, mark[0], is_offered=bool(is_plain and items))
                is_vague = role.tentative or not (items or MADE_HERE.search(lead))
                if is_vague and self._names_sources and mark[0] != REPOSITORY:
                    role = LinkRole(Role.CITED, (), (links.AMONG_SOURCES.step(evidence),))
            if role.role is Role.OWN or not accessions.is_accession(found):
                yield found, links.by_address(found, role, self._article.names)

    def _cited_deposits(
        self, written: str, items: tuple[Item, ...]
    ) -> Iterator[tuple[Found, LinkRole]]:
        verb = clauses.SHARING.search(written.lower())
        is_own = bool(MADE_HERE.search(written.lower()))
        offer = written[verb.start() if verb else 0 :]
        for citation, found in self._article.references.deposits(offer, is_own):
            if not links.is_article(found, self._article.doi, in_statement=True):
                yield found, LinkRole(Role.OWN, items, (links.BY_CITATION.step(citation),))


def _may_cite_a_deposit(words: str, roles: list[tuple[Found, LinkRole]]) -> bool:
    """Whether it has no own link, or else names a repository that none of them leads to."""
    has_own_link = any(role.role is Role.OWN for _, role in roles)
    return not has_own_link or bool(REPOSITORY not in words and PLACE.search(words))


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
    if PLACE.search(words):
        return bool(items and not doubted)
    if citations.CITATION.search(words) and not MADE_HERE.search(words):
        return False  # it cites somebody's paper, since no deposit was found there
    is_said = (headed and not _ANOTHER_SENSE.search(words)) or _IS_OPEN.search(words)
    return bool(items and is_said and not doubted)
