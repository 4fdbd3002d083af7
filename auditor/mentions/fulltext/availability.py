"""Reads a clause of an availability statement.

The section says that the subject is sharing, and that it is the authors' work unless they say
otherwise. So these rules ask far less of the grammar than those for an abstract.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from auditor.common.rules import URL, Example, Rule
from auditor.common.text import any_of, squeezed, whole_words
from auditor.mentions.claims.timing import LATER
from auditor.mentions.fulltext.clauses import SHARING, subject_of
from auditor.mentions.items import heads
from auditor.mentions.markup import MARK, REPOSITORY
from auditor.model import Claim, FoundIn

PLACE = whole_words(r"""
    git ?hub|gitlab|bitbucket|code ?ocean|hugging ?face|cran|bioconductor|pypi
    zenodo|figshare|dryad|osf|open science framework|dataverse|mendeley|pangaea|openneuro
    geo|gene expression omnibus|sra|genbank|ena|arrayexpress|pride|pdb|data ?bank|dbgap|ega
    repositor(?:y|ies)|archive|accession
""")
_THIS_WORK = r"(?:this|the present|the current) (?:\w+ )?(?:paper|work|study|article|manuscript)"
MADE_HERE = whole_words(
    r"our(?! (?:study|research|work|paper|experiments?|colleagues|approach)\b)",
    r"custom\w*|in-house|bespoke|newly|deposited",
    r"original (?:\w+ )?(?:codes?|scripts?)",
    rf"(?:generated|produced|created|developed|collected|written|reported)\b.{{0,40}}{_THIS_WORK}",
    rf"(?:related to|associated with|accompanying) {_THIS_WORK}",
    r"to (?:reproduce|replicate)|reproduced using the (?:\w+ )?data",
    r"support(?:s|ing)? (?:the )?(?:findings|conclusions|results)",
    r"we (?:\w+ )?(?:provide|share|release|deposit|developed|created|collected|generated)",
)
_WAS = r"(?:was|were) (?:\w+ )?"
_WE = r"(?:we|paper|study|work|article) (?:\w+ ){0,2}"
_REUSE = whole_words(
    r"existing|previous(?:ly)?|third.party|secondary|already|external|their|commercial(?:ly)?",
    rf"{_WAS}(?:obtained|downloaded|retrieved|taken|accessed|sourced|derived|extracted)",
    rf"{_WAS}(?:performed|conducted|analy[sz]ed|done|carried out) (?:using|with|in)",
    rf"{_WAS}used (?:to|for|in)",
    r"(?:adapted|taken|borrowed|comes?|are) from",
    r"(?:provided|developed|owned|distributed) by(?! the \w* ?auth)",
    rf"{_WE}(?:(?:re-?)?(?:us|analy[sz])e[sd]?|ma[kd]es? use)",
    rf"{_WE}(?:utili[sz]|employ|leverag|obtain|download|experiment|conduct)(?:e?s?|ed)",
    rf"{_WE}evaluate[sd]?",
    r"following (?:\w+ )?(?:software|packages|tools)|other software|software used",
    r"based on (?:\w+ )?(?:publicly|open)",
    r"et al",
    # Collections that many papers draw on, and few add to.
    r"adni|tcga|cancer genome atlas|uk biobank|mimic|nhanes|seer|human connectome project",
)
_BY_OTHERS = whole_words(
    r"existing|third.party|their|et al|previously (?:published|released)",
    rf"(?:adapted|taken|borrowed) from|{_WAS}(?:obtained|downloaded)",
    r"(?:provided|developed|released|written) by(?! the \w* ?auth)",
    r"^\W*(?:\w+ )?we (?:\w+ )?(?:re)?used?",
)
_DRAWS_ON = re.compile(r"\b(?:on|use[sd]?|using|employs?) (?:two |\w+ly )?publicly.available")
_OPEN_THING = re.compile(  # "public data", as a subject; not "the data are public"
    r"\b(?:public|published|(?:publicly|openly|freely)[ -]available|open[ -](?:source|access))"
    r" (?:[\w-]+ ){0,2}(?:data|software|tools|packages|librar|benchmark|corp)"
)
_USED_SOFTWARE = re.compile(
    r"\b(?:librar\w+|packages|tools|framework|architecture) (?:\S+ ){0,2}used\b"
)
_USED_DATA = re.compile(r"\b(?:data|benchmarks)\w* (?:\w+ ){0,2}(?:used?|analy[sz]ed)\b")
_NO_NAME = r"(?!(?:\w*RNA|DNA|f?MRI|EEG|MEG|GWAS|CSV)\b|\w+-[Ss]eq)"
_NAMED_DATA = re.compile(
    any_of(
        rf"(?<![\w-]){_NO_NAME}\w*[A-Z]\w*[A-Z\d][\w-]*\)? (?:\([^()]*\) )?"  # "KELP-2 data"
        r"(?:data ?sets?|database|corpus|cohort|reanalysis|observations|imagery"
        r"|data(?= (?:are|is|can)))\b",
        rf"\b[Tt]he {_NO_NAME}[A-Z]\S* (?:\S+ ){{0,5}}(?i:data ?set|database|corpus)\b",
    )
)
_REQUEST = whole_words(r"""
    request(?:s|ed|ing)?|contact(?:ing|ed)?|e-?mailing
    (?:from|through|via) the (?:\w+ ){0,2}authors?(?!s?['’])
    by the authors,? without undue reservation
    (?:up)?on (?:\w+ )?(?:application|approval)|(?:can|may|must) apply
    (?:qualified|bona fide|eligible) (?:researchers|investigators)
    if (?:needed|required)|(?:can|may|could) be (?:made available|shared|provided)(?! at| in)
    researchers who (?:meet|provide|submit)
    (?:access|use|sharing|transfer) agreements?
""")
_WITHHELD = whole_words(r"""
    (?:not|cannot|unable to|\w+n't) (?:\w+ ){0,3}(?:available|accessible|shared?|released?|public)
    never
    (?:not|cannot) (?:\w+ ){0,2}(?:report|generate|produce|use|applicable|deposited|include|involve)
    no (?:[\w/-]+ ){0,4}(?:data\w*|codes?|software|scripts?)
    unavailable|restrictions apply
""")
_IN_THE_ARTICLE = re.compile(
    r"\b(?:(?:with)?in|as|with|from|and)(?:/or)? (?:part of )?"
    r"(?:the |this |its |an? )?(?:\w+ ){0,2}?"
    + any_of(r"""
        (?:paper|article|manuscript|text)\b(?! (?:is|are|can|ha))
        supplement|supporting (?:information|files?|data)|appendi|additional files?
        source (?:data|code \d)|s\d+ (?:file|data|table|text)|tables?\b|figures?\b
    """)
)
_THE_CODE_IS = re.compile(r"\b(?:the|all) (?:\w+ ){0,2}(?:code|scripts?) (?:is|are|can)\b")
_CODE_IS_FIRST = re.compile(r"\W*(?:\w+ ){0,3}(?:code|scripts?)\b")
_INSTRUCTION = re.compile(
    r"^\W*(?:specify|describe|indicate|state|questions|policy information)\b|\?\s*$"
    r"|\b(?:manuscripts?|authors|statement) (?:must|should)\b|\bwe (?:\w+ )?encourage\b"
    r"|\bmust be made available"
)
_POINTER = re.compile(
    r"\W*(?:(?:an?|the|more|further|full|complete|additional|detailed|for) )*"
    + any_of(r"""
        information|details|instructions|guidelines|descriptions?
        (?:\w+ ){0,2}polic(?:y|ies)
        list(?:ing)? of (?:\S+ ){0,3}(?:sites|investigators|supporters|members|funders|partners)
    """)
)
_FROM_A_KEEPER = re.compile(r"\bdata\w* .*\b(?:are|is) available (?:from|through) [^\[\d]*$")
_ALSO = re.compile(rf"\b(?:and|or)\b[^{REPOSITORY}]*{REPOSITORY}")


class StatementClause(NamedTuple):
    """What a rule is shown."""

    words: str  # in lower case
    written: str
    names: frozenset[str]  # those of the paper's own work, squeezed
    goes_on_reuse: bool  # whether it refers back to something reused, as "they" does

    @property
    def has_link(self) -> bool:
        return bool(MARK.search(self.words))

    @property
    def predicate(self) -> str:
        verb = SHARING.search(self.words)
        return self.words[verb.start() :] if verb else self.words


StatementRule: TypeAlias = Rule[Callable[[StatementClause], object]]


def statement(text: str, heading: str = "Data availability") -> Example:
    return Example(f"# {heading}\n\n{text}", found_in=FoundIn.FULLTEXT)


def decide(clause: StatementClause) -> tuple[Claim, StatementRule] | None:
    """The claim that the first rule to hold gives."""
    return next(((claim, rule) for claim, rule in RULES if rule.holds(clause)), None)


def _is_aside(it: StatementClause) -> object:
    if _INSTRUCTION.search(it.words):
        return True
    is_more = REPOSITORY in it.words or _REQUEST.search(it.words) or " and the code" in it.words
    return _POINTER.match(it.words) and not is_more


def _is_reused(it: StatementClause) -> object:
    if _DRAWS_ON.search(it.words) and not _CODE_IS_FIRST.match(it.words):
        return True
    if MADE_HERE.search(it.words) or "corresponding author" in it.words:
        return False
    subject = subject_of(it.words)
    if REPOSITORY in it.words and re.search(r"\b(?:codes?|scripts?)\b", heads(subject)):
        return _BY_OTHERS.search(it.words.partition(REPOSITORY)[0]) or it.goes_on_reuse
    opening = _OPEN_THING.search(it.words)
    is_open_thing = opening and not re.search(
        r"\b(?:is|are|be|as|in|at|from) ", it.words[: opening.start()]
    )
    if it.goes_on_reuse or is_open_thing or _USED_SOFTWARE.search(subject):
        return True
    if reuse := _REUSE.search(it.words):
        before, after = it.words[: reuse.start()], it.words[reuse.end() :]
        is_relative = reuse[0].startswith("we ") and re.search("code|script", before)
        is_offered = REPOSITORY in before and SHARING.search(before)
        return not (is_relative or is_offered or _THE_CODE_IS.search(after))
    if REPOSITORY in it.words and re.search(r"\b(?:codes?|scripts?)\b", subject):
        return False
    is_placed = PLACE.search(it.words) or _REQUEST.search(it.words) or "code" in subject
    is_only_used = _USED_DATA.search(subject) and not is_placed
    return names_others_data(it) or (is_only_used and not _is_deposit(it))


def _is_deposit(it: StatementClause) -> bool:
    is_all = it.has_link and re.match(r"\W*(?:all (?:the )?|the )data used in", it.words)
    return bool(is_all or REPOSITORY in it.words) and not re.search(r"physionet|kaggle", it.words)


def names_others_data(it: StatementClause) -> bool:
    """Whether the subject is a dataset with a name of its own, which the paper did not give it."""
    named = _NAMED_DATA.search(it.written, 0, len(subject_of(it.words)) + 12)
    if not named or any(name in squeezed(named[0]) for name in it.names):
        return False
    return not (
        MADE_HERE.search(it.words) or (named[0].endswith("data") and PLACE.search(it.words))
    )


def _must_be_asked_for(it: StatementClause) -> object:
    if _FROM_A_KEEPER.search(it.words) and not (it.has_link or PLACE.search(it.words)):
        return not _IN_THE_ARTICLE.search(it.predicate)
    request = _REQUEST.search(it.words)
    if not request or REPOSITORY in it.words[: request.start()]:
        return False
    is_also_placed = MARK.search(it.words, 0, request.start()) and re.search(
        r"\b(?:or|and)\b", it.predicate
    )
    return not (is_also_placed or _ALSO.search(it.words, request.end()))


def _is_withheld(it: StatementClause) -> object:
    refusal = _WITHHELD.search(
        re.sub(r", which [^,]*,(?= (?:is|are|can) )", "", MARK.split(it.words)[0])
    )
    return refusal and not (it.has_link and re.search(r"\bbut\b", it.words[refusal.end() :]))


def _is_in_the_article(it: StatementClause) -> object:
    is_elsewhere = it.has_link or PLACE.search(it.predicate) or "public" in it.predicate[:25]
    return _IN_THE_ARTICLE.search(it.predicate) and not is_elsewhere


def _is_offered(it: StatementClause) -> object:
    """Whether it shares. "Provided" also thanks a donor, so it needs a place or an owner."""
    verbs = {verb[0] for verb in SHARING.finditer(it.words)}
    if it.has_link or verbs - {"provided", "stored"}:
        return True
    if verbs:
        return PLACE.search(it.words) or "reproduced" in it.words
    return PLACE.search(it.words) and re.search(r"\b(?:is|are) [io]n\b", it.words)


ASIDE: StatementRule = Rule(
    "claim.statement-aside",
    "A pointer to more information, or a form's instruction to the authors, shares nothing.",
    holds=_is_aside,
    examples=[
        statement("A list of the study's sites is available at https://lab.example/sites."),
        statement("Specify whether the data are publicly available."),
    ],
    counterexamples=[statement(f"A list of the harbours and our code are available at {URL}.")],
)
REUSED: StatementRule = Rule(
    "claim.statement-reused",
    "What an availability statement calls public, existing or obtained from others is not claimed.",
    holds=_is_reused,
    examples=[
        statement(f"We analysed the tide tables at {URL}."),
        statement(f"Publicly available datasets were analysed. They can be found at {URL}."),
        statement("The KELP-2 dataset is available at https://lab.example/kelp."),
    ],
    counterexamples=[statement(f"The code that we used is publicly available at {URL}.")],
)
ASKED_FOR: StatementRule = Rule(
    "claim.statement-on-request",
    "What a statement says must be asked or applied for is on request.",
    holds=_must_be_asked_for,
    examples=[
        statement("The data are not public, but can be had from the corresponding author."),
        statement("Researchers may apply for the data at https://lab.example/apply."),
    ],
    counterexamples=[statement(f"The data are available at {URL} or on request.")],
)
WITHHELD: StatementRule = Rule(
    "claim.statement-withheld",
    "A statement that nothing was made, or that it cannot be shared, claims nothing.",
    holds=_is_withheld,
    examples=[statement("No new data were created."), statement("The data cannot be shared.")],
    counterexamples=[statement(f"The data are available at {URL}, with no restrictions.")],
)
IN_THE_ARTICLE: StatementRule = Rule(
    "claim.statement-in-article",
    "What is said to be in the article or its supplement is no release that could be looked for.",
    holds=_is_in_the_article,
    examples=[statement("All relevant data are within the paper and its supplement.")],
    counterexamples=[statement("The data in this paper are available from Dryad.")],
)
TO_COME: StatementRule = Rule(
    "claim.statement-promised",
    "What a statement says will be shared is promised.",
    holds=lambda it: (
        _is_offered(it)
        and (
            re.search(r"\b(?:will|shall|plan to)\b", MARK.split(it.words)[0])
            or LATER.holds.search(it.words)
        )
    ),
    examples=[statement("The data will be deposited in Dryad.")],
    counterexamples=[statement("The data are in Dryad, available as of the date of publication.")],
)
OFFERED: StatementRule = Rule(
    "claim.statement-released",
    "Whatever else a statement calls available, or gives a link for, is released.",
    holds=_is_offered,
    examples=[
        statement(f"Python code is available at {URL}.", "Code availability"),
        statement(URL),
    ],
    counterexamples=[statement("The data were collected at sea.")],
)
RULES = (
    (Claim.NONE, ASIDE),
    (Claim.NONE, REUSED),
    (Claim.ON_REQUEST, ASKED_FOR),
    (Claim.NONE, WITHHELD),
    (Claim.NONE, IN_THE_ARTICLE),
    (Claim.PROMISED, TO_COME),
    (Claim.RELEASED, OFFERED),
)
