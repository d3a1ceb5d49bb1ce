"""An exported case is checked with no server, and each change to it is found."""

import asyncio
import copy
import json
from base64 import b64decode, b64encode
from random import Random

import pytest

from pisti_cli.play.case_file import check_case
from pisti_rules.documents import Unreadable
from tests.services.cli.invocation import pisti
from tests.services.integrity.office import forfeited_match
from tests.support.tampering import tamper


@pytest.fixture
async def exported(system, admin):
    path, _ = await forfeited_match(system)
    return await admin.get(f"{path}/export")


async def test_replay_passes_a_case_and_fails_one_whose_only_log_was_edited(system, admin):
    path, (player, _) = await forfeited_match(system)

    async def replayed(*options):
        case = json.dumps(await admin.get(f"{path}/export")).encode()
        return await asyncio.to_thread(pisti, "replay", "-", *options, stdin=case)

    status, told, _ = await replayed()
    assert status == 0
    assert (await player.state())["result"]["log_hash"] in told
    assert "lost the stake of 500 by leaving" in told
    tamper(system, "integrity", "DELETE FROM seals")
    tamper(system, "table", "UPDATE match_log SET at_ms = at_ms - 5000 WHERE position = 30")
    status, told, complaint = await replayed("--json")
    assert (status, told) == (1, "")
    assert "The log was edited" in complaint


def test_each_change_to_a_case_is_named(exported):
    changes = {
        "log was edited": lambda case: case["log"].pop(40),
        "outcome does not follow": lambda case: case["log"][-1].update(at_ms=1),
        "does not hold a finished match": lambda case: case["log"].clear(),
        "record is not the match": lambda case: case["record"]["hands"][0]["plays"].reverse(),
        "the ledger has -1": lambda case: case["ledger"]["entries"][0]["line"].update(amount=-1),
        "the ledger has +0": lambda case: case["ledger"]["entries"].clear(),
        "said to be held": lambda case: case["ledger"].update(status="held", entries=[]),
        "table id": lambda case: case.update(table_id="x"),
    }
    assert check_case(exported).faults == []

    for fault, change in changes.items():
        change(changed := copy.deepcopy(exported))
        assert fault in " ".join(check_case(changed).faults)


def test_a_flipped_bit_in_a_row_is_a_fault_and_never_a_crash(exported):
    random, log = Random(1), exported["log"]

    for entry in [*log[:9], log[-2]] * 12 + random.sample(log[:-1], 20):
        original = entry["body"]
        if body := bytearray(b64decode(original)):
            body[random.randrange(len(body))] ^= 1 << random.randrange(8)
            entry["body"] = b64encode(body).decode()
            assert check_case(exported).faults
            entry["body"] = original


def test_a_malformed_case_is_unreadable_and_names_the_place(exported):
    for key, value in (("body", "ş"), ("position", 2**31), ("name", "\ud800"), ("at_ms", None)):
        with pytest.raises(Unreadable, match=f"log, entry 1, {key}"):
            check_case(exported | {"log": [exported["log"][0] | {key: value}]})
    with pytest.raises(Unreadable, match="pisti-case/1"):
        check_case(exported | {"format": "pisti-case/2"})
