"""The crawl: decides which links are due, in what order, and which found links to follow."""

from auditor.crawl.crawler import Crawler
from auditor.crawl.tally import AnswerTally

__all__ = ["AnswerTally", "Crawler"]
