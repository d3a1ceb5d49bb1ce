"""The architecture page is true of the calls and the consumers that the services have."""

import graphlib
import re

from pisti_wiring.rights import CALLS
from tests.docs.examples import DOCS


def pairs_in(heading):
    """Of a table's first column and each name in its second. An empty cell repeats the last."""
    table = (DOCS / "architecture.md").read_text("utf-8").partition(heading)[2].partition("\n\n")[0]
    pairs, service = set(), None
    for first, second in re.findall(r"^\| (\w*) ?\| ([\w, ]+) \| .+", table, re.MULTILINE):
        service = first or service
        pairs |= {(service, other) for other in second.split(", ")}
    return pairs


def test_no_call_leads_back_to_its_caller():
    assert set(graphlib.TopologicalSorter(CALLS).static_order()) == set(CALLS)


def test_each_call_between_services_has_its_reason():
    edges = {(caller, called) for caller in CALLS.keys() - {"gateway"} for called in CALLS[caller]}

    assert pairs_in("| Caller | Calls |") == edges


async def test_it_says_whom_each_service_hears(system):
    consumers = system.runtime.bus.consumers

    heard = {(one.database.service, topic.source) for one in consumers for topic in one.topics}

    assert pairs_in("| Service | Hears |") == heard
