"""Raises a flag as a detector would: raise_flag.py DATA KIND EVIDENCE ACCOUNT_ID..."""

import asyncio
import json
import sys
from pathlib import Path

from pisti_integrity.flags.store import raise_flag
from pisti_platform.clock import SystemClock
from pisti_wiring.installation.databases import open_installation


async def main(data, kind, evidence, *account_ids):
    async with open_installation(Path(data)) as databases:
        now_ms = SystemClock().now_ms()
        await databases["integrity"].write(
            raise_flag, kind, account_ids, json.loads(evidence), now_ms
        )


asyncio.run(main(*sys.argv[1:]))
