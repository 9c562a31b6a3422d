"""The product installs and starts from a fresh checkout, and the README's examples run."""

import shlex
import socket

from domain import documents
from domain.base import shorten
from domain.errors import Mistake
from domain.evidence import Verdict
from domain.findings import Finding
from gates import suite
from gates.case import Case
from workspace.bench import Bench
from workspace.process import Outcome
from workspace.sandbox import PYTHON
from workspace.working_copy import remove

SCRIPT, README = "start.sh", "README.md"
README_SECTIONS = ("introduction", "install", "start", "interface")
_SECONDS = 120
_README_PORT = 8000

_VISIT = """
import http.client, os, sys, time
for _ in range(600):
    try:
        connection = http.client.HTTPConnection("127.0.0.1", int(os.environ["PORT"]), timeout=10)
        connection.request("GET", "/")
        status = connection.getresponse().status
        sys.exit(0 if status < 500 else f"GET / was answered with status {status}.")
    except (OSError, http.client.HTTPException):
        try: os.kill(int(sys.argv[1]), 0)
        except OSError: sys.exit("./start.sh ended, and nothing answers on $PORT.")
        time.sleep(0.05)
sys.exit("Nothing answered on $PORT.")
"""
_SERVE = (
    f'./{SCRIPT} >"$HOME/service.log" 2>&1 &\n'
    f'{shlex.quote(str(PYTHON))} -I -c {shlex.quote(_VISIT)} $! || {{ cat "$HOME/service.log"; exit 1; }}\n'
)


def check(case: Case) -> Verdict:
    entry = case.store.files(case.product).get(SCRIPT)
    if not entry or entry.mode != "100755":
        return _failed(Finding(problem="It must exist, start with #! and be executable.", path=SCRIPT))
    with case.shop.bench(case.product) as bench:
        if trouble := install(case, bench):
            return _failed(trouble)
        if not (outcome := bench.run(f"./{SCRIPT} --check", _SECONDS)).ok:
            return _failed(_fault(case, f"`./{SCRIPT} --check` fails", outcome, SCRIPT))
        if case.terms.service and not (outcome := bench.run(_SERVE, _SECONDS, env=_free_port())).ok:
            return _failed(_fault(case, "The service does not answer", outcome, SCRIPT))
    if not case.project.existing and case.changed_source and _passes_without_source(case):
        return _failed(
            Finding(
                problem="`--check` passes even with the product's code broken; make it load that code.", path=SCRIPT
            )
        )
    served = ", and the service answers a request" if case.terms.service else ""
    return Verdict(summary=f"It installs offline, `./{SCRIPT} --check` passes{served}.")


def _passes_without_source(case: Case) -> bool:
    with case.shop.bench(case.product) as bench:
        bench.provide()
        for path in case.changed_source:
            remove(bench.root / path)
            (bench.root / path).write_text("this is ( not code\n")
        bench.build()
        return bench.run(f"./{SCRIPT} --check", _SECONDS).ok


def check_readme(case: Case) -> Verdict:
    text = case.store.text(case.product, README)
    if missing := [name for name in README_SECTIONS if not documents.named(text, name)]:
        return _failed(Finding(problem=f"These headings are missing or empty: {', '.join(missing)}.", path=README))
    if not (commands := examples(text)):
        return _failed(
            Finding(problem="The Interface section needs an example in an `sh` or `python` block.", path=README)
        )
    script = "".join(
        f'echo "--- example {number}"; {command} || {{ echo "Example {number} exited with status $?."; exit 1; }}\n'
        for number, command in enumerate(commands, 1)
    )
    with case.shop.bench(case.product) as bench:
        if trouble := install(case, bench):
            return _failed(trouble)
        (bench.root / ".examples.sh").unlink(missing_ok=True)
        (bench.root / ".examples.sh").write_text((_SERVE if case.terms.service else "") + script, "utf-8")
        outcome = bench.run(
            'mv .examples.sh "$HOME" && bash "$HOME/.examples.sh"', _SECONDS, env={"PORT": str(_README_PORT)}
        )
    if not outcome.ok:
        return _failed(_fault(case, "A usage example in the README fails", outcome, README))
    return Verdict(summary=f"The README has its four sections, and its usage examples run ({len(commands)}).")


def examples(readme: str) -> list[str]:
    """A shell command for each runnable block under the Interface heading."""
    # The title may hold the word too, and then spans the whole file.
    sections = documents.named(readme, "interface")
    sections = [section for section in sections if section.level > 1] or sections
    commands = []
    for language, code in dict.fromkeys(fence for section in sections for fence in section.fences):
        if language == "console":
            language, code = "sh", "\n".join(row[2:] for row in code.splitlines() if row.startswith("$ "))
        if language in ("sh", "bash", "shell", "python", "py"):
            commands.append(f"{'python' if language.startswith('py') else 'bash -e'} -c {shlex.quote(code)}")
    return commands


def install(case: Case, bench: Bench) -> Finding | None:
    try:
        bench.provide()
    except Mistake as mistake:
        return Finding(problem=str(mistake), party="developers")
    broken = bench.build()
    return suite.failure("The build fails", broken[1], case) if broken else None


def _free_port() -> dict[str, str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return {"PORT": str(free.getsockname()[1])}


def _fault(case: Case, what: str, outcome: Outcome, path: str) -> Finding:
    """A crash inside the product is its developer's; anything else is the fault of the file that was run."""
    problem = f"{what} ({outcome.status}).\n{shorten(outcome.output.strip(), 4000)}"
    return Finding(problem=problem, path=suite.blame(outcome.output, case) or path)


def _failed(finding: Finding) -> Verdict:
    return Verdict(summary=str(finding).partition("\n")[0], findings=[finding])
