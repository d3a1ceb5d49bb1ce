"""Wires recovery into the accounts service."""

from collections.abc import Callable
from typing import Final

from pisti_accounts.identity.presence import Presence
from pisti_accounts.mail.reachability import Reachability
from pisti_accounts.mail.server import configured
from pisti_accounts.mail.settings import MailSettings
from pisti_accounts.moment import Moment
from pisti_accounts.recovery import code_store, mail_store, reset_requests
from pisti_accounts.recovery.admin_api import RecoveryAdminApi
from pisti_accounts.recovery.api import RecoveryApi
from pisti_accounts.recovery.sender import Sender
from pisti_accounts.recovery.settings import RecoverySettings
from pisti_contracts.interfaces import RecoveryAdminService, RecoveryService
from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.passwords import Passwords
from pisti_platform.runtime import Runtime
from pisti_platform.site_settings import SiteSettings
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks

_LOOK_MS: Final = 1000


def start(
    runtime: Runtime,
    database: Database,
    passwords: Passwords,
    presence: Presence,
    now: Callable[[], Moment],
) -> bool:
    """Gives whether the site sends mail."""
    settings, site = runtime.settings(RecoverySettings), runtime.settings(SiteSettings)
    clock, code_life_ms = runtime.clock, settings.recovery_code_days * DAY_MS
    mail = None
    if server := configured(runtime.settings(MailSettings), site):
        tasks, sender = Tasks(), Sender(database, clock, server)
        mail = Reachability(server, clock, tasks)
        tasks.keep_running("mail", sender.run)
        runtime.on_stop(tasks.cancel)
        runtime.every(_LOOK_MS, sender.look_for_mail)
    runtime.serve(
        RecoveryService,
        RecoveryApi(database, passwords, presence, now, runtime.random, mail, code_life_ms),
    )
    runtime.serve(
        RecoveryAdminService,
        RecoveryAdminApi(database, clock, settings.reset_link_hours * HOUR_MS, site.public_url),
    )
    steps = ClockSteps(clock)

    async def forget_old_codes_and_mail() -> None:
        # A clock that is set forward by mistake must cost nobody their code.
        now_ms = steps.earliest_now_ms()
        await database.write(code_store.renew_kept, code_life_ms, now_ms)
        for forget in (code_store.forget_expired, mail_store.forget_old, reset_requests.forget_old):
            await database.write(forget, now_ms)

    runtime.every(HOUR_MS, forget_old_codes_and_mail)
    return mail is not None
