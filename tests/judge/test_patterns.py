import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.judge.content.phrases import FUTURE, WITHHELD
from auditor.judge.patterns import cue_of, name_with


@pytest.mark.parametrize(
    ("phrase", "cue"),
    [
        (r"\bstay tuned\b", "tuned"),
        (r"no plans? to (?:release|publish)", "plan"),
        (r"(?:(?:is|are) still )?[a-z]{0,20} due", "due"),
    ],
)
def test_a_cue_is_the_longest_word_that_every_match_holds(phrase, cue):
    assert cue_of(phrase) == cue


@pytest.mark.parametrize("phrase", ["soon|later", "(?:soon|later)"])
def test_a_phrase_without_such_a_word_is_refused(phrase):
    with pytest.raises(ValueError, match="needs a word"):
        cue_of(phrase)


MATCHES = st.sampled_from(FUTURE.phrases + WITHHELD.phrases).flatmap(
    lambda phrase: st.tuples(st.just(phrase), st.from_regex(re.compile(phrase)))
)


@settings(
    derandomize=True,
    max_examples=100,
    deadline=None,
    suppress_health_check=["too_slow", "filter_too_much"],
)
@given(MATCHES)
def test_no_cue_hides_a_match(match):
    phrase, words = match
    assert cue_of(phrase) in words


def test_a_stem_must_begin_a_word_of_the_name():
    names = ["code.zip", "my_codes.zip", "MyCode.zip", "CODE.ZIP", "encoder.zip", "VOCODER.zip"]
    assert list(filter(name_with("code").search, names)) == names[:4]
