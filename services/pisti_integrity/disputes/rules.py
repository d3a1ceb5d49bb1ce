"""When a player may dispute a match."""

from pisti_contracts.table_pb2 import Outcome
from pisti_platform.refusals import Conflict


def require_match_over(outcome: Outcome | None) -> None:
    """Until then, a dispute's text could name the cards that the player holds."""
    if outcome is None:
        raise Conflict("match_not_over", "A match can be disputed once it is over.")


def require_room_for_dispute(open_now: int, most_open: int) -> None:
    if open_now >= most_open:
        detail = f"You have {most_open} disputes open. Wait for an answer to one of them."
        raise Conflict("too_many_disputes", detail)
