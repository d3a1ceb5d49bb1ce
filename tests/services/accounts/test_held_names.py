import pytest

from pisti_accounts import schema
from pisti_contracts.chat_pb2 import (
    PlayerBlocked,
    PlayerReported,
    PlayerSanctioned,
    PlayerUnblocked,
)
from tests.services.accounts.staking import DAY, HOUR, accounts_faults, publish
from tests.services.accounts.test_bans import ban
from tests.services.accounts.test_deletion import delete, dump
from tests.support.players import registration

TAKEN = (409, "username_taken")


async def reported(player, _):
    await publish(player.site, player.account_id, PlayerReported(account_id=player.account_id))


async def sanctioned(player, _):
    await publish(player.site, player.account_id, PlayerSanctioned(account_id=player.account_id))


async def once_blocked(player, other):
    for event in (PlayerBlocked, PlayerUnblocked):
        pair = event(account_id=other.account_id, blocked_account_id=player.account_id)
        await publish(player.site, other.account_id, pair)


def take(site, name):
    return site.visitor().refused("/v1/accounts", **registration(username=name))


@pytest.mark.parametrize("is_heard_late", [False, True])
@pytest.mark.parametrize("trouble", [reported, sanctioned, once_blocked])
async def test_a_name_with_trouble_against_it_is_held_back(site, trouble, is_heard_late):
    player, other = await site.sign_up(username="Ali"), await site.sign_up(username="Ece")
    if is_heard_late:
        await delete(player)
    await trouble(player, other)
    if not is_heard_late:
        await delete(player)
    await delete(other)

    assert (await take(site, "Ali"), await take(site, "Ece")) == (TAKEN, (201, None))
    assert await accounts_faults(site) == []


async def test_a_held_name_answers_as_taken_for_90_days_and_cannot_be_read(site_on_either):
    site = site_on_either
    player, guest = await site.sign_up(username="Ali"), await site.guest()
    taken = await site.visitor().call("POST", "/v1/accounts", registration(username="Ali"))
    await ban(player)
    await delete(player)
    kept = await dump(site, schema.metadata.sorted_tables)
    assert not any(word in kept for word in ("Ali'", "aii'", player.account_id))

    await site.jump(90 * DAY - 1)
    held = await site.visitor().call("POST", "/v1/accounts", registration(username="Ali"))
    assert held.body == taken.body
    assert await guest.refused("/v1/me/upgrade", **registration(username="A1İ")) == TAKEN
    await site.jump(1)
    assert await take(site, "Ali") == (201, None)
    await site.jump(HOUR)
    assert await dump(site, [schema.former_names]) == "[[]]"


async def test_an_operator_can_have_no_name_held_back(start_accounts):
    site = await start_accounts(name_hold_days=0)
    player = await site.sign_up(username="Ali")
    await ban(player)
    await delete(player)
    assert await take(site, "Ali") == (201, None)
