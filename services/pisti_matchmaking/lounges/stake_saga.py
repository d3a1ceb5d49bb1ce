"""A staked table forms by a saga: every stake is reserved and held first, or there is no table."""

from collections.abc import Sequence

from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import Obstacle, StakesRequested, TableCalledOff, TableFormed
from pisti_contracts.table_pb2 import MODE_LOUNGE, TableSpec
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims, endings
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Kind, Placing
from pisti_matchmaking.formation.rules import Formation, Stage
from pisti_matchmaking.formation.store import Party
from pisti_matchmaking.lounges import rules as lounges
from pisti_matchmaking.lounges import same_opponents
from pisti_matchmaking.lounges.rules import INSUFFICIENT_CHIPS, PASSING_REFUSALS, Lounge
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import separations, tickets
from pisti_matchmaking.queue.rules.pairing import may_all_meet
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import TARGETS
from pisti_strategy.levels import Level


def terms_in(moment: Moment, lounge_id: str, rules: str) -> TableSpec:
    lounge = lounges.find(moment.settings, lounge_id)
    return TableSpec(
        mode=MODE_LOUNGE,
        rules=rules,
        target=TARGETS[0],
        bot_level=Level.HARD,
        lounge=lounge.id,
        stake=lounge.stake,
    )


def request(transaction: Transaction, moment: Moment, parties: Sequence[Party]) -> list[TableSpec]:
    """Starts to form a lounge's table for each party. Those who met too often play for nothing."""
    if not parties:
        return []
    repeats = same_opponents.met_too_often(transaction, moment, [p.account_ids for p in parties])
    agreed = [
        _unstaked(party) if is_repeat else party
        for party, is_repeat in zip(parties, repeats, strict=True)
    ]
    specs = formations.form_all(transaction, moment, agreed)
    held = claims.by_account(transaction, [one for party in parties for one in party.account_ids])
    every_lounge = lounges.all_lounges(moment.settings)
    for spec in (one for one in specs if one.stake):
        lounge = every_lounge[spec.lounge]
        staking = [held[seat.account_id] for seat in spec.seats if seat.account_id]
        requested = StakesRequested(
            spec=spec,
            women_and_vips_only=lounge.women_and_vips_only,
            minimum_balance=lounge.minimum_balance,
            session_ids={one.account_id: one.session_id for one in staking if one.session_id},
        )
        transaction.emit(spec.table_id, requested)
    return specs


def held(transaction: Transaction, moment: Moment, events: Sequence[StakesHeld]) -> None:
    tables = formations.lock(transaction, [event.table_id for event in events])
    account_ids = formations.people_at(tables.values())
    apart = separations.among(transaction, moment, account_ids, in_lounge=True)
    ready = []
    for table_id in dict.fromkeys(event.table_id for event in events):
        formation = tables.get(table_id)
        if formation is None or formation.stage == Stage.FORMED:
            continue
        if formation.stage == Stage.STAKING and may_all_meet(formation.account_ids, apart):
            ready.append(formation)
            continue
        if formation.stage == Stage.STAKING:
            endings.call_off(transaction, moment, table_id)
        transaction.emit(table_id, TableCalledOff(spec=formation.spec))
    _seat(transaction, moment, ready)


def refused(transaction: Transaction, moment: Moment, event: StakesRefused) -> None:
    formation = formations.lock(transaction, [event.table_id]).get(event.table_id)
    if formation is None or formation.stage != Stage.STAKING:
        return
    lounge = lounges.find(moment.settings, formation.spec.lounge)
    codes = {stake.account_id: stake.code for stake in event.refused}
    for claim in claims.held_at(transaction, Kind.STAKING, event.table_id):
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
    for table_id, formation in formations.lock(
        transaction, unanswered(transaction, moment)
    ).items():
        if formation.stage == Stage.STAKING:
            endings.call_off(transaction, moment, table_id)


def _unstaked(party: Party) -> Party:
    terms = TableSpec()
    terms.CopyFrom(party.terms)
    terms.stake, terms.repeat_opponent = 0, True
    return party._replace(terms=terms)


def _seat(transaction: Transaction, moment: Moment, tables: Sequence[Formation]) -> None:
    specs = {formation.spec.table_id: formation.spec for formation in tables}
    formations.change_all(transaction, [(one, {"stage": Stage.FORMED}) for one in tables])
    moves = [
        (claim, Placing(claim._replace(kind=Kind.SEAT), specs[claim.place]))
        for claim in claims.among(transaction, formations.people_at(tables))
        if claim.kind == Kind.STAKING and claim.place in specs
    ]
    claims.move_all(transaction, moment, moves)
    same_opponents.count(transaction, moment, tables)
    for table_id, spec in specs.items():
        transaction.emit(table_id, TableFormed(spec=spec))


def _obstacle(lounge: Lounge, code: str) -> Obstacle:
    if code == INSUFFICIENT_CHIPS:
        return lounge.lack_of_chips()
    detail = f"Your stake in {lounge.name} was refused: {code.replace('_', ' ')}."
    return Obstacle(code=code, detail=detail, lounge=lounge.id)
