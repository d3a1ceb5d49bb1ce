"""Private rooms in the database."""

from sqlalchemy import select

from pisti_contracts import matchmaking_pb2 as pb
from pisti_contracts.table_pb2 import MODE_PRIVATE, TableSpec
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import ENDED_SESSION, Wish
from pisti_matchmaking.queue import separations
from pisti_matchmaking.rooms import rules
from pisti_matchmaking.rooms.rules import Room, new_code, read_code
from pisti_matchmaking.schema import rooms
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_table_link.options import require_one_of


def create(transaction: Transaction, moment: Moment, request: pb.CreateRoomRequest) -> pb.Room:
    claims.lock_service(transaction)
    host_id = request.account_id
    new_room = transaction.insert(rooms).values(
        players=request.players, rules=request.rules, target=request.target, host_id=host_id
    )
    while True:
        code = new_code(moment.random)
        if transaction.execute(new_room.values(code=code).on_conflict_do_nothing()).rowcount:
            break
    wish = Wish(request.session_id or None, moment.now_ms)
    claims.add(transaction, host_id, Kind.ROOM, code, wish, seat=0)
    return show(transaction, code, host_id)


def show(transaction: Transaction, code: str, account_id: str) -> pb.Room:
    room = _load(transaction, code, account_id)
    return pb.Room(
        code=room.code,
        rules=room.rules,
        target=room.target,
        account_ids=room.account_ids,
        host_seat=room.account_ids.index(room.host_id),
        table_id=room.table_id if account_id in room.account_ids else None,
    )


def join(transaction: Transaction, moment: Moment, request: pb.JoinRoomRequest) -> pb.Room:
    account_id, wish = request.account_id, Wish(request.session_id or None, moment.now_ms)
    room = load_to_change(transaction, request.code, account_id)
    seat = rules.seat_for(room, account_id, request.seat if request.HasField("seat") else None)
    if account_id in room.account_ids:
        claims.change(transaction, account_id, seat=seat, session_id=wish.session_id)
    else:
        claims.add(transaction, account_id, Kind.ROOM, room.code, wish, seat=seat)
    return show(transaction, room.code, account_id)


def swap(transaction: Transaction, request: pb.SwapSeatsRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    first, second = request.first_seat, request.second_seat
    for seat in (first, second):
        require_one_of("seats", seat, range(room.players))
    for old, new in ((first, second), (second, first)):
        if room.account_ids[old]:
            claims.change(transaction, room.account_ids[old], seat=new)
    return show(transaction, room.code, request.account_id)


def start(transaction: Transaction, moment: Moment, request: pb.StartRoomRequest) -> pb.Room:
    room = _load_as_host(transaction, request.code, request.account_id)
    rules.require_startable(room, with_bots=request.HasField("bot_level"))
    level = request.bot_level or moment.settings.bot_level
    terms = TableSpec(mode=MODE_PRIVATE, rules=room.rules, target=room.target, bot_level=level)
    _change(
        transaction,
        room.code,
        table_id=formations.form(transaction, moment, terms, room.account_ids),
    )
    return show(transaction, room.code, request.account_id)


def leave(transaction: Transaction, code: str, account_id: str) -> None:
    room = load_to_change(transaction, code, account_id)
    if not claims.drop(transaction, account_id, claims.at(Kind.ROOM, room.code)):
        raise Conflict("not_in_room", "You are not in this room.")
    _hand_on(transaction, room.code, room.host_id)


def reopen(transaction: Transaction, table_id: str) -> None:
    """Puts the people of a table that did not open back in their room, if they came from one."""
    started = rooms.update().where(rooms.c.table_id == table_id).values(table_id=None)
    if room := transaction.execute(started.returning(rooms.c.code, rooms.c.host_id)).first():
        for claim in claims.where(transaction, claims.at(Kind.SEAT, table_id)):
            if claim.session_id != ENDED_SESSION:
                claims.change(transaction, claim.account_id, kind=Kind.ROOM, place=room.code)
        _hand_on(transaction, room.code, room.host_id)


def abandoned(transaction: Transaction, moment: Moment) -> list[Claim]:
    lapse_ms, columns = to_ms(moment.settings.room_lapse_seconds), schema.claims.c
    return claims.where(
        transaction, columns.kind == Kind.ROOM, columns.seen_ms < moment.now_ms - lapse_ms
    )


def sweep(transaction: Transaction, moment: Moment) -> None:
    claims.lock_service(transaction)
    for claim in abandoned(transaction, moment):
        leave(transaction, claim.place, claim.account_id)


def _hand_on(transaction: Transaction, code: str, host_id: str) -> None:
    """An empty room closes, and one without its host passes to whoever has been there longest."""
    members = [claim.account_id for claim in claims.where(transaction, claims.at(Kind.ROOM, code))]
    if not members:
        transaction.execute(rooms.delete().where(rooms.c.code == code))
    elif host_id not in members:
        _change(transaction, code, host_id=members[0])


def _load(transaction: Transaction, typed_code: str, account_id: str) -> Room:
    """To an outsider whom a member has blocked there is no such room, whatever they ask of it."""
    row = transaction.execute(select(rooms).where(rooms.c.code == read_code(typed_code))).first()
    if row is None:
        raise _not_found()
    if formation := formations.find(transaction, row.table_id or ""):
        account_ids = formation.account_ids
    else:
        members = claims.where(transaction, claims.at(Kind.ROOM, row.code))
        by_seat = {member.seat: member.account_id for member in members}
        account_ids = [by_seat.get(seat, "") for seat in range(row.players)]
    is_outsider = account_id not in account_ids and is_id(account_id)
    if is_outsider and separations.is_blocked(transaction, account_id, account_ids):
        raise _not_found()
    return Room(**row._asdict(), account_ids=account_ids)


def _not_found() -> NotFound:
    return NotFound("room_not_found", "No room has that code.")


def load_to_change(transaction: Transaction, code: str, account_id: str) -> Room:
    claims.lock_service(transaction)
    room = _load(transaction, code, account_id)
    rules.require_not_started(room)
    return room


def _load_as_host(transaction: Transaction, code: str, account_id: str) -> Room:
    room = load_to_change(transaction, code, account_id)
    rules.require_host(room, account_id)
    return room


def _change(transaction: Transaction, code: str, **values: object) -> None:
    transaction.execute(rooms.update().where(rooms.c.code == code).values(values))
