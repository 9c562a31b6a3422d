"""Per-test results, from the runners' own reports."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal

from junitparser import Error, Failure, JUnitXml, JUnitXmlError, Skipped

from domain.base import Frozen, headline, shorten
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


def _broken(name: str, message: str, detail: str, file: str = "") -> Result:
    message, detail = shorten(message.strip(), 600), shorten(detail.strip(), 2500)
    return Result(id=name, name=name, outcome="broken", file=file, message=message, detail=detail)


_GO_FRAMING = re.compile(r"^ *(?:=== [A-Z]+ |--- [A-Z]+: ).*\n", re.M)
_GO_OUTCOMES: dict[str, Literal["passed", "failed", "skipped"]] = {
    "pass": "passed",
    "fail": "failed",
    "skip": "skipped",
}


def _go(report: bytes) -> Iterator[Result]:
    """`go test -json`, with standard error mixed in: before Go 1.24, that is where the compiler's messages are."""
    actions: dict[str, dict[str, str]] = defaultdict(dict)
    output: dict[tuple[str, str], list[str]] = defaultdict(list)
    builds: dict[str, str] = defaultdict(str)
    failed_builds, building = {}, ""
    for row in report.decode(errors="replace").split("\n"):
        event: dict[str, str] = {}
        with suppress(ValueError):
            event = json.loads(row) if row.startswith("{") else {}
        package, test, action = event.get("Package", ""), event.get("Test", ""), event.get("Action")
        if action == "build-output":
            builds[event.get("ImportPath", "")] += event.get("Output", "")
        elif package and action == "output":
            output[package, test].append(event.get("Output", ""))
        elif package and action in ("start", "run", *_GO_OUTCOMES):
            actions[package][test] = action
            if "FailedBuild" in event:
                failed_builds[package] = event["FailedBuild"]
        elif unbuilt := re.fullmatch(r"FAIL\s+(\S+) \[\w+ failed\]", row):
            actions[unbuilt[1]][""] = "fail"
        elif not event:
            building = row.split(" ")[1].removesuffix("_test") if row.startswith("# ") else building
            builds[building] += f"{row}\n"
    if not actions and b"matched no packages" not in report:
        raise ValueError("no package was tested")
    for package, tests in actions.items():
        if (ending := tests.pop("", "")) not in _GO_OUTCOMES:
            raise ValueError(f"the report ends before {package} does")
        said = {test: _GO_FRAMING.sub("", "".join(output[package, test])) for test in (*tests, "")}
        yield from (_go_test(package, test, action, said) for test, action in tests.items())
        # A panic or an exit takes the package's remaining tests with it.
        finished = re.search(r"^FAIL$", said[""], re.M) and "fail" in tests.values() and "run" not in tests.values()
        if ending == "fail" and not finished:
            last = [said[test] for test, action in tests.items() if action in ("run", "fail")][-3:]
            detail = builds[failed_builds.get(package, package)] or "".join([*last, said[""]])
            place = re.search(r"^(?:\./)?(\S+\.go):\d+:\d+: .*", detail, re.M)
            cause = place or re.search(r"^(?:panic|fatal error): .*", detail, re.M)
            yield _broken(package, cause[0] if cause else headline(detail), detail, place[1] if place else "")


def _go_test(package: str, test: str, action: str, said: dict[str, str]) -> Result:
    outcome, (parent, _, case) = _GO_OUTCOMES.get(action, "failed"), test.partition("/")
    own = (text for name, text in said.items() if f"{name}/".startswith(f"{test}/"))
    detail = "" if outcome == "passed" else "".join(own).strip()
    return Result(
        # Subtests are written like parameters, since their names too can hold a time or an address.
        id=f"{package}::{parent}" + (f"[{case}]" if case else ""),
        name=test,
        outcome=outcome,
        message=headline(detail, 600),
        detail=shorten(detail, 2500),
    )


_CARGO_TARGET = re.compile(r"^ +(?:Running (?:unittests )?(.+) \(.*?([\w-]+)-[0-9a-f]+\)|Doc-tests (\S+))$", re.M)
_CARGO_RUN = re.compile(
    r"^running (\d+) tests?\n(.*?)^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored", re.M | re.S
)
_CARGO_TEST = re.compile(r"test (\S+(?: - .*?\(line \d+\))?)(?: - [a-z ]+)? \.\.\. (ignored.*)?")


def _cargo(report: bytes) -> Iterator[Result]:
    """What `cargo test` prints on both of its streams. Stable Rust has no other format."""
    text = report.decode(errors="replace")
    targets, seen = list(_CARGO_TARGET.finditer(text)), Counter[str]()
    unbuilt = list(_cargo_errors(_CARGO_RUN.sub("", text)))
    if not targets and not unbuilt:
        raise ValueError("no target was tested")
    yield from unbuilt
    for target, end in zip(targets, [*(each.start() for each in targets[1:]), len(text)], strict=False):
        name, output = f"{target[2]}/{target[1]}" if target[1] else f"{target[3]}/doc", text[target.end() : end]
        runs, rest = list(_CARGO_RUN.finditer(output)), _CARGO_RUN.sub("", output)
        for result in (result for run in runs for result in _cargo_run(name, run)):
            # Examples in one comment differ only by their lines, which move.
            seen[result.id] += 1
            yield result.model_copy(update={"id": f"{result.id}[{seen[result.id]}]"}) if seen[result.id] > 1 else result
        died = not runs and ("error: test failed" in rest or (end == len(text) and not rest.strip()))
        if died or re.search(r"^running \d+ test", rest, re.M):
            yield _broken(name, "The tests ended before they reported a result.", rest)


def _cargo_errors(text: str) -> Iterator[Result]:
    errors = re.findall(r"^error(?:\[\w+\])?: (?!could not compile).*(?:\n(?!error|warning).+)*", text, re.M)
    places = [(error, place[1] if (place := re.search(r"--> (.+?):\d", error)) else "") for error in errors]
    for target in sorted(set(re.findall(r"^error: could not compile (`.+?`(?: \(.+?\))?)", text, re.M))):
        stem = re.search(r'"(.+)"', target)
        own = [(error, file) for error, file in places if stem and stem[1] in re.split(r"[/.]", file)]
        first, file = (own or places or [("", "")])[0]
        yield _broken(target.replace("`", ""), headline(first), "\n\n".join(error for error, _ in own or places), file)


def _cargo_run(target: str, run: re.Match[str]) -> Iterator[Result]:
    # Programs that a test starts can print into its line, so failures are read from the list at the end.
    progress, _, failures = run[2].partition("\nfailures:\n")
    details, _, listed = failures.rpartition("\nfailures:\n")
    failed = {row.strip() for row in listed.splitlines() if row.strip()}
    tests = dict(_CARGO_TEST.findall(progress))
    if len(tests) != int(run[1]) or len(failed & set(tests)) != int(run[4]):
        raise ValueError(f"the tests of {target} do not add up to its summary")
    pieces = re.split(r"^---- (.+) stdout ----\n", details, flags=re.M)
    said = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    for test, ignored in tests.items():
        # A thread's number differs from run to run.
        detail = re.sub(
            r"(?m)^(thread '.*') \(\d+\)|^note: run with `RUST_BACKTRACE.*", r"\1", said.get(test, "")
        ).strip()
        name = re.sub(r" ?\(line \d+\)", "", test)
        yield Result(
            id=f"{target}::{name}",
            name=name if " " in name else name.rpartition("::")[2],
            outcome="failed" if test in failed else "skipped" if ignored else "passed",
            message=ignored or headline(re.split(r"panicked at .*:\n", detail)[-1], 600),
            detail=shorten(detail, 2500),
        )


_PARSERS: dict[Report, Callable[[bytes], Iterator[Result]]] = {"junit": _junit, "go": _go, "cargo": _cargo}


def parse(kind: Report, report: bytes) -> list[Result]:
    """Raises ValueError where the report is not what its kind says."""
    return list(_PARSERS[kind](report))
