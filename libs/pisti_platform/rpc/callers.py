"""Who is calling. A caller sends its key; a server holds only the keys' digests.

Each line of the callers file is `NAME SHA256 [CALL...]`. The calls are an outside caller's rights.
"""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from pisti_platform.refusals import Unauthenticated
from pisti_platform.settings import CannotStart, read_file

SETTING: Final = "PISTI_CALLERS_FILE"
KEY_METADATA: Final = "authorization"

_DIGEST: Final = re.compile("[0-9a-f]{64}")


class Caller(NamedTuple):
    name: str
    digest: str
    calls: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.name, self.digest, *self.calls))


# Whether a caller may make a call, given the service that answers it and the call's name.
Rights = Callable[[Caller, str, str], bool]


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def read_callers(file: Path) -> list[Caller]:
    callers = []
    for number, line in enumerate(read_file(SETTING, file).splitlines(), 1):
        match line.partition("#")[0].split():
            case []:
                pass
            case [name, digest, *calls] if _DIGEST.fullmatch(digest.lower()):
                callers.append(Caller(name.lower(), digest.lower(), tuple(calls)))
            case _:
                raise CannotStart(f"{SETTING}: line {number} of {file} is not NAME SHA256 [CALL…]")
    return callers


class Callers:
    def __init__(self, file: Path | None) -> None:
        if file is None:
            raise CannotStart(f"{SETTING}: set it to the `callers` file that `pisti keys` writes")
        self._by_digest = {caller.digest: caller for caller in read_callers(file)}

    def identify(self, authorization: str) -> Caller:
        scheme, _, key = authorization.strip().partition(" ")
        caller = self._by_digest.get(digest_of(key.strip()))
        if caller is None or scheme.lower() != "bearer":
            raise Unauthenticated("unknown_caller", "Send `authorization: Bearer KEY`.")
        return caller
