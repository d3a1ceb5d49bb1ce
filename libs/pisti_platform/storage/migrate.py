"""Brings a database to today's schema, with Alembic.

A service keeps its revisions in `migrations/`, named `0001_what.py`, `0002_what.py` and so on. The
platform's tables have a history of their own, in each database.
"""

from importlib.resources import files
from pathlib import Path

from sqlalchemy import column, func, inspect, select, table, text
from sqlalchemy.schema import CreateSchema

from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Transaction, schema_name

VERSION_TABLES = ("platform_version", "service_version")
# In a cluster the services read these of each other, to check that their databases belong together.
SHARED_TABLES = ("runs", "outbox_heads", "cursors")

_ENVIRONMENT = Path(__file__).parent / "migrations"


def revisions_folder(service: str) -> Path:
    return Path(str(files(f"pisti_{service}") / "migrations"))


def migrate(transaction: Transaction, service: str) -> None:
    transaction.lock(f"migrate {service}")
    if transaction.is_postgres:
        # Importing Alembic on a busy machine takes longer than a transaction may usually idle.
        transaction.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
        _enter_schema(transaction, schema_name(service))
    for version_table, folder in _behind(transaction, service).items():
        _upgrade(transaction, folder, version_table)
    if transaction.is_postgres:
        _share(transaction, schema_name(service))


def is_up_to_date(transaction: Transaction, service: str) -> bool:
    return not _behind(transaction, service)


def _enter_schema(transaction: Transaction, name: str) -> None:
    """Acts as the schema's owner, so that tables made by an administrator are the service's too."""
    owned = text("SELECT pg_get_userbyid(nspowner) FROM pg_namespace WHERE nspname = :name")
    if owner := transaction.execute(owned.bindparams(name=name)).scalar():
        transaction.execute(select(func.set_config("role", owner, True)))
    else:
        transaction.execute(CreateSchema(name))


def _share(transaction: Transaction, schema: str) -> None:
    """Not a migration, as a dump may be restored without its grants."""
    if not transaction.execute(
        select(func.has_table_privilege("public", "runs", "SELECT"))
    ).scalar():
        transaction.execute(text(f"GRANT USAGE ON SCHEMA {schema} TO PUBLIC"))
        transaction.execute(text(f"GRANT SELECT ON {', '.join(SHARED_TABLES)} TO PUBLIC"))


def _behind(transaction: Transaction, service: str) -> dict[str, Path]:
    """The histories that have revisions still to run, by the table that records their version."""
    folders = (_ENVIRONMENT / "versions", revisions_folder(service))
    behind = {}
    for version_table, folder in zip(VERSION_TABLES, folders, strict=True):
        known = sorted(path.name[:4] for path in folder.glob("[0-9]*.py"))
        current = None
        if inspect(transaction.connection).has_table(version_table):
            versions = table(version_table, column("version_num"))
            current = transaction.execute(select(versions)).scalar()
        if current is not None and current not in known:
            raise CannotStart(f"the {service} database was written by a newer release of Pişti")
        if current != known[-1]:
            behind[version_table] = folder
    return behind


def _upgrade(transaction: Transaction, folder: Path, version_table: str) -> None:
    # Imported late: it takes a good part of the start-up time, and is rarely needed.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": transaction.connection, "table": version_table})
    config.set_main_option("script_location", str(_ENVIRONMENT).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")
