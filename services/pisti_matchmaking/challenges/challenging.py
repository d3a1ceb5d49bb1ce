"""Sending and answering a challenge. It holds no claim, so both players stay free meanwhile."""

from pisti_contracts import challenges_pb2 as pb
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.table_pb2 import MODE_PRIVATE, TableSpec
from pisti_matchmaking import locks
from pisti_matchmaking.challenges import rules, store
from pisti_matchmaking.challenges.rules import Addressee, Challenge, Status
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Claim, Kind
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players import store as players
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue import separations
from pisti_platform.ids import is_id, new_id
from pisti_platform.refusals import Conflict, NotFound
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction


def send(
    transaction: Transaction,
    moment: Moment,
    request: pb.SendChallengeRequest,
    addressee: Addressee,
    *,
    may_play: bool,
) -> Challenge:
    locks.people(transaction, [request.account_id, addressee.recipient_id])
    maintenance.require_off(transaction, moment)
    sender_id, now_ms = request.account_id, moment.now_ms
    _require_free(claims.of(transaction, sender_id))
    standing = players.of(transaction, addressee.recipient_id)
    if standing and standing.is_deleted:
        raise NotFound("player_not_found", "That player has deleted their account.")
    is_blocked = separations.among(
        transaction, moment, [sender_id, addressee.recipient_id], in_lounge=False
    )
    new = Challenge(
        new_id(now_ms, moment.random),
        sender_id,
        request.session_id or None,
        *addressee,
        met_at_table_id=request.opponent.table_id or None,
        rules=request.rules,
        target=request.target,
        at_ms=now_ms,
        until_ms=now_ms + to_ms(moment.settings.challenge_seconds),
        status=Status.WAITING.value,
        is_delivered=may_play and not is_blocked,
    )
    if new.is_delivered and (crossing := _crossing(transaction, new)):
        return _seat(transaction, moment, crossing, new.wish)

    earlier = store.sent_by(transaction, sender_id)
    unanswered = (one for one in earlier if one.status == Status.WAITING)
    last = next((one for one in unanswered if one.addressee == addressee), None)
    if last and last.waits_at(now_ms) and last.has_terms_of(new):
        return last
    rules.require_not_pestering(new, earlier)
    if last:
        store.end(transaction, moment, last, Status.WITHDRAWN)
    store.add(transaction, moment, new)
    return new


def to_accept(
    transaction: Transaction, moment: Moment, challenge_id: str, account_id: str
) -> Challenge:
    """One that waits for this player, or that they have accepted already."""
    challenge = _own(transaction, challenge_id, account_id)
    if challenge.sender_id == account_id:
        raise Conflict("own_challenge", "Only the other player can accept your challenge.")
    if challenge.status == Status.ACCEPTED:
        return challenge
    maintenance.require_off(transaction, moment)
    if not (challenge.waits_at(moment.now_ms) and _can_come(transaction, challenge.sender_id)):
        raise Conflict("challenge_over", "This challenge is no longer open.")
    return challenge


def accept(
    transaction: Transaction, moment: Moment, request: pb.AcceptChallengeRequest
) -> Challenge:
    _lock(transaction, request.challenge_id, request.account_id)
    challenge = to_accept(transaction, moment, request.challenge_id, request.account_id)
    if challenge.status == Status.ACCEPTED:
        return challenge
    _require_free(claims.of(transaction, request.account_id))
    return _seat(transaction, moment, challenge, Wish(request.session_id or None, moment.now_ms))


def dismiss(transaction: Transaction, moment: Moment, challenge_id: str, account_id: str) -> None:
    _lock(transaction, challenge_id, account_id)
    challenge = _own(transaction, challenge_id, account_id)
    if challenge.status == Status.ACCEPTED:
        detail = "The challenge was accepted, and its table is formed."
        raise Conflict("challenge_accepted", detail, table_id=challenge.table_id)
    if challenge.status == Status.WAITING:
        status = Status.WITHDRAWN if challenge.sender_id == account_id else Status.DECLINED
        store.end(transaction, moment, challenge, status)


def listed(
    transaction: Transaction, moment: Moment, request: pb.ListChallengesRequest
) -> pb.ListChallengesResponse:
    account_id = request.account_id
    if request.with_ended:
        lists = store.received_by(transaction, account_id), store.sent_by(transaction, account_id)
    else:
        lists = (
            store.waiting_for(transaction, account_id),
            store.waiting_from(transaction, account_id),
        )
    received, sent = (
        [
            shown(one, moment, account_id)
            for one in reversed(challenges)
            if request.with_ended or one.waits_at(moment.now_ms)
        ]
        for challenges in lists
    )
    return pb.ListChallengesResponse(
        received=received, sent=sent, recent_opponent_days=moment.settings.recent_opponent_days
    )


def shown(challenge: Challenge, moment: Moment, account_id: str) -> pb.Challenge:
    is_sender = challenge.sender_id == account_id
    return pb.Challenge(
        challenge_id=challenge.challenge_id,
        other_id=challenge.recipient_id if is_sender else challenge.sender_id,
        bot_name=challenge.bot_name,
        rules=challenge.rules,
        target=challenge.target,
        status=challenge.status_at(moment.now_ms),
        at_ms=challenge.at_ms,
        until_ms=challenge.until_ms,
        met_at_table_id=challenge.met_at_table_id,
        table_id=challenge.table_id,
    )


def end_run_out(transaction: Transaction, moment: Moment) -> None:
    locks.people(transaction, [one.sender_id for one in store.run_out(transaction, moment)])
    for challenge in store.run_out(transaction, moment):
        if locks.holds(transaction, challenge.sender_id):
            store.end(transaction, moment, challenge, Status.EXPIRED)


def session_ended(transaction: Transaction, moment: Moment, event: SessionEnded) -> None:
    locks.people(transaction, [event.account_id])
    for challenge in store.waiting_from(transaction, event.account_id):
        if challenge.wish.ends_with(event.session_id, event.at_ms):
            store.end(transaction, moment, challenge, Status.WITHDRAWN)


def _lock(transaction: Transaction, challenge_id: str, account_id: str) -> None:
    challenge = _own(transaction, challenge_id, account_id)
    locks.people(transaction, [challenge.sender_id, challenge.recipient_id])


def _own(transaction: Transaction, challenge_id: str, account_id: str) -> Challenge:
    challenge = store.find(transaction, challenge_id) if is_id(challenge_id) else None
    if challenge and (
        challenge.sender_id == account_id
        or (challenge.is_delivered and challenge.recipient_id == account_id)
    ):
        return challenge
    raise NotFound("challenge_not_found", "You have no such challenge.")


def _crossing(transaction: Transaction, new: Challenge) -> Challenge | None:
    """The other player's challenge to the sender, on the same terms."""
    for one in store.waiting_from(transaction, new.recipient_id):
        is_for_sender = one.is_delivered and one.recipient_id == new.sender_id
        if is_for_sender and one.has_terms_of(new) and one.waits_at(new.at_ms):
            return one if _can_come(transaction, one.sender_id) else None
    return None


def _require_free(claim: Claim | None) -> None:
    """A ticket is not in the way: it is given up for the match."""
    if claim and claim.kind != Kind.TICKET:
        claims.require_none(claim)


def _can_come(transaction: Transaction, sender_id: str) -> bool:
    """A replica of an older release seats or bans a sender, and leaves the challenge waiting."""
    claim, standing = claims.of(transaction, sender_id), players.of(transaction, sender_id)
    return (claim is None or claim.kind == Kind.TICKET) and (standing is None or standing.may_play)


def _seat(transaction: Transaction, moment: Moment, challenge: Challenge, wish: Wish) -> Challenge:
    # First, as sitting down withdraws every challenge that still waits.
    accepted = store.end(transaction, moment, challenge, Status.ACCEPTED)
    wishes = {challenge.sender_id: challenge.wish, challenge.recipient_id: wish}
    for account_id in wishes:
        claims.drop(transaction, moment, account_id)
    terms = TableSpec(
        mode=MODE_PRIVATE,
        rules=challenge.rules,
        target=challenge.target,
        bot_level=moment.settings.bot_level,
    )
    table_id = formations.form(transaction, moment, terms, list(wishes), wishes)
    return store.note_table(transaction, accepted, table_id)
