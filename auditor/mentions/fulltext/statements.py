"""Reads an availability statement: the claim of each clause, and the roles of its links."""

import re
from collections.abc import Iterator

from auditor.common.lexicon import places
from auditor.common.lexicon.items import SOURCE_FILES
from auditor.common.rules import Rule
from auditor.common.text import shortened, whole_words
from auditor.mentions.fulltext import addresses, availability, citations, clauses, statement_links
from auditor.mentions.fulltext.article import Article
from auditor.mentions.fulltext.clauses import MADE_HERE, PLACE, Reading, StatementClause, statement
from auditor.mentions.fulltext.statement_links import LinkInStatement
from auditor.mentions.gather import Gatherer
from auditor.mentions.links import accessions
from auditor.mentions.links.roles import LinkRole, role_by
from auditor.mentions.markup import MARK, REPOSITORY, Found
from auditor.mentions.meaning import SentenceClaim
from auditor.mentions.scan import Sentence
from auditor.model import Claim, FoundIn, Item, Role, Step

Roles = list[tuple[Found, LinkRole]]

_REFERS_BACK = re.compile(r"\W*(?:it|they|these|this|both|which|the data|requests?|access)\b")
_OWN_SUBJECT = re.compile(rf"\b(?:codes?|scripts?)\b|{REPOSITORY}")
_DATA_AND_CODE = re.compile(r"\b(?:data and code|code and data)\b")
_SERVICE = whole_words(*places.SERVICES)
_IS_OPEN = re.compile("available|released|accessible|replication")
_ANOTHER_SENSE = re.compile(r"\b(?:shared with|found in|stored)\b")  # unless a repository follows

UNSUPPORTED = Rule(
    "claim.statement-unsupported",
    "A clause with no own link claims nothing unless it names an artifact and calls it available.",
    when=None,
    gives=Claim.NONE,
    examples=[statement("Plasmids are available on request.")],
    counterexamples=[statement("Scripts are available on request.")],
)
ONLY_REUSE = Rule(
    "claim.statement-only-reuse",
    "A statement that names other people's work and offers nothing has nothing to share.",
    when=None,
    gives=Claim.NOT_APPLICABLE,
    examples=[statement("The tide tables were obtained from the harbour.")],
    counterexamples=[statement("We reused the tide tables. Scripts are available on request.")],
)
NOT_UNDERSTOOD = Rule(
    "claim.statement-not-understood",
    "A statement in which no rule finds a claim is quoted, so that the paper is not called silent.",
    when=None,
    gives=Claim.NONE,
    examples=[statement("The harbour master keeps the ledgers.")],
    counterexamples=[statement("The data cannot be shared.")],
)


class StatementReader:
    """Reads the sentences of one statement in order, since each may refer to the one before."""

    def __init__(
        self,
        gathered: Gatherer,
        article: Article,
        about: tuple[Item, ...] = (),
        why: Step | None = None,
    ) -> None:
        """A statement's name tells what it is `about`. One with no name says `why` it is one."""
        self._gathered = gathered
        self._article = article
        self._about = about
        self._why = (why,) if why else ()
        self._items: tuple[Item, ...] = ()  # the last that were named
        self._was_reused = False
        self._lists_reuse = False  # after "The following published datasets were used:"
        self._listed: tuple[Item, ...] = ()  # what such an opening says that its list holds
        self._opening = ""  # its first sentence
        self._first_reuse = ""

    def state_that_it_exists(self) -> None:
        """Quotes a statement that has made no claim, since the authors did not keep silent."""
        rule = ONLY_REUSE if self._first_reuse else NOT_UNDERSTOOD
        if sentence := self._first_reuse or self._opening:
            steps = (rule.step(shortened(sentence, 140)),)
            self._gathered.state(sentence, SentenceClaim(rule.gives, (), steps, is_headed=True))

    def read(self, sentence: Sentence) -> None:
        sentence = accessions.linked(sentence)
        quoted = sentence.quoted()
        self._opening = self._opening or quoted.lstrip(" :.")
        sentence = self._without_articles(sentence)
        for start, end in clauses.spans(sentence.text.lower()):
            clause = StatementClause.of(sentence, start, end, self._article)
            words = clause.words
            named = clauses.items_in(words)
            clause = clause._replace(refers_to_reuse=self._refers_to_reuse(words, named, start > 0))
            rule = availability.decide(clause)
            reading = rule.gives if rule else Reading(Claim.NONE)
            claim, is_reuse = reading.claim, reading.is_reuse
            items = named or self._implied(sentence, words, claim)
            self._items, self._was_reused = named or self._items, is_reuse
            self._first_reuse = self._first_reuse or (quoted if is_reuse else "")
            if words.endswith(":") or "the following" in words[:20]:
                self._lists_reuse = is_reuse and not MARK.search(words)
                self._listed = () if MARK.search(words) else named
            by_words = list(self._roles(sentence.text, clause, reading, items or ()))
            has_own_link = self._add_links(clause, claim, items or (), by_words)
            if rule is None:
                continue
            step = rule.step(clauses.quoted(words))
            if claim is Claim.NONE:
                self._gathered.reject(step)
            elif items is not None and (
                has_own_link or (items and self._needs_no_link(claim, words, by_words))
            ):
                said = SentenceClaim(claim, items, (*self._why, step), is_headed=not self._why)
                self._gathered.state(quoted, said)
            else:
                self._gathered.reject(UNSUPPORTED.step(step.evidence))

    def _refers_to_reuse(self, words: str, named: tuple[Item, ...], is_later_clause: bool) -> bool:
        """Whether the clause goes on about the work of others that the one before named."""
        is_tail = is_later_clause and not (
            clauses.SHARING.search(words) or _OWN_SUBJECT.search(words)
        )
        is_code = SOURCE_FILES.search(words) if self._lists_reuse else Item.CODE in named
        if "generated" in words or (is_code and not is_tail):
            return False
        goes_on = is_tail or _REFERS_BACK.match(words) or not clauses.subject_of(words).strip()
        return self._lists_reuse or bool(goes_on and self._was_reused)

    def _without_articles(self, sentence: Sentence) -> Sentence:
        """The sentence with a blank for each link to a paper, which must not pass for a place."""
        text, kept = sentence.text, []
        for mark, found in zip(MARK.finditer(sentence.text), sentence.links, strict=True):
            if found and addresses.is_article(found, self._article.doi, in_statement=True):
                text = f"{text[: mark.start()]} {text[mark.end() :]}"
                continue
            if found and (
                accessions.is_identifier(found.target.url) or accessions.is_record(found)
            ):
                text = text[: mark.start()] + REPOSITORY + text[mark.end() :]
            kept.append(found)
        return sentence._replace(text=text, links=kept)

    def _implied(self, sentence: Sentence, words: str, claim: Claim) -> tuple[Item, ...] | None:
        """What a clause that names no item is about; None if that is no artifact at all."""
        if any(found and accessions.is_record(found) for found in sentence.links):
            return (Item.DATA,)
        if clauses.NO_ARTIFACT.search(clauses.subject_of(words)):
            return () if REPOSITORY in words else None
        if self._items and _REFERS_BACK.match(words):
            return self._items
        if self._listed and MARK.search(words):
            return self._listed
        # Under "Data availability" journals also put software, so that heading is no evidence.
        about = self._about
        if about == (Item.CODE,) or (about == (Item.DATA,) and not MARK.search(words)):
            return about
        return about if claim is Claim.NOT_APPLICABLE else ()

    def _roles(
        self, sentence: str, clause: StatementClause, reading: Reading, items: tuple[Item, ...]
    ) -> Iterator[tuple[Found, LinkRole]]:
        """The clause's links, with the roles that its words give them."""
        is_headed = not self._why or self._gathered.passage.found_in is not FoundIn.FULLTEXT
        follows_reuse = bool(self._first_reuse)
        for position, found in clause.links.items():
            lead = clause.words[: position - clause.start]
            link = LinkInStatement(
                found, lead, clause, reading, is_headed, items, follows_reuse, sentence, position
            )
            role = statement_links.role_of(link)
            if role.role is Role.OWN or not accessions.is_accession(found):
                yield found, role

    def _add_links(
        self, clause: StatementClause, claim: Claim, items: tuple[Item, ...], by_words: Roles
    ) -> bool:
        """Adds the clause's links and the deposits that it cites. Tells if words make one own."""
        lead = MARK.split(clause.words)[0]
        roles = [
            (found, addresses.by_address(found, lead if n == 0 else "", role, self._article))
            for n, (found, role) in enumerate(by_words)
        ]
        if claim is Claim.RELEASED and _may_cite_a_deposit(clause.words, roles):
            verb = clauses.SHARING.search(clause.words)
            start = verb.start() if verb else 0
            subject, offer = clause.written[:start], clause.written[start:]
            is_own = bool(MADE_HERE.search(clause.words))
            for citation, found, is_sure in self._article.references.deposits(
                subject, offer, is_own
            ):
                if not addresses.is_article(found, self._article.doi, in_statement=True):
                    role = role_by(statement_links.BY_CITATION, citation, items)
                    roles.append((found, role._replace(tentative=not is_sure)))
        for found, role in roles:
            self._gathered.link(found, role)
        return any(role.role is Role.OWN and not role.is_guess for _, role in roles)

    def _needs_no_link(self, claim: Claim, words: str, by_words: Roles) -> bool:
        """Whether a clause that names an artifact makes its claim without a link of its own."""
        if claim is Claim.NOT_APPLICABLE and self._why:  # with no heading, it may be of the field
            return words.startswith(("no ", "this "))
        if claim not in (Claim.RELEASED, Claim.PROMISED):
            return True
        lead = MARK.split(words)[0]
        for found, role in by_words:  # an archive's front page only says where the deposit is
            if role.role is Role.CITED or not addresses.is_front_page(found.target.url, lead):
                return False
        if PLACE.search(words):
            return True
        is_own = MADE_HERE.search(words) or _DATA_AND_CODE.search(words)
        if citations.CITATION.search(words) and not is_own:
            return False  # it cites somebody's paper, since no deposit was found there
        is_headed = not self._why
        return bool((is_headed and not _ANOTHER_SENSE.search(words)) or _IS_OPEN.search(words))


def _may_cite_a_deposit(words: str, roles: Roles) -> bool:
    """Whether it has no own link, or else names a repository that none of them leads to."""
    own = [found.target.url for found, role in roles if role.role is Role.OWN]
    names = (_SERVICE if REPOSITORY in words else PLACE).findall(words)
    return not own or any(not any(places.is_name_of(name, url) for url in own) for name in names)
