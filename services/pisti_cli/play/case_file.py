"""Checks an exported case with the code that checks it on the server. See docs/support.md."""

import binascii
from base64 import b64decode
from typing import Any, Final, NamedTuple

from google.protobuf.descriptor import EnumDescriptor

from pisti_contracts import wallet_pb2 as wallet
from pisti_contracts.cases_pb2 import VERDICT_FAULT, Finding
from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.table_pb2 import ExamineLogResponse
from pisti_matchlog import findings, payouts
from pisti_matchlog.entries import Entry
from pisti_matchlog.examination import examine
from pisti_platform.messages import enum_word
from pisti_rules.deal import is_digest
from pisti_rules.fields import Field
from pisti_rules.record_reader import parse_record
from pisti_rules.records import Record

FORMAT: Final = "pisti-case/1"


class CheckedCase(NamedTuple):
    # As the log has it. None only if there are faults.
    record: Record | None
    faults: list[str]
    remarks: list[str]


def check_case(document: object) -> CheckedCase:
    """Raises `Unreadable`."""
    root = Field(document)
    if (case_format := root.required("format")).name() != FORMAT:
        raise case_format.expected(f'"{FORMAT}"')
    if not is_digest(log_hash := root.required("log_hash").name()):
        raise root.required("log_hash").expected("64 hex digits")
    ledger = _ledger(root.required("ledger"))
    log, _ = examine([_entry(item) for item in root.required("log").items("entry")])
    found = [findings.of_hash(log, log_hash), *findings.of_log(log), *_of_payouts(log, ledger)]
    faults = [one.text for one in found if one.verdict == VERDICT_FAULT]

    record, told = findings.record_in(log), root.optional("record")
    if record is None:
        faults.append("The log does not hold a finished match.")
    elif told is not None and parse_record(told.value) != record:
        faults.append("The file's record is not the match that its log holds.")
    if log.HasField("spec") and root.required("table_id").name() != log.spec.table_id:
        faults.append("The file's table id is not that of its log.")
    return CheckedCase(record, faults, [one.text for one in found])


def _of_payouts(log: ExamineLogResponse, ledger: wallet.GetTableLedgerResponse) -> list[Finding]:
    if not log.HasField("outcome"):
        return []
    names = findings.seat_names([Person(account_id=seat.account_id) for seat in log.spec.seats])
    return payouts.of_ledger(ledger, log.spec, log.outcome, names, is_voided=False)


def _entry(field: Field) -> Entry:
    body = field.required("body")
    try:
        content = b64decode("".join(body.text().split()), validate=True)
    except (binascii.Error, ValueError):
        raise body.expected("base64") from None
    return Entry(
        position=_number(field.required("position"), bits=32),
        at_ms=_number(field.required("at_ms")),
        name=_text(field.required("name")),
        version=_number(field.required("version"), bits=32),
        body=content,
    )


def _ledger(field: Field) -> wallet.GetTableLedgerResponse:
    rates = field.required("commission_rates")
    if not isinstance(rates.value, dict):
        raise rates.expected("a JSON object")
    return wallet.GetTableLedgerResponse(
        status=_choice(field.required("status"), wallet.HoldStatus.DESCRIPTOR),
        entries=map(_table_entry, field.required("entries").items("entry")),
        commission_rates={
            _text(Field(one, rates.place)): _number(rates.required(one), bits=32)
            for one in rates.value
        },
        written_off=_number(field.required("written_off")),
    )


def _table_entry(field: Field) -> wallet.TableEntry:
    line = field.required("line")
    return wallet.TableEntry(
        account=_text(field.required("account")),
        line=wallet.Line(
            kind=_choice(line.required("kind"), wallet.LineKind.DESCRIPTOR),
            amount=_number(line.required("amount")),
            held_change=_number(line.required("held_change")),
        ),
    )


def _number(field: Field, bits: int = 64) -> int:
    if abs(number := field.integer()) >= 2 ** (bits - 1):
        raise field.expected(f"a number of at most {bits} bits")
    return number


def _text(field: Field) -> str:
    if not field.text().isascii():
        raise field.expected("ASCII text")
    return field.text()


def _choice(field: Field, enum: EnumDescriptor) -> Any:
    """The value for which the API writes this word."""
    for value in enum.values:
        if enum_word(enum, value.number) == field.value:
            return value.number
    raise field.expected("one of the API's words for it")
