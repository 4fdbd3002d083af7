"""Words that several rules look for: where a thing is put, how openly, and whose it is."""

import re

from auditor.common.text import any_of, whole_words
from auditor.mentions.claims.verbs import OPEN_SOURCE
from auditor.mentions.items import CODE
from auditor.mentions.markup import LINK

SERVICES = (
    *("github", "git hub", "gitlab", "hugging ?face", "kaggle"),
    *("zenodo", "figshare", "osf", "dryad", "dataverse"),
    *("cran", "pypi", "pip", "conda", "bioconductor"),
)
DATABASES = (
    *("geo", "gene expression omnibus", "sra", "sequence read archive", "ena", "bioproject"),
    *("arrayexpress", "pride", "proteomexchange", "pdb", "protein data bank", "accession"),
    *("genbank", "dbgap"),
)
NAMED_PLACES = (*SERVICES, *DATABASES, r"supplement\w+", "ancillary (?:material|file)s?")
SITES = ("web ?(?:page|site)", "home ?page", "page", "site", "repository")
LINKS = ("link", "url")
PLACE = any_of(
    *NAMED_PLACES,
    rf"(?:project|our|the) (?:\w+ )??{any_of(*SITES)}",
    rf"(?:this|following) {any_of(*LINKS)}",
)
TERMS = ("licen[sc]e", "cc-by", "cc by", "for download")
PLACE_OR_TERMS = whole_words(PLACE, *TERMS)

OPENLY = whole_words(
    r"public(?:ly|ally)?|freely|openly|online",
    rf"rele?ased?|{OPEN_SOURCE}\w+",
    r"community",
)
OURS = whole_words(
    r"ours?|my|we",
    r"proposed|resulting|accompanying",
    r"th(?:is|e present) (?:paper|work|study|project|article|research)",
)
_MAKING = any_of(
    r"introduc|present|propos|describ",
    r"develop|buil[dt](?!\w* (?:up)?on)|construct|creat|implement|design",
    r"collect|curat|compil|annotat",
    r"contribut|provid|offer",
)
WE_MADE = re.compile(
    rf"\b(?:we|this (?:paper|work|study|article|report))\b(?: \w+){{0,2}} {_MAKING}"
    r"|\bby us\b"
    r"|\bto (?:the best of )?our knowledge, \w+ is"
    r"|\b(?:proposed|our) \w+ (?:is|are) implemented in"
    r"|\bour contributions? (?:includes?|is|are)"
    r"|\bour \w+ (?:is accompanied by|comes with)"
)
# "Code" as a thing of its own, and not as in "code generation".
ENDS_A_NOUN = rf"(?=\s*(?:$|[.,(&/]|and\b|{LINK}))"
BARE_CODE = re.compile(rf"\b{CODE}\b{ENDS_A_NOUN}")
