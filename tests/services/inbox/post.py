"""Speaks to the inbox through the other services' outboxes, and reads it as players do."""

from pisti_contracts import table_pb2 as tb
from pisti_contracts.inbox_pb2 import InboxChanged
from pisti_contracts.matchmaking_pb2 import InvitationEnded, InvitationSent
from pisti_contracts.tournaments_pb2 import TournamentCalled
from pisti_platform.ids import new_id
from pisti_platform.topics import source_of
from pisti_wiring.audit import faults_of
from pisti_wiring.services import SERVICES
from tests.services.wallet import lounge

CUP = "0" * 25 + "c"
MINUTE_MS = 60_000
_ALWAYS = ("notice_id", "at_ms", "seq")


def an_id(system):
    return new_id(system.clock.now_ms(), system.random)


async def publish(system, *events):
    """All of one source go in one transaction, and under one key."""

    def emit(transaction):
        for event in events:
            transaction.emit("key", event)

    await system.databases[source_of(type(events[0]))].write(emit)
    await system.settle()


async def notices(player, query=""):
    await player.site.settle()
    return (await player.get(f"/v1/me/notices?limit=100{query}"))["notices"]


async def told(player):
    """Newest first, and without the facts that are null or that every notice has."""
    return [
        {name: value for name, value in one.items() if value and name not in _ALWAYS}
        for one in await notices(player)
    ]


async def kinds(player):
    return [notice["kind"] for notice in await notices(player)]


async def announced(system, player):
    """The `seq` of each InboxChanged."""
    changes = await lounge.published(system, InboxChanged)
    return [one.seq for one in changes if one.account_id == player.account_id]


async def inbox_faults(system):
    return [fault async for fault in faults_of("inbox", system.databases)]


async def run_only(system, services=SERVICES, **how):
    system.services = services
    await system.restart(**how)


def table(system, *players, stake=500, mode=tb.MODE_LOUNGE):
    account_ids = [player.account_id if player else "" for player in players]
    spec = lounge.spec_for(account_ids, an_id(system), system.clock.now_ms(), stake)
    spec.mode = mode
    return spec


def vacated(spec, player, reason):
    return tb.SeatVacated(
        table_id=spec.table_id,
        account_id=player.account_id,
        spec=spec,
        reason=reason,
        at_ms=spec.formed_at_ms,
    )


def invited(sender, recipient, code="ABC123"):
    return InvitationSent(**_invitation(sender, recipient, code))


def uninvited(sender, recipient, reason, code="ABC123"):
    return InvitationEnded(reason=reason, **_invitation(sender, recipient, code))


def called(player, key="round 1", starts_at_ms=1, **facts):
    return TournamentCalled(
        tournament_id=CUP,
        key=key,
        starts_at_ms=starts_at_ms,
        until_ms=starts_at_ms + MINUTE_MS,
        **about(player),
        **facts,
    )


def about(player):
    return {"account_id": player.account_id, "at_ms": player.site.clock.now_ms()}


def _invitation(sender, recipient, code):
    return {
        "code": code,
        "sender_id": sender.account_id,
        "recipient_id": recipient.account_id,
        "at_ms": sender.site.clock.now_ms(),
    }
