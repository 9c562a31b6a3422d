"""Plans and runs in words."""

import json
import shlex
import sys
from pathlib import Path
from textwrap import indent

from cli.output import table
from domain.base import headline, shorten
from domain.plan import Plan
from domain.receipt import Spend
from domain.template import HIGH_FAN_OUT, ON_CALL, Stage, describe
from domain.views import Json


def program() -> str:
    """This program, as the user calls it."""
    called = Path(sys.argv[0])
    if called.suffix != ".py":
        return "code-factory"
    python = Path(sys.executable)
    return shlex.join(
        [str(python.relative_to(Path.cwd()) if python.is_relative_to(Path.cwd()) else python), str(called)]
    )


def plan_text(plan: Plan) -> str:
    options, project = plan.options, plan.project
    models = ", ".join(
        [options.endpoint.model or "none", *(f"{who}: {name}" for who, name in options.endpoint.models.items())]
    )
    replay = f"REPLAY of the recording '{Path(plan.recording).name}'. No model is called; all else is real."
    facts = [
        ("Brief", headline(" ".join(plan.request.brief.split()), 100)),
        ("Target", f"{project.path} ({'existing code' if project.existing else 'new project'})"),
        ("Template", plan.template.name),
        ("Roster", ", ".join(plan.roster)),
        ("Model", replay if plan.recording else f"{models} at {options.endpoint.base_url}"),
        ("Budget", f"{options.budget.tokens:,} tokens, and ${options.budget.usd:.2f} where the price is known"),
        ("Sandbox", "on" if options.sandbox else "OFF: model-written code runs with your own rights"),
    ]
    commands = [*project.all_commands().items(), *(("waived", rule) for rule in project.waived)]
    sections = {
        "Plan": table(facts, "  "),
        "Stages": stages_text(plan),
        "Commands, frozen at approval": table(commands, "  "),
        "Reasons": "\n".join(f"  - {reason}" for reason in plan.reasons),
        "This plan cannot start": "\n".join(f"  - {blocker}" for blocker in plan.blockers),
    }
    return "\n\n".join(f"{title}\n{body}" for title, body in sections.items() if body)


def stages_text(plan: Plan) -> str:
    stages = [("stage", "lanes", "gate", "rounds")]
    stages += [
        (s.id, _lanes(s, plan), describe(s.gate) + (", then you" if s.approval else ""), str(s.max_rounds))
        for s in plan.template.stages
    ]
    return table(stages, "  ")


def _lanes(stage: Stage, plan: Plan) -> str:
    if stage.for_each:
        return f"up to {stage.at_most} x {stage.lanes[0].role}" + " (HIGH fan-out)" * (stage.at_most > HIGH_FAN_OUT)
    lanes = [lane for lane in stage.lanes if lane.duty not in ON_CALL and (lane.when == "always" or plan.security)]
    return ", ".join(f"{lane.player} for {lane.role}" if lane.player else lane.role for lane in lanes) or "(engine)"


def web_link(view: Json) -> str:
    temporal = view["temporal"]
    return f"{temporal['ui']}/namespaces/{temporal['namespace']}/workflows/{view['run']}" if temporal["ui"] else ""


def status_text(view: Json) -> str:
    rows = [
        (
            s["id"],
            s.get("state", "pending"),
            f"round {max(work.get('round', 1) for work in (s, *s.get('lanes', [])))}",
            _progress(s),
        )
        for s in view["stages"]
    ]
    head = f"{view['run']}: {view['state']} ({view['template']}), {Spend(**view['spend'])}"
    lanes = _lanes_text(view["lanes"]) if "lanes" in view else ""
    return "\n\n".join(filter(None, [f"{head}\n{table(rows, '  ')}", lanes, outcome_text(view)]))


def _progress(stage: Json) -> str:
    lanes = stage.get("lanes", [])
    if "fan_out" not in stage:
        return ", ".join(f"{lane['id']} {lane['state']}" for lane in lanes)
    done = sum(lane["state"] == "done" for lane in lanes)
    return f"{done} of {len(lanes)} lanes done (at most {stage['fan_out']}{', HIGH fan-out' * stage['high_fan_out']})"


def _lanes_text(lanes: list[Json]) -> str:
    def cells(lane: Json) -> tuple[str, ...]:
        tokens = (
            "" if "calls" not in lane else "unknown" if lane["input"] is None else f"{lane['input'] + lane['output']:,}"
        )
        seconds = f"{lane['wall_seconds']:.1f} s" if "wall_seconds" in lane else ""
        return lane["id"], lane["state"], lane.get("model", ""), tokens, seconds, lane.get("verification") or ""

    return table([("lane", "state", "model", "tokens", "time", "verification"), *map(cells, lanes)], "  ")


def transcript_text(messages: list[Json]) -> str:
    speakers = {"say": "engine", "reply": "model", "result": "tool"}
    return "\n".join(
        f"----- {speakers[message['kind']]}, round {message['round']}\n{message['text']}"
        + "".join(f"\n> {call['name']} {call['arguments']}" for call in message.get("calls", []))
        for message in messages
    )


def wait_text(view: Json) -> str:
    wait = view["waiting"]
    findings = [indent(shorten(finding, 1200), "    ").replace("    ", "  - ", 1) for finding in wait["findings"][:10]]
    more = [f"  … and {len(wait['findings']) - 10} more"] if len(wait["findings"]) > 10 else []
    about = {"report": view.get("report"), "scope": wait["kind"] == "approval" and view.get("estimate")}.get(
        wait["stage"]
    )
    return "\n".join([*filter(None, [about]), wait["reason"], *findings, *more])


def outcome_text(view: Json) -> str:
    """What came of the run, and what the user can do next."""
    run, me = view["run"], program()
    match view["state"]:
        case "delivered" if not view["branch"]:
            return f"{view['report']}\n\nDone, and nothing was changed. {Spend(**view['spend'])}."
        case "delivered":
            items = table([(item["state"], item["title"]) for item in view.get("definition_of_done", [])], "  ")
            replay = " (a replay of recorded replies)" if view["replay"] else ""
            where = f"Delivered{replay}: branch {view['branch']} in {view['repo']}"
            check = f"To check it again: {me} verify {shlex.quote(view['repo'])} --commit {view['branch']}"
            return "\n\n".join(filter(None, [where, items, view.get("summary"), f"{Spend(**view['spend'])}.\n{check}"]))
        case "failed" | "cancelled":
            ending = f"{view['reason']} Nothing was delivered. `{me} checkout {run} DIR` gives the work so far."
            return "\n\n".join(filter(None, [view.get("report"), ending]))
        case "paused":
            return f"Paused. Go on with: {me} resume {run}"
        case "running":
            return f"Running. Follow it with: {me} watch {run}"
    choices = table([(f"{me} {command}", f"# {purpose}") for command, purpose in _choices(view)], "  ")
    answer = shlex.quote(json.dumps({"wait": view["waiting"]["id"], "decision": "approve"}))
    server = f"--address {view['temporal']['address']} --namespace {view['temporal']['namespace']}"
    signal = f"  temporal workflow signal {server} -w {run} --name decide --input {answer}"
    return (
        f"{wait_text(view)}\n\nThe run waits for you:\n{choices}\nOr, wherever the Temporal CLI is installed:\n{signal}"
    )


def _choices(view: Json) -> list[tuple[str, str]]:
    run = view["run"]
    stop = (f"stop {run}", "end the run")
    match view["waiting"]["kind"]:
        case "plan":
            return [(f"approve {run}", "start"), (f"edit {run} --help", "change the plan"), stop]
        case "approval":
            return [(f"approve {run}", "go on"), (f"reject {run} --note TEXT", "send it back"), stop]
        case "rounds" | "blocked":
            by_hand = [(f"checkout {run} DIR", "mend it yourself, then:"), (f"resume {run} --from DIR", "gate again")]
            return [(f"approve {run} --rounds 1 --note TEXT", "try again"), *by_hand, stop]
        case "budget":
            return [(f"resume {run} --budget-tokens N", "raise the cap, or in dollars with --budget USD"), stop]
    return [(f"resume {run}", "once that is mended"), stop]
