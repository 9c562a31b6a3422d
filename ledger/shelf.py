"""What is kept per repository, across runs: the desk's answers, and lessons."""

import time
from dataclasses import dataclass

from sqlalchemy import Table, delete, insert, select, update
from sqlalchemy.sql.dml import Delete

from domain import lessons as rules
from domain.desk import Opinion
from domain.lessons import Lesson
from ledger.database import Database
from ledger.schema import lessons, reviews

REVIEWS_KEPT = 500


@dataclass(frozen=True)
class RepositoryShelf:
    database: Database
    repository: str

    def answer_to(self, request: str) -> Opinion | None:
        query = select(reviews.c.opinion).where(reviews.c.repository == self.repository, reviews.c.request == request)
        rows = self.database.read(query.limit(1))
        return Opinion.model_validate_json(rows[0].opinion).model_copy(update={"from_history": True}) if rows else None

    def keep_answer(self, run: str, request: str, opinion: Opinion) -> None:
        row = {"repository": self.repository, "run": run, "request": request, "opinion": opinion.model_dump_json()}
        with self.database.writing() as connection:
            connection.execute(insert(reviews).values(at=time.time(), **row))
            connection.execute(self._prune(reviews, REVIEWS_KEPT))

    def answers(self) -> list[tuple[float, Opinion]]:
        """Oldest first."""
        query = select(reviews.c.at, reviews.c.opinion).where(reviews.c.repository == self.repository)
        return [
            (row.at, Opinion.model_validate_json(row.opinion))
            for row in self.database.read(query.order_by(reviews.c.id))
        ]

    def lessons(self) -> list[Lesson]:
        """Last seen first."""
        query = select(lessons.c.lesson).where(lessons.c.repository == self.repository).order_by(lessons.c.at.desc())
        return [Lesson.model_validate_json(row.lesson) for row in self.database.read(query)]

    def learn(self, new: Lesson) -> None:
        with self.database.writing() as connection:
            query = select(lessons.c.id, lessons.c.lesson).where(lessons.c.repository == self.repository)
            for row in connection.execute(query.with_for_update()).all():
                if (known := Lesson.model_validate_json(row.lesson)).is_same_fault(new):
                    merged = known.merged(new).model_dump_json()
                    connection.execute(
                        update(lessons).where(lessons.c.id == row.id).values(lesson=merged, at=time.time())
                    )
                    return
            values = {"repository": self.repository, "name": new.id, "lesson": new.model_dump_json()}
            connection.execute(insert(lessons).values(at=time.time(), **values))
            connection.execute(self._prune(lessons, rules.KEPT))

    def forget(self, ids: list[str]) -> None:
        self.database.write(delete(lessons).where(lessons.c.repository == self.repository, lessons.c.name.in_(ids)))

    def _prune(self, table: Table, kept: int) -> Delete:
        mine = table.c.repository == self.repository
        newest = select(table.c.id).where(mine).order_by(table.c.at.desc()).limit(kept)
        return delete(table).where(mine, table.c.id.not_in(newest))


def shelves_with_lessons(database: Database) -> list[RepositoryShelf]:
    query = select(lessons.c.repository).distinct().order_by(lessons.c.repository)
    return [RepositoryShelf(database, row.repository) for row in database.read(query)]
