"""Changing a tournament, and publishing what players are to see and be told of it.

Every change goes through here, but for a rebuild's, which must publish nothing.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from pisti_contracts import tournaments_pb2 as pb
from pisti_league.moment import Moment
from pisti_league.schema import entrants
from pisti_league.tournaments import maintenance, store
from pisti_league.tournaments.rules import calls
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.calls import Call
from pisti_league.tournaments.rules.entrant import Entrant
from pisti_league.tournaments.store import Tournament
from pisti_platform.storage.database import Transaction


class Part(StrEnum):
    STATUS = "status"
    ENTRANTS = "entrants"
    BRACKET = "bracket"
    PLACES = "places"
    INVITEES = "invitees"


class News(StrEnum):
    CHECK_IN_OPEN = "check_in_open"
    PARTNER_JOINED = "partner_joined"
    PARTNER_LEFT = "partner_left"
    PARTNER_ABSENT = "partner_absent"
    PARTNER_ASSIGNED = "partner_assigned"
    PARTNER_REPLACED = "partner_replaced"
    ENTRY_REMOVED = "entry_removed"
    MISSED_CHECK_IN = "missed_check_in"
    UNPAIRED = "unpaired"
    REPLACED = "replaced"
    NO_SHOW = "no_show"
    WALKOVER = "walkover"
    OUT = "out"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    PAUSED = "paused"
    INVITED = "invited"
    UNINVITED = "uninvited"
    # The rest are for round robins.
    STARTS_SOON = "starts_soon"
    BYE = "bye"
    MATCH_CONCEDED = "match_conceded"
    MATCH_MISSED = "match_missed"
    MATCH_VOID = "match_void"
    ROUND_POSTPONED = "round_postponed"
    AWAY = "away"
    PARTNER_AWAY = "partner_away"


def show(transaction: Transaction, tournament_id: str, *parts: Part) -> None:
    for part in parts:
        changed = pb.TournamentChanged(tournament_id=tournament_id, part=part)
        transaction.emit(tournament_id, changed)


def tell(
    transaction: Transaction,
    now_ms: int,
    told: Sequence[Entrant],
    news: News | None = None,
    partner_id: str | None = None,
    starts_at_ms: int | None = None,
) -> None:
    """That their entries changed. They are entrants of one tournament."""
    if not told:
        return
    starts_at_ms = starts_at_ms or store.get(transaction, told[0].tournament_id).starts_at_ms
    for one in told:
        changed = pb.TournamentEntryChanged(
            tournament_id=one.tournament_id,
            account_id=one.account_id,
            at_ms=now_ms,
            news=news,
            partner_id=partner_id,
            place=one.place,
            starts_at_ms=starts_at_ms,
        )
        transaction.emit(one.tournament_id, changed)


def put_status(transaction: Transaction, now_ms: int, tournament: Tournament) -> None:
    """For a tournament that is new, or at a new stage, or that the clock has moved on."""
    store.put(transaction, tournament._replace(published_status=tournament.phase_at(now_ms)))
    show(transaction, tournament.tournament_id, Part.STATUS, Part.PLACES)


def put_entrants(
    transaction: Transaction, now_ms: int, changed: Sequence[Entrant], news: News | None = None
) -> None:
    store.put_entrants(transaction, changed)
    tell(transaction, now_ms, changed, news)


def remove_entrant(transaction: Transaction, now_ms: int, gone: Entrant, news: News | None) -> None:
    """Before the start. Their partner stays, and is free to pair again."""
    tournament_id, account_id = gone.tournament_id, gone.account_id
    partners = store.entrants_of(transaction, tournament_id, entrants.c.partner_id == account_id)
    store.remove_entrant(transaction, gone)
    tell(transaction, now_ms, [gone], news)
    tell(transaction, now_ms, partners, News.PARTNER_LEFT, account_id)
    show(transaction, tournament_id, Part.ENTRANTS, Part.PLACES)


def put_match(
    transaction: Transaction, moment: Moment, match: Match, *, is_past: bool = False
) -> None:
    """`is_past` says that we hear of its table too late for anybody to be called there.

    During maintenance it gets no time. A request that is on its way may yet give it a table.
    """
    is_due = match.seat_at_ms and not match.is_planned
    if is_due and match.asked_at_ms is None and maintenance.current(transaction).is_on:
        match = match._replace(seat_at_ms=None, busy_since_ms=None, busy_seats=0)
        seated = store.players_of(transaction, match).items()
        wanted = [one for seat, one in seated if calls.is_wanted(match, seat, one)]
        tell(transaction, moment.now_ms, wanted, News.PAUSED)
    before = store.match_at(transaction, *match[:3]) or Match(*match[:3])
    store.put_matches(transaction, match)
    if (match.shown, match.is_planned) != (
        before.shown,
        before.is_planned,
    ) and not match.is_roll_call:
        show(transaction, match.tournament_id, Part.BRACKET)
    earlier, later = (calls.call_to(one, moment.settings.waits) for one in (before, match))
    if (earlier, before.busy_seats, before.bot_seats) == (later, match.busy_seats, match.bot_seats):
        return
    players = store.players_of(transaction, match)
    for seat, entrant in players.items():
        had = None if before.has_bot(seat) else earlier
        has = later if calls.is_wanted(match, seat, entrant) and not is_past else None
        for called in _called(moment.now_ms, entrant, had, has):
            transaction.emit(match.tournament_id, called)
    tell(transaction, moment.now_ms, list(players.values()))


def _called(
    now_ms: int, entrant: Entrant, had: Call | None, has: Call | None
) -> Iterable[pb.TournamentCalled]:
    def event(call: Call, *, over: bool) -> pb.TournamentCalled:
        return pb.TournamentCalled(
            tournament_id=entrant.tournament_id,
            account_id=entrant.account_id,
            at_ms=now_ms,
            over=over,
            **call._asdict(),
        )

    if has and has != had:
        yield event(has, over=False)
    elif had and not has and not had.table_id:
        yield event(had, over=True)
