"""Whom a player means by the names and the friends that they invite to something."""

from typing import Final

from pisti_accounts.friends import blocks, store
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.usernames import as_nickname, read_username
from pisti_contracts import friends_pb2 as pb
from pisti_platform.refusals import Invalid, NotFound, invalid_field
from pisti_platform.storage.database import Transaction

MOST: Final = 500
# Of a name that a refusal quotes.
_QUOTED: Final = 40


def find(transaction: Transaction, asked: pb.FindPlayersRequest) -> pb.FindPlayersResponse:
    if len(asked.usernames) + len(asked.friend_ids) + len(asked.account_ids) > MOST:
        raise invalid_field("usernames", f"must name at most {MOST} players at once")
    players = [_named(transaction, typed) for typed in asked.usernames]
    friends = [store.get_other(transaction, asked.account_id, one) for one in asked.friend_ids]
    for account_id in (*friends, *asked.account_ids):
        name = accounts_store.get(transaction, account_id).username
        players.append(pb.FoundPlayer(account_id=account_id, name=name))
    kept_from = set(transaction.execute(blocks.kept_from(asked.account_id)).scalars())
    for player in players:
        player.blocked = player.account_id in kept_from
    return pb.FindPlayersResponse(players=players)


def _named(transaction: Transaction, typed: str) -> pb.FoundPlayer:
    try:
        name = read_username(typed)
    except Invalid:
        raise _nobody(typed) from None
    if account := accounts_store.find_by_name(transaction, name):
        return pb.FoundPlayer(account_id=account.account_id, name=account.username)
    # To say that nobody has this name would be to say that its seat was a bot's.
    if nickname := as_nickname(name):
        return pb.FoundPlayer(name=nickname)
    raise _nobody(name)


def _nobody(typed: str) -> NotFound:
    name = "".join(filter(str.isprintable, typed.strip()[:_QUOTED]))
    return NotFound("player_not_found", f"Nobody has the name {name}.", username=name)
