"""The draw of a knock-out or a round robin: who takes part, with whom, and with which seed."""

from collections.abc import Iterator, Sequence
from typing import Final

from pisti_league.journal import projections
from pisti_league.moment import Moment
from pisti_league.tournaments import changes, lifecycle, store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.lifecycle import CancelReason
from pisti_league.tournaments.rules import bracket
from pisti_league.tournaments.rules.bracket import Team
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_league.tournaments.rules.terms import has_pairs, is_season
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Transaction

# Later than this, those who checked in will have gone.
_LATEST_DRAW_MS: Final = 900_000


def seed_sides(transaction: Transaction, moment: Moment, tournament: Tournament) -> int:
    """Gives the number of sides, or 0 if the tournament had to be cancelled."""
    tournament_id, terms = tournament.tournament_id, tournament.terms
    # A season is drawn however late, and its first night is postponed.
    if not is_season(terms) and moment.now_ms > terms.starts_at_ms + _LATEST_DRAW_MS:
        lifecycle.cancel(transaction, moment, tournament_id, CancelReason.MISSED_START)
        return 0
    _withdraw_barred(transaction, moment, tournament_id)
    registered = store.entrants_of(transaction, tournament_id)
    present = [one for one in registered if one.status == Status.CHECKED_IN or is_season(terms)]
    account_ids = [one.account_id for one in present]
    ratings = projections.ratings_of(transaction, terms.players, account_ids)
    strength = {one: rating.mu for one, rating in zip(account_ids, ratings, strict=True)}
    teams = bracket.seeded_teams(present, strength, pairs=has_pairs(terms))
    if sum(map(len, teams)) < terms.min_entrants:
        lifecycle.cancel(transaction, moment, tournament_id, CancelReason.TOO_FEW_ENTRANTS)
        return 0

    now_ms = moment.now_ms
    changes.put_status(transaction, now_ms, tournament._replace(stage=Stage.DRAWN, due_ms=None))
    drawn = _drawn(registered, present, teams)
    store.put_entrants(transaction, drawn)
    for before, after in zip(registered, drawn, strict=True):
        for news, partner_id in _news_of_the_draw(before, after):
            changes.tell(transaction, now_ms, [after], news, partner_id)
    return len(teams)


def _withdraw_barred(transaction: Transaction, moment: Moment, tournament_id: str) -> None:
    registered = {one.account_id: one for one in store.entrants_of(transaction, tournament_id)}
    deleted = projections.deleted_among(transaction, list(registered))
    for account_id in projections.barred_among(transaction, list(registered), moment.now_ms):
        news = None if account_id in deleted else News.ENTRY_REMOVED
        changes.remove_entrant(transaction, moment.now_ms, registered[account_id], news)


def _drawn(
    registered: Sequence[Entrant], present: Sequence[Entrant], teams: Sequence[Team]
) -> list[Entrant]:
    here = {one.account_id for one in present}
    drawn = {
        one.account_id: one._replace(
            status=Status.UNPAIRED if one.account_id in here else Status.NO_SHOW,
            partner_id=None,
        )
        for one in registered
    }
    for seed, team in enumerate(teams, 1):
        for one in team:
            partner_id = next((other.account_id for other in team if other != one), None)
            playing = one._replace(status=Status.PLAYING, seed=seed, partner_id=partner_id)
            drawn[one.account_id] = playing
    return list(drawn.values())


def _news_of_the_draw(before: Entrant, after: Entrant) -> Iterator[tuple[News, str | None]]:
    """Each with the partner that it is about."""
    if after.status == Status.NO_SHOW:
        yield News.MISSED_CHECK_IN, None
        return
    if before.partner_id and before.partner_id != after.partner_id:
        yield News.PARTNER_ABSENT, before.partner_id
    if after.status == Status.UNPAIRED:
        yield News.UNPAIRED, None
    elif after.partner_id != before.partner_id:
        yield News.PARTNER_ASSIGNED, after.partner_id
