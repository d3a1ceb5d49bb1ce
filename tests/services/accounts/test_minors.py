import pytest

from pisti_contracts.protection_pb2 import AccountDeleted
from tests.services.accounts.staking import accounts_faults, published
from tests.support.players import registration


def upgrade(player, born, **rest):
    return player.call("POST", "/v1/me/upgrade", registration(birth_date=born, **rest))


@pytest.mark.parametrize("born", ["2008-03-05", "2020-03-04"])
async def test_a_guest_who_gives_a_minors_birth_date_is_closed_and_deleted(system, born):
    guest = await (await system.guest()).practice()
    stream = await guest.connect()

    told = await upgrade(guest, born, password="short")

    assert (told.refusal, told.body["account_closed"]) == ((422, "underage"), True)
    assert (await upgrade(guest, "1990-01-01")).status == 401
    assert await stream.closed_with() == 4401
    assert [one.account_id for one in await published(system, AccountDeleted)] == [guest.account_id]
    assert await accounts_faults(system) == []


async def test_a_minor_is_shut_out_even_while_an_exclusion_holds_the_deletion_back(site):
    guest = await site.guest()
    await guest.post("/v1/me/exclusion", months=6)
    await upgrade(guest, "2012-01-01")
    await site.restart()
    assert (await guest.call("GET", "/v1/me/deletion")).status == 401


async def test_a_date_that_is_malformed_in_the_future_or_plainly_a_slip_costs_nothing(site):
    guest = await site.guest()
    for born in ("04.03.2012", "2012-02-30", "2031-01-01", "0199-01-01", "2020-03-05"):
        told = await upgrade(guest, born)
        assert (told.status, told.body.get("account_closed")) == (422, None)
    assert (await upgrade(guest, "2008-03-04")).status == 200


async def test_no_birth_date_closes_a_full_account(site):
    player = await site.sign_up()
    assert (await upgrade(player, "2012-01-01")).refusal == (422, "underage")
    assert (await player.call("GET", "/v1/me")).status == 200
