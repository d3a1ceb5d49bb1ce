"""Which lines of the trail concern a player. No line is changed for this, so old ones count too."""

from collections.abc import Iterable
from typing import Final

from sqlalchemy import ColumnElement, Text, cast, select, union

from pisti_integrity.schema import disputes, flagged_accounts, seats, trail, trail_subjects
from pisti_platform.storage.database import Transaction

_ON_FLAGS: Final = ("read_flag", "decide_flag")

# A line is found if it meets all the conditions of one way.
_Ways = list[list[ColumnElement[bool]]]


def lines_on(subject: str) -> ColumnElement[bool]:
    """For an account, also its refunds, the answers to it, and the decisions on its reviews."""
    return _any_of(_done_to(subject))


def lines_about(account_id: str) -> ColumnElement[bool]:
    """Those on the account, and on its matches and flags."""
    line = trail.c
    their_flags = select(cast(flagged_accounts.c.flag_id, Text)).where(
        flagged_accounts.c.account_id == account_id
    )
    around: _Ways = [
        [_is_on_match_of(account_id), line.action != "refund"],
        [line.subject.in_(their_flags), line.action.in_(_ON_FLAGS)],
    ]
    return _any_of(_done_to(account_id) + around)


def remember(
    transaction: Transaction, account_id: str, action: str, subjects: Iterable[object]
) -> None:
    """Keeps whose these subjects are, for those that the trail will outlive."""
    for subject in subjects:
        transaction.execute(
            transaction.insert(trail_subjects)
            .values(account_id=account_id, action=action, subject=str(subject))
            .on_conflict_do_nothing()
        )


def _done_to(account_id: str) -> _Ways:
    line, kept = trail.c, trail_subjects.c
    their_disputes = select(cast(disputes.c.id, Text)).where(disputes.c.account_id == account_id)
    names_them = line.detail.contains(f'"{account_id}"')
    return [
        [line.subject == account_id],
        [_is_on_match_of(account_id), line.action == "refund", names_them],
        [line.subject.in_(their_disputes), line.action == "answer_dispute"],
        [kept.account_id == account_id, line.subject == kept.subject, line.action == kept.action],
    ]


def _is_on_match_of(account_id: str) -> ColumnElement[bool]:
    return trail.c.subject.in_(select(seats.c.table_id).filter_by(account_id=account_id))


def _any_of(ways: _Ways) -> ColumnElement[bool]:
    """A union, as each way has an index and no planner would use them under an OR."""
    number = trail.c.id
    return number.in_(union(*(select(number).where(*way).correlate(None) for way in ways)))
