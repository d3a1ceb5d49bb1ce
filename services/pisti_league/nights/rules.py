"""What a member may ask of a league night, and how the host moves its start."""

import unicodedata
from typing import Final

from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.tournaments.rules.terms import Format, completed
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Conflict, Forbidden, Limited, invalid_field

MOST_ENTRANTS: Final = 32
MOST_A_DAY: Final = 20
# How long the players have to check in, when the host calls them early.
CALL_MS: Final = 300_000
_USUAL_START_MS: Final = 900_000
_LONGEST_REQUEST_ID: Final = 64
_FORMATS: Final = (Format.ROUND_ROBIN, Format.KNOCKOUT)


def key_of(host_id: str, request_id: str) -> str:
    if len(request_id) > _LONGEST_REQUEST_ID or not request_id.isprintable():
        problem = f"must be at most {_LONGEST_REQUEST_ID} printable characters"
        raise invalid_field("request_id", problem)
    return f"night/{host_id}/{request_id}"


def terms_of(asked: TournamentTerms, now_ms: int) -> TournamentTerms:
    terms = TournamentTerms()
    terms.CopyFrom(asked)
    terms.format = asked.format.strip().lower() or Format.ROUND_ROBIN
    if terms.format not in _FORMATS:
        raise invalid_field("format", f"must be one of {', '.join(_FORMATS)}")
    if terms.prizes:
        raise invalid_field("prizes", "a league night has no prizes")
    if terms.max_entrants > MOST_ENTRANTS:
        raise invalid_field("max_entrants", f"must be at most {MOST_ENTRANTS}")
    if terms.name.strip():
        terms.name = unicodedata.normalize("NFC", terms.name)
    else:
        terms.ClearField("name")
    terms.invited_only = True
    terms.starts_at_ms = terms.starts_at_ms or now_ms + _USUAL_START_MS
    terms.max_entrants = terms.max_entrants or MOST_ENTRANTS
    return completed(terms)


def require_allowance(not_over: int, most: int, made_at_ms: list[int], now_ms: int) -> None:
    """`made_at_ms` is of the host's nights of the last 24 hours."""
    if not most:
        raise Forbidden("nights_off", "On this site only the staff hold tournaments.")
    if not_over >= most:
        detail = f"You can hold {most} league nights at a time. Cancel one, or let it finish."
        raise Conflict("too_many_nights", detail, limit=most)
    if len(made_at_ms) >= MOST_A_DAY:
        seconds = (min(made_at_ms) + DAY_MS - now_ms) // 1000 + 1
        detail = f"You can announce {MOST_A_DAY} league nights a day."
        raise Limited("rate_limited", detail, retry_after_seconds=seconds)


def started_at(terms: TournamentTerms, now_ms: int, at_ms: int) -> TournamentTerms:
    """With its check-in open from now, and a start that is no later than `at_ms`."""
    moved = TournamentTerms()
    moved.CopyFrom(terms)
    moved.starts_at_ms = min(terms.starts_at_ms, at_ms)
    moved.check_in_at_ms = min(terms.check_in_at_ms, now_ms - 1)
    return moved


def require_enough(terms: TournamentTerms, checked_in: int) -> None:
    """In Eşli, an odd player is left out."""
    side = terms.players // 2
    if checked_in - checked_in % side < terms.min_entrants:
        detail = f"At least {terms.min_entrants} players must have checked in."
        raise Conflict("too_few_entrants", detail)
