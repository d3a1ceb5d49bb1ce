"""Moves shards between the table service's databases, while that service is stopped.

The main database says where each shard lies, and one commit there switches it. So after an
interruption each shard is whole in the place that is recorded, and a copy elsewhere is dropped.
"""

import secrets
from collections.abc import AsyncIterator, Sequence
from typing import cast

from sqlalchemy import inspect, select

from pisti_platform.ids import SHARDS
from pisti_platform.settings import CannotStart
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_wiring.installation import cluster_runs
from pisti_wiring.installation.mismatches import require_none
from pisti_wiring.spread import layout, membership, shard_rows
from pisti_wiring.spread.layout import MAIN, Layout, Member
from pisti_wiring.spread.membership import SERVICE, SETTING, name_of, naming_failures
from pisti_wiring.spread.shard_rows import offer


def even_places(part_by_shard: Sequence[int], over: Sequence[int]) -> list[int]:
    """As few shards move as can be."""
    fullest_first = sorted(over, key=lambda part: -part_by_shard.count(part))
    room = [fullest_first[turn % len(over)] for turn in range(SHARDS)]
    staying: dict[int, int] = {}
    for shard, part in enumerate(part_by_shard):
        if part in room:
            room.remove(part)
            staying[shard] = part
    return [staying[shard] if shard in staying else room.pop() for shard in range(SHARDS)]


async def spread(over: Sequence[int] | None) -> AsyncIterator[str]:
    """Shares the shards out evenly over these databases, or over all. It tells what it does."""
    async with membership.open_unchecked() as database:
        main = cast(PostgresDatabase, database.main)
        parts = [main, *(cast(PostgresDatabase, one.unchecked) for one in database.further)]
        over = sorted(set(over or range(len(parts))))
        if unknown := [number for number in over if number not in range(len(parts))]:
            raise CannotStart(f"{SETTING} has no URL {unknown[0]}")
        require_none(await membership.find_mismatches(may_be_moving=True))
        require_none(await main.read(cluster_runs.survey, [SERVICE]))
        async with main.held_open() as held:
            await held.run(layout.keep_from_moving, True)
            async for line in _spread(parts, over):
                yield line


async def accept_loss() -> None:
    """A part that is empty takes the lost one's place, and one that is older counts as current.

    A shard may have been on the move, or have moved since. The copy with the most events is kept.
    """
    async with membership.open_unchecked() as database:
        main = database.main
        await _take_in_later_parts(main, [one.unchecked for one in database.further])
        ours = await main.read(layout.read_if_any)
        parts = [main, *(one.unchecked for one in database.further[: ours.parts_in_use - 1])]
        for number, part in enumerate(parts[1:], 1):
            if (await part.read(layout.read_if_any)).own is None:
                await _require_unused(ours, part, number)
        heads = [await part.read(_heads_if_any) for part in parts]
        for shard, place in enumerate(ours.part_by_shard):
            events = [its.get(shard, 0) for its in heads]
            if events[place] < max(events):
                await main.write(layout.place, shard, events.index(max(events)), place)
        ours = await main.read(layout.read_if_any)
        for number, part in enumerate(parts[1:], 1):
            await part.write(_begin_part, ours.members[number], ours)
        for shard, copy_in in ours.copies.items():
            await _settle(parts, shard, ours.part_by_shard[shard], copy_in)


async def _take_in_later_parts(main: Database, further: Sequence[Database]) -> None:
    """A main database that went back in time does not know those that have joined since."""
    ours = await main.read(layout.read_if_any)
    if ours.own is None:
        return
    unknown = dict(enumerate(further[ours.parts_in_use - 1 :], ours.parts_in_use))
    used = [at for at, part in unknown.items() if any((await part.read(_heads_if_any)).values())]
    for number in range(ours.parts_in_use, max(used, default=0) + 1):
        theirs = await unknown[number].read(layout.read_if_any)
        if not theirs.own or (theirs.own.number, theirs.members[MAIN].id) != (number, ours.own.id):
            raise membership.misplaced(ours, theirs, number)
        await main.write(layout.put, theirs.own._replace(is_here=False))


async def _spread(parts: Sequence[PostgresDatabase], over: Sequence[int]) -> AsyncIterator[str]:
    main = parts[MAIN]
    found = await main.read(layout.read_if_any)
    wanted = even_places(found.part_by_shard, over)
    last_wanted = max(over)
    if found.copies or wanted != list(found.part_by_shard) or last_wanted + 1 != found.parts_in_use:
        for part in parts[: found.parts_in_use]:
            await part.write(migrate, SERVICE)
        await _require_stopped(parts[: found.parts_in_use])
        for number in range(found.parts_in_use, last_wanted + 1):
            with naming_failures(number):
                await _join(main, parts[number], number)
        for shard, copy_in in found.copies.items():
            await _settle(parts, shard, found.part_by_shard[shard], copy_in)
        for shard, (source, target) in enumerate(zip(found.part_by_shard, wanted, strict=True)):
            if source != target:
                await _require_stopped([main, parts[source], parts[target]])
                rows = await _move(parts, shard, source, target)
                yield f"Shard {shard} went to {name_of(target)}. Rows: {rows:,}."
        await main.write(layout.forget_from, last_wanted + 1)
    found = await main.read(layout.read_if_any)
    for number in range(len(parts)):
        shards = ", ".join(map(str, found.shards_in(number)))
        holds = f"holds the shards {shards}" if shards else "holds no shard"
        is_in_use = number < found.parts_in_use
        yield f"{name_of(number).capitalize()} {holds if is_in_use else 'is not in use'}."


async def _require_stopped(parts: Sequence[Database]) -> None:
    for part in parts:
        if living := await part.read(offer().living):
            raise CannotStart(f"stop the table service first; a replica runs at {living[0]}")


async def _join(main: Database, part: Database, number: int) -> None:
    if not (await main.read(layout.read)).members:
        await main.write(layout.put, Member(MAIN, secrets.token_hex(8), True, 0))
    ours = await main.read(layout.read)
    await _require_unused(ours, part, number)
    member = Member(number, secrets.token_hex(8), False, 0)
    await part.write(_begin_part, member, ours)
    await main.write(layout.put, member)


async def _require_unused(ours: Layout, part: Database, number: int) -> None:
    """One that was ours and was given up, or whose joining was interrupted, will do."""
    theirs = await part.read(layout.read_if_any)
    ids = {member.id for member in ours.members.values()}
    is_foreign = theirs.own and (theirs.own.id in ids or theirs.members[MAIN].id not in ids)
    if is_foreign or await part.read(_is_used):
        raise membership.misplaced(ours, theirs, number)


def _is_used(transaction: Transaction) -> bool:
    tables = inspect(transaction.connection).get_table_names()
    has_run = "runs" in tables and transaction.execute(select(schema.runs).limit(1)).first()
    return bool(has_run or any(_heads_if_any(transaction).values()))


def _heads_if_any(transaction: Transaction) -> outbox.Positions:
    has_any = inspect(transaction.connection).has_table(schema.outbox_heads.name)
    return outbox.heads(transaction) if has_any else {}


def _begin_part(transaction: Transaction, member: Member, ours: Layout) -> None:
    migrate(transaction, SERVICE)
    for shard in range(SHARDS):
        if ours.part_by_shard[shard] == member.number:
            offer().open_shard(transaction, shard)
        else:  # Migrations leave first rows for every shard, and an older copy may have more.
            shard_rows.remove(transaction, shard)
    layout.forget_from(transaction, MAIN)
    main = ours.members[MAIN]
    layout.put(transaction, main._replace(is_here=False), member._replace(is_here=True))


async def _move(parts: Sequence[PostgresDatabase], shard: int, source: int, target: int) -> int:
    await parts[MAIN].write(layout.place, shard, source, target)
    # A replica that was only frozen could wake up and write.
    await parts[source].write(offer().close_shard, shard)
    async with parts[source].held_open() as original:
        rows = await parts[target].write(shard_rows.copy, original.transaction, shard)
    await parts[MAIN].write(layout.place, shard, target, source)
    await _settle(parts, shard, target, source)
    return rows


async def _settle(parts: Sequence[Database], shard: int, place: int, copy_in: int) -> None:
    await parts[place].write(offer().open_shard, shard)
    await parts[copy_in].write(shard_rows.remove, shard)
    await parts[MAIN].write(layout.place, shard, place, None)
    # Twice, so that each has noted a count which the other reached after the move.
    for number in [*{place, copy_in} - {MAIN}] * 2:
        await membership.meet(parts[MAIN], parts[number])
