"""Connections, transactions and migrations, for SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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
        self._migrate()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except OperationalError as error:
            cause = headline(str(error.orig))
            if "disk" in cause.lower() or "no space" in cause.lower():
                raise Fault(f"The ledger cannot be written ({cause}); free some disk space.") from None
            raise Outage(f"The ledger did not answer ({cause}).") from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._connection() as connection:
            if self._sqlite:
                # Taking the write lock at once lets a transaction read and then write without being overtaken.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def write(self, statement: Executable) -> None:
        with self.writing() as connection:
            connection.execute(statement)

    def read(self, statement: Executable) -> Sequence[Any]:
        with self._connection() as connection:
            return connection.execute(statement).all()

    def upsert(self, table: Table, **values: object) -> Executable:
        from sqlalchemy.dialects import postgresql, sqlite

        insert = sqlite.insert(table) if self._sqlite else postgresql.insert(table)
        return insert.values(values).on_conflict_do_update(index_elements=list(table.primary_key), set_=values)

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
