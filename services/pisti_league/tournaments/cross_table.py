"""A round robin as the API gives it. Scores are worked out from its matches on each reading."""

from collections.abc import Sequence
from itertools import groupby

from pisti_contracts import round_robins_pb2 as pb
from pisti_contracts.tournaments_pb2 import Competitor
from pisti_league.invitees import store as invitees
from pisti_league.journal import projections
from pisti_league.schema import entrants
from pisti_league.tournaments import store
from pisti_league.tournaments.rules import calls, ranking
from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.entrant import DROPPED, Entrant
from pisti_league.tournaments.rules.ranking import Score
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Transaction


def read(
    transaction: Transaction, now_ms: int, request: pb.GetCrossTableRequest
) -> pb.GetCrossTableResponse:
    tournament = invitees.seen_by(transaction, request.tournament_id, request.account_id)
    found = pb.GetCrossTableResponse(cross_table=pb.CrossTable())
    drawn, matches = _drawn(transaction, tournament)
    shown, me = found.cross_table, request.account_id
    for score in _table(transaction, now_ms, tournament, drawn, matches):
        side = [one.account_id for one in drawn if one.seed == score.seed]
        found.account_ids.extend(side)
        players = [Competitor(me=account_id == me) for account_id in side]
        shown.sides.add(players=players, played=score.played, **score._asdict())

    is_running = tournament.stage == Stage.DRAWN
    seeds = {side.seed for side in shown.sides}
    my_seed = next((one.seed for one in drawn if one.account_id == me), None)
    # The start of the latest round that is still to be finished.
    awaited_ms = 0
    for number, group in groupby(matches, lambda match: match.round):
        in_round = list(group)
        starts_ms = max(match.round_ms or 0 for match in in_round)
        resting = seeds.difference(seed for match in in_round for seed in match.seeds)
        listed = shown.rounds.add(
            round=number,
            starts_at_ms=starts_ms if starts_ms > awaited_ms else None,
            bye=min(resting, default=None),
        )
        for match in in_round:
            listed.fixtures.append(_fixture(match, is_running=is_running))
            if my_seed in match.seeds:
                seat = calls.seat_of(calls.by_seat(match, drawn), me)
                listed.fixtures[-1].without_me = match.has_bot(seat)
        if not all(match.decided_by for match in in_round):
            awaited_ms = max(awaited_ms, starts_ms)
            if is_running and not shown.current_round:
                shown.current_round = number
    return found


def scores(transaction: Transaction, now_ms: int, tournament: Tournament) -> dict[str, Score]:
    """By account, best first. Empty until the draw, and for another format."""
    drawn, matches = _drawn(transaction, tournament)
    table = _table(transaction, now_ms, tournament, drawn, matches)
    return {one.account_id: score for score in table for one in drawn if one.seed == score.seed}


def _drawn(transaction: Transaction, tournament: Tournament) -> tuple[list[Entrant], list[Match]]:
    if tournament.terms.format != Format.ROUND_ROBIN:
        return [], []
    tournament_id = tournament.tournament_id
    drawn = store.entrants_of(transaction, tournament_id, entrants.c.seed.is_not(None))
    return drawn, store.matches_of(transaction, tournament_id)


def _table(
    transaction: Transaction,
    now_ms: int,
    tournament: Tournament,
    drawn: Sequence[Entrant],
    matches: Sequence[Match],
) -> list[Score]:
    if not matches:
        return []
    if tournament.stage == Stage.FINISHED:
        ranked = [one for one in drawn if one.place]
    else:
        barred = projections.barred_among(transaction, [one.account_id for one in drawn], now_ms)
        ranked = [
            one for one in drawn if one.status not in DROPPED and one.account_id not in barred
        ]
    return ranking.table(matches, {one.seed for one in ranked if one.seed})


def _fixture(match: Match, *, is_running: bool) -> pb.Fixture:
    first, second = match.seeds
    return pb.Fixture(
        first=first,
        second=second,
        status="decided" if match.decided_by else _status(match) if is_running else "cancelled",
        winner=match.winner,
        decided_by=match.decided_by,
        totals=[total for total in (match.first_total, match.second_total) if total is not None],
        points=[ranking.points_of(match, seed) for seed in match.seeds if match.decided_by],
        table_id=match.table_id,
    )


def _status(match: Match) -> str:
    if match.table_id:
        return "playing"
    if match.is_planned:
        return "planned"
    return "paused" if match.is_paused else "seating"
