"""Replaces the passwords and access keys in a database by their hashes, and puts them back.

A link cannot be checked without its key, but the next run reads the input again. A key that it
finds there goes back wherever its hash stands, so the link keeps its history.
"""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from secrets import token_hex
from typing import Any

import msgspec

from auditor.common.masking import MASK, holds_secret, masked
from auditor.model import Observation
from auditor.store import observations
from auditor.store.database import Database
from auditor.store.encoding import to_json

_HASH = re.compile(rf"{MASK}[0-9a-f]{{24}}")
_SALT, _HASHES = "key_salt", "key_hashes"  # names of settings

_PUBLIC_LINKS = """
SELECT targets.url, key FROM links JOIN papers ON number = paper JOIN targets ON targets.id = target
WHERE parent ISNULL AND found_in != 'override' AND (
    fetched_at NOTNULL AND json_extract(papers.extra, '$.inputs') ISNULL  -- from a catalogue
    OR role = 'own' AND found_in IN ('fulltext', 'hub_paper_page')  -- from --discover
        AND discovered_at > json_extract(papers.extra, '$.read_on')
)
"""
_ONWARD_LINKS = """
SELECT targets.url, key, page.url FROM links JOIN targets ON targets.id = links.target
JOIN links AS page ON page.id = links.parent WHERE NOT links.is_alternative
"""


def hide(db: Database) -> None:
    """Hides every key but those that anyone can read, as in a README: no input gives them again."""
    salt = db.setting(_SALT) or token_hex(16)
    onward = (link for *link, page in db.rows(_ONWARD_LINKS) if not holds_secret(page))
    public = _keys_in([*onward, *map(tuple, db.rows(_PUBLIC_LINKS))])
    hashes: set[str] = set()

    def hidden(key: str) -> str:
        if key in public or key == MASK:
            return key
        hashes.add(hashed := key if _HASH.fullmatch(key) else _hashed(key, salt))
        return hashed

    with db.writing():
        _rewrite(db, lambda text: masked(text, hidden))
        if hashes:
            db.set_setting(_SALT, salt)
            db.set_setting(_HASHES, " ".join(sorted(hashes)))


def restore(db: Database, given: object) -> None:
    """Puts back the hidden keys that stand anywhere in `given`, such as papers or an answer."""
    hashes, salt = set((db.setting(_HASHES) or "").split()), db.setting(_SALT)
    if not (hashes and salt):
        return
    keys = {_hashed(key, salt): key for key in _keys_in(given)}
    if hashes.isdisjoint(keys):
        return
    with db.writing():
        _rewrite(db, lambda text: _HASH.sub(lambda found: keys.get(found[0], found[0]), text))
        db.set_setting(_HASHES, " ".join(sorted(hashes - keys.keys())))


@cache
def _hashed(key: str, salt: str) -> str:
    """A mask and the key's hash. scrypt is slow on purpose, to make guessing dear."""
    secret = key.encode(errors="replace")
    return MASK + hashlib.scrypt(secret, salt=salt.encode(), n=2**14, r=8, p=1, dklen=12).hex()


def _keys_in(value: object) -> set[str]:
    keys: set[str] = set()

    def note(key: str) -> str:
        keys.add(key)
        return MASK

    _changed(msgspec.to_builtins(value), lambda text: masked(text, note))
    return keys


def _rewrite(db: Database, change: Callable[[str], str]) -> None:
    """Changes the text in every column of every table, and in what links with a key have shown."""

    def cell(text: str) -> str:
        if text.startswith(("[", "{")):
            with suppress(ValueError):  # a title in brackets is no JSON
                value = json.loads(text)
                return text if (new := _changed(value, change)) == value else to_json(new)
        return change(text)

    for table in db.tables:
        for name in (column.name for column in table.columns if column.type == "TEXT"):
            rows = table.pks_and_rows_where(f"""instr("{name}", '/')""")
            for keys, new in [(k, new) for k, row in rows if (new := cell(row[name])) != row[name]]:
                table.update(keys, {name: new})
    sql = "SELECT o.id, url FROM observations AS o JOIN targets ON targets.id = target"
    for number, url in list(db.rows(sql)):
        if holds_secret(url) and (seen := observations.intact(db, number)):
            facts = _changed(msgspec.to_builtins(seen), change)
            observations.rewrite(db, number, msgspec.convert(facts, Observation))
    observations.drop_unused_blobs(db)


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    """Changes each string in nested lists and dictionaries."""
    if isinstance(value, dict):
        return {change(name): _changed(item, change) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_changed(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
