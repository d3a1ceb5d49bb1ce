"""Checks a sealed log against the published hash, and the table service's copy against both."""

from collections.abc import Iterator

from pisti_contracts.cases_pb2 import VERDICT_FAULT, VERDICT_UNCHECKED, Finding
from pisti_contracts.matchlog_pb2 import Ended
from pisti_contracts.table_pb2 import ExamineLogResponse, Outcome
from pisti_matchlog import turkish
from pisti_matchlog.entries import Entry, chain_of, entry_for
from pisti_matchlog.examination import examine
from pisti_matchlog.findings import finding


def report_on(entries: list[Entry]) -> ExamineLogResponse:
    report, _ = examine(entries, has_ended=True)
    # The table service's stored score is no part of a seal.
    report.projection_agrees = True
    return report


def is_intact(entries: list[Entry], published: Outcome) -> bool:
    """The hash covers all but the last entry, and that one holds the outcome."""
    ending = entry_for(Ended(outcome=published), len(entries), published.ended_at_ms)
    return entries[-1:] == [ending] and chain_of(entries[:-1]).hex() == published.log_hash


def of_stored_copy(
    stored: ExamineLogResponse | None, sealed: ExamineLogResponse
) -> Iterator[Finding]:
    if stored is None:
        text = (
            "The table service is not answering, so its own copy of the log was not compared. "
            "The replay is whole: it comes from the sealed log.",
            "Masa servisi yanıt vermediği için oradaki günlük kopyası karşılaştırılmadı. "
            "Maçın tekrarı eksiksiz: mühürlü günlükten geliyor.",
        )
        yield finding(VERDICT_UNCHECKED, "log", "stored_log_unchecked", text)
    elif stored.entries != sealed.entries:
        text = (
            "The log was edited in the table service after the match. This case shows the sealed "
            "log, which has the hash that the players were given.",
            "Günlük, maçtan sonra masa servisinde değiştirilmiş. Bu dosyada, oyunculara verilen "
            "parmak izine uyan mühürlü günlük gösteriliyor.",
        )
        yield finding(VERDICT_FAULT, "hash", "log_edited", text)
        for fault in stored.faults or ([] if stored.events else ["it has no entries"]):
            text = (
                f"The table service's copy of the log is damaged: {fault}.",
                f"Masa servisindeki günlük kopyası bozuk: {turkish.fault(fault)}.",
            )
            yield finding(VERDICT_FAULT, "log", "log_broken", text)
    elif not stored.projection_agrees:
        text = (
            "The result that the table service has stored differs from the log.",
            "Masa servisinin sakladığı sonuç günlükten farklı.",
        )
        yield finding(VERDICT_FAULT, "result", "result_differs", text)


def of_broken_seal() -> Finding:
    text = (
        "The sealed log does not fit the hash and result that the players were given, so this case "
        "shows the table service's copy.",
        "Mühürlü günlük, oyunculara verilen parmak izine ve sonuca uymuyor. Bu yüzden bu "
        "dosyada masa servisindeki kopya gösteriliyor.",
    )
    return finding(VERDICT_FAULT, "hash", "seal_differs", text)
