"""The first tables, and the ledger's own id."""

import json
import secrets
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, String, Text

revision = "0001"
down_revision = None


def _key(*names: str) -> list[Column[Any]]:
    return [Column(name, String, primary_key=True) for name in names]


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "runs",
        *_key("run"),
        *_required(Double, "created", "updated"),
        *_required(String, "state"),
        *_required(Boolean, "archived"),
        *_required(Text, "outline", "status", "plan"),
    )
    op.create_index("ix_runs_state", "runs", ["state"])
    position = Column("position", Integer, primary_key=True, autoincrement=False)
    op.create_table("entries", *_key("run", "lane"), position, *_required(Text, "entry"))
    op.create_table("leases", *_key("run", "lane"), *_required(String, "holder"))
    op.create_table(
        "calls",
        Column("id", Integer, primary_key=True),
        *_required(String, "run", "stage", "lane", "role", "model", "purpose"),
        *_required(Double, "started"),
        *_required(BigInteger, "tokens"),
        *(Column(name, Double) for name in ("seconds", "cost")),
        *(Column(name, BigInteger) for name in ("input", "cached", "output")),
    )
    op.create_index("ix_calls_run", "calls", ["run"])
    op.create_table(
        "events",
        Column("id", Integer, primary_key=True),
        *_required(String, "run", "kind", "source"),
        *_required(Double, "at"),
        *_required(Text, "text"),
    )
    op.create_index("ix_events_run", "events", ["run", "id"])
    for table, names, text in (("reviews", ["run", "request"], "opinion"), ("lessons", ["name"], "lesson")):
        columns = [*_required(String, "repository", *names), *_required(Double, "at"), *_required(Text, text)]
        op.create_table(table, Column("id", Integer, primary_key=True), *columns)
        op.create_index(f"ix_{table}_repository", table, ["repository"])
    records = op.create_table("records", *_key("run", "key"), *_required(Text, "value"))
    op.bulk_insert(records, [{"run": "", "key": "ledger", "value": json.dumps(secrets.token_hex(6))}])
