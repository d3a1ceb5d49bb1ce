"""Speaks to the inbox as the other services do: through their outboxes."""

import asyncio

from pisti_contracts.matchmaking_pb2 import InvitationEnded, InvitationSent, WhereaboutsChanged
from pisti_contracts.tournaments_pb2 import TournamentCalled, TournamentEntryChanged
from pisti_inbox.push.sender import Sender
from pisti_platform.topics import source_of
from tests.support.players import until

CUP, TABLE, FRIEND = "c" * 26, "t" * 26, "f" * 26


def is_sending():
    return any(task.get_coro().cr_code is Sender._send.__code__ for task in asyncio.all_tasks())


async def all_sent(system):
    """Pushes go over real sockets, which `settle` does not wait for."""

    async def is_quiet():
        await system.settle()
        return not is_sending()

    await until(is_quiet)


async def emit(system, *events):
    """They are of one service, and are heard together."""

    def work(transaction):
        for event in events:
            transaction.emit("one key", event)

    await system.databases[source_of(type(events[0]))].write(work)
    await system.settle()


async def tell(system, *events):
    await emit(system, *events)
    await all_sent(system)


async def wait(system, seconds):
    """Time passes at a stroke, and what is due by then is sent."""
    await system.jump(seconds)
    await all_sent(system)


def called(system, player, **changes):
    now_ms = system.clock.now_ms()
    facts = {"at_ms": now_ms, "starts_at_ms": now_ms + 30_000, "until_ms": now_ms + 330_000}
    return TournamentCalled(
        tournament_id=CUP, account_id=player.account_id, **{"key": "1.0"} | facts | changes
    )


def entry_changed(system, player, news):
    now_ms = system.clock.now_ms()
    return TournamentEntryChanged(
        tournament_id=CUP,
        account_id=player.account_id,
        at_ms=now_ms,
        news=news,
        starts_at_ms=now_ms + 900_000,
    )


def invited(system, player, sender_id=FRIEND):
    return InvitationSent(
        code="KAHVE7",
        sender_id=sender_id,
        recipient_id=player.account_id,
        at_ms=system.clock.now_ms(),
    )


def uninvited(system, player):
    return InvitationEnded(
        code="KAHVE7",
        sender_id=FRIEND,
        recipient_id=player.account_id,
        at_ms=system.clock.now_ms(),
        reason="withdrawn",
    )


def seated(system, player, mode="quick_play", table_id=TABLE):
    return WhereaboutsChanged(
        account_id=player.account_id,
        at_ms=system.clock.now_ms(),
        place="table",
        table_id=table_id,
        mode=mode,
    )


def unseated(system, player):
    return WhereaboutsChanged(
        account_id=player.account_id, at_ms=system.clock.now_ms(), place="nowhere"
    )
