import asyncio

import pytest

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.refusals import Conflict, Invalid, NotFound
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import House
from tests.services.integrity import office
from tests.services.wallet.lounge import (
    BOT,
    chips,
    finish,
    grant,
    house,
    publish,
    published,
    reverse,
    sit,
    wallet_faults,
)


def figures(answer):
    return answer.granted, answer.taken, answer.written_off


async def told(system, player):
    await system.settle()
    return [(n["kind"], n["amount"]) for n in (await player.get("/v1/me/notices"))["notices"]]


async def test_a_reversal_reaches_the_statement_the_line_the_inbox_and_the_feed(system):
    ada = await system.sign_up()
    await grant(system, ada, 2500)
    line = await ada.open_line()

    answer = await reverse(system, note="Ters ibraz")

    assert (figures(answer), answer.repeated) == ((2500, 2500, 0), False)
    await line.shows("wallet", lambda wallet: wallet["balance"] == 10_000)
    last = (await ada.get("/v1/wallet/statement"))["lines"][0]
    shown = [last[field] for field in ("kind", "amount", "reference", "note", "table_id")]
    assert shown == ["reversal", -2500, "2", "Ters ibraz", None]
    assert await told(system, ada) == [("grant_reversed", 2500), ("grant", 2500)]
    [posted] = [
        one
        for one in await published(system, pb.LedgerPosted)
        if one.kind == pb.POSTING_KIND_REVERSAL
    ]
    moved = {entry.account: entry.amount for entry in posted.entries}
    assert moved == {ada.account_id: -2500, House.GRANTS: 2500}
    assert "order-1" not in str(posted)
    assert await system.faults() == []


async def test_a_crowd_of_reversals_takes_the_chips_once(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    await grant(system, ada, 2500)
    ways = [{}, {"account_id": ada.account_id, "line": 2}] * 4

    answers = await asyncio.gather(*(reverse(system, **way) for way in ways))

    assert sorted(one.repeated for one in answers) == [False] + [True] * 7
    assert {figures(one) for one in answers} == {(2500, 2500, 0)}
    assert (await grant(system, ada, 2500)).number == 2
    assert await chips(system, ada) == (10_000, 0)


async def test_a_stake_is_left_alone_and_what_is_written_off_is_never_owed(start_system):
    system = await start_system(welcome_chips=0)
    ada = await system.sign_up()
    await grant(system, ada, 5000)
    table = await sit(system, ada, BOT)

    assert figures(await reverse(system)) == (5000, 4500, 500)
    assert await chips(system, ada) == (0, 500)

    await finish(system, table, winner=0)
    assert figures(await reverse(system)) == (5000, 4500, 500)
    assert await chips(system, ada) == (950, 0)
    assert [await house(system, one) for one in (House.GRANTS, House.WRITE_OFFS)] == [0, -500]
    assert await wallet_faults(system) == []


async def test_the_grant_of_a_deleted_account_is_written_off(system):
    ada = await system.sign_up()
    await grant(system, ada, 300)
    await publish(system, AccountDeleted(account_id=ada.account_id))

    assert figures(await reverse(system)) == (300, 0, 300)
    assert await wallet_faults(system) == []


async def test_an_unknown_key_is_refused_and_can_still_be_paid(system):
    ada = await system.sign_up()
    with pytest.raises(NotFound, match="No grant"):
        await reverse(system)
    assert (await grant(system, ada, 5)).balance == 10_005


async def test_a_reversal_that_overtakes_its_grant_can_cancel_it(system):
    ada = await system.sign_up()
    answers = [await reverse(system, cancel_if_unpaid=True) for _ in range(2)]

    assert [(*figures(one), one.repeated) for one in answers] == [(0, 0, 0, False), (0, 0, 0, True)]
    with pytest.raises(Conflict, match="reversed before"):
        await grant(system, ada, 5)
    assert await chips(system, ada) == (10_000, 0)
    assert await wallet_faults(system) == []


async def test_a_grant_that_races_its_cancellation_leaves_no_chips(system_on_either):
    system = system_on_either
    ada = await system.sign_up()
    racing = [
        call
        for key in "abcdef"
        for call in (grant(system, ada, 5, key), reverse(system, key=key, cancel_if_unpaid=True))
    ]

    answers = await asyncio.gather(*racing, return_exceptions=True)

    assert {one.code for one in answers if isinstance(one, Exception)} <= {"grant_cancelled"}
    assert await chips(system, ada) == (10_000, 0)
    assert await wallet_faults(system) == []


async def test_bad_requests_are_refused_and_take_nothing(system):
    ada, can = await system.sign_up(), await system.sign_up()
    await grant(system, ada, 5)
    for fields, refusal in [
        ({"key": ""}, Invalid),
        ({"key": "a\0"}, Invalid),
        ({"key": "k" * 129}, Invalid),
        ({"note": "n" * 201}, Invalid),
        ({"line": 2}, Invalid),
        ({"line": -1, "account_id": ada.account_id}, Invalid),
        ({"account_id": can.account_id}, NotFound),
        ({"line": 2**63 - 1, "account_id": ada.account_id}, NotFound),
        ({"line": 1, "account_id": ada.account_id}, Conflict),
        ({"key": "refund/table/player", "cancel_if_unpaid": True}, Conflict),
    ]:
        with pytest.raises(refusal):
            await reverse(system, **fields)
    assert await chips(system, ada) == (10_005, 0)


async def test_only_an_admin_reverses_a_stores_grant_and_the_trail_has_it(system):
    admin, ada = await office.first_admin(system), await system.sign_up()
    moderator = await office.hire(admin, "moderator")
    await grant(system, ada, 700)
    path = f"/v1/staff/players/{ada.account_id}/reversals"

    assert await moderator.refused(path, line=2) == (403, "role_needed")
    assert (await admin.refused(path))[1] == "invalid_request"
    assert (await admin.refused(path, line=2, key="k"))[1] == "invalid_request"
    assert (await admin.post(path, line=2))["taken"] == 700
    trail = await admin.get(f"/v1/staff/trail?subject={ada.account_id}&action=reverse_grant")
    assert {line["staff"] for line in trail["lines"]} == {"root", "moderator"}


async def test_the_audit_finds_a_reversal_that_took_too_little(system):
    ada = await system.sign_up()
    await grant(system, ada, 700)
    database = system.databases["wallet"]
    granted = await database.read(ledger_store.gift_record, "grant/order-1")

    await database.write(ledger_store.post, [grants.reversal(granted, 1, "")], 0)

    fault = "posting reversal/grant/order-1 is not the reversal of its grant"
    assert await wallet_faults(system) == [fault]
