"""Connections, transactions and migrations, for SQLite and PostgreSQL.

Building a statement costs more than running it, so those that every step runs are built once, with named parameters.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Table, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from domain.base import headline
from domain.errors import BadInput, Fault, Outage
from ledger.schema import VERSION

_MIGRATION_LOCK = 0x636F6465


class Database:
    def __init__(self, url: str) -> None:
        try:
            self._sqlite = make_url(url).get_backend_name() == "sqlite"
            options = {"connect_args": {"timeout": 60}} if self._sqlite else {"pool_pre_ping": True}
            self.engine = create_engine(url, hide_parameters=True, pool_timeout=120, **options)
        except (ArgumentError, ImportError) as error:
            remedy = "PostgreSQL needs the `postgres` extra and a postgresql:// URL"
            raise BadInput(f"The ledger's URL cannot be used ({type(error).__name__}); {remedy}.") from None
        if self._sqlite:
            event.listen(self.engine, "connect", _tune_sqlite)
        # SQLite has one writer at a time, and those who find it busy sleep for up to 100 ms. Threads queue here.
        self._turn = threading.Lock()
        self._writer: Connection | None = None
        self._thread = threading.local()
        self._migrate()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction. Inside another one of the same thread, it is part of that."""
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        try:
            with self._sqlite_transaction() if self._sqlite else self.engine.begin() as self._thread.connection:
                yield self._thread.connection
        except (OperationalError, sqlite3.OperationalError) as error:
            raise _sorted(error) from None
        finally:
            self._thread.connection = None

    @contextmanager
    def _sqlite_transaction(self) -> Iterator[Connection]:
        with self._turn:
            writer = self._writer = self._writer or self.engine.connect()
            with writer.begin():
                # Taking the write lock at once lets a transaction read and then write without being overtaken.
                writer.connection.cursor().execute("BEGIN IMMEDIATE")
                yield writer

    def write(self, statement: Executable, /, **values: object) -> None:
        with self.writing() as connection:
            connection.execute(statement, values)

    def read(self, statement: Executable, /, **values: object) -> Sequence[Any]:
        try:
            with self.engine.connect() as connection:
                return connection.execute(statement, values).all()
        except OperationalError as error:
            raise _sorted(error) from None

    def upsert(self, table: Table, /, **row: object) -> None:
        self.write(_upsert(self.engine.name, table), **row)

    def _migrate(self) -> None:
        found = ""
        with suppress(DBAPIError, Outage, IndexError):  # A new ledger has no such table.
            found = self.read(text("SELECT version_num FROM alembic_version"))[0][0]
        if found > VERSION:
            raise BadInput("The ledger was written by a newer Code Factory; upgrade this one.")
        if found == VERSION:
            return
        from alembic import command, config  # Slow to import, and seldom needed.

        settings = config.Config()
        settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with self.writing() as connection:
            if not self._sqlite:
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")


def _sorted(error: OperationalError | sqlite3.OperationalError) -> Fault | Outage:
    cause = headline(str(getattr(error, "orig", error)))
    if "disk" in cause.lower() or "no space" in cause.lower():
        return Fault(f"The ledger cannot be written ({cause}); free some disk space.")
    return Outage(f"The ledger did not answer ({cause}).")


@cache
def _upsert(dialect: str, table: Table) -> Executable:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    statement: Executable = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)
    return statement


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for _attempt in range(100):
        # This one statement does not wait for a lock, and two first commands may meet here.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode=WAL")
            break
        time.sleep(0.02)
    connection.execute("PRAGMA synchronous=NORMAL")
    connection.execute("PRAGMA secure_delete=ON")
