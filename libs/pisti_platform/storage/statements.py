"""Statements over many rows that are built once, and run alike on both databases."""

from functools import cache
from typing import Any, Final, Literal

from sqlalchemy import JSON, ColumnElement, Table, Text, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

# What becomes of a row whose key is taken.
OnConflict = Literal["fail", "replace", "skip", "add"]

_TEXTS: Final = postgresql.ARRAY(Text).with_variant(JSON(), "sqlite")


class _IsAmong(FunctionElement[bool]):
    inherit_cache = True


def is_among(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Whether the column is in a list of texts, which `execute` is given under this name.

    With `in_`, each length of list is another statement, which the database has to prepare.
    """
    return _IsAmong(column, bindparam(name, type_=_TEXTS)).as_comparison(1, 2)


@compiles(_IsAmong)
def _compile_is_among(element: _IsAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, texts = (compiler.process(one, **options) for one in element.clauses)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY({texts})"
    return f"{column} IN (SELECT value FROM json_each({texts}))"


@cache
def insert_text(table: Table, is_postgres: bool, on_conflict: OnConflict) -> tuple[str, str]:
    """What comes before SQLite's VALUES, and after. PostgreSQL takes an array for each column."""
    dialect = postgresql.dialect() if is_postgres else sqlite.dialect()  # type: ignore[no-untyped-call]
    quote = dialect.identifier_preparer.quote
    name, columns = quote(table.name), [quote(column.name) for column in table.c]
    head = f"INSERT INTO {name} ({', '.join(columns)})"
    if is_postgres:
        arrays = (f"${n}::{c.type.compile(dialect)}[]" for n, c in enumerate(table.c, 1))
        head += f" SELECT * FROM unnest({', '.join(arrays)})"
    if on_conflict == "fail":
        return head, ""
    if on_conflict == "skip":
        return head, " ON CONFLICT DO NOTHING"
    keys = [quote(column.name) for column in table.primary_key]
    change = f"{{0}} = {name}.{{0}} + " if on_conflict == "add" else "{0} = "
    changes = (f"{change.format(one)}excluded.{one}" for one in columns if one not in keys)
    return head, f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(changes)}"
