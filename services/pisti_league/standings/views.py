"""A player's standing and week, as the API gives them."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_contracts import league_pb2 as pb
from pisti_contracts.league_journal_pb2 import WeekBegan
from pisti_league.schema import ratings, statistics
from pisti_league.settings import PAGING
from pisti_league.standings import bans, leaderboard
from pisti_league.tournaments import past_matches
from pisti_league.weekly import rules as weekly_rules
from pisti_league.weekly import store as weekly_store
from pisti_league.weekly.rules import TIERS
from pisti_league.weekly.store import Place
from pisti_platform.storage.database import Transaction

_FIGURES = tuple(pb.Statistics.DESCRIPTOR.fields_by_name)
_PLAYED: Final = select(statistics).where(
    statistics.c.account_id == bindparam("account_id"), statistics.c.played > 0
)
_RATINGS: Final = select(ratings).where(ratings.c.account_id == bindparam("account_id"))


def standing(transaction: Transaction, account_id: str) -> pb.Standing:
    player = leaderboard.find(transaction, account_id).get(account_id)
    modes = transaction.execute(_PLAYED, account_id=account_id)
    by_mode = {row.mode: {name: getattr(row, name) for name in _FIGURES} for row in modes}
    if in_knockouts := by_mode.get("tournament"):
        in_knockouts["won"] += past_matches.wins_against_the_cards(transaction, account_id)
    sizes = transaction.execute(_RATINGS, account_id=account_id)
    return pb.Standing(
        ratings={row.players: row.mu for row in sizes},
        sp=player.sp if player else 0,
        rank=leaderboard.rank_of(transaction, player.sp) if player and not player.banned else None,
        tier=TIERS[player.tier if player else 0],
        statistics=pb.Statistics(
            **{name: sum(mode[name] for mode in by_mode.values()) for name in _FIGURES}
        ),
        by_mode={mode: pb.Statistics(**figures) for mode, figures in by_mode.items()},
    )


def week(transaction: Transaction, account_id: str) -> pb.LeagueWeek:
    terms, group = _group(transaction, account_id)
    player = leaderboard.find(transaction, account_id).get(account_id)
    past = weekly_store.past_places(transaction, account_id)
    return pb.LeagueWeek(
        week=terms.week,
        starts_at_ms=weekly_rules.start_ms(terms.week),
        ends_at_ms=weekly_rules.end_ms(terms.week),
        tier=TIERS[player.tier if player else 0],
        tiers=TIERS,
        prizes=terms.prizes,
        place=next((_shown(place) for place in group if place.account_id == account_id), None),
        past=map(_shown, sorted(past, key=lambda place: place.week, reverse=True)),
    )


def group_page(transaction: Transaction, account_id: str, wanted: pb.Paging) -> pb.GetBoardResponse:
    _, group = _group(transaction, account_id)
    mine = next((n for n, place in enumerate(group) if place.account_id == account_id), None)
    window = PAGING.window(wanted, len(group), mine if wanted.around_me else None)
    listed = group[window.offset : window.offset + window.limit]
    board = pb.Board(
        total=len(group),
        my_rank=None if mine is None else mine + 1,
        next=window.next,
        previous=window.previous,
    )
    for one in listed:
        me = one.account_id == account_id
        board.rows.add(rank=one.rank, me=me, points=one.points, tier=TIERS[one.tier], move=one.move)
    return pb.GetBoardResponse(board=board, account_ids=[one.account_id for one in listed])


def _group(transaction: Transaction, account_id: str) -> tuple[WeekBegan, list[Place]]:
    terms = weekly_store.current(transaction)
    own = weekly_store.place_of(transaction, terms.week, account_id)
    group = weekly_store.members(transaction, terms, own.tier, own.group_number) if own else []
    banned = bans.among(transaction, [place.account_id for place in group])
    return terms, weekly_store.ranked(terms, group, banned)


def _shown(place: Place) -> pb.WeekPlace:
    assert place.rank and place.move, "only a ranked place is shown"
    return pb.WeekPlace(
        week=place.week,
        tier=TIERS[place.tier],
        rank=place.rank,
        points=place.points,
        move=place.move,
        prize=place.prize or 0,
    )
