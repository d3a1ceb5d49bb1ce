"""Runs services as this process's whole life: until SIGTERM or Ctrl-C."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import structlog
import uvloop

from pisti_platform import settings, tracing
from pisti_platform.logs import configure_logs
from pisti_platform.open_files import allow_most_open_files
from pisti_platform.runtime import Runtime
from pisti_wiring.run.garbage import collect_in_small_steps
from pisti_wiring.setting_names import unknown_among


def run(
    make_runtime: Callable[[], Runtime],
    services: Sequence[str],
    on_ready: Callable[[Runtime], None],
) -> None:
    async def live() -> None:
        configure_logs(settings.load(settings.ProcessSettings))
        # First, as the right name may be one that the start cannot do without.
        for warning in unknown_among(os.environ):
            structlog.get_logger().warning(warning)
        runtime = make_runtime()
        name = f"pisti-{services[0]}" if len(services) == 1 else "pisti"
        stop_tracing = tracing.start(runtime.settings(tracing.TracingSettings), name)

        async def serve() -> None:
            await runtime.start(services)
            collect_in_small_steps()
            on_ready(runtime)
            await asyncio.Event().wait()

        serving = asyncio.create_task(serve())
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        try:
            with suppress(asyncio.CancelledError):
                await serving
        finally:
            await runtime.stop()
            stop_tracing()

    allow_most_open_files()
    # A commit of plays waits for the interpreter lock some 40 times, by default 5 ms each time.
    sys.setswitchinterval(0.0001)
    uvloop.run(live())
