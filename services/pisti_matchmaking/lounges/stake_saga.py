"""A staked table forms by a saga: every stake is reserved and held first, or there is no table."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import Obstacle, StakesRequested, TableCalledOff, TableFormed
from pisti_contracts.table_pb2 import MODE_LOUNGE, TableSpec
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims, endings
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.lounges.rules import INSUFFICIENT_CHIPS, PASSING_REFUSALS, Lounge
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.queue import separations, tickets
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import TARGETS
from pisti_strategy.levels import Level


def request(
    transaction: Transaction,
    moment: Moment,
    lounge_id: str,
    rules: str,
    account_ids: Sequence[str],
    wishes: Mapping[str, Wish] | None = None,
) -> str:
    """Starts to form a table in the lounge, and gives the id that it will have."""
    lounge = lounges.find(moment.settings, lounge_id)
    terms = TableSpec(
        mode=MODE_LOUNGE, rules=rules, target=TARGETS[0], bot_level=Level.HARD, lounge=lounge.id
    )
    if same_opponents.met_too_often(transaction, moment, account_ids):
        terms.repeat_opponent = True
        return formations.form(transaction, moment, terms, account_ids, wishes)
    terms.stake = lounge.stake
    spec = formations.begin(transaction, moment, terms, account_ids, wishes)
    staking = claims.where(transaction, claims.at(Kind.STAKING, spec.table_id))
    requested = StakesRequested(
        spec=spec,
        women_and_vips_only=lounge.women_and_vips_only,
        minimum_balance=lounge.minimum_balance,
        session_ids={claim.account_id: claim.session_id for claim in staking if claim.session_id},
    )
    transaction.emit(spec.table_id, requested)
    return spec.table_id


def held(transaction: Transaction, moment: Moment, event: StakesHeld) -> None:
    claims.lock_service(transaction)
    table_id = event.table_id
    formation = formations.find(transaction, table_id)
    if formation is None or formation.stage == Stage.FORMED:
        return
    is_off = formation.stage == Stage.CALLED_OFF
    if not is_off and separations.among(transaction, moment, formation.account_ids, in_lounge=True):
        endings.call_off(transaction, moment, table_id)
        is_off = True
    if is_off:
        transaction.emit(table_id, TableCalledOff(spec=formation.spec))
        return
    formations.change(transaction, table_id, stage=Stage.FORMED)
    for claim in claims.where(transaction, claims.at(Kind.STAKING, table_id)):
        claims.move(transaction, moment, claim, Kind.SEAT, formation.spec)
    same_opponents.count(transaction, moment, table_id, formation.account_ids)
    transaction.emit(table_id, TableFormed(spec=formation.spec))


def refused(transaction: Transaction, moment: Moment, event: StakesRefused) -> None:
    claims.lock_service(transaction)
    formation = formations.find(transaction, event.table_id)
    if formation is None or formation.stage != Stage.STAKING:
        return
    lounge = lounges.find(moment.settings, formation.spec.lounge)
    codes = {stake.account_id: stake.code for stake in event.refused}
    for claim in claims.where(transaction, claims.at(Kind.STAKING, event.table_id)):
        code = codes.get(claim.account_id)
        # After a setback the cause may be our own earlier hold. The check after the rest decides.
        if code and not (claim.setbacks and code in PASSING_REFUSALS):
            tickets.take_away(transaction, moment, claim.account_id, _obstacle(lounge, code))
    endings.call_off(transaction, moment, event.table_id)


def unanswered(transaction: Transaction, moment: Moment) -> Sequence[str]:
    """Tables that are too late to open, and still wait for the wallet."""
    columns = schema.formations.c
    overdue = select(columns.table_id).where(
        columns.stage == Stage.STAKING, columns.open_by_ms < moment.now_ms
    )
    return transaction.execute(overdue).scalars().all()


def give_up_on_unanswered(transaction: Transaction, moment: Moment) -> None:
    claims.lock_service(transaction)
    for table_id in unanswered(transaction, moment):
        endings.call_off(transaction, moment, table_id)


def _obstacle(lounge: Lounge, code: str) -> Obstacle:
    if code == INSUFFICIENT_CHIPS:
        return lounge.lack_of_chips()
    detail = f"Your stake in {lounge.name} was refused: {code.replace('_', ' ')}."
    return Obstacle(code=code, detail=detail, lounge=lounge.id)
