import json
import os
import subprocess
import tracemalloc

import pytest

from pisti_rules.documents import Unreadable, load_json
from tests.libs.rules.positions import EXAMPLES, TEKLI, example, expected_output
from tests.services.cli.invocation import PISTI, pisti

FILE = EXAMPLES / f"{TEKLI}.json"


def replay_piped(record, *options):
    return pisti("replay", "-", *options, stdin=json.dumps(record).encode())


def test_json_output_is_the_scores_and_nothing_else():
    status, out, err = pisti("replay", FILE, "--json")
    assert (status, json.loads(out), err) == (0, expected_output(), "")


def test_the_text_lists_every_play_and_pisti_and_says_that_the_deal_is_proven():
    status, out, _ = pisti("replay", FILE)
    rows = [line.split() for line in out.splitlines()]
    plays = [row[3] for row in rows if row[1:2] == ["Seat"] and row[0].endswith(".")]
    sides = [side for hand in expected_output()["hands"] for side in hand["sides"]]
    assert status == 0
    assert plays == [card for hand in example()["hands"] for card in hand["plays"]]
    assert sum(int(r[-2]) for r in rows if r[:1] == ["Pişti:"]) == sum(s["pisti"] for s in sides)
    assert ["Match", "total", *map(str, expected_output()["totals"])] in rows
    assert "The deal is proven fair" in out


def test_a_record_without_seeds_is_said_to_be_unproven():
    status, out, _ = replay_piped(example() | {"fairness": None})
    assert status == 0
    assert "The deal is not proven" in out


def test_a_failed_proof_exits_with_1_and_still_gives_the_scores():
    record = example()
    record["fairness"]["commitment"] = "0" * 64
    status, out, err = replay_piped(record, "--json")
    assert (status, json.loads(out)) == (1, expected_output() | {"fair": False})
    assert "commitment" in err


def test_an_illegal_play_exits_with_1_and_names_the_hand_and_the_play():
    record = example()
    record["hands"][1]["plays"][4] = record["hands"][1]["deck"][0]
    status, out, err = replay_piped(record, "--json")
    assert (status, out) == (1, "")
    assert "hand 2, play 5" in err


@pytest.mark.parametrize(
    ("file", "cause"),
    [(EXAMPLES, "directory"), (EXAMPLES / "absent", "No such file"), ("/dev/zero", "limit")],
)
def test_what_is_not_a_record_exits_with_2(file, cause):
    status, out, err = pisti("replay", file)
    assert (status, out) == (2, "")
    assert str(file) in err
    assert cause in err


def test_an_ascii_terminal_still_gets_the_scores_and_the_errors():
    assert "Match total" in pisti("replay", FILE, PYTHONIOENCODING="ascii")[1]
    status, _, err = pisti("replay", "maç.json", PYTHONIOENCODING="ascii")
    assert status == 2
    assert "No such file" in err


def test_a_closed_pipe_is_met_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        done = subprocess.run([*PISTI, "replay", FILE], stdout=closed, stderr=subprocess.PIPE)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("redirection", "status", "cause"), [("<&-", 2, b"is empty"), (">/dev/full", 74, b"No space")]
)
def test_a_closed_input_or_a_full_disk_is_one_line_of_error(redirection, status, cause):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *PISTI, "replay", "-"],
        input=FILE.read_bytes(),
        stderr=subprocess.PIPE,
    )
    [line] = done.stderr.splitlines()
    assert done.returncode == status
    assert cause in line


@pytest.mark.parametrize(
    ("unit", "complaint"),
    [
        ("[[[[[[[[]]]]]]]],", "more than 250,000 values"),
        ("{},", "more than 250,000 values"),
        ('"ab",', "more than 250,000 values"),
        ("[", "nested more than 32"),
        ('"\\', "not valid JSON"),
        ('"" ', "not valid JSON"),
    ],
)
def test_a_huge_document_is_refused_before_it_is_built(unit, complaint):
    data = ("[" + unit * (16_000_000 // len(unit))).encode()

    tracemalloc.start()
    with pytest.raises(Unreadable, match=complaint):
        load_json(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < 4 * len(data)


def test_brackets_and_commas_in_text_count_for_nothing():
    assert load_json(json.dumps({"note": '"[{,' * 500_000}).encode())["note"].endswith("[{,")
