"""Links in a record's fields, where the field's name says what they are."""

import re

from auditor.mentions.items import covered
from auditor.mentions.markup import MARK, Found, plain, prose_of
from auditor.mentions.sites import is_literature, is_repository
from auditor.model import Claim, FoundIn, Item, Link, Passage, Role, Statement

_ARTIFACT_FIELDS = {
    re.compile(r"code|software|implementation"): (Item.CODE,),
    re.compile(r"data(?!base)"): (Item.DATA,),
    re.compile(r"weight|checkpoint|model"): (Item.WEIGHTS,),
    re.compile(r"git(?:hub|lab)|repo(?!rt)|artifact|hugging"): (),
}
_PROJECT_PAGE = re.compile(r"project|home ?page|web ?(?:site|page)|demo|^page$")
_OTHERS = re.compile(r"unofficial|third.party|re-?implement")
_LONGEST_LABEL = 40


def read_field(passage: Passage) -> tuple[list[Link], list[Statement]]:
    prose = prose_of(passage.text)
    links, statements = [], []
    is_for_artifacts = _items_named(passage.label) is not None
    is_for_pages = bool(_PROJECT_PAGE.search(passage.label))
    for lead, found in zip(MARK.split(prose.text), prose.links, strict=False):
        if found is None or is_literature(found.target):
            continue
        name = (found.caption or plain(lead[-_LONGEST_LABEL:]).rpartition(". ")[2]).lower()
        is_named = bool(found.caption) or name.rstrip(" [(<").endswith(":")
        items = _items_named(passage.label if is_for_artifacts else name if is_named else "")
        is_page = is_for_pages or (is_named and _PROJECT_PAGE.search(name))
        if items is None and not is_page and not is_repository(found.target):
            continue
        role = Role.CITED if _OTHERS.search(name) else Role.OWN
        covers = items if is_for_artifacts else covered(name) if is_named else ()
        links.append(_link(found, passage, role, covers or ()))
        if items is not None and role is Role.OWN:
            sentence = f"{passage.label if is_for_artifacts else name.strip(' :[(<')}: "
            sentence += found.written
            statements.append(
                Statement(
                    Claim.RELEASED, sentence, FoundIn.FIELD, covers or (), label=passage.label
                )
            )
    return links, statements


def _items_named(name: str) -> tuple[Item, ...] | None:
    """What a field of this name holds; None if it is no field for artifacts."""
    named = [items for pattern, items in _ARTIFACT_FIELDS.items() if pattern.search(name)]
    return tuple(item for items in named for item in items) if named else None


def _link(found: Found, passage: Passage, role: Role, covers: tuple[Item, ...]) -> Link:
    return Link(
        found.target, found.written, FoundIn.FIELD, role, covers, found.alternatives, passage.label
    )
