"""Starting a run: the plan, its approval, and then the run itself."""

import re
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path

from cli.output import YES, Output
from cli.text import plan_text
from domain.errors import BadInput
from domain.naming import slug
from domain.plan import MAX_BRIEF_BYTES, Approval, Plan, Request
from domain.views import outline
from runtime import planning, settings
from workspace.home import Home
from workspace.target import top_level

_THIS_PRODUCT = ("starter.py", "workflows/pipeline.py", "crew/loop.py", "gates/dod.py")


def start_command(arguments: Namespace, output: Output) -> int:
    home, given, recording = Home.from_environment(), overrides(arguments), ""
    brief = read_brief(arguments)
    if arguments.demo:
        from crew import recordings

        if brief is not None:
            raise BadInput("--demo brings its own brief; leave out one of the two.")
        folder = recordings.locate(arguments.demo).resolve()
        brief = (folder / recordings.BRIEF).read_text("utf-8")
        recording = "" if given.base_url else folder.name if folder.parent == recordings.DEMOS else str(folder)
        if recording or not (given.model or settings.load(home).endpoint.model):
            given = replace(given, model=recordings.MODEL)
    if brief is None:
        raise BadInput('There is no brief; pass --brief "what to build", try --demo, or see --help.')
    order = planning.Order(
        repo=_target(arguments, brief, output),
        options=given.apply(settings.load(home)),
        dollar_cap_given=given.budget is not None,
        recording=recording,
        record_to=str(arguments.record.resolve()) if arguments.record else "",
        push=arguments.push,
    )
    plan = planning.make_plan(home, edited(Request(brief=brief), arguments), order)
    if arguments.plan_only:
        facts = {key: value for key, value in outline(plan).items() if key != "run"}
        output.result(facts | {"budget": plan.options.budget.model_dump(), "blockers": plan.blockers}, plan_text(plan))
        return 0
    if plan.blockers:
        raise BadInput(plan.blockers[0])
    if arguments.record:
        _check_record_folder(arguments.record)
    output.say(f"{plan_text(plan)}\n")
    asked = output.interactive and not arguments.yes
    if not (agreed := _negotiate(home, plan, order, output) if asked else plan):
        output.say("Not started.")
        return 1
    return _run(home, agreed, "all" if arguments.yes else "plan" if asked else "none", arguments, output)


def _run(home: Home, plan: Plan, approved: Approval, arguments: Namespace, output: Output) -> int:
    from runtime.embedded import Embedded, uses_own_server

    if not uses_own_server():
        # The worker takes longest to load, so it goes first. The server would only take a core from it.
        Embedded(home).launch(server=False)
    from cli.follow import conclude
    from runtime.control import Control

    with closing(Control(home)) as control:
        return conclude(control, control.start(plan, approved), output, arguments.detach)


def overrides(arguments: Namespace) -> settings.Overrides:
    given = {
        field.name: getattr(arguments, field.name) for field in fields(settings.Overrides) if field.name in arguments
    }
    return settings.Overrides(**given)


def read_brief(arguments: Namespace) -> str | None:
    if (path := arguments.brief_file) is None:
        return None if arguments.brief is None else str(arguments.brief)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, encoding="utf-8-sig", closefd=path != "-") as file:
            brief = file.read(MAX_BRIEF_BYTES * 2)
    except UnicodeDecodeError:
        brief = "\0"
    except OSError as error:
        raise BadInput(f"The brief file {path} cannot be read ({error.strerror}); check the path.") from None
    if "\0" in brief:
        raise BadInput(f"The brief file {path} is not UTF-8 text; save it as UTF-8.")
    return brief


def edited(request: Request, arguments: Namespace) -> Request:
    given = {name: value for name in ("template", "stack", "max_members") if (value := getattr(arguments, name))}
    return _with_members(request.model_copy(update=given), arguments.add, arguments.drop)


def _with_members(request: Request, add: list[str], drop: list[str]) -> Request:
    members = {
        "add": [*(role for role in request.add if role not in drop), *add],
        "drop": [*(role for role in request.drop if role not in add), *drop],
    }
    return request.model_copy(update=members)


def _target(arguments: Namespace, brief: str, output: Output) -> Path:
    if re.match(r"(https?|ssh|git):/|\w+@[\w.-]+:", str(arguments.repo)):
        raise BadInput("--repo takes a folder, not an address; clone the repository, and name the clone.")
    if arguments.repo:
        return Path(arguments.repo).expanduser().resolve()
    here = top_level(Path.cwd())
    if here and not arguments.demo and not all((here / name).exists() for name in _THIS_PRODUCT):
        if not output.interactive:
            raise BadInput(
                f"You are inside the repository {here}; pass --repo {here} to change it, or --repo NEW_FOLDER."
            )
        prompt = f"Change the repository {here}, or start a new project in ./{slug(brief)}? change or new: "
        while (answer := output.ask(prompt).lower()) not in ("change", "c", "new", "n"):
            pass
        if answer.startswith("c"):
            return here
    return planning.new_folder(brief)


def _check_record_folder(folder: Path) -> None:
    from crew.recordings import BRIEF, REPLIES

    folder.mkdir(parents=True, exist_ok=True)
    if (folder / REPLIES).exists() or (folder / BRIEF).exists():
        raise BadInput(f"{folder} holds a recording or a brief already; give --record a new folder.")


def _negotiate(home: Home, plan: Plan, order: planning.Order, output: Output) -> Plan | None:
    """Let the user edit the plan until they approve it."""
    while True:
        verb, _, rest = output.ask(
            "Start? yes, no, or edit with: template NAME, add ROLE, drop ROLE, brief TEXT: "
        ).partition(" ")
        match verb.lower(), rest.strip():
            case word, "" if word in YES:
                return plan
            case "n" | "no", "":
                return None
            case "template" | "brief" | "stack" as key, value if value:
                request = plan.request.model_copy(update={key: value})
            case "add", value if value:
                request = _with_members(plan.request, [value], [])
            case "drop", value if value:
                request = _with_members(plan.request, [], [value])
            case _:
                continue
        try:
            changed = planning.make_plan(home, request, order)
            output.say(changed.blockers[0] if changed.blockers else f"\n{plan_text(changed)}\n")
            plan = plan if changed.blockers else changed
        except BadInput as error:
            output.say(str(error))
