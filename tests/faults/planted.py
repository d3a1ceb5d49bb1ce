"""Bugs to plant, which show that the checkers can fail.

`python -m tests.faults.planted BUG,BUG ARGUMENTS…` is `pisti ARGUMENTS…` with them planted.
"""

import asyncio
import sys
from contextlib import ExitStack
from unittest.mock import patch

from pisti_contracts.matchlog_pb2 import CardPlayed
from pisti_platform.bus.consumer import Consumer
from pisti_table.hosting.committer import Committer
from pisti_table.hosting.leases import _Grant
from pisti_table.log import fence
from pisti_table.log import store as log_store

_WRITE_BEHIND_SECONDS = 1


def _acknowledge_before_commit():
    write = Committer._write

    async def write_behind(committer, appends):
        behind = vars(committer).setdefault("behind", [])

        async def flush():
            await asyncio.sleep(_WRITE_BEHIND_SECONDS)
            while behind:
                await write(committer, behind[0])
                del behind[0]

        if not behind:
            if not all(isinstance(one.steps[0].event, CardPlayed) for one in appends):
                return await write(committer, appends)
            committer._tasks.spawn(flush())
        behind.append(appends)
        return [True] * len(appends)

    yield patch.object(Committer, "_write", write_behind)


def _no_fence():
    """A replica whose lease ran out goes on writing, and the database lets it."""
    append, hold = log_store.append, _Grant.hold

    def append_under_any_epoch(transaction, appends):
        epochs = fence.epochs(transaction, [one.table_id for one in appends])
        current = [one._replace(epoch=epochs[one.table_id]) for one in appends]
        return append(transaction, current)

    def never_let_go(self, held):
        hold(self, self.held | held)

    yield patch.object(log_store, "append", append_under_any_epoch)
    yield patch.object(_Grant, "hold", never_let_go)


def _no_deduplication():
    claim = Consumer._claim

    def claim_repeats_too(consumer, transaction, source, envelopes):
        return list(envelopes), claim(consumer, transaction, source, envelopes)[1]

    yield patch.object(Consumer, "_claim", claim_repeats_too)


BUGS = {
    "early-acknowledgement": _acknowledge_before_commit,
    "no-fence": _no_fence,
    "no-deduplication": _no_deduplication,
}


def planted(names):
    stack = ExitStack()
    for name in names:
        for change in BUGS[name]():
            stack.enter_context(change)
    return stack


if __name__ == "__main__":
    from pisti_cli.main import main

    with planted(sys.argv.pop(1).split(",")):
        main()
