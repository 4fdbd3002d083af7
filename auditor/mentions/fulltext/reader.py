"""Takes a full text sentence by sentence, and reads each as a statement or as prose."""

import re
from dataclasses import replace

from auditor.common import near_miss
from auditor.common.lexicon.items import CODE, DATA, SOURCE_FILES, WEIGHTS
from auditor.common.lexicon.ownership import CUSTOM
from auditor.common.rules import Rule
from auditor.common.text import any_of, whole_words
from auditor.mentions.abstract import prefilter, quote
from auditor.mentions.boilerplate import stock_line, without_stamps
from auditor.mentions.fulltext import addresses, clauses, sections
from auditor.mentions.fulltext.article import Article
from auditor.mentions.fulltext.citations import Bibliography
from auditor.mentions.fulltext.clauses import MADE_HERE, PLACE, body
from auditor.mentions.fulltext.prose import read_prose
from auditor.mentions.fulltext.sections import Section
from auditor.mentions.fulltext.statements import StatementReader
from auditor.mentions.gather import Gatherer
from auditor.mentions.links import accessions
from auditor.mentions.markup import LINK, MARK, REPOSITORY
from auditor.mentions.names import own_names
from auditor.mentions.scan import Marked, Sentence, marked
from auditor.model import REFERENCES, FoundIn, Mentions, Passage

_STRIDE = 10  # characters between the cues that make every sentence of a statement be read

_CUES = whole_words(
    "codes?|scripts?|deposited|uploaded|accession|corresponding author|request|replication",
    r"doi|hdl|swh|all (?:\w+ )?data",
    r"this (?:paper|study);? \w+(?=:)",
    rf"our (?:\w+ )?(?:{CODE}|{DATA}|{WEIGHTS})",  # which may be the nearest to a claim
)
_OF_THIS_WORK = any_of(
    rf"(?:{CUSTOM}|original|analys[ie]s|our|all|complete|full) "
    rf"(?:[\w-]+ ){{0,3}}{SOURCE_FILES}\b",
    rf"{CUSTOM} software\b",
    rf"^\W*(?:the )?(?:[\w-]+,? ){{0,6}}{SOURCE_FILES} "
    r"(?:\w+ ){0,3}(?:to|for|in this|used|that)\b",
    rf"^\W*(?:\w+ ){{0,4}}{SOURCE_FILES} (?:and|of th(?:e|is) (?:impl|analys|method|tool)\w*)\b",
    rf"^\W*(?:the )?(?:(?!of |from |by )[\w-]+,? ){{0,8}}{SOURCE_FILES} (?:is|are|can|has|have)\b",
    r"data\w* (?:[\w/]+ ){0,4}(?:support\w*|underl\w+|generated|produced|reported|presented) "
    r"(?:[\w/]+ ){0,4}(?:findings|conclusions|results|study|article|paper|work)\b",
    rf"\(the (?:\w+ ){{1,2}}{SOURCE_FILES} (?:is|are|can)\b",
    r"^\W*all (?:\w+ )?data\b",
    r"^\W*(?:[\w-]+ ){0,6}(?:data\w*|reads|sequences) (?:are|is|can)\b.*\b(?:accession|identifier)",
    rf"^\W*the (?:algorithm|software|package|tool|pipeline) is\b(?!.*{LINK}).*\bgit ?(?:hub|lab)",
    r"(?:has|have|was|were|is|are) (?:\w+ ){0,2}(?:deposited|submitted|uploaded)\b",
    r"(?:data|code)\b.*\b(?:corresponding author|reasonable request)",
    r"^\W*(?:\w+ ){0,3}(?:data(?:sets?)?|outputs?)\b.*\b(?:available|be \w+ed)\b.*on request",
    r"^\W*(?:[\w-]+,? ){0,4}(?:materials|stimuli),? (?:\w+,? ){0,2}data\b"
    rf".*{REPOSITORY}",
    r"(?:replication|verification) (?:data|code|files?|materials?|archive|package)",
    rf"will be (?:made (?:\w+ly )?available|deposited|archived)\b.*{REPOSITORY}",
)
_NAMED_CODE = re.compile(r"(?:code|scripts?) (?:for|of|from) (?:the )?[A-Z]\w*[a-z]")
_IS_AVAILABLE = whole_words(  # said of something, unlike "the functions available in Kelp"
    rf"(?:is|are|was|were|be|been|made?|we|data|{SOURCE_FILES}),? "
    r"(?:\w+ ){0,3}(?:available|released)",
    "request|replication (?:[\\w,]+ ){1,4}can be found",
)
_NO_ASSERTION = whole_words(
    r"should|must|if|whether|when|often|many|most|encourage\w*|(?:did|do) you"
)

UNHEADED: Rule[re.Pattern[str]] = Rule(
    "claim.unheaded-statement",
    'A sentence on "custom scripts" or on what "was deposited" is a statement in any section.',
    when=re.compile(rf"(?:\b|^|(?=\()){_OF_THIS_WORK}"),
    examples=[
        body("Custom scripts can be found on GitHub."),
        body("Reads were deposited in the SRA (PRJNA999001)."),
        body("The data of this paper are available at https://doi.org/10.99999/tides."),
        body("All supporting data have been provided within the article."),
        "Spectra are available via ProteomeXchange with identifier PXD999001.",
    ],
    counterexamples=[
        body("Custom scripts removed the noise."),
        body("The gold was deposited on a wafer."),
    ],
)


def read_body(
    passage: Passage, paper: tuple[Passage, ...], doi: str | None, title: str | None, authors: str
) -> Mentions:
    abstracts = [part.text for part in paper if part.found_in is FoundIn.ABSTRACT]
    entries = "\n\n".join(part.text for part in paper if part.label == REFERENCES)
    references = Bibliography(entries, authors)
    text = marked(without_stamps(passage.text), typeset=True)
    front = " ".join([title or "", *abstracts])
    article = Article(doi, own_names(title, abstracts), references, front, text.text)
    return _read(passage, text, sections.statements_in(text.text), article)


def read_column(passage: Passage, doi: str | None) -> Mentions | None:
    """Reads a field as one statement, if it has a statement's name."""
    name = re.sub(r"[_.-]", " ", passage.label)
    if not sections.NAME.fullmatch(name):
        return None
    text = marked(passage.text)
    return _read(passage, text, [Section(-2, len(text.text), name)], Article(doi))


def read_deposit(sentence: Sentence, found: Gatherer, doi: str | None) -> bool:
    """Reads an abstract's sentence as a statement, if it names a record by its number alone.

    That is an accession number, or the bare identifier of what it offers as code or data.
    """
    added = (link for link in accessions.linked(sentence).links if link not in sentence.links)
    is_offer = _offers_artifact(sentence.text.lower())
    for link in filter(None, added):
        if accessions.is_accession(link) or (is_offer and addresses.is_deposit(link, doi)):
            StatementReader(found, Article(doi), why=UNHEADED.step(link.written)).read(sentence)
            return True
    return False


def _offers_artifact(lowered: str) -> bool:
    return bool(clauses.SHARING.search(lowered) and clauses.items_in(lowered))


def _unheaded_evidence(sentence: Sentence, doi: str | None) -> str | None:
    """What makes a statement of a sentence: its words, or a DOI or handle that it offers."""
    lowered = sentence.text.lower()
    if (words := _reads_as_statement(lowered)) and not _is_about_a_tool(sentence.text):
        return quote(lowered, *words.span())
    if not _offers_artifact(lowered):
        return None
    links = filter(None, accessions.linked(sentence).links)
    return next((found.written for found in links if addresses.is_deposit(found, doi)), None)


def _read(passage: Passage, text: Marked, statements: list[Section], article: Article) -> Mentions:
    found = Gatherer(passage)
    cues = prefilter.positions(text.lowered)
    cues += [cue.start() for cue in _CUES.finditer(text.lowered)]
    cues += [at for part in statements for at in range(part.start + 2, part.end, _STRIDE)]
    readers = [(part, StatementReader(found, article, part.items)) for part in statements]
    ahead = readers[::-1]
    undecided = []
    for sentence in text.sentences(cues):
        while ahead and ahead[-1][0].end < min(sentence.start + 2, sentence.end):
            ahead.pop()
        reader = None
        if ahead and ahead[-1][0].start < sentence.end:
            section, reader = ahead[-1]
            if sentence.start < section.start:
                sentence = _without(section.name, sentence)
        decided = found.decisions
        if step := stock_line(sentence.text.lower()):
            found.reject(step)
        elif reader:
            reader.read(sentence)
        elif evidence := _unheaded_evidence(sentence, article.doi):
            StatementReader(found, article, why=UNHEADED.step(evidence)).read(sentence)
        else:
            read_prose(sentence, found, article)
        if found.decisions == decided:
            undecided.append(sentence.quoted())
    if not found.mentions().statements:
        for section, reader in readers:
            if section.is_sure:
                reader.state_that_it_exists()
    mentions = found.mentions()
    # A full text is not stored, so its nearest miss cannot wait until somebody asks for it.
    miss = near_miss.nearest(undecided, mentions.statements)
    return replace(mentions, rejected=(miss, *mentions.rejected)) if miss else mentions


def _without(label: str, sentence: Sentence) -> Sentence:
    """The sentence without its run-in label, whose "Code" offers none."""
    before, found, after = sentence.text.partition(label)
    if not found:
        return sentence
    kept = before if MARK.search(before) else ""
    return sentence._replace(text=kept + after.lstrip(" :."))


def _reads_as_statement(lowered: str) -> re.Match[str] | None:
    """The words by which a sentence outside any statement tells of sharing this work."""
    verb = clauses.SHARING.search(lowered)
    if not verb or lowered.endswith("?") or _NO_ASSERTION.search(lowered, 0, verb.start()):
        return None
    words = UNHEADED.when.search(lowered)
    if not words or words.start() > verb.start() + 30:
        return None
    is_placed = MARK.search(lowered) or PLACE.search(lowered, verb.start())
    is_all_inside = lowered.startswith("all ") and clauses.INSIDE.search(lowered, verb.start())
    return words if is_placed or is_all_inside or _IS_AVAILABLE.search(lowered) else None


def _is_about_a_tool(sentence: str) -> bool:
    """Whether it gives "the code of Kelp", which may be anybody's. A figure's code is not."""
    named = _NAMED_CODE.search(sentence)
    return bool(
        named
        and not named[0].endswith(("Fig", "Figure", "Table"))
        and not MADE_HERE.search(sentence.lower())
    )
