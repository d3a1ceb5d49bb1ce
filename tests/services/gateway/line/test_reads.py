"""Reads are shared, bounded and tried again, and no change is missed."""

from pisti_contracts.accounts_pb2 import AccountChanged, SignOutRequest, UpgradeGuestRequest
from pisti_contracts.interfaces import (
    AccountsService,
    MatchmakingService,
    TournamentService,
    WalletService,
)
from pisti_contracts.matchmaking_pb2 import WhereaboutsChanged
from pisti_gateway.line import reads, rounds
from pisti_gateway.line.views import ALWAYS_SENT
from pisti_platform.bus.handlers import Observers
from pisti_platform.refusals import unavailable
from tests.services.gateway.line.steps import (
    ReadCounter,
    befriend,
    emit,
    hang_up,
    kinds_sent,
    sent,
    session_of,
)
from tests.support.players import registration


class Deafness:
    """The gateway observes nothing, as with Kafka away."""

    def __init__(self, system, *, is_known):
        self._bus = system.runtime.bus
        self._observers, self._bus._observers = self._bus._observers, Observers()
        self._bus.is_away = is_known

    def end(self):
        self._bus._observers, self._bus.is_away = self._observers, False
        self._observers.tell_of_return()


async def test_changes_during_a_read_lead_to_one_more_and_the_newest_value_comes_last(system, spy):
    player = await system.guest()
    line, account = await player.open_line(), spy(AccountsService, "get_account")
    account.hold()
    await line.send(type="watch", view="account", ask=1)
    await line.drain()
    await system.settle()

    upgrade = UpgradeGuestRequest(account_id=player.account_id, registration=registration())
    await system.client(AccountsService).upgrade_guest(upgrade)
    await line.send(type="watch", view="account", ask=2)
    await sent(system, line)
    assert account.under_way == 1
    account.release()

    frames = [one for one in await sent(system, line) if one["type"] == "account"]
    assert [(one["ask"], one["value"]["guest"]) for one in frames] == [(1, True), (2, False)]


async def test_a_crowd_is_read_a_few_at_a_time_and_an_own_change_goes_ahead_of_it(system, spy):
    player = await system.guest()
    await player.open_line()
    crowd, account = [await system.guest() for _ in range(6)], spy(AccountsService, "get_account")
    account.hold()
    for one in crowd:
        await one.open_line(wait=False)
    await emit(system, AccountChanged(account_id=player.account_id))
    await system.settle()

    assert account.under_way == reads.OTHERS_AT_ONCE
    account.release()
    await system.settle()
    order = [*crowd[: reads.OTHERS_AT_ONCE], player, *crowd[reads.OTHERS_AT_ONCE :]]
    assert [one.account_id for one in account.requests] == [one.account_id for one in order]


async def test_other_views_wait_for_urgent_ones_unless_those_are_stuck(system, spy):
    crowd = [await system.guest() for _ in range(reads.URGENT_AT_ONCE + 1)]
    line, *_ = [await one.open_line() for one in crowd]
    spy(MatchmakingService, "get_whereabouts").hold()
    for one in crowd:
        await emit(system, WhereaboutsChanged(account_id=one.account_id, place="nowhere"))

    await emit(system, AccountChanged(account_id=crowd[0].account_id))
    assert await kinds_sent(system, line) == []

    await system.advance(1)
    await emit(system, AccountChanged(account_id=crowd[0].account_id))
    assert await kinds_sent(system, line) == ["account", "account"]


async def test_a_service_that_hangs_holds_up_no_other_view(system, spy):
    spy(TournamentService, "list_tournaments").hold()

    for _ in range(reads.OTHERS_AT_ONCE + 1):
        line = await (await system.guest()).open_line(wait=False)

    others = {view.name for view in ALWAYS_SENT} - {"my_tournaments"}
    assert set(await kinds_sent(system, line)) == others


async def test_a_failed_read_is_told_once_and_tried_again_ever_more_slowly(system, spy):
    wallet = spy(WalletService, "get_balance")
    wallet.error = unavailable("The wallet")
    player = await system.sign_up()
    await system.settle()
    line = await player.open_line()
    wallet.requests.clear()

    await system.advance(30)
    assert len(wallet.requests) == 5  # After 1, 3, 7, 15 and 25 s.
    wallet.error = None
    await system.advance(10)

    await line.drain()
    told = [one for one in line.frames if one.get("view", one["type"]) == "wallet"]
    assert {one.get("code") for one in told[:-1]} == {"unavailable"}
    assert (len(told), told[-1]["value"]) == (2, {"balance": 10_000, "held": 0})


async def test_a_read_that_breaks_is_logged_once_and_tried_again(system, spy, logged):
    account = spy(AccountsService, "get_account")
    account.error = RuntimeError("an old replica")
    line = await (await system.guest()).open_line()
    await system.advance(4)

    account.error = None
    await system.advance(4)

    assert await kinds_sent(system, line) == ["account"]
    assert [one["view"] for one in logged if one["log_level"] == "error"] == ["account"]
    logged.clear()


async def test_a_closed_line_leaves_nothing_behind(system, spy, backends):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    code = (await player.post("/v1/rooms", players=2))["code"]
    spy(WalletService, "get_balance").error = unavailable("The wallet")
    line = await player.open_line()
    for view in ("room", "bracket"):
        await line.watch(view, code)
    (standing := spy(AccountsService, "get_account")).hold()
    await line.send(type="watch", view="account")
    await sent(system, line)

    await hang_up(system, line)
    standing.release()
    counter = ReadCounter(system)
    await system.advance(20)

    lines = backends[-1].lines
    assert counter.take() == {}
    assert not any([list(lines), lines.awaited, lines.brackets, lines._watchers])
    assert not any([lines.reads._retries, lines.reads._failures, lines.reads._forgotten])
    assert not any(one._subjects for one in lines._followers.values())
    assert not any([lines.presence._placed, lines.presence._lines_by_account])


async def test_a_friend_who_sits_down_during_a_lines_first_read_is_not_missed(system, spy):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    await system.advance(5)
    (seated := spy(MatchmakingService, "list_seated")).hold()
    line = await player.open_line(wait=False)
    await system.settle()

    await friend.practice()
    await system.settle()
    seated.release()

    await sent(system, line)
    assert line.latest("friends")["friends"][0]["presence"] == "at_table"


async def test_with_the_bus_away_a_ticket_and_its_table_are_found_and_nothing_is_sent_twice(system):
    player, other = await system.guest(), await system.guest()
    line = await player.open_line()
    Deafness(system, is_known=True)

    await player.queue(people_only=True)
    await system.advance(2 * rounds.AWAY_ROUNDS)
    assert await kinds_sent(system, line) == ["queue"]
    await other.queue(people_only=True)
    await system.advance(2)

    assert await kinds_sent(system, line) == ["queue"]
    assert line.latest("queue")["table_id"] == await other.seated_at()


async def test_one_who_waits_hears_of_a_change_whose_event_is_held_up(system):
    code, (host,) = await system.room(people=1)
    line = await host.open_line()
    await line.watch("room", code)
    Deafness(system, is_known=False)

    await (await system.guest()).post(f"/v1/rooms/{code}/join")
    await system.advance(rounds.BACKSTOP_ROUNDS)

    assert await kinds_sent(system, line) == ["room"]
    assert line.latest("room", code)["seats"][1]


async def test_when_the_bus_is_back_all_is_read_again_a_few_lines_a_second(system, monkeypatch):
    monkeypatch.setattr(rounds, "LINES_A_ROUND", 1)
    people = [await system.sign_up() for _ in range(3)]
    await system.settle()
    lines = [await one.open_line() for one in people]
    deafness = Deafness(system, is_known=True)
    for one in people[:2]:
        await one.post("/v1/wallet/daily-bonus")
    await system.client(AccountsService).sign_out(SignOutRequest(session_id=session_of(people[2])))

    deafness.end()
    await system.advance(1)

    assert [sorted(await kinds_sent(system, line)) for line in lines] == [
        ["daily_bonus", "wallet"],
        [],
        [],
    ]
    await system.advance(3)
    assert sorted(await kinds_sent(system, lines[1])) == ["daily_bonus", "wallet"]
    assert await lines[2].closed_with() == 4401
