import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_accounts.membership.rules.experience import earned_at, level_of, xp_for
from pisti_contracts.accounts_pb2 import ListProfilesRequest, Profile
from pisti_contracts.interfaces import AccountsService
from pisti_contracts.protection_pb2 import StakingRestricted
from pisti_contracts.table_pb2 import VOID_REASON_LEFT_EARLY
from tests.services.accounts.staking import (
    DAY,
    accounts_faults,
    code,
    published,
    report_xp,
    reserve,
    set_vip,
    table_closed,
)
from tests.support.players import play_out


async def profile(player):
    request = ListProfilesRequest(account_ids=[player.account_id])
    [found] = (await player.site.client(AccountsService).list_profiles(request)).profiles
    return found


def test_xp_is_for_finishing_winning_hands_and_pistis_and_never_for_a_leaver_or_a_bot():
    winning, losing = {"won": True, "hands_won": 4, "pistis": 3}, {"hands_won": 2, "pistis": 1}
    seats = [("ali", winning), ("can", losing), ("", winning), ("ece", losing | {"left": True})]
    assert earned_at(table_closed("t1", seats)) == {"ali": 20 + 30 + 12 + 6, "can": 20 + 6 + 2}


def test_a_void_table_gives_no_xp():
    seats = [("ali", {}), ("can", {"left": True})]
    assert earned_at(table_closed("t1", seats, void_reason=VOID_REASON_LEFT_EARLY)) == {}


def test_each_level_takes_a_hundred_more_than_the_last():
    assert [level_of(xp) for xp in (0, 99, 100, 299, 300, 4499, 4500)] == [1, 1, 2, 2, 3, 9, 10]


@given(st.integers(0, 2**62))
def test_xp_lies_between_its_level_and_the_next(xp):
    assert xp_for(level_of(xp)) <= xp < xp_for(level_of(xp) + 1)


@pytest.mark.lengthy
async def test_a_played_match_gives_xp_once_even_across_a_restart(system):
    people = await system.table()
    await play_out(people)
    await system.settle()
    earned = [(await person.get("/v1/me"))["xp"] for person in people]
    assert min(earned) >= 20
    assert max(earned) >= 50
    await system.restart()
    assert [(await person.get("/v1/me"))["xp"] for person in people] == earned
    assert await accounts_faults(system) == []


async def test_reported_xp_counts_once_and_a_reused_key_is_refused(site_on_either):
    player, other = await site_on_either.sign_up(), await site_on_either.guest()
    await asyncio.gather(*(report_xp(player, 170, key=key) for key in "ababab"))
    assert await code(report_xp(player, 171, key="a")) == "key_reused"
    assert await code(report_xp(other, 170, key="a")) == "key_reused"
    for amount in (0, -1, 1_000_001):
        assert await code(report_xp(player, amount)) == "invalid_request"
    me = await player.get("/v1/me")
    assert (me["xp"], me["level"], me["level_xp"], me["next_level_xp"]) == (340, 3, 300, 600)
    assert (await other.get("/v1/me"))["xp"] == 0


async def test_vip_ends_on_its_date_but_a_seat_keeps_what_it_sat_down_with(site):
    player = await site.sign_up()
    until_ms = site.clock.now_ms() + 30 * DAY * 1000
    await set_vip(player, until_ms)
    me = await player.get("/v1/me")
    assert (me["vip"], me["vip_until_ms"]) == (True, until_ms)
    assert (await reserve(player, "t1")).vip
    await site.jump(30 * DAY)
    me = await player.get("/v1/me")
    assert (me["vip"], me["vip_until_ms"]) == (False, None)
    assert [(await reserve(player, table)).vip for table in ("t1", "t2")] == [True, False]


async def test_a_late_repeat_does_not_undo_a_newer_vip_date(site_on_either):
    player = await site_on_either.sign_up()
    until_ms = site_on_either.clock.now_ms() + DAY * 1000
    await set_vip(player, until_ms, key="sale")
    assert await published(site_on_either, StakingRestricted) == []
    await set_vip(player, 0, key="refund")
    assert len(await published(site_on_either, StakingRestricted)) == 1
    assert not (await set_vip(player, until_ms, key="sale")).account.vip
    assert await code(set_vip(player, until_ms + 1, key="sale")) == "key_reused"
    assert await code(set_vip(player, 2**63 - 1, key="for ever")) == "invalid_request"


async def test_a_level_unlocks_a_frame_which_others_then_see(site):
    player = await site.sign_up(username="Ece")
    await report_xp(player, 299)
    answer = await player.call("POST", "/v1/me/cosmetics", {"frame": "copper"})
    assert (answer.refusal, answer.body["level"]) == ((403, "cosmetic_locked"), 3)
    await report_xp(player, 1, key="k2")
    await player.post("/v1/me/cosmetics", frame=" Copper")
    me = await player.post("/v1/me/cosmetics", card_back="kilim")
    assert (me["frame"], me["card_back"]) == ("copper", "kilim")
    assert await profile(player) == Profile(
        account_id=player.account_id, username="Ece", level=3, frame="copper"
    )
    frames = (await player.get("/v1/me/cosmetics"))["frames"]
    assert [one["id"] for one in frames if one["unlocked"]] == ["plain", "copper"]
    assert [one["name"] for one in frames if one["worn"]] == [{"tr": "Bakır", "en": "Copper"}]


async def test_a_vip_frame_shows_only_while_vip_lasts(site):
    player = await site.sign_up()
    assert await player.refused("/v1/me/cosmetics", frame="sultan") == (403, "cosmetic_locked")
    await set_vip(player, site.clock.now_ms() + 1000)
    await player.post("/v1/me/cosmetics", frame="sultan")
    await site.jump(1)
    assert (await profile(player)).frame == "plain"
    await set_vip(player, site.clock.now_ms() + 1000, key="renewal")
    assert (await profile(player)).frame == "sultan"


async def test_a_choice_with_one_bad_half_changes_nothing(site):
    player = await site.sign_up()
    await report_xp(player, 300)
    for back, expected in (("ebru", (403, "cosmetic_locked")), ("gold", (422, "invalid_request"))):
        assert await player.refused("/v1/me/cosmetics", frame="copper", card_back=back) == expected
    assert (await player.get("/v1/me"))["frame"] == "plain"
