"""What an earlier release stored opens whole in this one."""

import asyncio
import json

import pytest
from sqlalchemy import func, select

from pisti_contracts.inbox_pb2 import InboxChanged
from pisti_contracts.table_pb2 import MatchSealed
from pisti_contracts.wallet_pb2 import POSTING_KIND_GRANT, LedgerPosted
from pisti_integrity.cli_api import make_admin
from pisti_table.schema import match_log
from pisti_wallet.schema import purses
from tests.services.integrity import office
from tests.services.wallet.lounge import published
from tests.storage.folders import RELEASED_BACKUP, as_released
from tests.support.players import play_out
from tests.support.processes import pisti
from tests.support.system import System
from tests.upgrades.make_sample import SAMPLES, SIGNING_KEY

# A restart sets clocks afresh, and nobody is online after it.
_FLEETING = {"clock", "presence", "exported_at_ms"}


def differences(old, new, path=""):
    """A later release may add fields, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - _FLEETING:
            now = new.get(key, "missing")
            # A role may gain actions too.
            if key == "may":
                now = [action for action in now if action in old[key]]
            yield from differences(old[key], now, f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path}: was {old!r}, is {new!r}"


def test_a_changed_or_lost_value_is_a_difference_and_a_new_field_is_not():
    old = {"lines": [{"amount": 950}], "held": 0}

    assert not list(differences(old, {"lines": [{"amount": 950, "note": ""}], "held": 0}))
    assert len(list(differences(old, {"lines": [{"amount": 970}]}))) == 2
    assert list(differences(old, {"lines": [], "held": 0}))


def test_a_role_may_gain_an_action_and_lose_none():
    old = {"may": ["ban", "pardon"]}

    assert not list(differences(old, {"may": ["ban", "rename_player", "pardon"]}))
    assert list(differences(old, {"may": ["ban", "rename_player"]}))
    assert list(differences(old, {}))


@pytest.fixture(params=sorted(folder.name for folder in SAMPLES.iterdir()))
async def restored(request, either_url, tmp_path, logged):
    folder, data = SAMPLES / request.param, tmp_path / "data"
    sample = json.loads((folder / "shown.json").read_text("utf-8"))
    place = {"PISTI_DATABASE_URL": either_url} if either_url else {"PISTI_DATA": str(data)}
    done = await asyncio.to_thread(pisti, "restore", folder / "backup.zip", settings=place)
    assert done.stderr == ""
    system = System(data, either_url, signing_key=SIGNING_KEY)
    system.clock.jump((sample["now_ms"] - system.clock.now_ms()) / 1000)
    await system.start()
    yield system, sample
    await system.close()
    await system.stop()


async def test_everybody_is_shown_what_they_were_and_the_running_match_is_settled(restored):
    system, sample = restored

    for token, pages in sample["shown"].items():
        for path, shown in pages.items():
            assert list(differences(shown, await system.visitor(token).get(path), path)) == []
    assert await system.faults() == []
    in_rows = select(match_log.c.table_id).distinct()
    unsealed = await system.databases["table"].read(lambda one: one.execute(in_rows).all())
    assert unsealed == [(sample["playing"]["table_id"],)]

    people = [system.visitor(token) for token in sample["playing"]["tokens"]]
    for person in people:
        person.table_id = sample["playing"]["table_id"]
    await play_out(people)
    await system.settle()
    balances = [(await person.get("/v1/wallet"))["balance"] for person in people]
    assert sorted(balances) == [9_500, 10_450]
    # The other player sat down before there was a profile to hide.
    shared = await system.visitor().get(f"/v1/shared/{(await people[0].post('share'))['share_id']}")
    assert [at for at, seat in enumerate(shared["seats"]) if seat["name"]] == [shared["seat"]]
    assert await system.faults() == []


async def test_the_figures_and_the_running_matches_reach_back_to_before_the_upgrade(restored):
    system, _ = restored
    await system.advance(20)
    await make_admin(system.databases["integrity"], "sayman", office.PASSWORD, 0, reset=False)

    admin = await office.sign_in(system, "sayman")

    report = await admin.get("/v1/staff/figures")

    assert (await admin.get("/v1/staff/maintenance"))["running_matches"] == 1
    chips = select(func.sum(purses.c.balance + purses.c.held))
    in_purses = await system.databases["wallet"].read(lambda one: one.execute(chips).scalar())
    assert report["chips_in_game"] == in_purses
    assert (
        report["total"]["matches"]["finished"]
        == len(await office.published(system, MatchSealed))
        > 0
    )


async def test_what_happened_long_before_the_upgrade_makes_no_notice(tmp_path, logged):
    sample = json.loads((RELEASED_BACKUP.parent / "shown.json").read_text("utf-8"))
    system = System(as_released(tmp_path / "data"))
    system.clock.jump((sample["now_ms"] - system.clock.now_ms()) / 1000 + 86_400)
    await system.start()
    await system.advance(1)

    postings, told = [await published(system, event) for event in (LedgerPosted, InboxChanged)]
    await system.close()
    await system.stop()

    assert POSTING_KIND_GRANT in [posting.kind for posting in postings]
    assert told == []
