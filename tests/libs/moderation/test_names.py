from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_moderation.names import NameFault, judge_name
from pisti_moderation.nicknames import stems
from tests.benchmarks.moderation_names import generated_name
from training.moderation.labelled import NAME_SETS, lines_by_label

NAMES = {path.stem: lines_by_label(path) for path in NAME_SETS}


@pytest.mark.parametrize("label", ["ok", *NameFault])
def test_each_studied_name_is_judged_as_it_is_labelled(label):
    assert [name for name in NAMES["studied"][label] if (judge_name(name) or "ok") != label] == []


@pytest.mark.parametrize("label", ["ok", *NameFault])
def test_most_unseen_names_are_judged_as_they_are_labelled(label):
    names = NAMES["unseen"][label]
    assert sum((judge_name(name) or "ok") == label for name in names) >= 0.9 * len(names)


def test_no_nickname_of_a_guest_is_refused():
    assert [stem for stem in stems() if judge_name(f"{stem}1907")] == []


def test_names_that_programs_generate_pass():
    random = Random(2)
    names = [generated_name(random) for _ in range(2000)]
    assert [name for name in names if judge_name(name)] == []


@settings(deadline=None, derandomize=True, max_examples=200)
@given(st.text() | st.text("aAıİIişŞk0157_"))
def test_any_text_gets_an_answer(name):
    assert judge_name(name) in (None, *NameFault)
