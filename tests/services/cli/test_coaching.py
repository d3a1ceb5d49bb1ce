"""pisti replay --analyse"""

import json

import pytest

from tests.libs.rules.positions import EXAMPLES, TEKLI, example, expected_output
from tests.services.cli.invocation import pisti

RECORD = EXAMPLES / f"{TEKLI}.json"


def test_the_json_is_the_replays_with_an_analysis_for_each_seat():
    status, out, _ = pisti("replay", RECORD, "--analyse", "--json")

    printed = json.loads(out)
    assert [seat["seat"] for seat in printed.pop("analysis")] == [0, 1]
    assert (status, printed) == (0, expected_output())


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("en", ("Seat 1", "Accuracy: ", "Costliest mistakes", "= luck ")),
        ("tr", ("Koltuk 1", "İsabet: ", "En pahalı hatalar", "= şans ")),
    ],
)
def test_the_text_has_accuracy_mistakes_and_a_chart_in_the_language_asked_for(language, headings):
    _, out, _ = pisti("replay", RECORD, "--analyse", "--seat", 1, "--lang", language)

    assert out.startswith(headings[0])
    assert all(heading in out for heading in headings)
    assert out.count("|") == 2 * len(example()["hands"])


def test_a_typed_record_with_no_plays_yet_has_nothing_to_judge():
    record = example() | {"fairness": None}
    record["hands"] = [record["hands"][0] | {"plays": []}]

    status, out, _ = pisti("replay", "-", "--analyse", stdin=json.dumps(record).encode())

    assert (status, out.count("No mistakes.")) == (0, 2)


@pytest.mark.parametrize("options", ["--analyse --seat 2", "--seat 0"])
def test_a_seat_that_cannot_be_analysed_is_refused(options):
    status, _, err = pisti("replay", RECORD, *options.split())

    assert (status, "--seat" in err) == (2, True)
