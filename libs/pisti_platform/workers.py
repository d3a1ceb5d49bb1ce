"""Heavy sums in a process of their own, since a thread would hold the interpreter's lock.

The process reads one request a line and writes one answer a line, each in hex, and then ends.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Final

from pisti_contracts import platform_pb2
from pisti_platform.refusals import Refusal, from_message, unavailable

_REFUSED: Final = "!"


@dataclass(frozen=True)
class Worker:
    # What callers are told is not answering.
    name: str
    # At the top of its module, where the process finds it by name. It may raise a `Refusal`.
    work: Callable[[bytes], bytes]
    niceness: int
    give_up_seconds: float

    def run(self, requests: Sequence[bytes]) -> list[bytes]:
        """Blocks. A process that dies, or is killed for taking too long, is `Unavailable`."""
        function = f"{self.work.__module__}:{self.work.__name__}"
        try:
            done = subprocess.run(
                # -P keeps the server's working directory off the import path.
                [sys.executable, "-P", "-m", __name__, function, str(self.niceness)],
                input="".join(f"{request.hex()}\n" for request in requests).encode(),
                capture_output=True,
                timeout=self.give_up_seconds,
                check=True,
            )
        except (OSError, subprocess.SubprocessError) as error:
            # Imported here, as it would add to the start of every worker.
            import structlog

            structlog.get_logger().error(
                "worker process failed",
                worker=function,
                error=type(error).__name__,
                status=getattr(error, "returncode", None),
                cause=(getattr(error, "stderr", None) or b"")[-2000:],
            )
            raise unavailable(self.name) from None
        return [_answer_in(line) for line in done.stdout.decode().splitlines()]


def _answer_in(line: str) -> bytes:
    content = bytes.fromhex(line.removeprefix(_REFUSED))
    if line.startswith(_REFUSED):
        raise from_message(platform_pb2.Refusal.FromString(content))
    return content


def _serve(function: str, niceness: str) -> None:
    os.nice(int(niceness))
    work = resolve_name(function)
    for line in sys.stdin:
        try:
            print(work(bytes.fromhex(line)).hex())
        except Refusal as refusal:
            print(_REFUSED + refusal.to_message().SerializeToString().hex())


if __name__ == "__main__":
    _serve(*sys.argv[1:])
