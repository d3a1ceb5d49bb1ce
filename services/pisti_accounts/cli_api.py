"""What the `pisti` command may use of this service: the checks of `pisti doctor`."""

from pisti_accounts.mail.check import check_mail
from pisti_accounts.provider.check import check_provider
from pisti_accounts.settings import AccountsSettings

__all__ = ["AccountsSettings", "check_mail", "check_provider"]
