"""All that a finished match stores, in every service's database: python -m tests.benchmarks.storage

Two people play each match to 101, half of them for chips, at a card every few seconds. The same
people play a first round of matches, and the figure is what a second round adds on disk.
"""

import argparse
import asyncio
import logging
import secrets
import sqlite3
import sys
import tempfile
import uuid
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import asyncpg
import orjson
import structlog
from argon2 import PasswordHasher

from deploy.postgres import LocalPostgres
from pisti_contracts import table_pb2 as pb
from pisti_table_link.interface import Tables
from tests.servers import new_database
from tests.support.shortcuts import cheap_hash
from tests.support.system import System

AIM_BYTES = 20_000
# The hash chain covers each play's request id, so what is random in it must be stored.
REQUEST_IDS = {
    "browser": lambda prefix, number: f"{prefix}{number}",
    "random-8-bytes": lambda *_: secrets.token_hex(8),
    "uuid": lambda *_: str(uuid.uuid4()),
}
_POSTGRES_SIZES = """
SELECT substr(nspname, 7) || '.' || relname, pg_total_relation_size(pg_class.oid)
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind = 'r' AND nspname LIKE 'pisti_%'"""
_SQLITE_SIZES = (
    "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"
)


class Table:
    def __init__(self, system, pair, request_id):
        self._tables = system.client(Tables)
        self._pair = pair
        self._request_id = request_id
        self._prefixes = [secrets.token_hex(8) for _ in pair]
        self._hands = {}
        self.plays = 0
        self.is_over = False

    @property
    def has_cards(self):
        return any(self._hands.values())

    async def play_a_card(self):
        """If one is due."""
        if not self.has_cards:
            for person in self._pair:
                state = await self._state(person)
                self._hands[state["seat"]] = state.get("hand") or []
                self._turn, self.is_over = state["turn"], bool(state["result"])
            if state["seat"] == 0:
                self._pair.reverse()
            if self._turn is None:
                self._hands = {}
                return
        seat, self._turn = self._turn, 1 - self._turn
        person = self._pair[seat]
        request = pb.PlayRequest(
            table_id=person.table_id,
            account_id=person.account_id,
            card=self._hands[seat].pop(),
            request_id=self._request_id(self._prefixes[seat], self.plays // 2),
        )
        await self._tables.play(request)
        self.plays += 1

    async def _state(self, person):
        ids = {"table_id": person.table_id, "account_id": person.account_id}
        answer = await self._tables.get_state(pb.GetStateRequest(**ids, json_only=True))
        return orjson.loads(answer.state.json)


async def play_a_round(system, people, request_id, *, is_hurried=False):
    """Gives the number of plays."""
    pairs = {}
    for number, person in enumerate(people):
        await person.queue(**({"lounge": "kahvehane"} if number < len(people) // 2 else {}))
    await system.advance(2)
    for person in people:
        pairs.setdefault(await person.seated_at(), []).append(person)
    assert len(pairs) == len(people) // 2, "not all were seated in pairs"
    for person in people:
        await person.send_seed()
    tables, random = [Table(system, pair, request_id) for pair in pairs.values()], Random()
    while playing := [table for table in tables if not table.is_over]:
        if not (is_hurried and all(table.has_cards for table in playing)):
            await system.advance(random.randrange(1200, 4000) / 1000)
        await asyncio.gather(*(table.play_a_card() for table in playing))
    await system.advance(65)
    return sum(table.plays for table in tables)


async def sizes(system):
    """Bytes by table, with its indexes."""
    if system.postgres_url:
        connection = await asyncpg.connect(system.postgres_url)
        await connection.execute("VACUUM")  # As autovacuum does.
        found = Counter()
        for name, size in await connection.fetch(_POSTGRES_SIZES):
            # An empty one holds the rows of running matches, whose room the next ones use again.
            if await connection.fetchval(f"SELECT true FROM pisti_{name} LIMIT 1"):
                found[name] = size
        await connection.close()
        return found
    found = Counter()
    for file in system.data.glob("*.sqlite3"):
        with closing(sqlite3.connect(file)) as connection:
            # The server gives free pages back in steps, which would blur a figure for few matches.
            connection.executescript("PRAGMA incremental_vacuum")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            used = dict(connection.execute(_SQLITE_SIZES))
        found.update({f"{file.stem}.{table}": size for table, size in used.items()})
        found["the files' own pages"] += file.stat().st_size - sum(used.values())
    return found


async def measure(folder, postgres_url, options):
    """Gives the bytes of one match."""
    system = System(folder / "data", postgres_url, pace=1, collusion_matches_per_round=0)
    await system.start()
    try:
        people = [await system.sign_up() for _ in range(2 * options.matches)]
        request_id = REQUEST_IDS[options.request_ids]
        await play_a_round(system, people, request_id, is_hurried=True)
        before = await sizes(system)
        plays = await play_a_round(system, people, request_id)
        grown = await sizes(system)
    finally:
        await system.close()
        await system.stop()
    grown.subtract(before)
    each = grown.total() / options.matches
    print(
        f"{'PostgreSQL' if postgres_url else 'SQLite'}: {each / 1000:.1f} kB for a match of "
        f"{plays / options.matches:.0f} plays (aim: under {AIM_BYTES / 1000:.0f} kB)"
    )
    for name, size in grown.most_common():
        if size:
            print(f"  {name:<36}{size / options.matches:>8,.0f}")
    return each


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60, help="in each round; an even number")
    parser.add_argument("--request-ids", choices=REQUEST_IDS, default="browser")
    parser.add_argument("--only", choices=("sqlite", "postgres"))
    options = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    PasswordHasher.hash = cheap_hash
    figures = []
    for kind in [options.only] if options.only else ["sqlite", "postgres"]:
        with ExitStack() as cleanup:
            folder, url = Path(cleanup.enter_context(tempfile.TemporaryDirectory())), None
            if kind == "postgres":
                postgres = LocalPostgres(folder / "postgres")
                cleanup.callback(postgres.kill)
                postgres.start()
                url = cleanup.enter_context(new_database(postgres))
            figures.append(asyncio.run(measure(folder, url, options)))
    sys.exit(max(figures) >= AIM_BYTES)


if __name__ == "__main__":
    main()
