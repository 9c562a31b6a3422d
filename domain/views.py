"""The JSON of a run, as every interface gives it. Plain dictionaries, since lists hold thousands."""

from typing import Any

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
    return view | {key: status[key] for key in ("branch", "commit", "reason") if status[key]}
