"""Publishing what a host or an invited player is to see and be told, entered or not."""

from pisti_contracts.tournaments_pb2 import TournamentEntryChanged
from pisti_league.invitees import store
from pisti_league.invitees.rules import Status
from pisti_league.tournaments import store as tournament_store
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Transaction


def tell(
    transaction: Transaction,
    now_ms: int,
    tournament: Tournament,
    account_id: str,
    news: News | None = None,
    *,
    host_id: str | None = None,
    invitation_ended: bool = False,
) -> None:
    changed = TournamentEntryChanged(
        tournament_id=tournament.tournament_id,
        account_id=account_id,
        at_ms=now_ms,
        news=news,
        host_id=host_id,
        invitation_ended=invitation_ended,
        starts_at_ms=tournament.starts_at_ms,
    )
    transaction.emit(tournament.tournament_id, changed)


def entered(transaction: Transaction, now_ms: int, tournament: Tournament, account_id: str) -> None:
    """Entering answers the invitation, also one that was declined before."""
    if invitation := store.find(transaction, tournament.tournament_id, account_id):
        store.put(transaction, [invitation._replace(status=Status.INVITED)])
        tell(transaction, now_ms, tournament, account_id, invitation_ended=True)


def ended(transaction: Transaction, now_ms: int, tournament: Tournament) -> None:
    """Entrants hear of the end anyway. This is for the others."""
    door = store.door_of(transaction, tournament.tournament_id)
    if door is None:
        return
    entrants = tournament_store.entrants_of(transaction, door.tournament_id)
    entered = {one.account_id for one in entrants}
    for one in store.of(transaction, door.tournament_id):
        if one.waits and one.account_id not in entered:
            tell(transaction, now_ms, tournament, one.account_id, invitation_ended=True)
    is_own_doing = tournament.cancel_reason in ("host", "host_gone")
    if door.host_id and door.host_id not in entered and not is_own_doing:
        news = News.CANCELLED if tournament.stage == Stage.CANCELLED else News.FINISHED
        tell(transaction, now_ms, tournament, door.host_id, news)
