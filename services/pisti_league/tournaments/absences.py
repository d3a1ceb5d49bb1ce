"""Players of a round robin who are known to be away: for a round, for a time, or for good.

A bot is given their seat. A side that is left with no person loses the match at once, so that its
opponents need not come.
"""

from collections.abc import Sequence

from pisti_league.invitees import store as invitees
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import entrants
from pisti_league.tournaments import changes, registration, round_robin, store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules import bracket, calls
from pisti_league.tournaments.rules.bracket import DecidedBy, Match
from pisti_league.tournaments.rules.entrant import Dropped, Entrant, Status
from pisti_league.tournaments.rules.terms import Format, is_season
from pisti_league.tournaments.store import Stage
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.storage.database import Transaction


def announce(
    transaction: Transaction, moment: Moment, tournament_id: str, account_id: str, round_number: int
) -> None:
    journal.lock_service(transaction)
    tournament = invitees.seen_by(transaction, tournament_id, account_id)
    entrant = store.entrant(transaction, tournament_id, account_id)
    if entrant is None:
        raise Conflict("not_registered", "You are not registered for this tournament.")
    own = store.matches_where(transaction, store.has_side_of(entrant)) if entrant.seed else []
    match = next((one for one in own if one.is_fixture and one.round == round_number), None)
    if match is None:
        raise NotFound("fixture_not_found", "You have no match in that round of a round robin.")
    if match.has_bot(_seat_of(transaction, match, entrant)):
        return
    if tournament.stage in store.OVER:
        raise Conflict("tournament_over", "The tournament is over.")
    if not match.is_unasked:
        raise Conflict("fixture_started", "That match has begun, or is decided.")
    _give_up_seats(transaction, moment, entrant, [match])


def withdraw(transaction: Transaction, moment: Moment, tournament_id: str, account_id: str) -> None:
    """From any tournament. Only a round robin can be left once it has started."""
    journal.lock_service(transaction)
    invitees.seen_by(transaction, tournament_id, account_id)
    entrant = store.entrant(transaction, tournament_id, account_id)
    if entrant and is_in_play(transaction, entrant):
        _retire(transaction, moment, entrant, news=None)
    elif not (entrant and entrant.status == Dropped.RETIRED):
        registration.withdraw(transaction, moment.now_ms, tournament_id, account_id)


def is_in_play(transaction: Transaction, entrant: Entrant) -> bool:
    """Whether the entry is one of a running round robin, and has not been given up."""
    tournament = store.get(transaction, entrant.tournament_id)
    is_running = tournament.stage == Stage.DRAWN and tournament.terms.format == Format.ROUND_ROBIN
    return is_running and entrant.status == Status.PLAYING


def _retire(transaction: Transaction, moment: Moment, entrant: Entrant, news: News | None) -> None:
    """What they have played stands, and a match that has begun goes on."""
    retired = entrant._replace(status=Dropped.RETIRED)
    changes.put_entrants(transaction, moment.now_ms, [retired], news)
    changes.show(transaction, entrant.tournament_id, Part.PLACES)
    give_up_the_rest(transaction, moment, retired)


def give_up_the_rest(transaction: Transaction, moment: Moment, entrant: Entrant) -> None:
    _give_up_seats(transaction, moment, entrant, _still_to_play(transaction, entrant))


def stay_away(transaction: Transaction, moment: Moment, entrant: Entrant, until_ms: int) -> None:
    """For a break or an exclusion. One evening is played out, as a bracket is."""
    if not is_season(store.get(transaction, entrant.tournament_id).terms):
        return
    coming = _still_to_play(transaction, entrant)
    missed = [match for match in coming if (match.round_ms or 0) < until_ms]
    if missed and missed == coming:
        _retire(transaction, moment, entrant, News.ENTRY_REMOVED)
    elif missed:
        changes.tell(transaction, moment.now_ms, [entrant], News.AWAY)
        _give_up_seats(transaction, moment, entrant, missed)


def _still_to_play(transaction: Transaction, entrant: Entrant) -> list[Match]:
    own = store.matches_where(transaction, store.has_side_of(entrant))
    return [
        match
        for match in own
        if match.is_unasked and not match.has_bot(_seat_of(transaction, match, entrant))
    ]


def _give_up_seats(
    transaction: Transaction, moment: Moment, entrant: Entrant, matches: Sequence[Match]
) -> None:
    if not matches:
        return
    tournament_id = entrant.tournament_id
    players = store.get(transaction, tournament_id).terms.players
    for match in matches:
        seat = _seat_of(transaction, match, entrant)
        still_busy = [one for one in range(players) if match.is_busy(one) and one != seat]
        without = match.with_bots([seat]).with_busy(still_busy)
        if any(is_absent := without.bots_alone(players)):
            conceded = bracket.walkover(without, is_absent, DecidedBy.FORFEIT)
            round_robin.note_result(transaction, moment, conceded)
        else:
            changes.put_match(transaction, moment, without)
    is_partner = entrants.c.partner_id == entrant.account_id, entrants.c.status == Status.PLAYING
    partners = store.entrants_of(transaction, tournament_id, *is_partner)
    changes.tell(transaction, moment.now_ms, partners, News.PARTNER_AWAY, entrant.account_id)
    changes.show(transaction, tournament_id, Part.BRACKET)
    round_robin.go_on(transaction, moment, tournament_id, moment.now_ms)


def _seat_of(transaction: Transaction, match: Match, entrant: Entrant) -> int:
    return calls.seat_of(store.players_of(transaction, match), entrant.account_id)
