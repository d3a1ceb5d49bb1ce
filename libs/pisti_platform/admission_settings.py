"""Who gets in. Accounts lets people in by these, and matchmaking seats them by the same."""

from typing import Annotated, Literal

from pisti_platform.refusals import Forbidden
from pisti_platform.settings import Settings, Switch, Word


class AdmissionSettings(Settings):
    sign_up: Annotated[Literal["open", "invite", "closed"], Word] = "open"
    """Who may make a full account: anybody, those who have an invite, or nobody."""
    guests: Switch = True
    """`off` makes no new guests."""
    full_account_needed: Switch | None = None
    """`on` keeps guests from playing with other people. Unset, it is on unless both sign-up and
    guests are open to all."""

    @property
    def keeps_guests_apart(self) -> bool:
        if self.full_account_needed is None:
            return self.sign_up != "open" or not self.guests
        return self.full_account_needed


def members_only() -> Forbidden:
    return Forbidden("guest_account", "On this site, playing with others needs a full account.")
