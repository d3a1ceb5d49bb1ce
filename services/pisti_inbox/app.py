"""Wires the inbox service."""

from pisti_contracts.interfaces import InboxService
from pisti_inbox.notices.api import InboxApi
from pisti_platform.runtime import Runtime


async def start(runtime: Runtime) -> None:
    database = await runtime.database("inbox")
    runtime.serve(InboxService, InboxApi(database))
