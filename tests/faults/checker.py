"""Holds what players were told against the match logs, the ledger and the league."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

import orjson

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.state import UNNUMBERED, retrace
from pisti_platform.ids import shard_of
from pisti_table.log import store as log_store
from pisti_table.views.frames import frame
from pisti_wiring.audit import faults_of

# Stated again here, so that the checker does not take the wallet's word for them.
WELCOME_CHIPS = 10_000
COMMISSION_PERCENT = 5

PLAY_LOST = "play lost"
PLAY_TWICE = "play made twice"
WRONG_FRAME = "shown, but not in the log"
MATCH_FAILED = "match failed"
CHIPS_ADRIFT = "chips adrift"
MISCOUNTED = "match miscounted"
STRAY_WRITE = "written without the lease"
AUDIT = "audit"
ERROR_LOGGED = "error logged"
NOT_RECOVERED = "not recovered"
PROCESS_ENDED = "process ended"
SLOW_FAILOVER = "slow failover"


@dataclass
class Verdict:
    matches: int = 0
    voided: int = 0
    plays: int = 0
    timed_out: int = 0
    chips_adrift: int = 0
    # False if the run was given up, and the histories were not checked.
    is_complete: bool = True
    violations: list = field(default_factory=list)

    def note(self, kind, detail):
        self.violations.append((kind, detail))

    @property
    def counts(self):
        return Counter(kind for kind, _ in self.violations)


async def check(witnesses, databases, settle_seconds):
    """For when play has stopped. Results have `settle_seconds` to reach wallet and league."""
    verdict = Verdict()
    by_table = {}
    for witness in witnesses:
        for sitting in witness.sittings.values():
            by_table.setdefault(sitting.table_id, []).append(sitting)
    deadline = asyncio.get_running_loop().time() + settle_seconds
    for witness in witnesses:
        await _check_standing(witness, deadline, verdict)
    for table_id, sittings in by_table.items():
        part = databases["table"].part_of(shard_of(table_id))
        _check_log(await part.read(log_store.read_log, table_id), sittings, verdict)
    for service in databases:
        async for fault in faults_of(service, databases):
            verdict.note(AUDIT, f"{service}: {fault}")
    return verdict


async def _check_standing(witness, deadline, verdict):
    played = [one for one in witness.sittings.values() if one.is_over and not one.is_void]
    due = WELCOME_CHIPS + sum(map(_gain, played))
    while True:
        wallet = await witness.ask("GET", "/v1/wallet")
        counted = (await witness.ask("GET", "/v1/standing"))["statistics"]["played"]
        adrift = max(abs(wallet["balance"] - due), wallet["held"])
        if (not adrift and counted == len(played)) or asyncio.get_running_loop().time() > deadline:
            break
        await asyncio.sleep(1)
    if adrift:
        verdict.chips_adrift += adrift
        verdict.note(CHIPS_ADRIFT, f"{witness.name} has {wallet}, and is due {due}")
    if counted != len(played):
        verdict.note(MISCOUNTED, f"{witness.name} played {len(played)}, not {counted}")


def _gain(sitting):
    has_won = not sitting.left and sitting.result["won"]
    return has_won * 2 * sitting.stake * (100 - COMMISSION_PERCENT) // 100 - sitting.stake


def _check_log(entries, sittings, verdict):
    table_id = sittings[0].table_id
    steps = []
    try:
        steps += (step for step in retrace(entries) if not isinstance(step.event, UNNUMBERED))
    except Exception as error:
        verdict.note(MATCH_FAILED, f"{table_id} cannot be replayed: {error!r}")
    by_seq = {step.after.seq: step for step in steps}
    plays = [step.event for step in steps if isinstance(step.event, ev.CardPlayed)]
    # A table is voided if a player does not come in time, which a fault can cause.
    is_undealt = bool(steps) and steps[-1].after.status == "void" and not steps[-1].after.match
    verdict.matches += not is_undealt
    verdict.voided += is_undealt
    verdict.timed_out += sum(play.by == ev.PLAYED_BY_TIMEOUT for play in plays)

    requests = Counter((play.seat, play.request_id) for play in plays if play.request_id)
    if requests and max(requests.values()) > 1:
        verdict.note(PLAY_TWICE, f"{table_id}: {requests.most_common(1)}")
    if not is_undealt:
        if any(isinstance(step.event, ev.SeatLeft) and step.event.absent for step in steps):
            verdict.note(MATCH_FAILED, f"{table_id}: a player who kept trying lost the seat")
        if not steps or steps[-1].after.status != "finished":
            verdict.note(MATCH_FAILED, f"{table_id} did not finish")
    for sitting in sittings:
        _check_sitting(sitting, by_seq, verdict)


def _check_sitting(sitting, by_seq, verdict):
    place = f"{sitting.table_id}, seat {sitting.seat}"
    verdict.plays += len(sitting.acknowledged)
    for request_id, (card, seq) in sitting.acknowledged.items():
        event = by_seq[seq].event if seq in by_seq else None
        logged = isinstance(event, ev.CardPlayed) and (event.seat, event.card, event.request_id)
        if logged != (sitting.seat, card, request_id):
            verdict.note(PLAY_LOST, f"{place}: {card} was acknowledged as event {seq}")
    # Each event once, in order, and just as the log has it.
    for seq, shown in enumerate(sitting.frames, 1):
        if seq not in by_seq or shown != orjson.loads(frame(by_seq[seq], sitting.seat)):
            verdict.note(WRONG_FRAME, f"{place}: frame {seq} was {shown}")
            break
