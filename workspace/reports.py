"""Per-test results, from the runners' own reports."""

from collections.abc import Callable, Iterator
from typing import Literal

from junitparser import Error, Failure, JUnitXml, JUnitXmlError, Skipped

from domain.base import Frozen, shorten
from domain.project import Report


class Result(Frozen):
    id: str
    """The same from run to run."""
    name: str
    """As it is written in the test's file."""
    outcome: Literal["passed", "failed", "skipped", "broken"]
    """`broken` never reached its assertions: it could not be loaded or set up."""
    file: str = ""
    message: str = ""
    detail: str = ""


def _junit(report: bytes) -> Iterator[Result]:
    try:
        suites = list(JUnitXml.fromstring(report))
    except (SyntaxError, JUnitXmlError) as error:
        raise ValueError(str(error)) from None
    for case in (case for suite in suites for case in suite):
        outcomes = {Error: "broken", Failure: "failed", Skipped: "skipped"}
        problem = next((entry for kind in outcomes for entry in case.result if isinstance(entry, kind)), None)
        name = case.name or ""
        yield Result.model_validate(
            {
                "id": f"{case.classname}::{name}" if case.classname else name,
                "name": name,
                "outcome": "passed" if problem is None else outcomes[type(problem)],
                "file": case._elem.get("file", ""),
                "message": "" if problem is None else shorten(problem.message or "", 600),
                "detail": "" if problem is None else shorten(problem.text or "", 2500),
            }
        )


_PARSERS: dict[Report, Callable[[bytes], Iterator[Result]]] = {"junit": _junit}


def parse(kind: Report, report: bytes) -> list[Result]:
    """Raises ValueError where the report is not what its kind says."""
    return list(_PARSERS[kind](report))
