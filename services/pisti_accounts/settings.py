"""The operator's settings for accounts."""

from pathlib import Path
from typing import Annotated, Final

from pydantic import Field

from pisti_accounts.provider.settings import ProviderSettings
from pisti_platform.admission_settings import AdmissionSettings
from pisti_platform.settings import Listed
from pisti_site.settings import SiteFolderSettings

MAX_CHIPS: Final = 10**12
MAX_EXCLUSION_MONTHS: Final = 1200


_Days = Annotated[int, Field(ge=1, le=3650)]


class AccountsSettings(AdmissionSettings, ProviderSettings, SiteFolderSettings):
    terms_version: int = Field(1, ge=1, le=1_000_000)
    """Raise it to publish new Terms. Players cannot stake until they accept them."""
    terms_folder: Path = Path(__file__).parent / "terms"
    """The folder with the Terms, as `tr.txt` and `en.txt`."""
    session_days: _Days = 180
    """How long a player's token is good."""
    adult_age: int = Field(18, ge=18, le=99)
    """The age that a player must have reached."""
    monthly_limit: int | None = Field(None, ge=0, le=MAX_CHIPS)
    """The most chips that a player may stake in a month, unless the operator has set a limit for
    that account."""
    limit_raise_hours: int = Field(24, ge=0, le=8760)
    """How long it takes to raise or remove a monthly limit."""
    break_days: Listed[_Days] = (1, 7, 30)
    """The lengths of break that a player can choose, with commas."""
    min_exclusion_months: int = Field(6, ge=1, le=MAX_EXCLUSION_MONTHS)
    """The shortest self-exclusion."""
    name_hold_days: int = Field(90, ge=0, le=3650)
    """How long a deleted player's name is held back, if they had a ban, a sanction, a report or a
    block against them. Also how long a name is held back after a change of name."""
    renames_per_month: int = Field(2, ge=0, le=100)
    """How often a player may change their name in 30 days. With 0, only staff can."""
    max_friends: int = Field(200, ge=0, le=1000)
    """How many friends a player may have."""
    max_friend_requests: int = Field(50, ge=0, le=1000)
    """How many of a player's friend requests may wait at once."""

    @property
    def provider_sign_up(self) -> str:
        return self.oidc_sign_up or self.sign_up
