"""The commands that need no run."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cli.output import Output, table
from cli.start import overrides
from domain.base import shorten
from domain.errors import BadInput
from runtime import settings, ultra
from workspace.home import Home
from workspace.target import top_level


def verify_command(arguments: Namespace, output: Output) -> int:
    from runtime.verify import verify

    found = verify(
        arguments.folder, arguments.commit, overrides(arguments).apply(settings.load(Home.from_environment()))
    )
    items = table([(item.state, f"{item.title}. {item.evidence}") for item in found.items], "  ")
    verdict = (
        f"NOT verified: {found.commit[:12]}" if found.problems else f"Verified: {found.commit[:12]}, for {found.covers}"
    )
    data = {
        "verified": not found.problems,
        "commit": found.commit,
        "covers": found.covers,
        "problems": found.problems,
        "items": [item.model_dump() for item in found.items],
    }
    output.result(
        data, "\n".join(filter(None, [verdict, items, *(shorten(problem, 800) for problem in found.problems[:10])]))
    )
    return 1 if found.problems else 0


def replay_command(arguments: Namespace, output: Output) -> int:
    from crew import recordings

    pace = arguments.tokens_per_second
    if not 0 <= arguments.port < 2**16 or not (pace is None or pace > 0):
        raise BadInput("--port must be from 0 to 65535, and --tokens-per-second above 0.")
    replies = recordings.load(recordings.locate(arguments.name))
    try:
        server = recordings.server(replies.get, arguments.port, pace)
    except OSError as error:
        raise BadInput(f"Port {arguments.port} cannot be used ({error.strerror}); choose another.") from None
    url = f"http://127.0.0.1:{server.server_port}/v1"
    output.result({"base_url": url, "replies": len(replies)}, f"Serving {len(replies)} recorded replies at {url}")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0


def doctor_command(arguments: Namespace, output: Output) -> int:
    from runtime.doctor import examine

    checks = examine(Home.from_environment(), overrides(arguments))
    healthy = all(check.ok for check in checks if check.needed)
    rows = [
        ("ok" if check.ok else "FAILED" if check.needed else "absent", check.name, check.detail) for check in checks
    ]
    output.result({"ok": healthy, "checks": [check._asdict() for check in checks]}, table(rows))
    return 0 if healthy else 2


def ultra_command(arguments: Namespace, output: Output) -> int:
    home, given = Home.from_environment(), (arguments.repo or Path.cwd()).resolve()
    if not given.is_dir() or not (repo := top_level(given)):
        raise BadInput(f"{given} is in no git repository; name one with --repo.")
    if arguments.stance != "status":
        ultra.switch(home, repo, arguments.stance == "on")
    on = ultra.is_on(home, repo)
    meaning = "on: new runs get a dynamic workflow" if on else "off: the router picks a template"
    output.result({"repo": str(repo), "ultra": on}, f"Ultra is {meaning} in {repo}.")
    return 0
