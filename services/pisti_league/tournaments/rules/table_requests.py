"""How a bracket's match is named to matchmaking, and how often it is asked for."""

from typing import Final

from pisti_league.tournaments.rules.bracket import Match

# After this a request seats nobody, and its answer tells nothing of the present.
GOOD_FOR_MS: Final = 60_000
_MOST_DOUBLINGS: Final = 6
_SHORTEST_BUSY_PAUSE_MS: Final = 5000
_LONGEST_BUSY_PAUSE_MS: Final = 20_000


def key_of(match: Match) -> str:
    """One key stands for one table, with the same players."""
    key = f"{match.tournament_id}/{match.round}/{match.slot}/{match.attempt}"
    return f"{key}/{match.bot_seats}" if match.bot_seats else key


def repeat_pause_ms(unanswered: int) -> int:
    """A request outlasts an outage, and its answer brings on the next. Repeats can be rare."""
    return GOOD_FOR_MS << min(unanswered, _MOST_DOUBLINGS)


def busy_pause_ms(waited_ms: int) -> int:
    return min(max(_SHORTEST_BUSY_PAUSE_MS, waited_ms // 2), _LONGEST_BUSY_PAUSE_MS)
