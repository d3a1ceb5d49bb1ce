"""Whom the players at a table let watch."""

from collections.abc import Mapping
from typing import NamedTuple


class Wishes(NamedTuple):
    """What one player has said about being watched."""

    refuses_onlookers: bool = False
    # Those whom they have blocked, and those who have blocked them.
    kept_apart: frozenset[str] = frozenset()


def may_watch(onlooker_id: str, players: Mapping[str, Wishes]) -> bool:
    """`players` are the table's people by account id, also those who have left it.

    A player is never kept from their own table. It shows them nothing new, and a refusal would
    tell them that the other seat is a person's, or has blocked them.
    """
    return onlooker_id in players or not any(
        one.refuses_onlookers or onlooker_id in one.kept_apart for one in players.values()
    )
