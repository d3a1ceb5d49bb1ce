"""Entering a tournament, finding a partner, checking in and withdrawing."""

from sqlalchemy import func, select

from pisti_contracts.tournaments_pb2 import RegisterRequest
from pisti_league.invitees import store as invitees
from pisti_league.invitees import telling
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.schema import entrants
from pisti_league.standings import bans
from pisti_league.tournaments import changes, store
from pisti_league.tournaments.changes import News, Part
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_league.tournaments.rules.terms import due_ms, has_pairs
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.refusals import Conflict, Forbidden, NotFound, invalid_field
from pisti_platform.storage.database import Transaction


def register(
    transaction: Transaction, now_ms: int, request: RegisterRequest, fresh_code: str
) -> None:
    journal.lock_service(transaction)
    tournament = invitees.seen_by(transaction, request.tournament_id, request.account_id)
    require_no_ban(transaction, now_ms, request.account_id)
    _check_pairing(tournament, request)
    if tournament.stage != Stage.OPEN or now_ms >= due_ms(tournament.terms):
        raise Conflict("registration_closed", "This tournament takes no more entrants.")
    earlier = store.entrant(transaction, request.tournament_id, request.account_id)
    entrant = earlier or _admit(transaction, now_ms, tournament, request.account_id)
    if tournament.is_checking_in(now_ms):
        entrant = entrant._replace(status=Status.CHECKED_IN)
    if request.pair_code:
        entrant = _pair(transaction, now_ms, entrant, request.pair_code)
    elif request.invite_partner and not entrant.pair_code:
        entrant = entrant._replace(pair_code=fresh_code)
    if entrant != earlier:
        _put(transaction, now_ms, entrant)
    if earlier is None:
        changes.show(transaction, request.tournament_id, Part.ENTRANTS, Part.PLACES)
        telling.entered(transaction, now_ms, tournament, request.account_id)


def check_in(transaction: Transaction, now_ms: int, tournament_id: str, account_id: str) -> None:
    journal.lock_service(transaction)
    tournament = invitees.seen_by(transaction, tournament_id, account_id)
    require_no_ban(transaction, now_ms, account_id)
    entrant = store.entrant(transaction, tournament_id, account_id)
    if entrant is None:
        raise Conflict("not_registered", "You are not registered for this tournament.")
    if not tournament.is_checking_in(now_ms):
        raise Conflict("check_in_closed", "Check-in is open only just before the start.")
    if entrant.status != Status.CHECKED_IN:
        _put(transaction, now_ms, entrant._replace(status=Status.CHECKED_IN))


def withdraw(transaction: Transaction, now_ms: int, tournament_id: str, account_id: str) -> None:
    journal.lock_service(transaction)
    tournament = invitees.seen_by(transaction, tournament_id, account_id)
    if entrant := store.entrant(transaction, tournament_id, account_id):
        if tournament.stage in store.OVER:
            raise Conflict("tournament_over", "The tournament is over.")
        if tournament.stage != Stage.OPEN or now_ms >= tournament.starts_at_ms:
            raise Conflict("tournament_started", "The tournament has started.")
        changes.remove_entrant(transaction, now_ms, entrant, news=None)


def _put(transaction: Transaction, now_ms: int, entrant: Entrant) -> None:
    """A partner's entry shows whether this one has checked in."""
    changes.put_entrants(transaction, now_ms, [entrant])
    is_partner = entrants.c.partner_id == entrant.account_id
    changes.tell(
        transaction, now_ms, store.entrants_of(transaction, entrant.tournament_id, is_partner)
    )


def require_no_ban(transaction: Transaction, now_ms: int, account_id: str) -> None:
    if banned := bans.among(transaction, [account_id], now_ms):
        raise Forbidden("account_banned", "This account is banned.", until_ms=banned[account_id])


def _check_pairing(tournament: Tournament, request: RegisterRequest) -> None:
    if request.invite_partner and request.pair_code:
        raise invalid_field("pair_code", "send either this or invite_partner")
    if (request.invite_partner or request.pair_code) and not has_pairs(tournament.terms):
        field = "pair_code" if request.pair_code else "invite_partner"
        raise invalid_field(field, "only an Eşli knock-out or round robin is entered in pairs")


def _admit(
    transaction: Transaction, now_ms: int, tournament: Tournament, account_id: str
) -> Entrant:
    tournament_id = tournament.tournament_id
    if projections.deleted_among(transaction, [account_id]):
        raise NotFound("account_not_found", "There is no such account.")
    if store.count_entrants(transaction, tournament_id) >= tournament.terms.max_entrants:
        raise Conflict("tournament_full", "This tournament is full.")
    last = select(func.max(entrants.c.number)).where(entrants.c.tournament_id == tournament_id)
    number = (transaction.execute(last).scalar() or 0) + 1
    fresh = Entrant(tournament_id, account_id, number, now_ms, journal.last_position(transaction))
    withdrawn = store.entrants_of(transaction, tournament_id, entrants.c.account_id == account_id)
    return fresh._replace(had_played=any(one.took_part for one in withdrawn))


def _pair(transaction: Transaction, now_ms: int, entrant: Entrant, typed_code: str) -> Entrant:
    code = "".join(filter(str.isalnum, typed_code)).lower()
    inviters = store.entrants_of(transaction, entrant.tournament_id, entrants.c.pair_code == code)
    if not inviters or inviters[0].account_id == entrant.account_id:
        raise NotFound("pair_code_not_found", "No other entrant has that code.")
    inviter = inviters[0]
    if inviter.partner_id == entrant.account_id:
        return entrant
    if inviter.partner_id or entrant.partner_id:
        raise Conflict("already_paired", "One of you already has a partner.")
    store.put_entrants(transaction, [inviter._replace(partner_id=entrant.account_id)])
    changes.tell(transaction, now_ms, [inviter], News.PARTNER_JOINED, entrant.account_id)
    return entrant._replace(partner_id=inviter.account_id)
