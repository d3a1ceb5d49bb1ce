"""Checks of a match against its log. They are pure, so `pisti replay` makes them offline too."""

from collections.abc import Iterator, Sequence

from pisti_contracts.cases_pb2 import (
    VERDICT_FAULT,
    VERDICT_NOTE,
    VERDICT_OK,
    VERDICT_UNCHECKED,
    Finding,
    Verdict,
)
from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.league_pb2 import GetTableEffectsResponse
from pisti_contracts.table_pb2 import ExamineLogResponse, Outcome, SeatOutcome, TableSpec
from pisti_matchlog import turkish
from pisti_rules import proof
from pisti_rules.documents import Unreadable
from pisti_rules.record_reader import read_record
from pisti_rules.records import Record
from pisti_rules.rulesets import PLAYER_COUNTS

# In English, and in Turkish.
Wording = tuple[str, str]


def finding(
    verdict: Verdict.ValueType,
    topic: str,
    code: str,
    text: Wording,
    seat: int | None = None,
    position: int | None = None,
) -> Finding:
    return Finding(
        verdict=verdict,
        topic=topic,
        code=code,
        text=text[0],
        text_tr=text[1],
        seat=seat,
        position=position,
    )


def seat_names(seats: Sequence[Person]) -> list[str]:
    """For every seat that a table can have, as a damaged log may name any."""
    names = [f"Seat {number}" for number in range(max(*PLAYER_COUNTS, len(seats)))]
    for number, seat in enumerate(seats):
        if seat.name or not seat.account_id:
            names[number] = f"{seat.name or 'The bot'} (seat {number})"
    return names


def record_in(log: ExamineLogResponse) -> Record | None:
    try:
        return read_record(log.record_json)
    except Unreadable:
        return None


def of_log(log: ExamineLogResponse) -> Iterator[Finding]:
    faults = log.faults or ([] if log.events else ["it has no entries"])
    for fault in faults:
        text = f"The log is damaged: {fault}.", f"Maç günlüğü bozuk: {turkish.fault(fault)}."
        yield finding(VERDICT_FAULT, "log", "log_broken", text)
    if not faults:
        text = (
            f"All {len(log.events)} entries of the log keep the rules.",
            f"Maç günlüğünün {len(log.events)} satırının hepsi kurallara uygun.",
        )
        yield finding(VERDICT_OK, "log", "log_sound", text)


def of_hash(log: ExamineLogResponse, published_hash: str) -> Finding:
    if log.log_hash == published_hash:
        text = (
            f"The log's hash is the one that the players were given: {published_hash}.",
            f"Günlüğün parmak izi, oyunculara verilenle aynı: {published_hash}.",
        )
        return finding(VERDICT_OK, "hash", "hash_agrees", text)
    now = f"its hash is now {log.log_hash}" if log.log_hash else "it no longer ends as it did"
    now_tr = f"şimdiki izi {log.log_hash}" if log.log_hash else "günlüğün sonu artık aynı değil"
    text = (
        f"The log was edited: the players were given the hash {published_hash}, but {now}.",
        f"Günlük değiştirilmiş: oyunculara {published_hash} izi verildi, ama {now_tr}.",
    )
    return finding(VERDICT_FAULT, "hash", "log_edited", text)


def of_result(log: ExamineLogResponse, spec: TableSpec, published: Outcome) -> Finding:
    if (log.spec, log.outcome) != (spec, published) or not log.projection_agrees:
        text = (
            "The match rebuilt from the log differs from the stored or the published result.",
            "Günlükten yeniden kurulan maç, saklanan ya da yayımlanan sonuçtan farklı.",
        )
        return finding(VERDICT_FAULT, "result", "result_differs", text)
    score = "–".join(map(str, published.totals))
    ending = "is void" if published.void_reason else f"ends {score} for side {published.winner}"
    ending_tr = f"{score} bitiyor ve {published.winner} numaralı taraf kazanıyor"
    text = (
        f"Rebuilt from the log, the match {ending}, as was stored and published.",
        f"Günlükten yeniden kurulan maç {'geçersiz' if published.void_reason else ending_tr}; "
        "saklanan ve yayımlanan sonuç da bu.",
    )
    return finding(VERDICT_OK, "result", "result_agrees", text)


def of_deal(record: Record) -> Finding:
    verdict, reason = proof.prove(record)
    if verdict is proof.Verdict.PROVEN:
        text = (
            "Every deck follows from the seeds, and every pledge was kept.",
            "Her deste tohumlara uyuyor ve her taahhüt tutulmuş.",
        )
        return finding(VERDICT_OK, "deal", "deal_proven", text)
    reason_tr = turkish.fault(reason)
    if verdict is proof.Verdict.FAILED:
        text = f"The deal fails its proof: {reason}.", f"Dağıtımın kanıtı tutmuyor: {reason_tr}."
        return finding(VERDICT_FAULT, "deal", "deal_failed", text)
    text = (
        f"Every deck follows from the seeds, but the deal is not fully proven: {reason}.",
        f"Her deste tohumlara uyuyor, ama dağıtım tam kanıtlanmış değil: {reason_tr}.",
    )
    return finding(VERDICT_NOTE, "deal", "deal_not_fully_proven", text)


def of_standings(effects: GetTableEffectsResponse, outcome: Outcome, *, is_voided: bool) -> Finding:
    if not effects.seats or (is_voided and not effects.HasField("voided_at_ms")):
        text = (
            "The league has not counted this yet, or its players' accounts are deleted.",
            "Lig bu maçı henüz saymadı ya da oyuncuların hesapları silinmiş.",
        )
        return finding(VERDICT_UNCHECKED, "standings", "standings_pending", text)
    due = {number: _due(outcome, seat) for number, seat in enumerate(outcome.seats)}
    for counted in effects.seats:
        if due.get(counted.seat) != (counted.result, counted.hands_won, counted.pistis):
            text = (
                f"The league counted seat {counted.seat} otherwise than the log has it.",
                f"Lig, {counted.seat} numaralı koltuğu günlüktekinden farklı saymış.",
            )
            return finding(VERDICT_FAULT, "standings", "standings_differ", text, counted.seat)
    changes = ", ".join(f"seat {one.seat} {one.sp_change:+} SP" for one in effects.seats)
    changes_tr = ", ".join(f"koltuk {one.seat}: {one.sp_change:+} SP" for one in effects.seats)
    undone, undone_tr = (", and has taken it back", " ve geri aldı") if is_voided else ("", "")
    text = (
        f"The league counted the result as the log has it ({changes}){undone}.",
        f"Lig, sonucu günlükteki gibi saydı ({changes_tr}){undone_tr}.",
    )
    return finding(VERDICT_OK, "standings", "standings_agree", text)


def _due(outcome: Outcome, seat: SeatOutcome) -> tuple[str, int, int]:
    """The result, hands won and pişti. A leaver is credited with nothing."""
    if outcome.void_reason or seat.left:
        return "void" if outcome.void_reason else "left", 0, 0
    return "won" if seat.won else "lost", seat.hands_won, seat.pistis
