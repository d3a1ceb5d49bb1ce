"""The figures of a running system, as an admin reads them."""

import csv
import io
from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import func, select

from pisti_contracts.accounts_pb2 import AccountActive
from pisti_integrity import schema
from pisti_integrity.figures import store
from pisti_integrity.figures.projection import FIGURES
from pisti_integrity.figures.rules.measures import Count
from pisti_platform.auditing.slicing import slices
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.schema import cursors
from pisti_wallet.schema import entries
from tests.services.integrity import office
from tests.support.players import PASSWORD, registration
from tests.support.tampering import tamper

DAY_SECONDS = 86_400
TABLES = (schema.figures, schema.figure_visits, schema.figure_plays, schema.figure_waits)


async def figures(system, query=""):
    """It signs in anew, as days may have passed."""
    await system.settle()
    return await (await office.sign_in(system, "root")).get(f"/v1/staff/figures?{query}")


async def sheet(admin, query):
    url = f"{admin.site.url}/v1/staff/figures.csv?{query}"
    async with admin.site.http.get(url, headers=admin.headers) as answer:
        assert answer.content_type == "text/csv"
        return list(csv.DictReader(io.StringIO(await answer.text())))


async def rows(system, service, query):
    return await system.databases[service].read(lambda one: one.execute(query).all())


def inspection_of(system):
    return Inspection(system.databases["integrity"], system.databases)


async def two_days(system):
    """On Wednesday two people forfeit a staked match. On Thursday one plays a lounge's bot."""
    await office.first_admin(system)
    _, (ada, _) = await office.forfeited_match(system)
    await system.jump(DAY_SECONDS)
    await ada.post("/v1/wallet/daily-bonus")
    await ada.queue(lounge="kahvehane")
    await system.advance(8)
    assert await ada.seated_at()
    await ada.send_seed()
    await ada.post("leave")
    await (await system.guest()).queue(people_only=True)
    await system.settle()
    return ada


async def test_two_days_of_a_club_are_counted_and_agree_with_the_ledger(system_on_either):
    await two_days(system := system_on_either)

    report = await figures(system, "days=2")

    today, yesterday = report["days"]
    assert yesterday["players"] == {
        "active": 2,
        "new": 2,
        "returning": 0,
        "played": 2,
        "guests_created": 0,
        "sign_ups": 2,
        "deleted": 0,
    }
    assert [today["players"][key] for key in ("new", "returning", "played")] == [1, 1, 1]
    assert report["day_cohorts"][1]["returns"] == [{"after": 1, "players": 1, "complete": False}]
    lounge = next(one for one in report["total"]["modes"] if one["mode"] == "lounge")
    assert (lounge["finished"], lounge["bot_share"], lounge["left_seats"]) == (2, 0.25, 3)
    assert [span["seated"] for span in report["total"]["waits"]["spans"]] == [2, 1, 0, 0, 0]
    assert today["house"] == [
        {"account": "house:bots", "chips_in": 500, "chips_out": 1000},
        {"account": "house:daily_bonus", "chips_in": 1000, "chips_out": 0},
    ]
    sums = select(entries.c.account, func.sum(entries.c.amount)).group_by(entries.c.account)
    ledger = dict(await rows(system, "wallet", sums))
    house = {account: chips for account, chips in ledger.items() if account.startswith("house:")}
    assert report["house_balances"] == house
    assert report["chips_in_game"] == sum(ledger[one] for one in ledger.keys() - house.keys())
    assert (await figures(system, "last_day=yesterday"))["house_balances"] == {
        "house:bots": 1000,
        "house:welcome": -20_000,
    }
    assert await system.faults() == []


async def test_a_match_that_support_voids_stays_on_its_own_day(system, admin):
    path, _ = await office.forfeited_match(system)
    await system.jump(DAY_SECONDS)
    await (await office.sign_in(system, "root")).post(f"{path}/void", reason="deneme")

    today, yesterday = (await figures(system, "days=2"))["days"]

    assert (yesterday["matches"]["finished"], yesterday["matches"]["voided"]) == (1, 1)
    assert today["house"] == [{"account": "house:bots", "chips_in": 1000, "chips_out": 0}]


async def test_a_voiding_that_is_not_counted_yet_is_no_fault_and_is_counted_once(system, admin):
    path, _ = await office.forfeited_match(system)
    await (await office.sign_in(system, "root")).post(f"{path}/void", reason="deneme")
    await system.settle()
    tamper(system, "integrity", "DELETE FROM figures WHERE measure = 'voided'")
    unheard = "DELETE FROM cursors WHERE reader = ? AND source = 'integrity'"
    tamper(system, "integrity", unheard, store.CONSUMER)

    assert await FIGURES.faults(inspection_of(system)) == []
    await FIGURES(inspection_of(system), lambda done, total: None)
    await system.restart()

    assert (await figures(system))["total"]["matches"]["voided"] == 1


async def test_a_staked_rematch_is_no_wait(start_system):
    system = await start_system(turn_seconds=0)
    await office.first_admin(system)
    people = await office.sit_in_kahvehane(system)
    await system.settle()
    for person in people:
        await person.post("rematch")

    total = (await figures(system))["total"]

    assert (await people[0].get("/v1/wallet"))["held"] == 500
    assert (total["waits"]["seated"], total["waits"]["unseated"]) == (2, 0)


async def test_reversals_refunds_and_a_deletion_agree_with_the_ledger(system, admin):
    path, (ada, can) = await office.forfeited_match(system)
    await admin.post(f"{path}/refunds", account_id=ada.account_id)
    await admin.post(f"{path}/void", reason="deneme", despite_refunds=True)
    for one in (ada, can):
        await admin.post(f"/v1/staff/players/{one.account_id}/grants", key=one.account_id, amount=7)
    await can.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()
    for one in (ada, can):
        await admin.post(f"/v1/staff/players/{one.account_id}/reversals", key=one.account_id)

    report = await figures(system)

    sums = select(entries.c.account, func.sum(entries.c.amount)).group_by(entries.c.account)
    ledger = await rows(system, "wallet", sums.where(entries.c.account.startswith("house:")))
    assert report["house_balances"] == {account: chips for account, chips in ledger if chips}
    assert report["house_balances"]["house:write_offs"] == -7
    assert report["chips_in_game"] == await office.balance(ada)
    assert await system.faults() == []


async def test_a_guest_who_signs_up_later_is_new_only_once(system, admin):
    guest = await system.guest()
    await system.jump(DAY_SECONDS)
    await guest.post("/v1/me/upgrade", **registration())

    players = (await figures(system))["total"]["players"]

    assert [players[key] for key in ("new", "returning", "guests_created", "sign_ups")] == [1] * 4


async def test_a_deleted_player_stays_in_the_counts_but_their_days_are_erased(system, admin):
    player = await system.sign_up()
    await system.settle()
    await player.post("/v1/me/deletion", password=PASSWORD)

    report = await figures(system)

    assert (report["total"]["players"]["new"], report["total"]["players"]["deleted"]) == (1, 1)
    assert report["total"]["chips"] == {"account": None, "chips_in": 10_000, "chips_out": 10_000}
    assert await rows(system, "integrity", select(schema.figure_visits)) == []
    assert await system.faults() == []


async def test_after_an_upgrade_the_figures_reach_back_to_the_first_event(system):
    await two_days(system)
    before = await figures(system)
    await system.stop()
    for table in TABLES:
        tamper(system, "integrity", f"DELETE FROM {table.name}")
    tamper(system, "integrity", "DELETE FROM cursors WHERE reader = ?", store.CONSUMER)
    await system.start()

    assert await figures(system) == before
    await system.restart()
    assert await figures(system) == before


async def test_the_report_says_when_much_is_still_to_be_counted(system, admin):
    assert not (await figures(system))["catching_up"]

    await system.databases["integrity"].write(
        outbox.advance_cursors, "integrity", "wallet", {3: 5000}
    )
    assert (await figures(system))["catching_up"]

    await system.databases["integrity"].write(
        lambda one: one.execute(cursors.insert().values((store.CONSUMER, "wallet", 3, 4990)))
    )
    assert not (await figures(system))["catching_up"]


async def test_days_that_come_late_and_in_many_batches_match_a_recount(system_on_either):
    system = system_on_either
    random, first = Random(7), date(2026, 1, 1)
    uses = [(f"{n}", first + timedelta(day)) for n in range(6) for day in range(n, 40, n + 1)]
    random.shuffle(uses)

    def publish(transaction, some):
        for account_id, day in some:
            transaction.emit(account_id, AccountActive(account_id=account_id, day=str(day)))

    for start in range(0, len(uses), 4):
        await system.databases["accounts"].write(publish, uses[start : start + 4])
        await system.settle()

    assert len(await rows(system, "integrity", select(schema.figure_visits))) == len(uses)
    assert await FIGURES.faults(inspection_of(system)) == []


async def test_the_audit_finds_any_damage_and_a_rebuild_mends_it(system_on_either):
    await two_days(system := system_on_either)
    before = await figures(system)
    counts, visits, plays, waits = TABLES

    for damage, complaint in (
        (
            counts.update().filter_by(measure="chips_in").values(value=7),
            "chips_in house:welcome on 2026-03-04 is 7, but the feed gives 20000",
        ),
        (counts.delete(), "balance house:bots is 0, but the feed gives 1500"),
        (counts.insert().values(("2026-03-05", "finished", "quick", 9)), "is 9"),
        (visits.delete(), "figure_visits is wrong"),
        (plays.update().values(day=plays.c.day + "x"), "figure_plays is wrong"),
        (waits.update().values(since_ms=1), "figure_waits is wrong"),
    ):
        await system.databases["integrity"].write(lambda one, it=damage: one.execute(it).rowcount)
        assert complaint in "\n".join(await FIGURES.faults(inspection_of(system)))
        await FIGURES(inspection_of(system), lambda done, total: None)
        assert await FIGURES.faults(inspection_of(system)) == []
    assert await figures(system) == before


async def test_a_rebuild_keeps_what_is_counted_while_it_runs(system, admin):
    await system.guest()
    await system.settle()
    database = system.databases["integrity"]
    await database.write(store.add, {Count("2026-03-04", "new"): 40})
    parts = slices(inspection_of(system), FIGURES.scope, store.CONSUMER)
    [found] = [await FIGURES.entries(part) async for part in parts]
    await system.guest()
    await system.settle()

    for row in (one for one in found if one.stored != one.due):
        await database.write(FIGURES.mend, row)

    assert (await figures(system))["total"]["players"]["new"] == 2


async def test_each_table_can_be_had_as_csv(system):
    await two_days(system)
    admin = await office.sign_in(system, "root")

    today, yesterday = await sheet(admin, "days=2")
    assert (today["day"], today["players_active"], today["lounge_bot_share"]) == (
        "2026-03-05",
        "2",
        "0.5",
    )
    assert (yesterday["chips_in"], yesterday["quick_bot_share"]) == ("20000", "")
    assert [",".join(row.values()) for row in await sheet(admin, "table=+Chips")] == [
        "2026-03-05,house:bots,500,1000,1500",
        "2026-03-05,house:daily_bonus,1000,0,-1000",
        "2026-03-04,house:bots,0,1000,1000",
        "2026-03-04,house:welcome,20000,0,-20000",
    ]
    assert [",".join(row.values()) for row in await sheet(admin, "table=cohorts")] == [
        "week,2026-03-02,3,0,3,0",
        "day,2026-03-05,1,0,1,0",
        "day,2026-03-04,2,0,2,1",
        "day,2026-03-04,2,1,1,0",
    ]


async def test_a_new_site_has_a_row_of_zeros_for_each_day_of_the_longest_range(system, admin):
    report = await figures(system, "days=1100")

    assert len(report["days"]) == 1100
    assert (report["total"]["players"]["active"], report["chips_in_game"]) == (0, 0)
    assert report["total"]["waits"]["mean_ms"] is None


@pytest.mark.parametrize("path", ["/v1/staff/figures", "/v1/staff/figures.csv"])
async def test_only_an_admin_reads_figures_and_the_trail_has_it(system, admin, path):
    moderator = await office.hire(admin, "moderator")

    assert (await moderator.call("GET", path)).refusal == (403, "role_needed")
    assert (await (await system.guest()).call("GET", path)).status == 401
    for query in ("first_day=%00", "days=" + "9" * 30, "last_day=" + "x" * 500):
        assert (await admin.call("GET", f"{path}?{query}")).refusal == (422, "invalid_request")
    (line,) = (await admin.get("/v1/staff/trail?staff=moderator&limit=1"))["lines"]
    assert line["action"].endswith("_figures")
