"""The words by which papers and READMEs speak of code, weights, data and evaluation.

Each list is a group for use in a pattern, in lower case and without word boundaries.
"""

import re

from auditor.common.text import any_of
from auditor.model import Item

CODE = any_of("""
    (?:source[ -]?)?codes?
    code[ -]?bases?
    implementations?
    scripts?
    software
""")
PACKAGES = any_of("""
    librar(?:y|ies)
    tool(?:kit|box)(?:e?s)?
    packages?
    notebooks?
""")
"""Code when a paper offers it. In a README these are as often what the reader must install."""
WEIGHTS = any_of("""
    weights?
    check-?points?
    ckpts?
    model[ _-]?zoo
""")
MODELS = any_of("""
    models?
    adapters
""")
"""Weights or code, as the sentence has it."""
DATA = any_of("""
    data
    data[ -]?(?:sets?|bases?)
    corpus
    corpora
    annotations
""")
EVALUATION = any_of("""
    evaluation
    eval
    benchmarking
""")
CHINESE = {
    Item.CODE: "代码|源码",
    Item.WEIGHTS: "权重|模型",
    Item.DATA: "数据",
    Item.EVALUATION: "评估|评测",
}
"""Chinese has no spaces, so these must be matched without word boundaries."""

TOPICS = {
    Item.CODE: re.compile(r"\bcodes?\b|codebase|implementation|\bscripts?\b|\bsoftware|代码|源码"),
    Item.WEIGHTS: re.compile(
        r"\bweights?\b|check-?points?|\bckpts?\b|trained[\w\s-]{0,30}\b(?:models?|networks?)"
        r"|pre-?trained|model[ _-]?zoo|权重|模型"
    ),
    Item.DATA: re.compile(r"\bdata\b|data-?sets?|\bcorpus|\bcorpora|annotations|database|数据"),
    Item.EVALUATION: re.compile(r"\beval|评估|评测"),
}
CREDIT = re.compile(
    r"acknowledg|\bthank|based on|buil[td] (?:up)?on|borrow|adapted|inspired|credit|template"
    r"|related|third.party|previous|(?:other|prior|recent|new|latest) (?:work|project|paper)"
    r"|follow-?up|baselines?\b|references|致谢"
)
"""A line or heading about other people's work, or the authors' other work."""


def topics_of(words: str) -> set[Item]:
    return {item for item, pattern in TOPICS.items() if pattern.search(words)}
