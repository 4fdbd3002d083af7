"""Gives no credit to another repository under a known name: anyone can take a freed one."""

from dataclasses import replace

from auditor.common import markdown
from auditor.common.text import squeezed
from auditor.judge.content.classify import contents
from auditor.judge.ties import tie_in_content
from auditor.model import FIRST_COMMIT, Answer, Case, Content, Observation, Paper, Status, Target

STRANGER = "The name now belongs to another repository, which shows no tie to the paper."


def is_stranger(paper: Paper, target: Target, answer: Answer) -> bool:
    """Its address and its owner's name show nothing, since it took them over.

    A new history with nothing in it is how authors clear a repository, and earns no credit anyway.
    """
    seen = answer.observation
    if not answer.is_replaced or tie_in_content(paper, seen):
        return False
    return not (_is_known_by_commit(seen) and contents(target, seen).content is Content.PLACEHOLDER)


def credited(case: Case, target: Target, answer: Answer) -> Answer:
    """The answer as it counts for the paper. The user accepts a stranger by adding its link."""
    if not is_stranger(case.paper, target, answer) or target.identity in case.overrides.added:
        return answer
    seen = answer.observation
    gone = Observation(Status.MISSING, STRANGER, seen.place, seen.repository_id, seen.name)
    return replace(answer, observation=gone)


def is_rewritten(before: Observation, now: Observation, has_delivered: bool) -> bool:
    """Whether a new first commit is only a new history of the same repository.

    Authors squash their commits and keep the files, or push their work over a placeholder and keep
    its README's title.
    """
    if not (_is_known_by_commit(before) and before.tree and now.tree):
        return False
    title = squeezed(markdown.parse(before.readme or "").title)
    old, new = ({file.path for file in tree.files} for tree in (before.tree, now.tree))
    old.discard(before.readme_path or "")
    if title and not (has_delivered and old):
        return title in squeezed(now.readme or "")
    return 2 * len(old & new) >= len(old)


def _is_known_by_commit(seen: Observation) -> bool:
    return (seen.repository_id or "").startswith(FIRST_COMMIT)
