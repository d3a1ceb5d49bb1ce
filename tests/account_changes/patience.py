"""Lengthens the limits that run on real time, which a test's clock cannot hold still.

Ten services share one thread here. On a busy machine it can stall for longer than a lease or a
call lasts, and the services would rightly take that for an outage.
"""

from contextlib import ExitStack, contextmanager
from functools import partial
from unittest import mock

from pisti_platform import deadlines
from pisti_platform.rpc import channels, server
from pisti_platform.rpc.keepalive import KEEPALIVE
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_table.hosting import lease_store
from tests.support.players import PATIENCE_SECONDS


@contextmanager
def long_limits():
    within, from_settings = deadlines.within, PostgresDatabase.from_settings
    changes = [
        (lease_store, "LEASE_SECONDS", PATIENCE_SECONDS),
        (deadlines, "within", lambda seconds: within(seconds and PATIENCE_SECONDS)),
        (deadlines, "seconds_left", lambda _: PATIENCE_SECONDS),
        (PostgresDatabase, "from_settings", partial(from_settings, patient=True)),
        (PostgresDatabase, "limit_waits", lambda *_: None),
        *(
            (end, "_OPTIONS", tuple(one for one in end._OPTIONS if one not in KEEPALIVE))
            for end in (channels, server)
        ),
    ]
    with ExitStack() as held:
        for change in changes:
            held.enter_context(mock.patch.object(*change))
        yield
