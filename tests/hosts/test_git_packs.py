import hashlib
import random
import zlib

import pytest

from auditor.hosts.git import objects, packs
from auditor.hosts.git.objects import Objects
from auditor.hosts.git.packs import BLOB, COMMIT, TREE, GitObject, unpack
from auditor.net import TooLarge, Unanswered

REF_DELTA = 7
TEXT = b"high water"
TEXT_ID = hashlib.sha1(b"blob 10\0" + TEXT).digest()
DELTA = b"\x0a\x09" + b"\x90\x05" + b"\x04tide"  # five bytes of the base, then four new ones


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def entry(kind, data, base=b"", size=None):
    size = len(data) if size is None else size
    return bytes([128 + kind * 16 + size % 16]) + varint(size // 16) + base + zlib.compress(data)


def sealed(body):
    return body + hashlib.sha1(body).digest()


def pack(*entries, count=None):
    return sealed(b"PACK\0\0\0\2" + (count or len(entries)).to_bytes(4) + b"".join(entries))


def test_a_delta_may_come_before_its_base():
    found = unpack(pack(entry(REF_DELTA, DELTA, TEXT_ID), entry(BLOB, TEXT)))
    assert {it.data for it in found.values()} == {TEXT, b"high tide"}
    assert found[TEXT_ID.hex()] == (BLOB, TEXT)


@pytest.mark.parametrize(
    "large",
    [
        pack(entry(BLOB, TEXT, size=2**40)),
        pack(entry(BLOB, TEXT), entry(REF_DELTA, b"\x0a" + varint(2**40), TEXT_ID)),
        pack(count=packs.MAX_OBJECTS + 1),
    ],
)
def test_what_a_pack_declares_is_refused_before_it_is_made(large):
    with pytest.raises(TooLarge):
        unpack(large)


@pytest.mark.parametrize(
    "damaged",
    [
        b"",
        pack(entry(BLOB, TEXT))[:-1],
        pack(entry(BLOB, TEXT), count=2),
        pack(entry(BLOB, TEXT * 1000, size=10)),
        pack(entry(REF_DELTA, DELTA, TEXT_ID)),
        pack(entry(5, TEXT)),
    ],
)
def test_a_damaged_pack_is_no_answer(damaged):
    with pytest.raises(Unanswered, match="damaged"):
        unpack(damaged)


def test_no_delta_tree_or_commit_fails_in_another_way():
    dice, refused = random.Random(0), 0

    def spoiled(data):
        at = dice.randrange(len(data))
        return data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.randrange(4) :]

    commit = b"tree %s\ncommitter A <a> 17 +0000\n\nUpdate" % TEXT_ID.hex().encode()
    readings = (
        lambda: unpack(pack(entry(BLOB, TEXT), entry(REF_DELTA, spoiled(DELTA), TEXT_ID))),
        lambda: unpack(sealed(spoiled(pack(entry(BLOB, TEXT))[:-20]))),
        lambda: Objects(t=GitObject(TREE, spoiled(b"100644 a\0" + TEXT_ID))).listing("t"),
        lambda: Objects(c=GitObject(COMMIT, spoiled(commit))).commit("c"),
    )
    for read in readings * 500:
        try:
            read()
        except Unanswered:
            refused += 1
    assert refused > 500


def test_a_tree_that_names_one_folder_many_times_is_cut(monkeypatch):
    monkeypatch.setattr(objects, "MAX_PATHS", 1000)
    found, below = Objects(), b"100644 a\0" + TEXT_ID
    for level in range(30):
        oid = bytes([level]) * 20
        found[oid.hex()] = GitObject(TREE, below)
        below = b"40000 a\0%s40000 b\0%s" % (oid, oid)
    assert not found.listing(oid.hex()).complete
