"""The questions of `auditor review`. Each answer is a line, so answers can be piped."""

import sys
from collections.abc import Sequence

from auditor import mentions
from auditor.audit.review import Review
from auditor.common.text import listed, one_line, printable
from auditor.model import Action, Assessment, AuditError, Delivery, Item, Verdict
from auditor.report.terminal import PipedConsole, show_for_review
from auditor.report.views.paper import own_artifacts

DECISIONS = "[y] confirm  [c] correct  [s] skip  [q] quit"
REASON = "The reason, which the report and a letter will show"

Correction = tuple[Action, dict[str, str]]


class _Cancelled(Exception):
    """An empty answer, which takes back the correction that was begun."""


def ask_about_each(review: Review) -> None:
    """Goes through the papers until the last, a `q`, or the end of the input."""
    try:
        for position, number in enumerate(review.waiting, 1):
            if not _ask_about(review, number, f"Paper {position:,} of {len(review.waiting):,}"):
                return
    except EOFError:
        print()


def _ask_about(review: Review, number: int, heading: str) -> bool:
    """Asks until the paper is confirmed or skipped. False means to quit."""
    while True:
        found = review.finding(number)
        show_for_review(found, heading, PipedConsole())
        try:
            decision = _choice(DECISIONS, ("yes", "confirm", "c", "correct", "skip", "quit"))
            if decision in ("yes", "confirm"):
                review.confirm(number, found)
            if decision not in ("c", "correct"):
                return decision != "quit"
            action, values = _correction(found)
            review.correct(number, action, values | {"reason": _line(REASON)})
        except _Cancelled:
            continue
        if action == "add":
            print("Saved. The paper comes back once `auditor check` has asked about the link.")
            return True


def _correction(found: Assessment) -> Correction:
    links = [artifact.link.target.url for artifact in own_artifacts(found)]
    subjects = (*Item, "verdict", "add", *(["ignore"] if links else []))
    on_links = "add or ignore a link" if links else "add a link"
    subject = _choice(f"Correct {listed([*Item, 'the verdict'], 'or')}; or {on_links}", subjects)
    if subject == "add":
        while not mentions.target_of(url := _line("Its address")):
            _refuse(f"{url!r} is not an address that can be checked.")
        return "add", {"url": url}
    if subject == "ignore":
        numbers = [str(number) for number in range(1, len(links) + 1)]
        return "ignore", {"url": links[int(_choice("Its number above", numbers)) - 1]}
    if subject == "verdict":
        print("The rates of code, data and weights follow only from corrections of those.")
        return "verdict", {"verdict": _choice(listed(list(Verdict), "or"), list(Verdict))}
    delivery = _choice(f"It is {listed(list(Delivery), 'or')}", list(Delivery))
    return "item", {"item": subject, "delivery": delivery}


def _choice(question: str, choices: Sequence[str]) -> str:
    """One of the choices. Its first letters will do, if no other begins with them."""
    while True:
        answer = _line(question).lower().replace(" ", "_")
        fitting = [str(choice) for choice in choices if choice.startswith(answer)]
        if answer in fitting or len(fitting) == 1:
            return min(fitting, key=len)
        _refuse(f"{answer!r} is not one of {', '.join(choices)}.")


def _line(question: str) -> str:
    print(f"{question}: ", end="", flush=True)
    if not (line := sys.stdin.readline() if sys.stdin else ""):
        raise EOFError
    answer = one_line(line).strip()
    if not sys.stdin.isatty():
        print(printable(answer))
    if not answer:
        raise _Cancelled
    return answer


def _refuse(message: str) -> None:
    """A person is asked again. Piped answers would go to the wrong questions, so they stop."""
    if not sys.stdin.isatty():
        raise AuditError(message)
    print(printable(message))
