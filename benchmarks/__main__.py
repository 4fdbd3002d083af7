"""Speed and memory beside a baseline: `python -m benchmarks NAME [COUNT]`."""

import argparse

from benchmarks import crawling, growth, reading, site

BENCHMARKS = {
    "github": crawling.github,
    "actions": crawling.actions,
    "pages": crawling.pages,
    "deep": crawling.deep,
    "add": growth.add,
    "links": growth.many_links,
    "large": growth.large_repository,
    "history": growth.history,
    "scale": crawling.scale,
    "whole": crawling.whole,
    "read": reading.read,
    "help": reading.start_up,
    "site": site.index,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("name", choices=BENCHMARKS)
parser.add_argument("count", type=int, nargs="?", help="papers, pages or repeats")
given = parser.parse_args()
figures = BENCHMARKS[given.name](*filter(None, [given.count]))
for name, value in figures.items():
    print(f"{name}: {round(value, 3):,}")
