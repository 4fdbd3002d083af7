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
LOOSE_CODE = any_of("""
    frameworks?
    pipelines?
    tools?
""")
LOOSE_DATA = any_of("""
    benchmarks?
    prompts
""")
"""These name an item, but not its form: a benchmark may be a generator, and prompts a script."""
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

# A README also has the longer words inside names, as in `my_dataset` and `checkpoint_dir`.
_IN_A_README = {
    Item.CODE: rf"\b{CODE}\b|implementation",
    Item.WEIGHTS: any_of(
        rf"\b{WEIGHTS}\b", "checkpoint", "pre-?trained", r"trained[\w\s-]{0,30}\b(?:model|network)"
    ),
    Item.DATA: rf"\b{DATA}\b|dataset",
    Item.EVALUATION: r"\beval",
}
TOPICS = {item: re.compile(f"{words}|{CHINESE[item]}") for item, words in _IN_A_README.items()}
CREDIT = re.compile(
    any_of(r"""
        acknowledg|\bthank|credit|致谢
        based on|buil[td] (?:up)?on
        borrow|adapted|inspired|template
        related|third.party|baselines?\b|references
        previous|follow-?up
        (?:other|prior|recent|new|latest) (?:work|project|paper)
    """)
)
"""A line or heading about other people's work, or the authors' other work."""


def topics_of(words: str) -> set[Item]:
    """The items of which these lower-case words from a README speak."""
    return {item for item, pattern in TOPICS.items() if pattern.search(words)}
