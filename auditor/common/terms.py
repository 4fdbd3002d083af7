"""The words by which a README speaks of code, weights, data and evaluation."""

import re

from auditor.model import Item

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
