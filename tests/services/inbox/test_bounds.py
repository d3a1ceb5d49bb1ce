"""How many notices are kept, for how long, and which events are too old to make one."""

from sqlalchemy import event, select

from pisti_contracts import table_pb2 as tb
from pisti_contracts.chat_pb2 import PlayerSanctioned, ReportUpheld
from pisti_contracts.tournaments_pb2 import TournamentEntryChanged
from pisti_inbox import schema
from pisti_inbox.notices import telling
from pisti_inbox.notices.rules.from_events import changes_of
from pisti_platform.storage.database import Transaction
from pisti_wiring.services import SERVICES
from tests.services.inbox import post
from tests.services.inbox.post import about, kinds, notices, publish
from tests.services.wallet import lounge

HOUR, DAY = 3600, 86_400
WITHOUT_INBOX = [service for service in SERVICES if service != "inbox"]


async def test_a_flood_of_invitations_pushes_out_no_notice_that_cost_chips(
    either_url, start_system
):
    system = await start_system(postgres_url=either_url, max_notices=4)
    ada, can = await system.sign_up(), await system.sign_up()
    await publish(system, post.vacated(post.table(system, ada, can), ada, "absent"))

    await publish(system, *(post.invited(can, ada, f"ROOM{number}") for number in range(9)))

    assert [one["room_code"] or one["amount"] for one in await notices(ada)] == [
        "ROOM8",
        "ROOM7",
        500,
    ]


async def test_notices_that_were_read_make_room_before_older_ones_that_were_not(start_system):
    system = await start_system(max_notices=4)
    ada = await system.sign_up()
    await publish(system, *[ReportUpheld(**about(ada))] * 2)
    await ada.post("/v1/me/notices/read", notice_ids=[(await notices(ada))[0]["notice_id"]])

    await publish(system, ReportUpheld(**about(ada)))

    assert [one["seq"] for one in await notices(ada)] == [3, 1]


async def test_a_lost_seat_whose_notice_made_room_is_not_told_again(start_system):
    system = await start_system(max_notices=2)
    ada, can = await system.sign_up(), await system.sign_up()
    spec = post.table(system, ada, can, stake=0, mode=tb.MODE_QUICK)
    await publish(system, post.vacated(spec, ada, "left"))
    await publish(system, post.invited(can, ada))

    await publish(system, lounge.closed(spec, winner=1, left=[0]))

    assert await kinds(ada) == ["invitation"]


async def test_a_notice_goes_after_the_retention_period_and_its_number_is_not_used_again(
    either_url, start_system
):
    system = await start_system(postgres_url=either_url, notice_retention_days=2)
    ada = await system.sign_up()
    await publish(system, post.vacated(post.table(system, ada, None), ada, "absent"))
    await system.jump(DAY)
    assert await kinds(ada) == ["seat_lost"]

    await system.jump(DAY + 1)
    await publish(system, ReportUpheld(**about(ada)))

    assert [one["seq"] for one in await notices(ada)] == [2]
    assert await post.announced(system, ada) == [1, 1, 2]
    marks = select(schema.table_marks)
    assert await system.databases["inbox"].read(lambda work: work.execute(marks).all()) == []


async def test_a_first_start_tells_what_happened_during_the_upgrade_and_no_history(start_system):
    system = await start_system(services=WITHOUT_INBOX)
    ada, long_ago_ms = await system.sign_up(), system.clock.now_ms()
    await lounge.grant(system, ada, 1, key="history")
    await system.jump(2 * HOUR)
    await lounge.grant(system, ada, 2, key="during the upgrade")

    await post.run_only(system, SERVICES, down_seconds=HOUR / 2)
    await publish(system, PlayerSanctioned(account_id=ada.account_id, at_ms=long_ago_ms))

    assert await post.told(ada) == [{"kind": "grant", "amount": 2}]


async def test_an_inbox_that_was_down_for_days_has_lost_nothing(system):
    ada = await system.sign_up()
    await post.run_only(system, WITHOUT_INBOX)
    await lounge.grant(system, ada, 1)

    await post.run_only(system, SERVICES, down_seconds=3 * DAY)

    assert await kinds(ada) == ["grant"]


async def test_a_first_start_under_a_clock_that_ran_ahead_silences_nothing(system):
    system.clock.step(-DAY)
    ada = await system.sign_up()

    await lounge.grant(system, ada, 1)

    assert await kinds(ada) == ["grant"]


async def test_telling_a_crowd_takes_no_more_statements_than_telling_one(system):
    def statements(transaction: Transaction, entrants):
        news = {"tournament_id": post.CUP, "news": "check_in_open", "at_ms": 1}
        events = [TournamentEntryChanged(account_id=one, **news) for one in entrants]
        seen = []
        event.listen(transaction.connection, "before_cursor_execute", lambda *_: seen.append(1))
        telling.apply(transaction, [one for each in events for one in changes_of(each, 0)], 100)
        return len(seen)

    write, crowd = system.databases["inbox"].write, [post.an_id(system) for _ in range(1000)]

    assert await write(statements, crowd[1:]) == await write(statements, crowd[:1]) > 0
