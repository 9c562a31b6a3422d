"""The tables. A change here needs a migration in `migrations/versions`, and a new `VERSION`."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text, bindparam

VERSION = "0001"
RUN = bindparam("which", type_=String)
"""The run that a prebuilt statement is about. An update keeps the columns' own names for what it sets."""
metadata = MetaData()

runs = Table(
    "runs",
    metadata,
    Column("run", String, primary_key=True),
    Column("created", Double, nullable=False),
    Column("updated", Double, nullable=False),
    Column("state", String, nullable=False, index=True),
    Column("archived", Boolean, nullable=False),
    Column("outline", Text, nullable=False),  # The little of the plan that lists show.
    Column("status", Text, nullable=False),
    Column("plan", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("run", String, primary_key=True),
    Column("lane", String, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("run", String, primary_key=True),
    Column("lane", String, primary_key=True),
    Column("holder", String, nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("run", String, nullable=False, index=True),
    Column("stage", String, nullable=False),
    Column("lane", String, nullable=False),
    Column("role", String, nullable=False),
    Column("model", String, nullable=False),
    Column("purpose", String, nullable=False),
    Column("started", Double, nullable=False),
    Column("seconds", Double),  # Empty while the call is in flight.
    Column("tokens", BigInteger, nullable=False),  # Charged: the worst case until the provider reports.
    Column("cost", Double),
    Column("input", BigInteger),
    Column("cached", BigInteger),
    Column("output", BigInteger),
)

events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("run", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("source", String, nullable=False),
    Column("text", Text, nullable=False),
    Index("ix_events_run", "run", "id"),
)

records = Table(
    "records",
    metadata,
    Column("run", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("value", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("repository", String, nullable=False, index=True),
    Column("run", String, nullable=False),
    Column("request", String, nullable=False),  # A hash of its content.
    Column("at", Double, nullable=False),
    Column("opinion", Text, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("repository", String, nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("lesson", Text, nullable=False),
)
