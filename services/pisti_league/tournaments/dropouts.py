"""What a ban, a break, an exclusion and deletion do to a player's entries."""

from typing import Final

from sqlalchemy import select

from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.protection_pb2 import StakingRestricted
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import entrants, tournaments
from pisti_league.tournaments import absences, changes, lifecycle, store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules.entrant import Dropped, Entrant, Status
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Stage
from pisti_platform.storage.database import Transaction

# An older ban may be history, with its end next in line. If it does stand, it has its effect at
# the draw, at the player's next match, and at the finish.
_NEWS_MS: Final = 300_000


def is_news(moment: Moment, ban: BanBegan) -> bool:
    return moment.now_ms - ban.at_ms <= _NEWS_MS and not 0 < ban.until_ms <= moment.now_ms


def ban(transaction: Transaction, moment: Moment, event: BanBegan) -> None:
    """A running points tournament keeps the entry, which counts again once the ban ends."""
    if not is_news(moment, event):
        return
    for entrant in store.open_entries(transaction, event.account_id):
        if entrant.registered_ms <= event.at_ms and not _is_scoring(transaction, moment, entrant):
            changes.remove_entrant(transaction, moment.now_ms, entrant, News.ENTRY_REMOVED)
    # A round robin keeps the entry too, and the player misses the rounds that fall in the ban.
    for entrant in _playing(transaction, event.account_id):
        if entrant.registered_ms <= event.at_ms and not absences.is_in_play(transaction, entrant):
            lifecycle.disqualify(transaction, moment.now_ms, entrant)


def delete(transaction: Transaction, moment: Moment, account_id: str) -> None:
    for entrant in store.open_entries(transaction, account_id):
        withdraw(transaction, moment, entrant, news=None)
    for entrant in _playing(transaction, account_id):
        has_fixtures = absences.is_in_play(transaction, entrant)
        lifecycle.disqualify(transaction, moment.now_ms, entrant)
        if has_fixtures:
            absences.give_up_the_rest(transaction, moment, entrant)
    relist(transaction, account_id)
    # The bracket and their partner's entry lose the name.
    for entrant in store.entrants_where(
        transaction, entrants.c.account_id == account_id, entrants.c.seed.is_not(None)
    ):
        changes.show(transaction, entrant.tournament_id, Part.BRACKET)
        is_partner = entrants.c.partner_id == account_id
        partners = store.entrants_of(transaction, entrant.tournament_id, is_partner)
        changes.tell(transaction, moment.now_ms, partners)


def relist(transaction: Transaction, account_id: str) -> None:
    """A ban and deletion take a player off the lists of entrants. A ban's end undoes that."""
    for entrant in store.entrants_where(transaction, entrants.c.account_id == account_id):
        changes.show(transaction, entrant.tournament_id, Part.PLACES)


def step_back(transaction: Transaction, moment: Moment, event: StakingRestricted) -> None:
    """A break or an exclusion withdraws its player from all that starts before it ends."""
    if not event.away_until_ms:
        return
    journal.lock_service(transaction)
    for entrant in store.open_entries(transaction, event.account_id):
        if store.get(transaction, entrant.tournament_id).starts_at_ms < event.away_until_ms:
            withdraw(transaction, moment, entrant, News.ENTRY_REMOVED)
    for entrant in _playing(transaction, event.account_id):
        absences.stay_away(transaction, moment, entrant, event.away_until_ms)


def _is_scoring(transaction: Transaction, moment: Moment, entrant: Entrant) -> bool:
    terms = store.get(transaction, entrant.tournament_id).terms
    return terms.format == Format.POINTS and terms.starts_at_ms <= moment.now_ms


def withdraw(transaction: Transaction, moment: Moment, entrant: Entrant, news: News | None) -> None:
    if not _is_scoring(transaction, moment, entrant):
        changes.remove_entrant(transaction, moment.now_ms, entrant, news)
    elif entrant.status != Dropped.WITHDRAWN:
        # Their matches, one that is still running included, count towards the minimum.
        withdrawn = entrant._replace(status=Dropped.WITHDRAWN)
        changes.put_entrants(transaction, moment.now_ms, [withdrawn], news)
        changes.show(transaction, entrant.tournament_id, Part.ENTRANTS, Part.PLACES)


def _playing(transaction: Transaction, account_id: str) -> list[Entrant]:
    """Their entries in the knock-outs and round robins in which they are still playing."""
    drawn = select(tournaments.c.tournament_id).where(tournaments.c.stage == Stage.DRAWN)
    return store.entrants_where(
        transaction,
        entrants.c.account_id == account_id,
        entrants.c.status == Status.PLAYING,
        entrants.c.tournament_id.in_(drawn),
    )
