"""Reads the links in a record's fields, where the field's name says what they are."""

import re

from auditor.common.rules import URL, Example, Rule
from auditor.common.urls import is_literature, is_on_artifact_site
from auditor.mentions.items import covered
from auditor.mentions.markup import MARK, Found, plain, prose_of
from auditor.model import Claim, FoundIn, Item, Link, Mentions, Passage, Role, Statement, Step

_LONGEST_NAME = 40
_PAGE = "https://lab.example/tides"


def _field(label: str, text: str) -> Example:
    return Example(text, found_in=FoundIn.FIELD, label=label)


# Fields have names such as "codeurl", so these patterns match parts of words.
ARTIFACT_FIELD = Rule(
    "claim.field",
    "A link in a field for code, data or weights is a release of that.",
    holds={
        re.compile(r"code|software|implementation"): (Item.CODE,),
        re.compile(r"data(?!base)"): (Item.DATA,),
        re.compile(r"weight|checkpoint|model"): (Item.WEIGHTS,),
        re.compile(r"git(?:hub|lab)|repo(?!rt)|artifact|hugging"): (),
    },
    examples=[_field("code", URL), _field("note", f"Dataset: {_PAGE}")],
    counterexamples=[_field("url", URL)],
)
UNOFFICIAL = Rule(
    "role.unofficial",
    "A link that a field calls unofficial is cited.",
    holds=re.compile(r"unofficial|third.party|re-?implement"),
    examples=[_field("code", f"Unofficial: {URL}")],
    counterexamples=[_field("code", f"Official: {URL}")],
)
NAMED_FIELD = Rule(
    "role.named-field",
    "A link in a field for an artifact or a project page is the authors' own.",
    holds=re.compile(r"project|home ?page|web ?(?:site|page)|demo|^page$"),
    examples=[_field("homepage", _PAGE), _field("data", _PAGE)],
    counterexamples=[_field("url", _PAGE)],
)
REPOSITORY_IN_FIELD = Rule(
    "role.repository-in-field",
    "A link in any other field is the authors' own if it is on a site for code, models or data.",
    holds=is_on_artifact_site,
    examples=[_field("url", URL)],
    counterexamples=[_field("url", _PAGE)],
)


def read_field(passage: Passage) -> Mentions:
    """The field's links and claims. A link may have a name of its own, as in "Code: URL"."""
    prose, label = prose_of(passage.text), passage.label
    links, statements = [], []
    field_items = _items_named(label)
    for lead, found in zip(MARK.split(prose.text), prose.links, strict=False):
        if found is None or is_literature(found.target):
            continue
        words = (found.caption or plain(lead[-_LONGEST_NAME:]).rpartition(". ")[2]).lower()
        name = words if found.caption or words.rstrip(" [(<").endswith(":") else ""
        is_artifact = field_items is not None or _items_named(name) is not None
        if not (decided := _role(found, label, words, name, is_artifact)):
            continue
        role, step = decided
        covers = covered(name) if field_items is None else field_items
        links.append(found_link(found, passage, role, covers, (step,)))
        if is_artifact and role is Role.OWN:
            sentence = f"{name.strip(' :[(<') if field_items is None else label}: {found.written}"
            why = (ARTIFACT_FIELD.step(sentence),)
            statements.append(
                Statement(Claim.RELEASED, sentence, FoundIn.FIELD, covers, label=label, steps=why)
            )
    return Mentions(tuple(links), tuple(statements))


def found_link(
    found: Found, passage: Passage, role: Role, covers: tuple[Item, ...], steps: tuple[Step, ...]
) -> Link:
    """The link for an address that was found in a passage."""
    found_in, label = passage.found_in, passage.label
    return Link(
        found.target, found.written, found_in, role, covers, found.alternatives, label, None, steps
    )


def _role(
    found: Found, label: str, words: str, name: str, is_artifact: bool
) -> tuple[Role, Step] | None:
    """The link's role, or None if nothing says that it belongs with the paper."""
    is_named = is_artifact or NAMED_FIELD.holds.search(label) or NAMED_FIELD.holds.search(name)
    if not is_named and not REPOSITORY_IN_FIELD.holds(found.target):
        return None
    if unofficial := UNOFFICIAL.holds.search(words):
        return Role.CITED, UNOFFICIAL.step(unofficial[0])
    rule = NAMED_FIELD if is_named else REPOSITORY_IN_FIELD
    return Role.OWN, rule.step(f'field "{label}" {name}'.strip(" :[(<"))


def _items_named(name: str) -> tuple[Item, ...] | None:
    """What a field of this name holds; None if it is no field for artifacts."""
    named = [items for pattern, items in ARTIFACT_FIELD.holds.items() if pattern.search(name)]
    return tuple(item for items in named for item in items) if named else None
