"""Private rooms in the database."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.table_pb2 import MODE_PRIVATE, TableSpec
from pisti_matchmaking import announcements, locks, schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import ENDED_SESSION, Wish
from pisti_matchmaking.queue import separations
from pisti_matchmaking.rooms import invitations, rules, turned_away
from pisti_matchmaking.rooms.rules import Room, new_code, read_code
from pisti_matchmaking.schema import rooms
from pisti_platform.ids import is_id, new_id
from pisti_platform.refusals import NotFound
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_table_link.options import require_one_of

_BY_CODE: Final = select(rooms).where(rooms.c.code == bindparam("code"))
# It sets the columns that it is given values for.
_CHANGE: Final = rooms.update().where(rooms.c.code == bindparam("of"))
_IF_CODE_IS_FREE: Final = "ON CONFLICT DO NOTHING RETURNING code"


def create(transaction: Transaction, moment: Moment, request: pb.CreateRoomRequest) -> pb.Room:
    locks.people(transaction, [request.account_id])
    maintenance.require_off(transaction, moment)
    host_id = request.account_id
    terms = request.players, request.rules, request.target
    listing_id = new_id(moment.now_ms, moment.random) if request.open_to_all else None
    while True:
        code = new_code(moment.random)
        row = (code, *terms, host_id, None, request.allows_onlookers, listing_id)
        if transaction.upsert_rows(rooms, [row], _IF_CODE_IS_FREE):
            break
    wish = Wish(request.session_id or None, moment.now_ms)
    claims.add(transaction, moment, claims.new(host_id, Kind.ROOM, code, wish, seat=0))
    return show(transaction, code, host_id)


def show(transaction: Transaction, code: str, account_id: str) -> pb.Room:
    room = _load(transaction, code, account_id)
    shown = pb.Room(
        code=room.code,
        rules=room.rules,
        target=room.target,
        account_ids=room.account_ids,
        host_seat=room.account_ids.index(room.host_id),
        started=bool(room.table_id),
        allows_onlookers=bool(room.allows_onlookers),
        open_to_all=bool(room.listing_id),
    )
    formation = formations.find(transaction, room.table_id or "")
    if not account_id or account_id not in room.account_ids:
        if account_id and formation and formation.spec.watchable:
            shown.table_to_watch = formations.latest(transaction, formation).spec.table_id
        return shown
    if formation:
        shown.table_id = formations.latest(transaction, formation).spec.table_id
    else:
        shown.away_seats.extend(sorted(map(room.account_ids.index, room.away_ids)))
        shown.invitations.extend(invitations.sent_by(transaction, account_id, code=room.code))
    return shown


def join(transaction: Transaction, moment: Moment, request: pb.JoinRoomRequest) -> pb.Room:
    account_id, wish = request.account_id, Wish(request.session_id or None, moment.now_ms)
    room = load_to_change(transaction, request.code, account_id)
    seat = rules.seat_for(room, account_id, request.seat if request.HasField("seat") else None)
    if account_id in room.account_ids:
        claims.change_member(
            transaction,
            room.code,
            account_id,
            seat=seat,
            session_id=wish.session_id,
            seen_ms=moment.now_ms,
            is_away=False,
        )
    else:
        maintenance.require_off(transaction, moment)
        claims.add(transaction, moment, claims.new(account_id, Kind.ROOM, room.code, wish, seat))
    invitations.accept(transaction, moment, room.code, account_id)
    shown = show(transaction, room.code, account_id)
    if all(shown.account_ids) and not all(room.account_ids):
        invitations.suspend(transaction, moment, room.code)
    return shown


def swap(transaction: Transaction, request: pb.SwapSeatsRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    first, second = request.first_seat, request.second_seat
    for seat in (first, second):
        require_one_of("seats", seat, range(room.players))
    for old, new in ((first, second), (second, first)):
        if room.account_ids[old]:
            claims.change_member(transaction, room.code, room.account_ids[old], seat=new)
    return show(transaction, room.code, request.account_id)


def free_seat(transaction: Transaction, moment: Moment, request: pb.FreeSeatRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    require_one_of("seat", request.seat, range(room.players))
    if member_id := room.account_ids[request.seat]:
        if rules.may_turn_away(room, member_id):
            turned_away.add(transaction, room.code, member_id)
        else:
            rules.require_away(room, member_id)
        leave(transaction, moment, room.code, member_id, "removed")
    return show(transaction, room.code, request.account_id)


def take_over(transaction: Transaction, request: pb.TakeOverRoomRequest) -> pb.Room:
    room = load_to_change(transaction, request.code, request.account_id)
    rules.require_member(room, request.account_id)
    if room.host_id != request.account_id:
        rules.require_away(room, room.host_id)
        _change(transaction, room.code, host_id=request.account_id)
    return show(transaction, room.code, request.account_id)


def allow_onlookers(transaction: Transaction, request: pb.AllowOnlookersRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    if bool(room.allows_onlookers) != request.allow:
        _change(transaction, room.code, allows_onlookers=request.allow)
    return show(transaction, room.code, request.account_id)


def set_listing(
    transaction: Transaction, moment: Moment, request: pb.SetRoomListingRequest
) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    if request.open_to_all != bool(room.listing_id):
        listing_id = new_id(moment.now_ms, moment.random) if request.open_to_all else None
        _change(transaction, room.code, listing_id=listing_id)
    return show(transaction, room.code, request.account_id)


def start(transaction: Transaction, moment: Moment, request: pb.StartRoomRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    rules.require_startable(room, with_bots=request.HasField("bot_level"))
    level = request.bot_level or moment.settings.bot_level
    terms = TableSpec(mode=MODE_PRIVATE, rules=room.rules, target=room.target, bot_level=level)
    terms.watchable = bool(room.allows_onlookers)
    table_id = formations.form(transaction, moment, terms, room.account_ids)
    formations.change(transaction, table_id, room_code=room.code)
    _change(transaction, room.code, table_id=table_id)
    invitations.withdraw(transaction, moment, code=room.code)
    return show(transaction, room.code, request.account_id)


def leave(
    transaction: Transaction, moment: Moment, code: str, account_id: str, reason: str | None = None
) -> None:
    """`reason` says why, if the member did not choose to."""
    room = load_to_change(transaction, code, account_id)
    rules.require_member(room, account_id)
    claims.drop(transaction, moment, account_id, reason=reason)
    invitations.withdraw(transaction, moment, code=room.code, sender_id=account_id)
    _hand_on(transaction, room.code, room.host_id)


def reopen(transaction: Transaction, moment: Moment, table_id: str) -> None:
    """Puts the people of a table that did not open back in their room, if they came from one."""
    started = rooms.update().where(rooms.c.table_id == table_id).values(table_id=None)
    if room := transaction.execute(started.returning(rooms.c.code, rooms.c.host_id)).first():
        for claim in claims.held_at(transaction, Kind.SEAT, table_id):
            if claim.session_id != ENDED_SESSION:
                back = claim._replace(kind=Kind.ROOM, place=room.code)
                claims.move(transaction, moment, claim, back)
        _hand_on(transaction, room.code, room.host_id)


def abandoned(transaction: Transaction, moment: Moment) -> list[Claim]:
    lapse_ms, columns = to_ms(moment.settings.room_lapse_seconds), schema.claims.c
    return claims.where(
        transaction, columns.kind == Kind.ROOM, columns.seen_ms < moment.now_ms - lapse_ms
    )


def sweep(transaction: Transaction, moment: Moment) -> None:
    account_ids = {claim.account_id for claim in abandoned(transaction, moment)}
    locks.with_company(transaction, account_ids)
    for claim in abandoned(transaction, moment):
        if claim.account_id in account_ids:
            leave(transaction, moment, claim.place, claim.account_id, "lapsed")


def _hand_on(transaction: Transaction, code: str, host_id: str) -> None:
    """An empty room closes. One without its host passes to the longest there who is not away."""
    members = claims.held_at(transaction, Kind.ROOM, code)
    if not members:
        transaction.execute(rooms.delete().where(rooms.c.code == code))
        turned_away.forget(transaction, code=code)
    elif all(member.account_id != host_id for member in members):
        heir = min(members, key=lambda member: bool(member.is_away))
        _change(transaction, code, host_id=heir.account_id)


def _load(transaction: Transaction, typed_code: str, account_id: str) -> Room:
    """There is no such room to an outsider whom a member has blocked, or the host turned away."""
    row = transaction.execute(_BY_CODE, code=read_code(typed_code)).first()
    if row is None:
        raise _not_found()
    if formation := formations.find(transaction, row.table_id or ""):
        account_ids, away_ids = formation.account_ids, []
    else:
        members = claims.held_at(transaction, Kind.ROOM, row.code)
        by_seat = {member.seat: member.account_id for member in members}
        account_ids = [by_seat.get(seat, "") for seat in range(row.players)]
        away_ids = [member.account_id for member in members if member.is_away]
    is_outsider = account_id not in account_ids and is_id(account_id)
    if is_outsider and (
        separations.is_blocked(transaction, account_id, account_ids)
        or turned_away.includes(transaction, row.code, account_id)
    ):
        raise _not_found()
    return Room(**row._asdict(), account_ids=account_ids, away_ids=away_ids)


def _not_found() -> NotFound:
    return NotFound("room_not_found", "No room has that code.")


def load_to_change(transaction: Transaction, code: str, account_id: str, *other_ids: str) -> Room:
    """Locks the room's people, the one who asks and the others."""
    named = [account_id, *other_ids]
    locks.people_found(
        transaction, lambda: [*named, *_load(transaction, code, account_id).account_ids]
    )
    room = _load(transaction, code, account_id)
    rules.require_not_started(room)
    return room


def _load_as_host(transaction: Transaction, code: str, account_id: str) -> Room:
    room = load_to_change(transaction, code, account_id)
    rules.require_host(room, account_id)
    return room


def _change(transaction: Transaction, code: str, **values: object) -> None:
    transaction.execute(_CHANGE, of=code, **values)
    announcements.room(transaction, code)
