"""TableService and TableLinkService: the gRPC calls for opening and playing at a table."""

import asyncio
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

from pisti_contracts import table_link_pb2 as link
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.practice import is_practice
from pisti_matchlog.record import record_json, unchosen_plays
from pisti_matchlog.seat_state import add_typed
from pisti_matchlog.state import Table
from pisti_platform.ids import shard_of
from pisti_platform.refusals import Conflict, Invalid, NotFound, Refusal, invalid_field, unavailable
from pisti_platform.storage.database import Database
from pisti_rules import deal
from pisti_rules.cards import CardError, card
from pisti_rules.hand import Seat
from pisti_table.hosting.host import Host
from pisti_table.log import store as log_store
from pisti_table.play.live_table import Finished, LiveTable
from pisti_table.play.rules import commands as do
from pisti_table.play.rules.decisions import require_still_seated
from pisti_table.views.onlooker_state import add_typed_view
from pisti_table_link.interface import (
    Gateway,
    PlayAnswer,
    Unwatch,
    Watcher,
    cannot_watch,
    table_not_found,
)

MAX_REQUEST_ID: Final = 64


class TableApi:
    def __init__(self, host: Host, database: Database) -> None:
        self._host = host
        self._database = database
        self._making_record: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, request: pb.OpenRequest) -> pb.OpenResponse:
        await self._host.open(request.spec)
        return pb.OpenResponse()

    async def get_seating(self, request: pb.GetSeatingRequest) -> pb.GetSeatingResponse:
        live = await self._host.find(request.table_id)
        if (asking := live.state.seat_of(request.asking_account_id)) is not None:
            await live.see(asking)
        for account_id in request.present_account_ids:
            if (present := live.state.seat_of(account_id)) is not None:
                live.keep_seat(present)
        table = live.state
        seated = [seat.account_id for seat in table.seats if seat.has_person]
        return pb.GetSeatingResponse(
            seated_account_ids=[] if table.outcome else seated,
            outcome=table.outcome,
            spec=table.spec,
            bot_names=table.opened.bot_names,
            left_seats=[number for number, seat in enumerate(table.seats) if seat.left],
            is_abandoned=live.is_abandoned,
            gateways=pb.TableGateways(mailboxes=live.mailboxes),
        )

    async def find_seats(self, request: pb.FindSeatsRequest) -> pb.FindSeatsResponse:
        found = pb.FindSeatsResponse()
        for account_id in request.present_account_ids:
            for live in self._host.seats.tables_of(account_id):
                table, seat = live.state, live.state.seat_of(account_id)
                assert seat is not None
                if not (table.seats[seat].left or table.outcome or is_practice(table)):
                    live.keep_seat(seat)
                    found.seats.add(
                        account_id=account_id, table_id=live.table_id, mode=table.spec.mode
                    )
        return found

    async def get_state(self, request: pb.GetStateRequest) -> pb.GetStateResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        state = table.shown_to(seat)
        if not request.json_only:
            add_typed(state)
        return pb.GetStateResponse(state=state)

    async def ready(self, request: pb.ReadyRequest) -> pb.ReadyResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        return pb.ReadyResponse(seq=(await table.execute(_seed_command(request, seat))).seq)

    async def play(self, request: pb.PlayRequest) -> pb.PlayResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        command = _play_command(request, seat)
        return pb.PlayResponse(seq=_seq_of(command, await table.execute(command)))

    def offer_play(self, request: pb.PlayRequest, deadline: float, answer: PlayAnswer) -> bool:
        if (table := self._host.at_hand(request.table_id)) is None:
            return False
        seat = table.state.seat_of(request.account_id)
        if seat is None or table.state.seats[seat].away:
            return False
        table.hear_from(seat)
        command = _play_command(request, seat)
        table.submit(command, partial(_answer_play, command, answer), deadline)
        return True

    async def handle_cards(self, request: pb.HandleCardsRequest) -> pb.HandleCardsResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        require_still_seated(table.state, seat)
        table.handle_cards(seat)
        return pb.HandleCardsResponse()

    async def leave(self, request: pb.LeaveRequest) -> pb.LeaveResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        return pb.LeaveResponse(seq=(await table.execute(do.Leave(seat))).seq)

    async def end_practice(self, request: pb.EndPracticeRequest) -> pb.EndPracticeResponse:
        table, _ = await self._visit(request.table_id, request.account_id)
        await table.execute(do.EndPractice(has_expired=request.is_abandoned))
        return pb.EndPracticeResponse()

    async def get_record(self, request: pb.GetRecordRequest) -> pb.GetRecordResponse:
        table, seat = await self._visit(request.table_id, request.account_id)
        if table.state.status == "void":
            raise Conflict("no_record", "The table is void, so it has no record.")
        if table.state.status != "finished":
            raise Conflict("match_not_over", "The record is given once the match is over.")
        # All its players ask at the same moment.
        async with self._making_record.setdefault(table.table_id, asyncio.Lock()):
            if table.finished is None:
                part = self._database.part_of(shard_of(table.table_id))
                entries = await part.read(log_store.read_log, table.table_id)
                table.finished = Finished(record_json(entries), unchosen_plays(entries))
        record, unchosen = table.finished
        return pb.GetRecordResponse(
            json=record,
            unchosen=unchosen[seat],
            voided=table.is_voided,
            may_name_players=table.state.opened.may_name_players,
        )

    async def get_onlooker_state(
        self, request: pb.GetOnlookerStateRequest
    ) -> pb.GetOnlookerStateResponse:
        view = (await self._find_to_watch(request.table_id)).shown_to_onlooker(request.account_id)
        if not request.json_only:
            add_typed_view(view)
        return pb.GetOnlookerStateResponse(view=view)

    async def watch(
        self, request: link.WatchRequest, watcher: Watcher
    ) -> tuple[link.WatchResponse, Unwatch]:
        if request.as_onlooker:
            table = await self._find_to_watch(request.table_id)
            view, unwatch = table.look_on(request.account_id, watcher)
            if not request.json_only:
                add_typed_view(view)
            return link.WatchResponse(onlooker_view=view), unwatch
        table, seat = await self._visit(request.table_id, request.account_id)
        after_seq = request.after_seq if request.HasField("after_seq") else None
        response, unwatch = await table.watch(seat, after_seq, watcher)
        if not request.json_only:
            add_typed(response.state)
        return response, unwatch

    async def list_owners(self, request: link.ListOwnersRequest) -> link.ListOwnersResponse:
        return await self._host.leases.list_owners(request)

    def gateway_linked(self) -> None:
        self._host.gateway_linked()

    def gateway_lost(self, gateway: Gateway = None) -> None:
        self._host.gateway_lost(gateway)

    async def _find_to_watch(self, table_id: str) -> LiveTable:
        try:
            return await self._host.find(table_id)
        except (NotFound, Conflict):  # There is no such table, or its log is damaged.
            raise cannot_watch() from None

    async def _visit(self, table_id: str, account_id: str) -> tuple[LiveTable, Seat]:
        """Finds the caller's seat. Asking counts as presence."""
        table = await self._host.find(table_id)
        seat = table.state.seat_of(account_id)
        if seat is None:
            raise table_not_found()
        await table.see(seat)
        return table, seat


def _play_command(request: pb.PlayRequest, seat: Seat) -> do.PlayCard:
    request_id = request.request_id
    if len(request_id) > MAX_REQUEST_ID:
        raise invalid_field("request_id", f"must have at most {MAX_REQUEST_ID} characters")
    try:
        played = card(request.card)
    except CardError as error:
        raise Invalid("invalid_card", str(error)) from None
    return do.PlayCard(seat, played, request_id, request.seq if request.HasField("seq") else None)


def _seq_of(play: do.PlayCard, after: Table) -> int:
    seq = after.seq_of_request(play.seat, play.request_id)
    assert seq is not None
    return seq


def _answer_play(play: do.PlayCard, answer: PlayAnswer, outcome: Table | Exception) -> None:
    if isinstance(outcome, Table):
        answer(_seq_of(play, outcome))
    elif isinstance(outcome, Refusal):
        answer(outcome)
    else:
        answer(unavailable("The table"))
        raise outcome


def _seed_command(request: pb.ReadyRequest, seat: Seat) -> do.Pledge | do.Reveal:
    seed_hash = request.seed_hash.strip().lower() if request.HasField("seed_hash") else None
    if seed_hash is not None and not deal.is_digest(seed_hash):
        raise invalid_field("seed_hash", "must be a SHA-256, as 64 hex digits")
    if not request.HasField("client_seed"):
        if seed_hash is None:
            raise invalid_field("seed_hash", "send either seed_hash or client_seed")
        return do.Pledge(seat, seed_hash)
    # Not tidied like the hash: the very text is what gets hashed and dealt from.
    if not deal.is_client_seed(request.client_seed):
        raise invalid_field("client_seed", "must be up to 64 lower-case hex digits")
    if seed_hash not in (None, deal.seed_hash(request.client_seed)):
        raise Invalid("seed_mismatch", "The seed does not match the seed_hash sent with it.")
    return do.Reveal(seat, request.client_seed)
