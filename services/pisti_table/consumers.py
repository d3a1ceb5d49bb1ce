"""The events that the table service consumes."""

from pisti_contracts.matchmaking_pb2 import TableFormed
from pisti_contracts.table_pb2 import OpenRequest
from pisti_platform.bus.consumer import Consumer
from pisti_table_link.interface import Tables


def subscribe(consumer: Consumer, tables: Tables) -> None:
    # Any replica may hear of a table, so it goes to the owner as any other caller does.
    consumer.on_call(TableFormed, lambda formed: tables.open(OpenRequest(spec=formed.spec)))
