"""Flags, and the actions that other services carry out for staff."""

import pytest

from pisti_contracts.interfaces import StaffService
from pisti_contracts.staff_pb2 import RelayRequest
from pisti_integrity.flags import store as flags
from pisti_platform.refusals import Invalid
from tests.services.integrity.office import balance, first_admin
from tests.support.players import PASSWORD


async def test_a_flag_is_renewed_while_open_and_decided_once(system_on_either):
    system = system_on_either
    admin, database = await first_admin(system), system.databases["integrity"]
    pair = [(await system.sign_up(username=name)).account_id for name in ("Veren", "Alan")]
    await database.write(flags.raise_flag, "chip_dumping", pair, {"matches": 5}, 1)
    await database.write(flags.raise_flag, "chip_dumping", pair[::-1], {"matches": 6}, 2)
    await database.write(flags.raise_flag, "other", pair[:1], {}, 2)

    [flag] = (await admin.get(f"/v1/staff/flags?status=open&account_id={pair[1]}"))["flags"]
    path = f"/v1/staff/flags/{flag['flag_id']}/decision"
    decided = await admin.post(path, decision="Dismissed", note="kardeşler")

    assert flag["evidence"] == {"matches": 6}
    assert {person["name"] for person in flag["accounts"]} == {"Veren", "Alan"}
    assert (decided["status"], decided["decided_by"]) == ("dismissed", "root")
    assert await admin.post(path, decision="dismissed") == decided
    assert await admin.refused(path, decision="confirmed") == (409, "flag_decided")
    assert (await database.read(flags.latest_flag, "chip_dumping", pair)).status == "dismissed"
    again = await database.write(flags.raise_flag, "chip_dumping", pair, {"matches": 9}, 3)
    assert (again.status, again.flag_id != flag["flag_id"]) == ("open", True)


async def test_a_report_reaches_the_queue_and_is_decided_in_the_members_name(system, admin):
    rude, offended = await system.table()
    await rude.post("chat", text="hadi oyna artık")
    await offended.post("reports", seat=0, reason="abuse")

    [review] = (await admin.get("/v1/staff/reviews"))["reviews"]
    await admin.post(f"/v1/staff/reviews/{review['review_id']}/decision", decision="upheld")

    assert review["name"] == (await rude.get("/v1/me"))["username"]
    [decided] = (await admin.get("/v1/staff/reviews?status=decided"))["reviews"]
    assert (decided["decision"], decided["decided_by"]) == ("upheld", "root")


async def test_a_ban_shuts_a_player_out_until_it_is_lifted(system, admin):
    player = await system.sign_up(username="Hileci")
    ban, credentials = f"/v1/staff/players/{player.account_id}/ban", {"password": PASSWORD}

    await admin.call("PUT", ban, {"reason": "şike", "hours": 24})
    await system.settle()
    assert (await player.call("GET", "/v1/me")).status == 401
    assert (await player.refused("/v1/sessions", username="Hileci", **credentials))[0] == 403
    await admin.delete(ban)

    assert await player.post("/v1/sessions", username="Hileci", **credentials)


async def test_vip_is_set_and_a_grant_is_paid_once_for_its_key(system, admin):
    player = await system.sign_up()
    path, until_ms = f"/v1/staff/players/{player.account_id}", system.clock.now_ms() + 1000

    await admin.call("PUT", f"{path}/vip", {"until_ms": until_ms})
    for _ in range(2):
        await admin.post(f"{path}/grants", key="bayram", amount=250)

    assert (await player.get("/v1/me"))["vip_until_ms"] == until_ms
    assert await balance(player) == 10_250
    assert await admin.refused(f"{path}/grants", key="bayram", amount=1) == (409, "key_reused")
    newest = (await admin.get("/v1/staff/trail?action=grant"))["lines"][0]
    assert (newest["subject"], newest["refusal"]) == (player.account_id, "key_reused")


async def test_an_admin_creates_and_cancels_a_tournament(system, admin):
    terms = {"format": "knockout", "starts_at_ms": system.clock.now_ms() + 3_600_000}
    made = await admin.post("/v1/staff/tournaments", key="k", name="Kış", prizes=[900], **terms)
    path = f"tournaments/{made['tournament_id']}"

    assert made in (await admin.get("/v1/staff/tournaments"))["tournaments"]
    await admin.post(f"/v1/staff/{path}/cancellation")

    seen = await (await system.sign_up()).get(f"/v1/{path}")
    assert (seen["terms"]["prizes"], seen["status"]) == ([900], "cancelled")


async def test_only_listed_calls_are_relayed_even_for_an_admin(system, admin):
    for call, request in (("TableService/GetState", b""), ("WalletService/Grant", b"\xff")):
        with pytest.raises(Invalid):
            await system.client(StaffService).relay(
                RelayRequest(token=admin.token, call=call, request=request)
            )
