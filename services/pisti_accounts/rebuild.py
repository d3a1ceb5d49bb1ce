"""Remakes the accounts service's projections, also while it runs."""

from collections.abc import Awaitable, Callable
from typing import Final

from pisti_accounts.membership.store import add_xp
from pisti_accounts.membership.xp_projection import recount
from pisti_platform.inspection import Inspection

_ACCOUNTS_PER_STEP: Final = 500


async def rebuild_xp(inspection: Inspection, progress: Callable[[int, int], None]) -> None:
    tallies = await recount(inspection)
    progress(0, len(tallies))
    for start in range(0, len(tallies), _ACCOUNTS_PER_STEP):
        step = tallies[start : start + _ACCOUNTS_PER_STEP]
        # The difference, and not the sum, so that what was earned since the snapshot stays.
        if errors := {id_: earned - stored for id_, stored, earned in step if earned != stored}:
            await inspection.database.write(add_xp, errors)
        progress(start + len(step), len(tallies))


PROJECTIONS: dict[str, Callable[[Inspection, Callable[[int, int], None]], Awaitable[None]]] = {
    "xp": rebuild_xp
}
