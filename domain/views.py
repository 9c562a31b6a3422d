"""The JSON of a run, as every interface gives it. Plain dictionaries, since lists hold thousands."""

from typing import Any

from domain.plan import Plan
from domain.template import HIGH_FAN_OUT, Stage, describe

Json = dict[str, Any]


def run_json(outline: Json, status: Json) -> Json:
    """The plan's outline, brought up to date by the run's status."""
    live = {stage["id"]: stage for stage in status["stages"]}
    view = outline | {
        "state": status["state"],
        "security": status["security"],
        "stages": [stage | live.get(stage["id"], {}) for stage in outline["stages"]],
    }
    if status["security"] and not outline["security"]:
        view["roster"] = list(dict.fromkeys([*outline["roster"], "security_eng"]))
        view["reasons"] = [*outline["reasons"], "Security is pinned, because of what a document says."]
    if wait := status["waiting"]:
        view["waiting"] = {key: wait[key] for key in ("id", "kind", "reason", "stage")}
    if status["state"] == "delivered":
        view |= {key: status[key] or None for key in ("branch", "commit")}
    return view | ({"reason": status["reason"]} if status["reason"] else {})


def outline(plan: Plan) -> Json:
    """The plan's keys in a run's JSON."""
    return {
        "run": plan.run,
        "title": " ".join(plan.request.brief.split())[:100],
        "repo": plan.project.path,
        "template": plan.template.name,
        "roster": plan.roster,
        "security": plan.security,
        "stages": [_stage(stage) for stage in plan.template.stages],
        "commands": plan.project.all_commands(),
        "reasons": plan.reasons,
        "replay": bool(plan.recording),
    }


def _stage(stage: Stage) -> Json:
    fan_out = {"fan_out": stage.at_most, "high_fan_out": stage.at_most > HIGH_FAN_OUT} if stage.for_each else {}
    return {"id": stage.id, "gate": describe(stage.gate), "approval": stage.approval, **fan_out}


def interrupted(stages: list[Json]) -> list[Json]:
    """The stages of a run whose worker is gone: nothing is running, whatever was last reported."""

    def stopped(work: Json) -> Json:
        return work | {"state": "interrupted"} if work.get("state") in ("running", "checking") else work

    return [stopped(stage) | {"lanes": [stopped(lane) for lane in stage.get("lanes", [])]} for stage in stages]
