"""Signs that a player is there: a request of theirs, or a gateway's word that their app is open."""

from collections.abc import Sequence
from typing import Final

from pisti_matchmaking import locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.rooms.rules import AWAY_AFTER_MS
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement

# A poll comes each second. Writing down this many in the time that silence may last is enough.
_NOTES_PER_SILENCE: Final = 6


def is_worth_noting(claim: Claim, moment: Moment) -> bool:
    silence_ms = to_ms(moment.settings.ticket_lapse_seconds)
    if claim.kind == Kind.ROOM:
        if claim.is_away:
            return True
        silence_ms = min(AWAY_AFTER_MS, to_ms(moment.settings.room_lapse_seconds))
    return abs(moment.now_ms - claim.seen_ms) >= silence_ms // _NOTES_PER_SILENCE


def note(
    transaction: Transaction,
    moment: Moment,
    present_ids: Sequence[str],
    gone_ids: Sequence[str] = (),
) -> None:
    locks.people(transaction, [*present_ids, *gone_ids])
    claims.note_seen(transaction, present_ids, moment.now_ms)
    for claim in claims.among(transaction, [*present_ids, *gone_ids]):
        _mark(transaction, claim, is_away=claim.account_id not in present_ids)


@one_statement
def fallen_silent(transaction: Transaction, moment: Moment) -> list[Claim]:
    columns = schema.claims.c
    is_silent = columns.seen_ms < moment.now_ms - AWAY_AFTER_MS
    return claims.where(
        transaction, columns.kind == Kind.ROOM, columns.is_away.is_not(True), is_silent
    )


def mark_silent(transaction: Transaction, moment: Moment) -> None:
    locks.people(transaction, [claim.account_id for claim in fallen_silent(transaction, moment)])
    for claim in fallen_silent(transaction, moment):
        if locks.holds(transaction, claim.account_id):
            _mark(transaction, claim, is_away=True)


def _mark(transaction: Transaction, claim: Claim, *, is_away: bool) -> None:
    if claim.kind == Kind.ROOM and bool(claim.is_away) != is_away:
        claims.change_member(transaction, claim.place, claim.account_id, is_away=is_away)
