"""A gateway that plays one match by gRPC alone: python own_gateway.py KEY_FILE RECORD_FILE

docs/own-gateway.md explains each step.
"""

import hashlib
import json
import os
import secrets
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import grpc

from pisti_contracts import accounts_pb2, matchmaking_pb2, platform_pb2, table_pb2
from pisti_contracts import table_link_pb2 as link_pb2

KEY = ("authorization", f"Bearer {Path(sys.argv[1]).read_text().strip()}")
ATTEMPTS = 50


class LinkLost(Exception):
    """The table has moved, or cannot be reached just now."""


def call(service: str, method: str, request: Any, response: Any) -> Any:
    """Under `pisti up` every service has the same address."""
    address = os.environ.get(f"PISTI_{service.upper()}_ADDRESS", "127.0.0.1:50051")
    with grpc.insecure_channel(address) as channel:
        send: Any = channel.unary_unary(f"/pisti.{service}.v1.{method}")
        return response.FromString(send(request.SerializeToString(), metadata=[KEY], timeout=10))


class Link:
    """One stream to the table's owner. A real gateway uses it for all that owner's tables."""

    def __init__(self, table_id: str) -> None:
        ask = link_pb2.ListOwnersRequest(by_lease=True)
        owners = call("table", "TableLinkService/ListOwners", ask, link_pb2.ListOwnersResponse)
        if not (address := owners.lease_addresses.get(zlib.crc32(table_id.encode()) % 256)):
            raise LinkLost("the table has no owner")
        self._ids = count(1)
        self._outgoing = SimpleQueue[bytes]()
        self._channel = grpc.insecure_channel(address)
        connect: Any = self._channel.stream_stream("/pisti.table.v1.TableLinkService/Link")
        metadata = [KEY, ("pisti-caller", "gateway")]
        self._incoming = connect(iter(self._outgoing.get, b""), metadata=metadata)
        self.replies = self._read()

    def send(self, method: str, request: Any) -> int:
        one = link_pb2.Call(id=next(self._ids), method=method, request=request.SerializeToString())
        self._outgoing.put(link_pb2.LinkRequest(calls=[one]).SerializeToString())
        return one.id

    def ask(self, method: str, request: Any) -> bytes:
        """Waits for the answer, and drops what comes before it."""
        call_id = self.send(method, request)
        reply = next(reply for reply in self.replies if reply.id == call_id)
        if reply.HasField("refusal"):
            sys.exit(f"{method} was refused: {reply.refusal.detail}")
        return reply.response

    def close(self) -> None:
        self._outgoing.put(b"")
        self._channel.close()

    def _read(self) -> Iterator[link_pb2.Reply]:
        for batch in self._incoming:
            for reply in link_pb2.LinkResponse.FromString(batch).replies:
                is_away = reply.refusal.kind == platform_pb2.REFUSAL_KIND_UNAVAILABLE
                if is_away or reply.ended == link_pb2.WATCH_END_MOVED:
                    raise LinkLost(reply.refusal.detail)
                yield reply
        raise LinkLost("the stream ended")


def frames(link: Link, seat: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The seat's state, and then its live frames."""
    watching = link.ask("Watch", link_pb2.WatchRequest(**seat, json_only=True))
    yield json.loads(link_pb2.WatchResponse.FromString(watching).state.json)
    for reply in link.replies:
        if reply.HasField("frame"):
            yield json.loads(reply.frame)
        elif reply.HasField("refusal"):
            print("refused:", reply.refusal.code)
        elif reply.HasField("ended"):
            sys.exit("The player has lost the seat.")


def play(link: Link, seat: dict[str, Any], seed: str) -> bytes:
    """Plays the first card of the hand on every turn. Gives the match's record."""
    number, hand = None, list[str]()
    for frame in frames(link, seat):
        print(frame.get("type", "state"), frame.get("card", ""))
        if number is None:
            number = frame["seat"]
        if frame.get("result"):
            break
        if frame.get("status") == "starting" and not frame["pledged"]:
            seed_hash = hashlib.sha256(seed.encode()).hexdigest()
            link.send("Ready", table_pb2.ReadyRequest(**seat, seed_hash=seed_hash))
        # Only once everybody's pledges are shown.
        if frame.get("seed_hashes") and frame.get("status") != "playing":
            link.send("Ready", table_pb2.ReadyRequest(**seat, client_seed=seed))
        hand = frame.get("hand") or [card for card in hand if card != frame.get("card")]
        if frame.get("turn") == number:
            request_id = f"play-{frame['seq']}"
            link.send("Play", table_pb2.PlayRequest(**seat, card=hand[0], request_id=request_id))
    record = link.ask("GetRecord", table_pb2.GetRecordRequest(**seat))
    return table_pb2.GetRecordResponse.FromString(record).json


def main() -> None:
    registration = accounts_pb2.Registration(
        username=f"Studio_{secrets.randbelow(10**6)}",
        password=secrets.token_hex(16),
        birth_date="1990-04-23",
        accept_terms=True,
    )
    sign_up = accounts_pb2.SignUpRequest(registration=registration)
    signed_up = call("accounts", "AccountsService/SignUp", sign_up, accounts_pb2.SignUpResponse)
    account_id = signed_up.session.account_id

    practice = matchmaking_pb2.StartPracticeRequest(
        account_id=account_id, players=2, rules="classic", target=101, level="easy"
    )
    answer = matchmaking_pb2.StartPracticeResponse
    table_id = call("matchmaking", "MatchmakingService/StartPractice", practice, answer).table_id

    seat, seed = {"table_id": table_id, "account_id": account_id}, secrets.token_hex(16)
    for _ in range(ATTEMPTS):
        try:
            with closing(Link(table_id)) as link:
                Path(sys.argv[2]).write_bytes(play(link, seat, seed))
                return
        except grpc.RpcError as error:
            if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
                raise
        except LinkLost:
            pass
        time.sleep(0.2)
    sys.exit("The table cannot be reached.")


if __name__ == "__main__":
    main()
