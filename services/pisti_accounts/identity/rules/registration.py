"""What it takes to have a full account."""

from datetime import date
from typing import Final, NamedTuple

from pisti_accounts.identity.rules.usernames import read_username
from pisti_contracts.accounts_pb2 import Registration
from pisti_platform.password_rules import PasswordRule
from pisti_platform.refusals import Invalid
from pisti_table_link.options import require_one_of

PASSWORD_RULE: Final = PasswordRule(min_length=8)
GENDERS: Final = ("female", "male", "other")

_OLDEST_AGE: Final = 130
# Nobody younger fills in a form. Such a date is a slip, as when this year is typed from habit.
_YOUNGEST_AGE: Final = 6


class Person(NamedTuple):
    username: str
    birth_date: date
    gender: str | None


def read_registration(registration: Registration, today: date, adult_age: int) -> Person:
    PASSWORD_RULE.check(registration.password, "password", read_username(registration.username))
    return read_person(registration, today, adult_age)


def read_person(registration: Registration, today: date, adult_age: int) -> Person:
    """All but the password."""
    username = read_username(registration.username)
    if (born := _birth_date(registration)) is None:
        raise _bad_birth_date("must be a date written as 1990-04-23", fault="not_a_date")
    if born > today:
        raise _bad_birth_date("is in the future", fault="future")
    if (age := _age(born, today)) > _OLDEST_AGE:
        raise _bad_birth_date(f"is over {_OLDEST_AGE} years ago", fault="too_old")
    require_consent(adult_age, is_adult=age >= adult_age, accepts_terms=registration.accept_terms)
    gender = registration.gender if registration.HasField("gender") else None
    if gender is not None:
        require_one_of("gender", gender, GENDERS)
    return Person(username, born, gender)


def is_a_minors(registration: Registration, today: date, adult_age: int) -> bool:
    born = _birth_date(registration)
    return born is not None and _YOUNGEST_AGE <= _age(born, today) < adult_age


def closed_as_underage(adult_age: int) -> Invalid:
    detail = f"You must be {adult_age} or older to play, so this guest account is closed."
    return Invalid("underage", detail, age=adult_age, account_closed=True)


def require_consent(adult_age: int, *, is_adult: bool, accepts_terms: bool) -> None:
    if not is_adult:
        raise Invalid("underage", f"You must be {adult_age} or older to play.", age=adult_age)
    if not accepts_terms:
        raise Invalid("terms_required", "You must accept the Terms to play.")


def _bad_birth_date(why: str, *, fault: str) -> Invalid:
    return Invalid("invalid_request", f"birth_date: {why}", field="birth_date", fault=fault)


def _birth_date(registration: Registration) -> date | None:
    try:
        return date.fromisoformat(registration.birth_date.strip())
    except ValueError:
        return None


def _age(born: date, today: date) -> int:
    # Somebody born on 29 February comes of age on 1 March.
    return today.year - born.year - ((today.month, today.day) < (born.month, born.day))
