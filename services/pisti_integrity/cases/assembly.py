"""Puts a case together from whatever parts of the evidence there are."""

import asyncio
from collections.abc import Iterator, Sequence

from pisti_contracts.cases_pb2 import (
    VERDICT_FAULT,
    VERDICT_OK,
    VERDICT_UNCHECKED,
    Case,
    DealProof,
    Finding,
    StandingChange,
)
from pisti_contracts.league_pb2 import SeatEffect
from pisti_contracts.table_pb2 import ExamineLogResponse
from pisti_integrity.cases import matches, remedies
from pisti_integrity.cases.logs import as_logged
from pisti_integrity.cases.matches import Match
from pisti_integrity.cases.rules import remarks, timeline
from pisti_integrity.cases.rules.evidence import Evidence
from pisti_integrity.cases.sources import Sources
from pisti_integrity.disputes import store as disputes
from pisti_integrity.players import fill_in
from pisti_matchlog import findings, payouts
from pisti_platform.ids import is_id
from pisti_platform.refusals import unavailable
from pisti_platform.storage.database import Database, Transaction

# The topic that goes unchecked when a service is down, and what is missed. Then its name and the
# same in Turkish.
_MISSED = {
    "table": (
        "log",
        "the plays, the deal's proof and the log's hash",
        "Masa",
        "hamleler, dağıtımın kanıtı ve günlüğün parmak izi",
    ),
    "wallet": ("chips", "the holds and payouts", "Cüzdan", "çip hareketleri"),
    "league": ("standings", "the effect on standings", "Lig", "sıralamaya etkisi"),
    "chat": ("seat", "what was said", "Sohbet", "yazışmalar"),
    "accounts": ("seat", "the players' names", "Hesap", "oyuncuların adları"),
}


async def gather(
    database: Database, sources: Sources, table_id: str, *, for_export: bool = False
) -> tuple[Case, Evidence]:
    if not is_id(table_id):
        raise matches.match_not_found()
    # Read first: then the log is never behind the published result, and lag is not a fault.
    match, case = await database.read(_on_file, table_id)
    seated = match.account_ids if match else []
    evidence, usernames = await asyncio.gather(
        sources.evidence(table_id, for_export=for_export), sources.players.names_of(seated)
    )
    if match is None or match.outcome is None:
        if evidence.table and evidence.table.HasField("spec"):
            match = as_logged(evidence.table)._replace(is_voided=case.HasField("voiding"))
        elif match is None:
            raise matches.match_not_found() if evidence.table else unavailable("The table service")
    if not seated:
        usernames = await sources.players.names_of(match.account_ids)
    case.MergeFrom(
        Case(
            match=match.summary(),
            unavailable=evidence.unavailable,
            proof=_proof(evidence.table) if evidence.table else None,
            ledger=evidence.wallet,
            standings=map(_change, evidence.league.seats) if evidence.league else None,
        )
    )
    fill_in([*case.match.seats, *(one.player for one in case.disputes)], usernames)
    if usernames is None:
        case.unavailable.append("accounts")
    names = findings.seat_names(case.match.seats)
    # One topic is not called sound and faulty at once.
    faulty = {one.topic for one in evidence.of_copies if one.verdict == VERDICT_FAULT}
    checks = _findings(match, evidence, names)
    found = [
        *_missed(case.unavailable),
        *evidence.of_copies,
        *(one for one in checks if one.verdict != VERDICT_OK or one.topic not in faulty),
    ]
    case.findings.extend(sorted(found, key=lambda one: one.verdict))
    case.timeline.extend(timeline.moments(case, evidence, names))
    return case, evidence


def _on_file(transaction: Transaction, table_id: str) -> tuple[Match | None, Case]:
    return matches.latest(transaction, table_id), Case(
        disputes=disputes.of_table(transaction, table_id),
        refunds=remedies.refunds_of(transaction, table_id),
        voiding=remedies.voiding_of(transaction, table_id),
    )


def _proof(log: ExamineLogResponse) -> DealProof:
    record = findings.record_in(log)
    if record is None or (seeds := record.fairness) is None:
        return DealProof(commitment=log.commitment)
    return DealProof(
        commitment=log.commitment,
        server_seed=seeds.server_seed.hex(),
        client_seeds=seeds.client_seeds,
        seed_hashes=[pledge or "" for pledge in seeds.seed_hashes or ()],
    )


def _change(effect: SeatEffect) -> StandingChange:
    return StandingChange(
        seat=effect.seat,
        result=effect.result,
        sp_change=effect.sp_change,
        sp_undone=effect.sp_undone,
        tournament_points=sum(one.points for one in effect.tournaments),
        tournament_points_undone=sum(one.points for one in effect.tournaments if one.undone),
    )


def _missed(services: Sequence[str]) -> Iterator[Finding]:
    for service in services:
        topic, missed, service_tr, missed_tr = _MISSED[service]
        text = (
            f"The {service} service is not answering, so this case lacks {missed}.",
            f"{service_tr} servisi yanıt vermiyor. Bu dosyada eksik olan: {missed_tr}.",
        )
        yield findings.finding(VERDICT_UNCHECKED, topic, f"{service}_unavailable", text)


def _findings(match: Match, evidence: Evidence, names: Sequence[str]) -> Iterator[Finding]:
    log, outcome = evidence.table, match.outcome
    if log:
        yield from findings.of_log(log)
    if outcome is None:
        text = (
            "The match is running. Its deal, result and payouts are checked once it is over.",
            "Maç sürüyor. Dağıtım, sonuç ve ödemeler maç bitince denetlenir.",
        )
        yield findings.finding(VERDICT_UNCHECKED, "result", "match_running", text)
    else:
        if log:
            yield findings.of_hash(log, outcome.log_hash)
            yield findings.of_result(log, match.spec, outcome)
            if record := findings.record_in(log):
                yield findings.of_deal(record)
        if ledger := evidence.wallet:
            yield from payouts.of_ledger(
                ledger, match.spec, outcome, names, is_voided=match.is_voided
            )
        if evidence.league:
            yield findings.of_standings(evidence.league, outcome, is_voided=match.is_voided)
    if log:
        yield from remarks.on_events(log.events, names)
