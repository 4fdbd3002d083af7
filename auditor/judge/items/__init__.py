"""Compares claim and finding for each of code, weights, data and evaluation.

`finding` looks for the item, by rules of the two kinds in `search`. If it is not found,
`leads` says what may yet lead to it, and `absence` what shows that it is not.
"""

from auditor.judge.items.finding import findings, name_of, shortfalls

__all__ = ["findings", "name_of", "shortfalls"]
