"""The weekly league's groups: joining one, scoring in it, and closing the week."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from pisti_contracts.league_journal_pb2 import WeekBegan
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_league import rows
from pisti_league.schema import history, players, week_places, weeks
from pisti_league.standings import bans, history_lines, leaderboard
from pisti_league.standings.history_lines import Line
from pisti_league.weekly import rules
from pisti_platform.storage.database import Transaction


class Place(NamedTuple):
    account_id: str
    week: str
    tier: int
    group_number: int
    points: int = 0
    position: int = 0
    rank: int | None = None
    move: str | None = None
    prize: int | None = None


def open_week(transaction: Transaction) -> WeekBegan | None:
    latest = select(weeks.c.terms).order_by(weeks.c.week.desc()).limit(1)
    terms = transaction.execute(latest).scalar()
    return None if terms is None else WeekBegan.FromString(terms)


def current(transaction: Transaction) -> WeekBegan:
    terms = open_week(transaction)
    assert terms, "the journal starts with a week"
    return terms


def begin(transaction: Transaction, terms: WeekBegan) -> list[PrizeAwarded]:
    """Closes the week before, and gives its prizes."""
    ending = open_week(transaction)
    prizes = _close(transaction, ending, heeds_bans=terms.heeds_bans) if ending else []
    transaction.insert_rows(weeks, [(terms.week, terms.SerializeToString())])
    # Matches that ended after midnight, while the old week was waiting for its last results.
    score(transaction, terms, history_lines.counting_in(transaction, terms.week))
    return prizes


def score(transaction: Transaction, terms: WeekBegan, counted: Iterable[Line]) -> None:
    for line in counted:
        place = place_of(transaction, terms.week, line.account_id)
        place = place or _join(transaction, terms, line.account_id)
        scored = place._replace(points=place.points + line.sp_change, position=line.position)
        rows.put(transaction, week_places, [scored._asdict()])


def take_back(transaction: Transaction, voided: Iterable[Line]) -> None:
    """In the open week only. A player with no other match in it leaves their group."""
    week = current(transaction).week
    for line in voided:
        if line.week != week:
            continue
        is_place = (week_places.c.account_id == line.account_id) & (week_places.c.week == week)
        if others := history_lines.counting_in(
            transaction, week, history.c.account_id == line.account_id
        ):
            points, position = sum(one.sp_change for one in others), others[-1].position
            transaction.execute(
                week_places.update().where(is_place).values(points=points, position=position)
            )
        else:
            transaction.execute(week_places.delete().where(is_place))


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Place]:
    return [Place(*row) for row in transaction.execute(select(week_places).where(*conditions))]


def place_of(transaction: Transaction, week: str, account_id: str) -> Place | None:
    found = where(transaction, week_places.c.account_id == account_id, week_places.c.week == week)
    return found[0] if found else None


def members(transaction: Transaction, terms: WeekBegan, tier: int, number: int) -> list[Place]:
    return where(transaction, _in_tier(terms, tier), week_places.c.group_number == number)


def ranked(terms: WeekBegan, group: Iterable[Place], banned: Container[str]) -> list[Place]:
    """A group as it would close now. Of two who are level, the first to get there is ahead."""
    rivals = [place for place in group if place.account_id not in banned]
    rivals.sort(key=lambda place: (-place.points, place.position, place.account_id))
    places = []
    for rank, place in enumerate(rivals, 1):
        move, prize = rules.reward(terms, place.tier, len(rivals), rank, place.points)
        places.append(place._replace(rank=rank, move=move.value, prize=prize))
    return places


def _in_tier(terms: WeekBegan, tier: int) -> ColumnElement[bool]:
    return (week_places.c.week == terms.week) & (week_places.c.tier == tier)


def _join(transaction: Transaction, terms: WeekBegan, account_id: str) -> Place:
    tier = leaderboard.find(transaction, account_id)[account_id].tier
    number, in_tier = week_places.c.group_number, _in_tier(terms, tier)
    newest = transaction.execute(select(func.max(number)).where(in_tier)).scalar() or 1
    size = transaction.execute(select(func.count()).where(in_tier, number == newest)).scalar_one()
    return Place(account_id, terms.week, tier, newest + (size >= terms.group_size))


def _close(transaction: Transaction, terms: WeekBegan, *, heeds_bans: bool) -> list[PrizeAwarded]:
    groups = select(week_places.c.tier, week_places.c.group_number).distinct()
    prizes = []
    for tier, number in transaction.execute(groups.where(week_places.c.week == terms.week)).all():
        group = members(transaction, terms, tier, number)
        account_ids = [place.account_id for place in group] if heeds_bans else []
        places = ranked(
            terms, group, bans.among(transaction, account_ids, rules.end_ms(terms.week))
        )
        rows.put(transaction, week_places, [place._asdict() for place in places])
        for move in (rules.Move.UP, rules.Move.DOWN):
            if movers := [place.account_id for place in places if place.move == move]:
                moving = players.update().where(players.c.account_id.in_(movers))
                transaction.execute(moving.values(tier=tier + move.step))
        prizes += [_prize(place) for place in places if place.prize]
    return prizes


def _prize(place: Place) -> PrizeAwarded:
    return PrizeAwarded(
        key=f"league/{place.week}/{place.account_id}",
        account_id=place.account_id,
        amount=place.prize or 0,
        reason="league",
        reference=place.week,
    )
