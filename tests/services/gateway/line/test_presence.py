"""An open line is presence: for friends, and for a ticket, a room and a seat."""

from pisti_contracts.accounts_pb2 import PresenceChanged
from pisti_contracts.interfaces import AccountsService, MatchmakingService
from pisti_contracts.matchmaking_pb2 import NotePresenceRequest
from pisti_contracts.signals import PRESENCE
from pisti_platform.refusals import unavailable
from tests.services.gateway.line.steps import befriend, hang_up, kinds_sent, sent, session_of


def named(spy, field):
    return [one for request in spy.requests for one in getattr(request, field)]


async def test_a_friend_goes_offline_after_the_grace_and_a_reload_does_not_show(system):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    tab = await friend.open_line()
    await system.advance(5)
    line = await player.open_line()

    await hang_up(system, tab)
    await system.advance(1.5)
    tab = await friend.open_line()
    await system.advance(10)
    assert await kinds_sent(system, line) == []

    await hang_up(system, tab)
    await system.advance(2)
    await line.drain()
    assert line.latest("friends")["friends"][0]["presence"] == "offline"

    await friend.open_line()
    await system.advance(0.2)
    await line.drain()
    assert line.latest("friends")["friends"][0]["presence"] == "online"


async def test_a_line_keeps_a_ticket_and_it_lapses_once_the_line_has_gone(start_system):
    system = await start_system(ticket_lapse_seconds=15)
    player = await system.guest()
    line = await player.open_line()
    await player.queue(people_only=True)

    await system.advance(40)
    assert (await line.watch("queue"))["value"]["ticket"]

    await hang_up(system, line)
    await system.advance(20)
    assert (await player.get("/v1/queue"))["dropped"]["code"] == "ticket_lapsed"


async def test_presence_is_repeated_only_for_a_place_that_no_tables_socket_keeps(system, spy):
    idle, queued, practising = [await system.guest() for _ in range(3)]
    await queued.queue(people_only=True)
    await practising.practice()
    watching, elsewhere = await system.table()
    await watching.connect()
    for one in (idle, queued, practising, watching, elsewhere):
        await one.open_line()
    await system.advance(1)
    notes = spy(MatchmakingService, "note_presence")

    await system.advance(5)

    assert [list(one.present_account_ids) for one in notes.requests] == [
        [queued.account_id, elsewhere.account_id]
    ]
    assert idle.account_id not in named(notes, "gone_account_ids")


async def test_a_line_is_never_taken_for_coming_to_a_staked_table(system):
    people = [await system.sign_up() for _ in range(2)]
    lines = [await one.open_line() for one in people]
    for one in people:
        await one.queue(lounge="kahvehane")
    await system.advance(1)
    await lines[0].shows("queue", lambda queue: queue["table_id"])
    await people[1].seated_at()
    await people[1].send_seed()

    await system.advance(60)

    assert (await people[1].state())["status"] == "void"
    await sent(system, lines[0])
    assert lines[0].latest("wallet") == {"balance": 10_000, "held": 0}


async def test_one_whom_another_gateway_reports_gone_is_reported_present_again(system, spy):
    code, (host, member) = await system.room()
    await member.open_line()
    await system.advance(1)
    notes = spy(AccountsService, "note_lines")

    gone = NotePresenceRequest(gone_account_ids=[member.account_id])
    await system.client(MatchmakingService).note_presence(gone)
    system.runtime.bus.signal(PRESENCE, PresenceChanged(account_id=member.account_id))
    await system.settle()

    assert [one["away"] for one in (await host.get(f"/v1/rooms/{code}"))["seats"]] == [False] * 2
    assert named(notes, "opened_session_ids") == [session_of(member)]


async def test_a_gateway_that_restarts_reports_nobody_gone(system, spy, backends):
    _, (host, _) = await system.room()
    line = await host.open_line()
    await system.advance(1)
    notes = spy(AccountsService, "note_lines"), spy(MatchmakingService, "note_presence")

    await system.restart()
    await system.advance(10)

    assert await line.closed_with() == 1012
    assert [one.requests for one in notes] == [[], []]


async def test_only_the_latest_word_is_sent_once_accounts_is_back(system, spy):
    stays, leaves = await system.guest(), await system.guest()
    notes = spy(AccountsService, "note_lines")
    notes.error = unavailable("Accounts")
    await stays.open_line()
    await hang_up(system, await leaves.open_line())
    await system.advance(10)

    notes.error = None
    notes.requests.clear()
    await system.advance(10)

    assert named(notes, "opened_session_ids") == [session_of(stays)]
    assert named(notes, "closed_session_ids") == [session_of(leaves)]
