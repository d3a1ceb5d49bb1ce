"""Friend requests. The sender is never told that one was declined, blocked or sent to a bot."""

from typing import Final, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, bindparam, or_, select

from pisti_accounts.friends import announcements, blocks, rules
from pisti_accounts.friends import store as friendships
from pisti_accounts.friends.rules import Change
from pisti_accounts.friends.visibility import has_reached, is_fresh, is_standing
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.usernames import as_nickname, read_username
from pisti_accounts.moment import Moment
from pisti_accounts.schema import accounts, friend_requests
from pisti_contracts import friends_pb2 as pb
from pisti_platform.admission_settings import members_only
from pisti_platform.ids import is_id
from pisti_platform.refusals import Invalid, NotFound
from pisti_platform.storage.database import Transaction

MOST_SHOWN: Final = 100

_COLUMNS: Final = friend_requests.c
_IS_STANDING: Final = is_standing(bindparam("now_ms", type_=BigInteger))
_SENT: Final = (
    select(_COLUMNS.request_id, _COLUMNS.at_ms, _COLUMNS.other_id, accounts.c.username)
    .outerjoin(accounts, accounts.c.account_id == _COLUMNS.other_id)
    .where(_COLUMNS.account_id == bindparam("account_id"), _IS_STANDING)
    .order_by(_COLUMNS.request_id.desc())
)
_RECEIVED: Final = (
    select(_COLUMNS.request_id, _COLUMNS.at_ms, accounts.c.username.label("name"))
    .join(accounts, accounts.c.account_id == _COLUMNS.account_id)
    .where(has_reached(bindparam("account_id")), _IS_STANDING, ~_COLUMNS.declined)
    .order_by(_COLUMNS.request_id.desc())
    .limit(MOST_SHOWN)
)


class Request(NamedTuple):
    account_id: str
    # The account asked or, where there is none, the name.
    other_id: str
    request_id: str
    at_ms: int
    declined: bool
    # Kept only if declined, so that sending it again does not pester the other.
    withdrawn: bool
    # By a block. It still looks as if it waited, so that the sender learns nothing.
    ended: bool = False


def send(
    transaction: Transaction, asked: pb.BefriendRequest, request_id: str, moment: Moment
) -> pb.BefriendResponse:
    account_id, now_ms = asked.account_id, moment.now_ms
    if moment.settings.keeps_guests_apart and accounts_store.get(transaction, account_id).is_guest:
        raise members_only()
    other_id, name = _addressee(transaction, asked)
    if other_id == account_id:
        raise Invalid("own_account", "You cannot be your own friend.")
    friendships.lock(transaction, account_id, other_id)
    # Either may have been deleted while we waited for the locks.
    accounts_store.get(transaction, account_id)
    _addressee(transaction, asked)
    request = Request(account_id, other_id, request_id, now_ms, declined=False, withdrawn=False)
    with announcements.between(transaction, [(account_id, other_id)], now_ms):
        return _send(transaction, request, name, moment)


def _send(transaction: Transaction, new: Request, name: str, moment: Moment) -> pb.BefriendResponse:
    account_id, other_id, now_ms = new.account_id, new.other_id, moment.now_ms
    # Against a block it waits unseen. To refuse even the blocker would tell a person from a bot.
    if not blocks.between(transaction, account_id, other_id):
        if friend_id := friendships.between(transaction, account_id, other_id):
            return pb.BefriendResponse(name=name, friend_id=friend_id)
        theirs = _between(transaction, other_id, account_id, now_ms)
        if theirs and not (theirs.withdrawn or theirs.ended):
            return pb.BefriendResponse(name=name, friend_id=_grant(transaction, theirs, moment))
    earlier = _between(transaction, account_id, other_id, now_ms)
    if earlier and not earlier.withdrawn:
        if earlier.ended:
            anew = friend_requests.update().filter_by(request_id=earlier.request_id)
            transaction.execute(anew.values(ended=False))
        return pb.BefriendResponse(name=name, request_id=earlier.request_id)

    friendships.require_room(transaction, account_id, moment)
    rules.require_room_for_request(len(sent(transaction, account_id, now_ms)), moment.settings)
    _delete(transaction, account_id, other_id)
    transaction.insert_rows(friend_requests, [new._replace(declined=earlier is not None)])
    return pb.BefriendResponse(name=name, request_id=new.request_id)


def accept(transaction: Transaction, account_id: str, request_id: str, moment: Moment) -> str:
    """Gives the friendship's id. That is the request's, so a second click succeeds too."""
    request = _find_locked(transaction, account_id, request_id, moment.now_ms)
    if request and request.other_id == account_id:
        with announcements.between(transaction, [(account_id, request.account_id)], moment.now_ms):
            return _grant(transaction, request, moment)
    if friendships.find_other(transaction, account_id, request_id):
        return request_id
    raise _not_found()


def dismiss(transaction: Transaction, account_id: str, request_id: str, now_ms: int) -> None:
    request = _find_locked(transaction, account_id, request_id, now_ms)
    if request is None:
        raise _not_found()
    update = friend_requests.update().filter_by(request_id=request_id)
    with announcements.between(transaction, [(request.account_id, request.other_id)], now_ms):
        if request.other_id == account_id:
            transaction.execute(update.values(declined=True))
        elif request.declined:
            transaction.execute(update.values(withdrawn=True))
        else:
            _delete(transaction, account_id, request.other_id)


def end_by_block(transaction: Transaction, blocker_id: str, blocked_id: str) -> None:
    """The blocker's request is withdrawn. The other's seems to its sender to wait on."""
    own = friend_requests.update().filter_by(account_id=blocker_id, other_id=blocked_id)
    if not transaction.execute(own.where(_COLUMNS.declined).values(withdrawn=True)).rowcount:
        _delete(transaction, blocker_id, blocked_id)
    theirs = friend_requests.update().filter_by(account_id=blocked_id, other_id=blocker_id)
    transaction.execute(theirs.values(ended=True))


def sent(transaction: Transaction, account_id: str, now_ms: int) -> list[pb.FriendRequest]:
    rows = transaction.execute(_SENT, account_id=account_id, now_ms=now_ms)
    return [
        pb.FriendRequest(request_id=request_id, at_ms=at_ms, name=username or bare_name)
        for request_id, at_ms, bare_name, username in rows
    ]


def received(transaction: Transaction, account_id: str, now_ms: int) -> list[pb.FriendRequest]:
    rows = transaction.execute(_RECEIVED, account_id=account_id, now_ms=now_ms)
    return [pb.FriendRequest(**row._asdict()) for row in rows]


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    expired = friend_requests.delete().where(~is_fresh(now_ms)).returning(friend_requests)
    for request in [Request(*row) for row in transaction.execute(expired) if not row.withdrawn]:
        sender_id, other_id = request.account_id, request.other_id
        announcements.tell(transaction, sender_id, Change.OTHER, other_id, now_ms)
        if is_id(other_id) and not (request.declined or request.ended):
            announcements.tell(transaction, other_id, Change.REQUEST_GONE, sender_id, now_ms)


def _addressee(transaction: Transaction, asked: pb.BefriendRequest) -> tuple[str, str]:
    """What goes in `other_id`, and the name to show."""
    if asked.HasField("other_id"):
        for account in accounts_store.find_all(transaction, [asked.other_id]):
            return account.account_id, account.username
    elif asked.HasField("bot_name"):
        return (name := read_username(asked.bot_name)), name
    elif named := accounts_store.find_by_name(transaction, typed := read_username(asked.username)):
        return named.account_id, named.username
    # To say that nobody has this name would be to say that its seat was a bot's.
    elif nickname := as_nickname(typed):
        return nickname, nickname
    raise NotFound("player_not_found", "There is no such player.")


def _grant(transaction: Transaction, request: Request, moment: Moment) -> str:
    sender_id, granter_id = request.account_id, request.other_id
    friendships.begin(transaction, granter_id, sender_id, request.request_id, moment)
    _delete(transaction, sender_id, granter_id)
    _delete(transaction, granter_id, sender_id)
    return request.request_id


def _find_locked(
    transaction: Transaction, account_id: str, request_id: str, now_ms: int
) -> Request | None:
    """A request that the account sent or received."""
    is_own = or_(_COLUMNS.account_id == account_id, has_reached(account_id))
    which = (_COLUMNS.request_id == request_id) & is_own & is_standing(now_ms)
    if not (is_id(request_id) and (request := _first(transaction, which))):
        return None
    friendships.lock(transaction, request.account_id, request.other_id)
    return _first(transaction, which)


def _between(transaction: Transaction, sender: str, other: str, now_ms: int) -> Request | None:
    is_theirs = (_COLUMNS.account_id == sender) & (_COLUMNS.other_id == other)
    return _first(transaction, is_theirs & is_fresh(now_ms))


def _first(transaction: Transaction, which: ColumnElement[bool]) -> Request | None:
    row = transaction.execute(select(friend_requests).where(which)).first()
    return Request(*row) if row else None


def _delete(transaction: Transaction, sender: str, other: str) -> None:
    transaction.execute(friend_requests.delete().filter_by(account_id=sender, other_id=other))


def _not_found() -> NotFound:
    return NotFound("friend_request_not_found", "You have no such friend request.")
