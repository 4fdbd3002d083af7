"""Which artifacts a phrase names. Phrases are in lower case and no longer than a sentence."""

import re

from auditor.mentions.markup import LINK
from auditor.model import Item

CODE = (
    r"(?:source[ -]?)?codes?|code[ -]?bases?|implementations?|scripts?|software|librar(?:y|ies)"
    r"|tool(?:kit|box)(?:e?s)?|packages?|notebooks?"
)
WEIGHTS = r"weights?|checkpoints?|ckpts?|models?|model zoo|adapters"
DATA = r"data|data[ -]?(?:sets?|bases?)|corpus|corpora|annotations"
OTHER = (
    r"benchmarks?|repo(?:s|sitory|sitories)?|git ?hub|gitlab|hugging ?face|artifacts?|artefacts?"
    r"|resources?|frameworks?|tools?|pipelines?|suites?|prompts|simulators?|environments?|labels"
    r"|(?<!supplementary )(?<!supplemental )materials|configurations|recipes?|platform|testbed"
    r"|harness|assets|logs|programs?|solver|plugin|embeddings|splits|llms?"
)
# What may follow "available" or "open-source" when it is not an adjective before a noun.
LITTLE_WORDS = (
    r"at|on|in|to|for|from|via|through|under|upon|as|with|by|after|once|when|here|online|soon|now"
    r"|the|our|an?|all|so|along\w*|together"
)
ARTIFACT = re.compile(rf"\b(?:{CODE}|{WEIGHTS}|{DATA}|{OTHER})\b")
SHOWCASE = re.compile(
    r"\b(?:(?:web|home|project)[ -]?(?:page|site)s?|pages?|sites?|videos?|demos?|demonstrations?"
    r"|(?<!code )(?:samples?|examples?)|audios?|results|visuali[sz]ations?|animations?|details"
    r"|information|appendix|appendices|supplement\w*|paper|article|version|preprint|manuscript"
    r"|slides|talk|poster|blog|leaderboard|documentation|tutorial|proofs?|generations|movies?)\b"
)

_MODIFIER = re.compile(rf"\b\w++ (?={SHOWCASE.pattern})")

_PARTICIPLE = (  # in "models trained on", but not in "our trained models"
    r"(?:used|trained|generated|produced)(?= (?:on|in|by|with|for|to|from|using)\b)"
    r"|(?:containing|accompanying|implementing|reproducing|supporting)(?= (?:th|our|all|an?\b))"
)
_PREPOSITION = rf"of|for|to|on|in|from|with|under|that|which|{_PARTICIPLE}"
# "the code of our model" names code alone.
_QUALIFIER = re.compile(
    rf"(?<=\w) (?:(?<!along )(?<!together )with|(?!with)(?:{_PREPOSITION})) "
    rf".*?(?=[,;:(]| and (?:our|the|all|its|(?:pre-?)?trained)\b| as well as| along with|{LINK}|$)"
)
_QUANTITY = re.compile(
    r"\b(?:all|both|parts?|some|subset|set|suite|family|series|collection|version|access|links?)"
    r" (?:of|to)\b|\bfor (?=(?:the |our )?(?:code|data))(?<=^for )"
)
_PHRASE_ENDS = (
    rf"(?=\s*(?:[^\w\s-]|$)|\s+(?:and|or|as|along|together|is|are|will|can|at|here|{_PREPOSITION}"
    r"|via|\w+ly|available|public|online|links?|repo\w*|release\w*|files?|url|open\S*|upon)\b)"
)
_TESTING = r"(?:evaluation|eval|benchmarking)"
_NAMED = re.compile(
    rf"\b(?:(?P<evaluation>{_TESTING} (?:{CODE}|tools?|suite|harness|pipeline|framework))"
    rf"|(?P<code>{CODE})|(?P<weights>{WEIGHTS})|(?P<data>{DATA}))\b{_PHRASE_ENDS}"
)
_SURELY_WEIGHTS = re.compile(r"weight|checkpoint|ckpt|trained|tuned|models|zoo|adapters")


def heads(phrase: str) -> str:
    """The phrase without what merely qualifies its nouns."""
    return _QUALIFIER.sub("", _QUANTITY.sub("", phrase))


def is_showcase(phrase: str) -> bool:
    """Whether it names only things to look at, such as "video results" or "model pages"."""
    named = heads(phrase)
    return bool(SHOWCASE.search(named)) and not ARTIFACT.search(_MODIFIER.sub("", named))


def covered(phrase: str) -> tuple[Item, ...]:
    phrase = heads(phrase)
    named = {match.lastgroup for match in _NAMED.finditer(phrase)}
    if "and evaluation" in phrase and "evaluation" in named and "training and" in phrase:
        named.add(Item.CODE)
    if Item.CODE not in named and not _SURELY_WEIGHTS.search(phrase):
        named.discard(Item.WEIGHTS)  # "our model", alone, often means its code
    return tuple(item for item in Item if item in named)
