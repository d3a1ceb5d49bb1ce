import asyncio
from types import SimpleNamespace

import pytest

from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.refusals import Conflict, Invalid, NotFound
from pisti_platform.settings import CannotStart, load
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import House
from pisti_wallet.settings import WalletSettings
from tests.services.wallet.lounge import (
    BOT,
    chips,
    finish,
    grant,
    house,
    publish,
    sit,
    wallet_faults,
)
from tests.support.players import registration

BONUS = "/v1/wallet/daily-bonus"
HOURS = 3600


def prize_for(player, amount=700):
    return PrizeAwarded(
        key="cup/1", account_id=player.account_id, amount=amount, reason="tournament", reference="c"
    )


async def test_signing_up_brings_the_welcome_grant_unasked(system):
    await system.sign_up()
    await system.settle()
    assert await house(system, House.WELCOME) == -10_000


async def test_the_welcome_grant_shows_at_once_and_is_paid_once_when_its_event_lags(system):
    wallet = system.databases["wallet"]
    wallet.is_down = True
    ada = await system.sign_up()
    await system.settle()
    wallet.is_down = False
    assert await house(system, House.WELCOME) == 0

    assert await ada.get("/v1/wallet") == {"balance": 10_000, "held": 0}
    await system.advance(10)
    assert await house(system, House.WELCOME) == -10_000


@pytest.mark.parametrize("database", ["wallet", "accounts"])
@pytest.mark.parametrize("path", ["/v1/wallet", "/v1/wallet/statement", "/v1/lounges"])
async def test_a_welcome_grant_that_an_outage_holds_up_never_shows_as_no_chips(
    system, database, path
):
    system.databases["wallet"].is_read_only = True
    ada = await system.sign_up()
    await ada.get("/v1/me")
    await system.settle()
    system.databases["wallet"].is_read_only = database == "wallet"
    system.databases["accounts"].is_down = database == "accounts"

    assert (await ada.call("GET", path)).refusal == (503, "unavailable")

    system.databases["wallet"].is_read_only = system.databases["accounts"].is_down = False
    assert await ada.get("/v1/wallet") == {"balance": 10_000, "held": 0}


async def test_chips_that_are_booked_show_while_accounts_is_down(system):
    ada = await system.sign_up()
    await ada.get("/v1/wallet")
    system.databases["accounts"].is_down = True

    assert await ada.get("/v1/wallet") == {"balance": 10_000, "held": 0}


async def test_a_guest_is_shown_an_empty_wallet_while_accounts_is_down(system):
    guest = await system.guest()
    await guest.get("/v1/me")
    await system.settle()
    system.databases["accounts"].is_down = True

    assert await guest.get("/v1/wallet") == {"balance": 0, "held": 0}
    assert (await guest.get("/v1/wallet/statement"))["lines"] == []
    assert (await guest.get(BONUS))["available"] is False
    assert (await guest.call("GET", f"/v1/wallet/tables/{'0' * 26}")).refusal == (404, "no_stake")


async def test_a_guest_who_signs_up_sees_the_welcome_grant_though_its_event_lags(system):
    guest = await system.guest()
    await system.settle()
    system.databases["wallet"].is_down = True
    await guest.post("/v1/me/upgrade", **registration())
    await system.settle()
    system.databases["wallet"].is_down = False
    assert await house(system, House.WELCOME) == 0

    assert await guest.get("/v1/wallet") == {"balance": 10_000, "held": 0}


async def test_a_guest_gets_no_chips_until_upgrading(system):
    guest = await system.guest()
    assert await guest.get("/v1/wallet") == {"balance": 0, "held": 0}
    assert (await guest.get(BONUS))["available"] is False
    assert await guest.refused(BONUS) == (403, "guest_account")

    await guest.post("/v1/me/upgrade", **registration())
    assert await guest.get("/v1/wallet") == {"balance": 10_000, "held": 0}


async def test_a_guest_s_balance_looks_for_the_welcome_grant_once(system, monkeypatch):
    guest, looks = await system.guest(), []
    monkeypatch.setattr(ledger_store, "gift_record", lambda _, key: looks.append(key))
    assert await chips(system, guest) == (0, 0)
    assert looks == [f"welcome/{guest.account_id}"]


async def test_a_new_welcome_amount_pays_no_old_player_again(start_system):
    system = await start_system(welcome_chips=0)
    ada = await system.sign_up()
    await system.settle()
    await system.restart(welcome_chips=77)
    assert await chips(system, ada) == (0, 0)
    assert await chips(system, await system.sign_up()) == (77, 0)


async def test_the_daily_bonus_comes_again_at_midnight_in_istanbul(system):
    ada = await system.sign_up()
    midnight_ms = system.clock.now_ms() + 12 * HOURS * 1000
    assert await ada.get(BONUS) == {"amount": 1000, "available": True, "next_at_ms": midnight_ms}
    assert (await ada.post(BONUS))["line"]["balance"] == 11_000

    await system.jump(12 * HOURS - 0.001)
    assert (await ada.get(BONUS))["available"] is False
    assert await ada.refused(BONUS) == (409, "bonus_claimed")
    await system.jump(0.001)
    assert (await ada.post(BONUS))["line"]["balance"] == 12_000


async def test_an_operator_can_switch_the_daily_bonus_off(start_system):
    ada = await (await start_system(daily_bonus_chips=0)).sign_up()
    assert (await ada.get(BONUS))["available"] is False
    assert await ada.refused(BONUS) == (403, "no_daily_bonus")


async def test_the_daily_bonus_pays_once_however_many_tabs_claim_it(system_on_either):
    ada = await system_on_either.sign_up()
    answers = await asyncio.gather(*(ada.call("POST", BONUS) for _ in range(12)))
    assert sorted(answer.status for answer in answers) == [200] + [409] * 11
    assert await chips(system_on_either, ada) == (11_000, 0)


async def test_a_repeated_grant_pays_once_and_gives_the_same_line(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    first, *repeats = await asyncio.gather(*(grant(system, ada, 250) for _ in range(8)))
    assert repeats == [first] * 7
    assert await chips(system, ada) == (10_250, 0)


async def test_one_key_pays_only_one_of_the_accounts_that_race_for_it(system_on_either):
    system = system_on_either
    players = [await system.sign_up() for _ in range(4)]
    answers = await asyncio.gather(*(grant(system, p, 9) for p in players), return_exceptions=True)
    assert [one.code for one in answers if isinstance(one, Exception)] == ["key_reused"] * 3
    assert await house(system, House.GRANTS) == -9


async def test_a_key_reused_with_another_body_is_refused(system):
    ada = await system.sign_up()
    await grant(system, ada, 250, note="Özür dileriz")
    for amount, note in [(251, "Özür dileriz"), (250, "")]:
        with pytest.raises(Conflict, match="key_reused"):
            await grant(system, ada, amount, note=note)
    assert await chips(system, ada) == (10_250, 0)


async def test_a_bad_grant_is_refused_by_its_field_and_moves_nothing(system):
    ada = await system.sign_up()
    bad = {
        "amount": [0, -5, 10**9 + 1, 2**63 - 1],
        "key": ["", "  ", "k" * 129, "a\0b"],
        "note": ["n" * 201, "two\nlines"],
    }
    for field, values in bad.items():
        for value in values:
            with pytest.raises(Invalid, match=f"{field}: must"):
                await grant(system, ada, **({"amount": 1} | {field: value}))
    with pytest.raises(Invalid, match="account_id: must"):
        await grant(system, SimpleNamespace(account_id=House.COMMISSION), 1)
    with pytest.raises(NotFound, match="account_not_found"):
        await grant(system, SimpleNamespace(account_id="0" * 26), 1)
    assert await house(system, House.GRANTS) == 0
    assert (await grant(system, ada, 10**9)).balance == 10**9 + 10_000


async def test_a_prize_is_paid_once_for_its_key(system):
    ada = await system.sign_up()
    for _ in range(2):
        await publish(system, prize_for(ada))
    line = (await ada.get("/v1/wallet/statement"))["lines"][0]
    assert (line["kind"], line["note"], line["reference"]) == ("prize", "tournament", "c")
    assert await chips(system, ada) == (10_700, 0)
    assert await wallet_faults(system) == []


async def test_a_deleted_accounts_chips_go_to_the_house_and_so_do_those_that_come_later(system):
    ada = await system.sign_up()
    table = await sit(system, ada, BOT)
    await publish(system, AccountDeleted(account_id=ada.account_id))
    assert await chips(system, ada) == (0, 500)

    await finish(system, table, winner=0)
    await publish(system, prize_for(ada))
    assert await chips(system, ada) == (0, 0)
    assert await house(system, House.CLOSED_ACCOUNTS) == 9_500 + 950 + 700
    assert await wallet_faults(system) == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("welcome_chips", "-1"),
        ("daily_bonus_chips", "1.5"),
        ("commission_percent", "101"),
        ("vip_commission_percent", "nan"),
        ("commission_percent", "2.555"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(CannotStart, match=f"PISTI_{name.upper()}"):
        load(WalletSettings, {name: value})
