"""A class's name means one thing in the whole package."""

import re
from collections import Counter

from tests.driver import ROOT


def test_no_two_classes_share_a_name():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "auditor").rglob("*.py"))
    names = Counter(re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert names and [name for name, count in names.items() if count > 1] == []
