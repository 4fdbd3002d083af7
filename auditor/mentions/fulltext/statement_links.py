"""Decides whose each link in an availability statement is."""

import re
from dataclasses import dataclass
from functools import cached_property

from auditor.common.lexicon.items import SOURCE_FILES
from auditor.common.rules import URL, Example, Rule
from auditor.common.urls import after_host, bare, is_on_artifact_site
from auditor.mentions.boilerplate import REGISTERS
from auditor.mentions.fulltext import clauses, reuse
from auditor.mentions.fulltext.clauses import (
    MADE_HERE,
    SHARING,
    Reading,
    StatementClause,
    body,
    statement,
)
from auditor.mentions.links import accessions, classifier
from auditor.mentions.links.roles import CITED, OWN, LinkRole, RoleRule, first_rule, role_by
from auditor.mentions.markup import MARK, REPOSITORY, Found
from auditor.model import Claim, FoundIn, Item, Passage, Role

_BESIDE_THE_OFFER = re.compile(  # a licence's text, or what must be installed first
    r"licen[sc]e[ \d.v]*\(?$|(?:requirements?|dependencies|language): [^:]*$"
)
_ONLY_USED = re.compile(r"\bused (?:in|for) th")  # "the KELP data used in this study"
_OWNER = re.compile(r"(?:github|gitlab|bitbucket)\.\w+/[^/]+|(?!.*\d{5})[^/]+")  # of no deposit
_A_NAME = re.compile(r" [A-Z][\w-]+(?: at |,? \(?)$")
_FIRST_PERSON = re.compile(r"\b(?:we|our)\b")
_MAY_BE_ANYBODYS = re.compile(r"\b(?:model|baseline)\b")  # "the model code"


@dataclass(frozen=True)
class LinkInStatement:
    """What a rule is shown."""

    found: Found
    lead: str  # its clause up to the link, in lower case
    clause: StatementClause
    reading: Reading  # of its clause
    is_headed: bool  # whether a heading or the abstract says that the paper's own work is meant
    items: tuple[Item, ...]
    follows_reuse: bool  # whether the statement has named somebody else's work
    sentence: str
    position: int  # of the link in the sentence

    @cached_property
    def score(self) -> classifier.Score:
        return classifier.score(self.sentence, self.position, self.found.target.url)

    @property
    def is_deposit(self) -> bool:
        """Whether it is a repository, a record in a database, or a DOI or other identifier."""
        return self.sentence[self.position] == REPOSITORY

    @property
    def is_offered(self) -> bool:
        return self.is_deposit or bool(SHARING.search(self.lead))

    @property
    def needs_the_model(self) -> bool:
        """Whether neither its words nor its address show that it is the authors'."""
        is_called_own = self.is_offered and MADE_HERE.search(self.lead)
        is_sure = accessions.is_record(self.found) or (self.is_deposit and self.items)
        return bool(self.lead.strip()) and not (is_called_own or is_sure)


def role_of(link: LinkInStatement) -> LinkRole:
    """The role that the first rule to hold gives."""
    rule = first_rule(RULES, link) or IN_STATEMENT
    words = clauses.quoted(link.lead + link.sentence[link.position], tail=True)
    covers = (Item.DATA,) if accessions.is_record(link.found) else link.items
    return role_by(rule, link.score.evidence if rule.gives.is_guess else words, covers)


def _is_registration(link: LinkInStatement) -> object:
    near = MARK.split(link.lead)[-1]
    return REGISTERS.search(near) and not clauses.items_in(near)


def _is_not_offered(link: LinkInStatement) -> object:
    is_portal = link.reading.claim is Claim.ON_REQUEST and not is_on_artifact_site(
        link.found.target
    )
    beside = _BESIDE_THE_OFFER.search(link.lead)
    is_beside = beside and not (link.is_deposit and beside[0].startswith("licen"))
    is_means = MARK.search(link.lead) and clauses.is_a_means(link.lead)
    return not link.reading.claim.is_offer or is_portal or is_beside or is_means


def _is_doubtful(link: LinkInStatement) -> bool:
    is_plain = link.is_deposit or (link.is_offered and link.items)
    return not is_plain and link.needs_the_model and link.score.value < classifier.OWN


def _owner_is_unsaid(link: LinkInStatement) -> object:
    """Under its heading, "the code" can only be the paper's. "The Kelp code" may be anybody's."""
    clause = link.clause
    if accessions.is_record(link.found) or clause.credits_authors:
        return False
    if link.lead.endswith("(see ") and not SHARING.search(clause.words):
        return True
    if _is_a_named_site(link) and not _FIRST_PERSON.search(link.lead):
        return True
    is_named = reuse.has_other_name(clause)
    if clauses.is_offered_in_person(clause.words):
        return is_named and _ONLY_USED.search(link.lead) and not MADE_HERE.search(clause.words)
    if not link.is_headed or is_named or _lists_tools(clause):
        return True
    subject = clauses.subject_of(clause.words)
    is_plain = clauses.PLAIN_SUBJECT.match(subject)
    if not (is_plain or clauses.items_in(subject)):
        return True
    if Item.CODE in link.items:
        return _MAY_BE_ANYBODYS.search(subject)
    is_identifier = accessions.is_identifier(link.found.target.url)  # so its creators can be asked
    return link.follows_reuse or (is_identifier and not is_plain)


def _is_a_named_site(link: LinkInStatement) -> bool:
    """Whether it is the front page of what the words before it name, as a data provider's is."""
    path = after_host(link.found.target.url).strip("/")
    return not path and bool(_A_NAME.search(link.sentence[: link.position][-60:]))


def _lists_tools(clause: StatementClause) -> bool:
    """Whether it offers mere "software" at several accounts or sites."""
    owners = {found[0].lower() for found in map(_OWNER.match, map(bare, clause.urls)) if found}
    return len(owners) > 1 and "software" in clause.words and not SOURCE_FILES.search(clause.words)


def _is_among_sources(link: LinkInStatement) -> bool:
    if not link.follows_reuse or link.is_deposit:
        return False
    return _is_doubtful(link) or not (link.items or MADE_HERE.search(link.lead))


_KELP = "https://github.com/reef/kelp"
_AT_GEO = statement("The data are available at https://ncbi.nlm.nih.gov/geo/?acc=GSE999001.")
_TARGETS = "Emissions from current targets can be found at https://targets.example."

RULES: tuple[RoleRule[LinkInStatement], ...] = (
    Rule(
        "role.statement-registration",
        "The entry of a study in a register is cited, in an availability statement too.",
        when=_is_registration,
        gives=CITED,
        examples=[statement("The study was preregistered at https://osf.io/abcde.")],
        counterexamples=[
            statement("The study was preregistered, and its data are at https://osf.io/abcde.")
        ],
    ),
    Rule(
        "role.downloaded",
        "A record that the text says was downloaded or built on is cited, in a statement too.",
        when=lambda link: link.clause.article.has_taken(accessions.number_in(link.found)),
        gives=CITED,
        examples=[body(f"Reads were downloaded (GSE999001).\n\n{_AT_GEO.text}")],
        counterexamples=[_AT_GEO],
    ),
    Rule(
        "role.probably-reused",
        "A link for what only seems to be others' work is cited, unless the place shows otherwise.",
        when=lambda link: link.reading.is_guess,
        gives=LinkRole(Role.CITED, tentative=True),
        examples=[statement(f"The KELP-2 dataset is available at {_KELP}.")],
        counterexamples=[statement(f"We analysed the tide tables at {URL}.")],
    ),
    Rule(
        "role.not-offered",
        "Any other link in an availability statement is cited, such as a page on which to apply.",
        when=_is_not_offered,
        gives=CITED,
        examples=[statement("Data can be requested at https://lab.example/apply.")],
        counterexamples=[statement("Data can be found at https://lab.example/tides.")],
    ),
    Rule(
        "role.statement-unlikely",
        "A statement's link is cited if no word calls it the authors' "
        "and the model finds it unlikely.",
        when=lambda link: link.needs_the_model and link.score.value < classifier.UNLIKELY,
        gives=LinkRole(Role.CITED, is_guess=True),
        examples=[statement("Plots need Kelp v2 (Reef Inc, https://kelp.example).")],
        counterexamples=[statement("Our maps are available at https://kelp.example.")],
    ),
    Rule(
        "role.among-sources",
        "Once a statement has named others' work, a page for which it names no artifact is cited.",
        when=_is_among_sources,
        gives=CITED,
        examples=[statement(f"We reused the tide tables. {_TARGETS}")],
        counterexamples=[statement(_TARGETS)],
    ),
    Rule(
        "role.statement-doubtful",
        "A page that a statement does not plainly offer is tentative if the model doubts it.",
        when=_is_doubtful,
        gives=LinkRole(Role.OWN, tentative=True, is_guess=True),
        examples=[statement("Tide tables: https://tides.example.")],
        counterexamples=[statement("The data are available at https://tides.example.")],
    ),
    Rule(
        "role.owner-unsaid",
        'With no "we" or "our", a link is tentative outside a statement, for a named thing or '
        "site, in a list of tools, and for one kind of data under a DOI or after others' data.",
        when=_owner_is_unsaid,
        gives=LinkRole(Role.OWN, tentative=True),
        examples=[
            body(f"The source code is available at {_KELP}."),
            statement(f"The Kelp code is available at {_KELP}."),
            statement(f"The KELP code used in this study is available at {_KELP}."),
            statement(f"Kelp is available at {_KELP}.", "Code availability"),
            statement(f"Software is available at {_KELP} (maps) and {URL} (tides)."),
            statement(f"The model code is available at {_KELP}."),
            statement(
                "Data that support the findings are available in Reef (https://reef.example)."
            ),
            statement("Wind data are at https://doi.org/10.99999/winds."),
            statement(f"We reused the tables. Wind data are at {_KELP}."),
        ],
        counterexamples=[
            statement(f"The source code is available at {_KELP}."),
            statement("The raw data are at https://doi.org/10.99999/winds."),
            statement("Our data are available in Reef (https://reef.example)."),
        ],
    ),
)
IN_STATEMENT = Rule(
    "role.in-statement",
    "A link at which an availability statement releases or promises something is own.",
    when=None,
    gives=OWN,
    examples=[statement("A copy of the data is kept at https://doi.org/10.99999/tides.")],
    counterexamples=[statement("We reused the data at https://doi.org/10.99999/tides.")],
)
BY_CITATION = Rule(
    "role.offered-by-citation",
    "A repository in a reference that a statement cites for what it releases is own.",
    when=None,
    gives=OWN,
    examples=[
        Example(
            record={
                "passages": (
                    Passage(FoundIn.FULLTEXT, "# Code availability\n\nScripts are available [2]."),
                    Passage(FoundIn.FULLTEXT, f"[2] Writer A. Scripts. {URL}", "references"),
                )
            }
        )
    ],
    counterexamples=[statement("Scripts are available [2].")],
)
