"""How `pisti admin` reaches the staff API, and where it keeps its token."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Final, NamedTuple, NoReturn

import typer

from pisti_cli.admin.output import Json, inert, when

REFUSED: Final = 1
CANNOT: Final = 2

_WAIT_SECONDS: Final = 120
# The API's fields whose options have other names.
_OPTIONS: Final = {
    "starts_at_ms": "--starts",
    "ends_at_ms": "--ends",
    "check_in_at_ms": "--check-in",
    "min_entrants": "--min-entrants",
    "max_entrants": "--max-entrants",
    "until_ms": "--until",
    "account_id": "the player",
    "first_day": "--from",
    "last_day": "--to",
    "text_tr": "--tr",
    "text_en": "--en",
}


class Session(NamedTuple):
    """A token is only ever sent to the server that gave it."""

    url: str
    token: str = ""

    def send(self, method: str, path: str, fields: Json, expected: str = "") -> bytes:
        """A refusal ends the command, unless its code is the `expected` one."""
        import asyncio

        import aiohttp

        given = {name: value for name, value in fields.items() if value is not None}
        try:
            status, body = asyncio.run(self._exchange(method, path, given))
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            fail(f"cannot reach {self.url}: {str(error) or 'no answer in time'}", CANNOT)
        if status >= 300 and (problem := self.parse(body)).get("code") != expected:
            hint = _hint(problem.get("code"), given)
            fail(f"{_in_our_words(problem)}{hint} ({problem.get('code')})", REFUSED)
        return body

    def parse(self, body: bytes) -> Json:
        try:
            document = json.loads(body)
        except ValueError:
            document = None
        if not isinstance(document, dict):
            fail(f"{self.url} does not answer as Pişti does", CANNOT)
        return document

    def save(self) -> None:
        path = _session_file()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(path, json.dumps(self._asdict()).encode())
        except OSError as error:
            fail(f"cannot write {path}: {error.strerror}", CANNOT)

    async def _exchange(self, method: str, path: str, fields: Json) -> tuple[int, bytes]:
        import aiohttp

        tidy = {name: _utf8(one) if isinstance(one, str) else one for name, one in fields.items()}
        async with aiohttp.request(
            method,
            f"{self.url}/v1/staff/{path}",
            params=tidy if method == "GET" else None,
            json=None if method == "GET" else tidy,
            headers={"Authorization": f"Bearer {self.token}"},
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(_WAIT_SECONDS),
        ) as response:
            return response.status, await response.read()


def current() -> Session:
    try:
        saved = json.loads(_session_file().read_bytes())
        return Session(str(saved["url"]), str(saved["token"]))
    except (OSError, ValueError, LookupError, TypeError):
        fail("you are not signed in; run `pisti admin sign-in NAME --url URL`", CANNOT)


def forget() -> None:
    _session_file().unlink(missing_ok=True)


def call(method: str, path: str, /, **fields: object) -> Json:
    session = current()
    return session.parse(session.send(method, path, fields))


def segment(text: str) -> str:
    """An argument as one part of a path."""
    from urllib.parse import quote

    if not text.strip(" ."):
        fail(f"{text!r} is no id or name", REFUSED)
    return quote(_utf8(text.strip()), safe="")


def account_id_of(player: str) -> str:
    return str(call("GET", "players", query=player)["account"]["account_id"])


def given_id_or_lookup(player: str) -> str:
    """For what works without the accounts service, and also for a deleted account."""
    return _as_id(player) or account_id_of(player)


def _as_id(typed: str) -> str | None:
    from pisti_platform.ids import is_id

    word = typed.strip().lower()
    # A long name can have an id's letters. An id also begins with its time, and so with a 0.
    return word if is_id(word) and word.startswith("0") else None


def _in_our_words(problem: Json) -> str:
    detail, field = str(problem.get("detail")), str(problem.get("field"))
    if field.endswith("_ms"):
        detail = re.sub(r"\b\d{13}\b", lambda instant: when(int(instant[0])), detail)
        detail = detail.replace("from 0 to", "no later than")
    return re.sub(r"\w+", lambda word: _OPTIONS.get(word[0], word[0]), detail)


def _hint(code: object, fields: Json) -> str:
    if code == "second_factor_required":
        return " Run `pisti admin second-factor set-up`."
    if code == "unavailable" and "query" in fields and not _as_id(fields["query"]):
        return " A name needs the accounts service. If that is down, give an id."
    return " Run `pisti admin sign-in`." * (code == "unauthenticated")


def ask_password(prompt: str, *, is_new: bool = False) -> str:
    """Never an argument, which other users of the machine could read."""
    if sys.stdin.isatty():
        return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=is_new, err=True))
    line = sys.stdin.buffer.readline(8192)
    return line.decode("utf-8-sig", errors="replace").rstrip("\r\n")


def ask_code() -> str:
    return ask_password("Code from your authenticator app")


def write_private(path: Path, content: bytes) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if path.is_file():
            os.fchmod(file.fileno(), 0o600)
        file.write(content)


def download(path: str, target: Path, **fields: object) -> None:
    content = current().send("GET", path, fields)
    if str(target) == "-":
        sys.stdout.buffer.write(content)
        return
    try:
        write_private(target, content)
    except OSError as error:
        fail(f"cannot write {target}: {error.strerror}", CANNOT)
    print(f"Wrote {target}.")


def fail(message: str, status: int) -> NoReturn:
    print(f"error: {inert(message)}", file=sys.stderr)
    raise typer.Exit(status)


def _session_file() -> Path:
    if named := os.environ.get("PISTI_STAFF_SESSION_FILE"):
        return Path(named).expanduser()
    folder = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(folder) / "pisti" / "staff-session.json"


def _utf8(argument: str) -> str:
    """Bytes that are not UTF-8 arrive as lone surrogates, which JSON cannot carry."""
    return argument.encode(errors="replace").decode()
