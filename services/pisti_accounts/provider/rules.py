"""What a first visit must tell us, and when a link may be undone."""

from typing import Final, NamedTuple

from pisti_accounts.moment import Moment
from pisti_accounts.periods import written
from pisti_accounts.protection.rules.stake_conditions import Guards
from pisti_contracts.accounts_pb2 import Registration
from pisti_contracts.provider_pb2 import FirstVisit
from pisti_platform.refusals import Conflict, Forbidden, Invalid

MAX_SUBJECT_LENGTH: Final = 255


class OutsideId(NamedTuple):
    issuer: str
    subject: str


def is_subject(text: str) -> bool:
    return 0 < len(text) <= MAX_SUBJECT_LENGTH and text.isprintable()


def at_the_providers_door(moment: Moment) -> Moment:
    """The operator may let the provider's players in where strangers are kept out."""
    own_rule = {"sign_up": moment.settings.provider_sign_up}
    return moment._replace(settings=moment.settings.model_copy(update=own_rule))


def registration_of(visit: FirstVisit, sign_up: str) -> Registration:
    given = {field.name: value for field, value in visit.ListFields()}
    missing = [name for name in ("username", "birth_date", "accept_terms") if name not in given]
    if missing and sign_up != "closed":
        if sign_up == "invite" and not visit.invite_code:
            missing.append("invite_code")
        detail = f"This is a first visit. Send the same id_token again, with {', '.join(missing)}."
        raise Invalid("registration_needed", detail, field=missing[0], missing=missing)
    return Registration(**given)


def require_may_unlink(guards: Guards, now_ms: int) -> None:
    """Other games know a player by the link, and a new account would have no break."""
    if now_ms < (until_ms := guards.away_until_ms):
        detail = f"The link stays until your break or exclusion ends, {written(until_ms)}."
        raise Forbidden("unlink_blocked", detail, until_ms=until_ms)


def taken() -> Conflict:
    detail = "That account at the provider is linked to another player. Sign in with it instead."
    return Conflict("provider_account_taken", detail)
