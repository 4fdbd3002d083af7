"""Compares people's names, as bylines, commits and accounts write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from auditor.common.folding import folded

_SHORTEST_ACCOUNT = 6  # `yli` and `jwang` could be thousands of people
_SHORTEST_RARE_NAME = 6  # a shorter family name alone, such as Zhang or Smith, tells too little
_LONGEST_PART = 20
_BETWEEN_PEOPLE = re.compile(r"[;\n&|·•]|\band\b")
_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = {"van", "von", "der", "den", "de", "del", "da", "di", "dos", "la", "le", "jr"}
_GROUP = re.compile(r"^(?:the|dr|prof)?(.+?)(?:research)?(?:labs?|group|laboratory)$")
_NO_PERSON = re.compile(
    r"anonym|author|universi|institut|department|school|college|laborator|research|cent(?:er|re)"
)


class Person(NamedTuple):
    """A name in lower case and without accents. A given name may be only its initial."""

    given: tuple[str, ...]
    family: str

    @property
    def has_given_name(self) -> bool:
        return len(self.given[0]) > 1

    def has_name(self, written: str) -> bool:
        """Whether a name in a commit or a record is this person's. It may be an account's."""
        return self.may_own(written) or any(map(self._is_same, people_in(written)))

    def _is_same(self, other: "Person") -> bool:
        """An initial will do only with a rare family name."""
        if self.has_given_name and other.has_given_name:
            mine, theirs = (self.given[0], self.family), (other.given[0], other.family)
            return mine == theirs or "".join(other.given) + other.family in self._in_full()
        is_rare = len(self.family) >= _SHORTEST_RARE_NAME
        return is_rare and (self.given[0][0], self.family) == (other.given[0][0], other.family)

    def may_own(self, account: str) -> bool:
        """Whether an account is called after this person: `annreed`, `a-moss92`, `MossLab`."""
        letters = "".join(words_in(account))
        if group := _GROUP.match(letters):
            return group[1] in self._in_full() or (group[1] == self.family and len(group[1]) > 3)
        first, family = self.given[0], self.family
        initials = "".join(name[0] for name in self.given)
        if len(letters) < _SHORTEST_ACCOUNT:
            return False
        if self.has_given_name and letters in self._abridged():
            return True
        if len(family) < _SHORTEST_RARE_NAME:
            is_initialled = len(initials) > 1 and letters == initials + family
            return letters in self._in_full() or is_initialled
        before, found, after = letters.partition(family)
        is_shortened = bool(found) and (before or after)[:1] == first[0]  # `benschmidt`
        return letters == family or letters in self._in_full() or is_shortened

    def _abridged(self) -> set[str]:
        """The starts of a given and a family name, as in `antoholz`, four letters each or more."""
        first, *others = (name[:_LONGEST_PART] for name in (*self.given, self.family))
        starts = (name[:n] for name in others for n in range(4, len(name) + 1))
        return {first[:n] + start for start in starts for n in range(4, len(first) + 1)}

    def _in_full(self) -> set[str]:
        """The name run together, in either order, with and without the middle names."""
        if not self.has_given_name:
            return set()
        first, *middle = self.given
        given = {first, "".join(self.given), first + "".join(name[0] for name in middle)}
        return {whole for name in given for whole in (name + self.family, self.family + name)}


@lru_cache(maxsize=64)
def people_in(byline: str) -> tuple[Person, ...]:
    """The people in a list such as "Reed, Ann; Moss, B.", "Ann Reed, Bo Moss" or "Reed A"."""
    found: list[Person] = []
    for part in _BETWEEN_PEOPLE.split(byline):
        names = [name for name in part.split(",") if words_in(name)]
        if len(names) == 2 and _is_inverted(*names):
            names = [f"{names[1].title()} {names[0].title()}"]
        found += filter(None, map(_person, names))
    return tuple(found)


def _is_inverted(before: str, after: str) -> bool:
    """Whether a comma parts a family name from the given names, and not two people."""
    is_one_word = len([word for word in before.lower().split() if word not in _PARTICLES]) == 1
    return is_one_word or len(after.split()) == 1 or max(map(len, words_in(after))) == 1


def _person(name: str) -> Person | None:
    *rest, last = name.split()
    initials = last.replace(".", "").replace("-", "")
    if rest and initials.isupper() and len(initials) < 4 and not name.isupper():  # "Reed AB"
        name = " ".join([*initials, *rest])
    words = [word for word in words_in(name) if word not in _PARTICLES]
    if not 2 <= len(words) <= 5 or _NO_PERSON.search(name.lower()):
        return None
    return Person(tuple(words[:-1]), words[-1])


def words_in(name: str) -> list[str]:
    """The words of a name, in lower case and without accents."""
    return _WORD.findall(folded(name))
