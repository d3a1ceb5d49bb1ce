"""What it takes to have a full account."""

from datetime import date
from typing import Final, NamedTuple

from pisti_accounts.identity.rules.usernames import read_username
from pisti_contracts.accounts_pb2 import Registration
from pisti_platform.password_rules import PasswordRule
from pisti_platform.refusals import Invalid, invalid_field
from pisti_table_link.options import require_one_of

PASSWORD_RULE: Final = PasswordRule(min_length=8)
GENDERS: Final = ("female", "male", "other")

_OLDEST_AGE: Final = 130


class Person(NamedTuple):
    username: str
    birth_date: date
    gender: str | None


def read_registration(registration: Registration, today: date, adult_age: int) -> Person:
    username = read_username(registration.username)
    PASSWORD_RULE.check(registration.password, "password")
    try:
        born = date.fromisoformat(registration.birth_date.strip())
    except ValueError:
        raise invalid_field("birth_date", "must be a date written as 1990-04-23") from None
    # Somebody born on 29 February comes of age on 1 March.
    age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    if not 0 <= age <= _OLDEST_AGE:
        raise invalid_field("birth_date", "is in the future, or too long ago")
    require_consent(adult_age, is_adult=age >= adult_age, accepts_terms=registration.accept_terms)
    gender = registration.gender if registration.HasField("gender") else None
    if gender is not None:
        require_one_of("gender", gender, GENDERS)
    return Person(username, born, gender)


def require_consent(adult_age: int, *, is_adult: bool, accepts_terms: bool) -> None:
    if not is_adult:
        raise Invalid("underage", f"You must be {adult_age} or older to play.", age=adult_age)
    if not accepts_terms:
        raise Invalid("terms_required", "You must accept the Terms to play.")
