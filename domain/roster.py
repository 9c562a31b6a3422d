"""Who is on the team, and who takes the lanes of those who are not."""

from domain.errors import BadInput
from domain.roles import Role
from domain.template import Composite, Lane, Stage, Template, leaves

FRONT_END = ["fe_dev", "web_dev", "flutter_dev", "mini_program_dev"]
TRIM_ORDER = [
    *("perf", "po", "tech_writer", "ui_designer", "db_arch", "sys_arch", "api_designer", "reviewer", "devops"),
    *("security_eng", *FRONT_END, "be_dev"),
]
DEFAULT_CAP = 11


def untouchable(member: str, roster: list[str], roles: dict[str, Role], pinned: bool) -> str | None:
    """Why this member cannot be taken off the roster, if so."""
    if member in ("pm", "qa") or [other for other in roster if roles[other].developer] == [member]:
        return "pm, qa and one developer are always on the team"
    return "security is pinned" if member == "security_eng" and pinned else None


def trim(roster: list[str], cap: int, roles: dict[str, Role], pinned: bool) -> list[str]:
    """At most `cap` members, unless more than that are untouchable. Roles of the user's own go first."""
    kept = list(roster)
    for member in [*(own for own in reversed(roster) if own not in TRIM_ORDER), *TRIM_ORDER]:
        if len(kept) > cap and member in kept and not untouchable(member, kept, roles, pinned):
            kept.remove(member)
    return kept


def cast(template: Template, roster: list[str], roles: dict[str, Role]) -> Template:
    """The template with a player and a write scope for every lane, and a lane for every member who brings one."""
    seated = {lane.role for stage in template.stages for lane in stage.lanes}
    posts = [post for member in roster if member not in seated and (post := roles[member].joins)]
    for post in posts:
        if post.stage not in [stage.id for stage in template.stages]:
            raise BadInput(f"{post.lane.role} works in the stage '{post.stage}', which '{template.name}' lacks.")
    stages: list[Stage] = []
    for stage in template.stages:
        joined = [post for post in posts if post.stage == stage.id]
        lanes = [_play(lane, roster, roles) for lane in (*stage.lanes, *(post.lane for post in joined))]
        gate = (
            Composite(kind="composite", children=[*leaves(stage.gate), *(p.gate for p in joined)])
            if joined
            else stage.gate
        )
        stages.append(stage.model_copy(update={"lanes": lanes, "gate": gate}))
    return template.model_copy(update={"stages": stages})


def _play(lane: Lane, roster: list[str], roles: dict[str, Role]) -> Lane:
    if lane.writes is None:
        lane = lane.model_copy(update={"writes": roles[lane.role].writes})
    # A pin brings the security engineer onto the roster, so that lane needs no stand-in.
    if lane.role in roster or lane.when == "security":
        return lane
    if player := next((other for other in roles[lane.role].stand_ins if other in roster), None):
        return lane.model_copy(update={"player": player})
    raise BadInput(f"Nobody on the roster can stand in for {lane.role}; keep that member, or raise --max-members.")
