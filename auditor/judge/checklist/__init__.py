"""The five items of Papers with Code's ML Code Completeness Checklist, each with its evidence."""

from auditor.judge.checklist import dependencies, results, scripts, weights
from auditor.judge.checklist.ticks import check
from auditor.judge.inventory import Inventory, once
from auditor.judge.links import JudgedLink
from auditor.model import Check


def checklist(link: JudgedLink) -> tuple[Check, ...]:
    """The five checks. Only the weights depend on the paper's other links."""
    *first, last = _of_the_files(link.inventory)
    return (*first, check("weights", weights.RULES, link), last)


@once
def _of_the_files(inventory: Inventory) -> tuple[Check, ...]:
    return (
        check("dependencies", dependencies.RULES, inventory),
        check("training", scripts.TRAINING, inventory),
        check("evaluation", scripts.EVALUATION, inventory),
        check("results_commands", results.RULES, inventory),
    )
