"""Settings are `PISTI_*` environment variables. Each service declares its own beside its code.

A field's docstring is its meaning in docs/reference/settings.md, which `make docs` writes.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import webencodings
from pydantic import BeforeValidator, Field, SecretStr, StringConstraints, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _tidy(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _split(value: object) -> object:
    return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value


T = TypeVar("T")

# Typed with commas or spaces between.
Listed = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_split)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\p{Cc}]+$")]
# Makes case and stray spaces not matter.
Word = BeforeValidator(_tidy)
Switch = Annotated[bool, Word]
Seconds = Annotated[float, Field(ge=0, le=86_400, allow_inf_nan=False)]
Port = Annotated[int, Field(ge=0, le=65_535)]


class CannotStart(Exception):
    """The operator must change something first. The message says what."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PISTI_", env_ignore_empty=True, frozen=True, extra="ignore"
    )


class ProcessSettings(Settings):
    host: str = "127.0.0.1"
    """The address to listen on. `0.0.0.0` lets other machines in."""
    log_level: Annotated[Literal["debug", "info", "warning", "error"], Word] = "info"
    """The least severe lines that are logged."""
    log_format: Annotated[Literal["auto", "json", "text"], Word] = "auto"
    """`auto` is text on a terminal, and JSON otherwise."""


class DatabaseSettings(Settings):
    database_url: SecretStr | None = None
    """`postgresql://USER@HOST:5432/NAME`. Every service but gateway and bots needs it."""
    database_password_file: Path | None = None
    """A file with the password, to keep it out of the URL."""
    table_database_urls: SecretStr | None = None
    """Further PostgreSQL databases for [table logs](../log-databases.md), with spaces or commas
    between, for the table service and the commands on stored data. Add new ones at the end."""


class ClusterSettings(ProcessSettings, DatabaseSettings):
    grpc_port: Port = 50051
    """Where the service answers gRPC."""
    ops_port: Port = 9100
    """Where the service answers health checks and `/metrics`."""
    advertised_host: str | None = None
    """How other processes reach this table replica. Unset, it is the machine's address."""


S = TypeVar("S", bound=Settings)


def load(settings: type[S], overrides: Mapping[str, object] | None = None) -> S:
    try:
        return settings(**(overrides or {}))  # type: ignore[arg-type]
    except ValidationError as error:
        # Only the name and the rule: the value may be a secret.
        problems = (f"PISTI_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise CannotStart("; ".join(problems)) from None


def read_file(setting: str, path: Path) -> str:
    """UTF-8, or UTF-16 with a byte-order mark. No code page is guessed, as it may be a secret."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), webencodings.UTF8, "strict")
    except OSError as error:
        raise CannotStart(f"{setting}: cannot read {path}: {error}") from None
    except UnicodeError:
        raise CannotStart(f"{setting}: {path} is not text in UTF-8 or UTF-16") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def to_ms(seconds: float) -> int:
    return round(seconds * 1000)


class TopicSettings(Settings):
    kafka_prefix: str = Field("pisti", pattern=r"^[A-Za-z0-9_-]+$")
    """Begins the name of every topic and group."""
