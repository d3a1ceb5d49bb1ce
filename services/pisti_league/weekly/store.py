"""The weekly league's groups: joining one, scoring in it, and closing the week."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from pisti_contracts.league_journal_pb2 import WeekBegan
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_league import rows
from pisti_league.schema import history, players, week_places, weeks
from pisti_league.standings import bans, history_lines, leaderboard
from pisti_league.standings.history_lines import Line
from pisti_league.weekly import rules
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_OPEN_WEEK: Final = select(weeks.c.terms).order_by(weeks.c.week.desc()).limit(1)
_IN_WEEK: Final = week_places.c.week == bindparam("week")
_PLACES: Final = select(week_places).where(is_among(week_places.c.account_id, "ids"), _IN_WEEK)
_IN_TIER: Final = _IN_WEEK & (week_places.c.tier == bindparam("tier"))
_LAST_NUMBER: Final = select(func.max(week_places.c.group_number)).where(_IN_TIER).correlate(None)
_NEWEST_GROUP: Final = select(func.max(week_places.c.group_number), func.count()).where(
    _IN_TIER, week_places.c.group_number == _LAST_NUMBER.scalar_subquery()
)
_MEMBERS: Final = select(week_places).where(
    _IN_TIER, week_places.c.group_number == bindparam("number")
)
_PAST_PLACES: Final = select(week_places).where(
    week_places.c.account_id == bindparam("account_id"), week_places.c.rank.is_not(None)
)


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
    terms = transaction.execute(_OPEN_WEEK).scalar()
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


def score(transaction: Transaction, terms: WeekBegan, counted: Sequence[Line]) -> None:
    """The lines are in the journal's order, in which newcomers fill the groups."""
    if not counted:
        return
    account_ids = list(dict.fromkeys(line.account_id for line in counted))
    found = transaction.execute(_PLACES, ids=account_ids, week=terms.week)
    places = {row[0]: Place(*row) for row in found}
    if newcomers := [one for one in account_ids if one not in places]:
        places |= _join(transaction, terms, newcomers)
    for line in counted:
        place = places[line.account_id]
        points = place.points + line.sp_change
        places[line.account_id] = place._replace(points=points, position=line.position)
    transaction.insert_rows(week_places, list(places.values()), replacing=True)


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
    row = transaction.execute(_PLACES, ids=[account_id], week=week).first()
    return Place(*row) if row else None


def past_places(transaction: Transaction, account_id: str) -> list[Place]:
    return [Place(*row) for row in transaction.execute(_PAST_PLACES, account_id=account_id)]


def members(transaction: Transaction, terms: WeekBegan, tier: int, number: int) -> list[Place]:
    found = transaction.execute(_MEMBERS, week=terms.week, tier=tier, number=number)
    return [Place(*row) for row in found]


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


def _join(
    transaction: Transaction, terms: WeekBegan, account_ids: Sequence[str]
) -> Mapping[str, Place]:
    known = leaderboard.find(transaction, *account_ids)
    # By tier, the newest group's number and size.
    newest: dict[int, tuple[int, int]] = {}
    for tier in {player.tier for player in known.values()}:
        number, size = transaction.execute(_NEWEST_GROUP, week=terms.week, tier=tier).one()
        newest[tier] = number or 1, size
    places = {}
    for account_id in account_ids:
        tier = known[account_id].tier
        number, size = newest[tier]
        newest[tier] = (number, size + 1) if size < terms.group_size else (number + 1, 1)
        places[account_id] = Place(account_id, terms.week, tier, newest[tier][0])
    return places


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
