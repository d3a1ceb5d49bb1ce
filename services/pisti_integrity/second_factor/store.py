"""Each member's second factor, and whether all must have one. Writers hold the lock `staff`."""

import math
from typing import Final

from sqlalchemy import select

from pisti_integrity.schema import second_factors, staff_policy
from pisti_integrity.second_factor import rules
from pisti_platform.refusals import Conflict, Forbidden, Limited, Refusal
from pisti_platform.storage.database import AnyRow, Transaction

_FOR_ALL: Final = select(staff_policy.c.second_factor_for_all)


def find(transaction: Transaction, username: str) -> AnyRow | None:
    """Also one that is still being set up."""
    return transaction.execute(select(second_factors).filter_by(username=username)).first()


def is_on(transaction: Transaction, username: str) -> bool:
    factor = find(transaction, username)
    return bool(factor and factor.confirmed)


def begin(transaction: Transaction, username: str, secret: bytes) -> None:
    transaction.lock("staff")
    if is_on(transaction, username):
        raise Conflict("second_factor_on", "You have a second factor. Remove it to set up another.")
    clear(transaction, username)
    transaction.insert_rows(second_factors, [(username, secret, False, 0, 0, 0)])


def spend_code(transaction: Transaction, username: str, code: str, now_ms: int) -> Refusal | None:
    """A right code also confirms the factor. A refusal is returned, so that its count commits."""
    transaction.lock("staff")
    if (factor := find(transaction, username)) is None:
        return Conflict("second_factor_off", "You have no second factor. Begin to set one up.")
    if factor.next_try_at_ms > now_ms:
        seconds = math.ceil((factor.next_try_at_ms - now_ms) / 1000)
        detail = f"Too many wrong codes. Try again in {seconds} s."
        return Limited("rate_limited", detail, retry_after_seconds=seconds)
    change = second_factors.update().filter_by(username=username)
    if step := rules.step_of(factor.secret, code, now_ms, factor.last_step):
        transaction.execute(change.values(confirmed=True, last_step=step, wrong_codes=0))
        return None
    wrong = factor.wrong_codes + 1
    wait_ms = rules.wait_ms(wrong)
    # Zero for no wait, or a replica whose clock is behind would make one.
    transaction.execute(
        change.values(wrong_codes=wrong, next_try_at_ms=wait_ms and now_ms + wait_ms)
    )
    detail = "That code is wrong, or was used already. Give the next one that your app shows."
    return Forbidden("wrong_second_factor", detail, field="code")


def clear(transaction: Transaction, username: str) -> None:
    transaction.execute(second_factors.delete().filter_by(username=username))


def is_required_of_all(transaction: Transaction) -> bool:
    return bool(transaction.execute(_FOR_ALL).scalar_one())


def require_of_all(transaction: Transaction, required: bool) -> None:
    transaction.execute(staff_policy.update().values(second_factor_for_all=required))
