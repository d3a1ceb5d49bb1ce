"""Checks each entry of a log against the rules, the seeds and the entries before it.

A fault never names a card, since the match may still be running.
"""

from collections.abc import Sequence
from contextlib import suppress

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import VOID_REASON_NO_SHOW
from pisti_matchlog.entries import Entry
from pisti_matchlog.no_shows import unproven_seats
from pisti_matchlog.outcome import outcome_of
from pisti_matchlog.state import LOG_ERRORS, Step, deal_of, retrace
from pisti_rules import deal


def steps_that_fold(entries: Sequence[Entry]) -> list[Step]:
    steps: list[Step] = []
    with suppress(*LOG_ERRORS):
        for step in retrace(entries):
            steps.append(step)
    return steps


def step_fault(step: Step) -> str | None:
    before, table = step.before, step.after
    if before is None:
        return None
    if before.outcome:
        return "it comes after the end of the match"
    match step.event:
        case ev.SeedRevealed(seat=seat, client_seed=seed):
            if deal.seed_hash(seed) != table.seats[seat].seed_hash:
                return "the seed does not match its pledge"
        case ev.HandDealt(hand_number=number, dealer=dealer) as dealt:
            seeds = table.opened.server_seed, table.client_seeds
            is_fair = deal_of(dealt) == deal.deal_hand(table.rules, *seeds, number)
            if not is_fair or dealer != (deal.first_dealer(*seeds) + number - 1) % len(table.seats):
                return "the deal does not follow from the seeds"
        case ev.HandScored(totals=totals):
            if tuple(totals) != table.totals:
                return "the score does not follow from the plays"
        case ev.Ended(outcome=outcome):
            if outcome.log_hash != before.log_hash.hex():
                return "the log was changed after the match ended"
            no_shows = [seat for seat, one in enumerate(outcome.seats) if one.no_show]
            if bool(no_shows) != (outcome.void_reason == VOID_REASON_NO_SHOW):
                return "the reason for voiding does not fit who came"
            if not set(no_shows) <= set(unproven_seats(before)):
                return "a player who came is counted as a no-show"
            if outcome != outcome_of(before, step.entry.at_ms, outcome.void_reason, no_shows):
                return "the outcome does not follow from the plays"
    return None
