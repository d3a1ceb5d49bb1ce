"""Tournaments as the API gives them."""

from itertools import groupby
from typing import Final

from sqlalchemy import ColumnElement, bindparam, exists, func, select

from pisti_contracts import tournaments_pb2 as pb
from pisti_league.invitees import store as invitees
from pisti_league.invitees.rules import Status as Answer
from pisti_league.moment import Moment
from pisti_league.schema import bans, deleted_accounts, entrants, tournaments
from pisti_league.settings import PAGING
from pisti_league.tournaments import cross_table, store
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules import calls
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.entrant import DROPPED, MERITS, Dropped, Entrant, Status
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import OVER, Stage, Tournament
from pisti_platform.storage.database import Transaction
from pisti_table_link.options import require_one_of

_BEST_FIRST: Final = (
    entrants.c.place.nulls_last(),
    entrants.c.seed.nulls_last(),
    *(entrants.c[merit].desc() for merit in MERITS),
    entrants.c.number,
)
_IS_LISTED: Final = (
    entrants.c.status.not_in(DROPPED),
    ~exists().where(deleted_accounts.c.account_id == entrants.c.account_id),
    # A place that was won before the ban stays.
    entrants.c.place.is_not(None) | ~exists().where(bans.c.account_id == entrants.c.account_id),
)
_SHELVES: Final = ("open", "past", "invited", "mine")
_HAS_ENTERED: Final = tournaments.c.tournament_id.in_(
    select(entrants.c.tournament_id).where(
        entrants.c.account_id == bindparam("account_id"), store.STANDS
    )
)
_COUNT: Final = select(func.count()).select_from(tournaments)
_COUNT_ENTERED: Final = _COUNT.where(_HAS_ENTERED)


def one(
    transaction: Transaction, moment: Moment, tournament_id: str, account_id: str = ""
) -> pb.GetTournamentResponse:
    tournament = invitees.seen_by(transaction, tournament_id, account_id)
    return _shown(transaction, moment, tournament, account_id)


def listing(
    transaction: Transaction, moment: Moment, request: pb.ListTournamentsRequest
) -> pb.ListTournamentsResponse:
    require_one_of("show", show := request.show or "open", _SHELVES)
    is_listed = _is_on_shelf(show, request.account_id)
    # Every line that opens asks for the player's own, and most have none.
    counting = _COUNT_ENTERED if show == "mine" else _COUNT.where(is_listed)
    total = transaction.execute(counting, account_id=request.account_id).scalar_one()
    window = PAGING.window(request.paging, total)
    if not total:
        return pb.ListTournamentsResponse(list=pb.TournamentList())
    starts = tournaments.c.starts_at_ms
    order = starts.asc() if show == "open" else starts.desc()
    query = select(tournaments).where(is_listed).order_by(order, tournaments.c.tournament_id)
    query = query.params(account_id=request.account_id)
    listed = pb.ListTournamentsResponse(list=pb.TournamentList(next=window.next))
    for tournament in store.selected(transaction, query.offset(window.offset).limit(window.limit)):
        shown = _shown(transaction, moment, tournament, request.account_id)
        listed.list.tournaments.append(shown.tournament)
        listed.account_ids.extend(shown.account_ids)
        listed.host_ids.extend(shown.host_ids)
    return listed


def _is_on_shelf(show: str, account_id: str) -> ColumnElement[bool]:
    if show == "mine":
        return _HAS_ENTERED
    if show == "invited":
        return invitees.has_invited(account_id, Answer.INVITED, Answer.DECLINED)
    is_shown = invitees.is_listed_for(account_id)
    if show == "open":
        return tournaments.c.stage.not_in(OVER) & is_shown
    was_planned = tournaments.c.cancel_reason.is_distinct_from(CancelReason.UNSCHEDULED.value)
    return tournaments.c.stage.in_(OVER) & was_planned & is_shown


def places(
    transaction: Transaction, now_ms: int, request: pb.ListPlacesRequest
) -> pb.ListPlacesResponse:
    tournament = invitees.seen_by(transaction, request.tournament_id, request.account_id)
    is_in_it = entrants.c.tournament_id == tournament.tournament_id
    ordered = select(entrants.c.account_id).where(is_in_it, *_IS_LISTED).order_by(*_BEST_FIRST)
    everyone: list[str] = list(transaction.execute(ordered).scalars())
    if scores := cross_table.scores(transaction, now_ms, tournament):
        everyone = [account_id for account_id in scores if account_id in everyone]
    mine = everyone.index(request.account_id) if request.account_id in everyone else None
    window = PAGING.window(
        request.paging, len(everyone), mine if request.paging.around_me else None
    )
    account_ids = everyone[window.offset : window.offset + window.limit]
    on_page = entrants.c.account_id.in_(account_ids)
    found = store.entrants_of(transaction, tournament.tournament_id, on_page)
    shown = pb.TournamentPlaces(total=len(everyone), next=window.next, previous=window.previous)
    is_live_table = tournament.terms.format == Format.POINTS and tournament.stage == Stage.OPEN
    found.sort(key=lambda entrant: account_ids.index(entrant.account_id))
    for place, entrant in enumerate(found, window.offset + 1):
        score = scores.get(entrant.account_id, entrant)
        so_far = place if is_live_table else score.place
        shown.rows.add(
            place=entrant.place if tournament.stage in OVER else so_far,
            player=pb.Competitor(me=entrant.account_id == request.account_id),
            seed=entrant.seed,
            points=score.points,
            played=score.played,
            won=score.won,
            difference=score.difference,
            prize=entrant.prize,
        )
    return pb.ListPlacesResponse(places=shown, account_ids=account_ids)


def bracket(transaction: Transaction, request: pb.GetBracketRequest) -> pb.GetBracketResponse:
    tournament = invitees.seen_by(transaction, request.tournament_id, request.account_id)
    tournament_id = tournament.tournament_id
    viewers = None if request.account_id else invitees.viewers(transaction, tournament)
    if tournament.terms.format == Format.ROUND_ROBIN:
        return pb.GetBracketResponse(bracket=pb.Bracket(), viewers=viewers)
    matches = [one for one in store.matches_of(transaction, tournament_id) if not one.is_roll_call]
    seeds = select(entrants.c.seed, entrants.c.account_id).order_by(
        entrants.c.seed, entrants.c.number
    )
    is_drawn = entrants.c.tournament_id == tournament_id, entrants.c.seed.is_not(None)
    drawn = transaction.execute(seeds.where(*is_drawn)).all()
    shown = pb.Bracket(rounds=matches[-1].round if matches else 0, matches=map(_match, matches))
    for seed, team in groupby(drawn, lambda entrant: entrant.seed):
        players = shown.teams.add(seed=seed).players
        for entrant in team:
            players.add(me=entrant.account_id == request.account_id)
    return pb.GetBracketResponse(
        bracket=shown,
        account_ids=[each.account_id for each in drawn],
        viewers=viewers,
    )


def _shown(
    transaction: Transaction, moment: Moment, tournament: Tournament, account_id: str
) -> pb.GetTournamentResponse:
    tournament_id = tournament.tournament_id
    entrant = store.entrant(transaction, tournament_id, account_id)
    shown = pb.Tournament(
        tournament_id=tournament_id,
        terms=tournament.terms,
        status=tournament.status_at(moment.now_ms),
        cancel_reason=tournament.cancel_reason,
        entrants=store.count_entrants(transaction, tournament_id),
        entry=_entry(tournament, moment.now_ms, entrant) if entrant else None,
    )
    if entrant and entrant.partner_id and tournament.stage == Stage.OPEN:
        partner = store.entrant(transaction, tournament_id, entrant.partner_id)
        shown.entry.partner_checked_in = bool(partner and partner.status == Status.CHECKED_IN)
    if entrant and entrant.seed and tournament.stage == Stage.DRAWN:
        _add_latest_match(transaction, moment, tournament, entrant, shown.entry)
    partners = [entrant.partner_id] if entrant and entrant.partner_id else []
    hosts = _add_door(transaction, shown, account_id) if tournament.terms.invited_only else []
    return pb.GetTournamentResponse(tournament=shown, account_ids=partners, host_ids=hosts)


def _add_door(transaction: Transaction, shown: pb.Tournament, account_id: str) -> list[str]:
    """Gives the host, if there is one."""
    if invitation := invitees.find(transaction, shown.tournament_id, account_id):
        shown.invitation = invitation.status if invitation.admits else Answer.DECLINED
    door = invitees.door_of(transaction, shown.tournament_id)
    if not (door and door.host_id):
        return []
    shown.host.CopyFrom(pb.Competitor(me=door.host_id == account_id))
    return [door.host_id]


def _add_latest_match(
    transaction: Transaction,
    moment: Moment,
    tournament: Tournament,
    entrant: Entrant,
    entry: pb.TournamentEntry,
) -> None:
    own = store.matches_where(transaction, store.has_side_of(entrant))
    match = next((one for one in own if not one.decided_by), own[-1])
    if match.is_fixture and not match.decided_by and entrant.status == Status.PLAYING:
        entry.next_round = match.round
        if (match.round_ms or 0) > moment.now_ms:
            entry.next_round_at_ms = match.round_ms or 0
    if entrant.status == Status.OUT and match.decided_by:
        entry.out_by = match.decided_by
    entry.paused = entrant.status == Status.PLAYING and match.is_paused
    call = calls.call_to(match, moment.settings.waits)
    if entrant.status != Status.PLAYING or call is None:
        return
    seat = calls.seat_of(store.players_of(transaction, match), entrant.account_id)
    entry.roll_call, entry.replaced = match.is_roll_call, match.has_bot(seat)
    if not entry.replaced:
        entry.call.CopyFrom(
            pb.MatchCall(
                starts_at_ms=call.starts_at_ms,
                until_ms=call.until_ms,
                table_id=call.table_id,
                waiting_for=calls.waiting_for(match, seat, tournament.terms.players),
            )
        )


def _entry(tournament: Tournament, now_ms: int, entrant: Entrant) -> pb.TournamentEntry:
    status = entrant.status
    if status in (Dropped.DISQUALIFIED, Dropped.RETIRED):
        status = Status.OUT
    elif tournament.terms.format == Format.POINTS and tournament.status_at(now_ms) == "running":
        status = Status.PLAYING
    elif tournament.stage == Stage.CANCELLED and status == Status.PLAYING:
        status = Status.OUT
    is_inviting = tournament.stage == Stage.OPEN and not entrant.partner_id
    return pb.TournamentEntry(
        status=status,
        pair_code=entrant.pair_code if is_inviting else None,
        partner=pb.Competitor() if entrant.partner_id else None,
        seed=entrant.seed,
        place=entrant.place,
        prize=entrant.prize,
        withdrawn=entrant.status == Dropped.RETIRED,
    )


def _match(match: Match) -> pb.BracketMatch:
    waiting = "seating" if match.seat_at_ms else "pending"
    return pb.BracketMatch(
        round=match.round,
        slot=match.slot,
        first=match.first_seed,
        second=match.second_seed,
        status="decided" if match.decided_by else "playing" if match.table_id else waiting,
        winner=match.winner,
        decided_by=match.decided_by,
        totals=[total for total in (match.first_total, match.second_total) if total is not None],
        seat_at_ms=match.seat_at_ms,
        table_id=None if match.decided_by else match.table_id,
    )
