"""Tries the mail settings, for `pisti doctor`."""

from pisti_accounts.mail.server import MailFailed, configured
from pisti_accounts.mail.settings import MailSettings
from pisti_platform.settings import CannotStart, load
from pisti_platform.site_settings import SiteSettings


async def check_mail() -> str | None:
    """Signs in to the mail server and sends nothing. Says what worked, or None with mail off.

    Raises `CannotStart`, with what to do.
    """
    settings = load(MailSettings)
    if not (server := configured(settings, load(SiteSettings))):
        if settings.model_fields_set:
            raise CannotStart("PISTI_SMTP_HOST: not set, so the other mail settings do nothing")
        return None
    try:
        await server.try_out()
    except MailFailed as failure:
        raise CannotStart(str(failure)) from None
    return f"{server.name} takes mail from {server.sender.addr_spec}."
