"""From a request to a team and a pipeline, by rules, with a reason for every decision."""

from dataclasses import dataclass

from domain.catalog import Catalog
from domain.errors import BadInput
from domain.plan import Request
from domain.roster import DEFAULT_CAP, cast, trim, untouchable
from domain.router import Reading
from domain.template import Template


@dataclass(frozen=True)
class Team:
    template: Template
    roster: list[str]
    reasons: list[str]


def choose_team(request: Request, reading: Reading, catalog: Catalog, existing: bool) -> Team:
    if request.template:
        name, why = request.template, "you chose it."
    elif request.ultra:
        name, why = "dynamic", "ultra is on for this repository."
    elif existing:
        name, why = "change", "the target already holds code."
    else:
        name, why = reading.template, reading.template_reason
    template = catalog.template(name)
    reasons = [f"Template {template.name}: {why}"]
    roster = _roster(request, reading, catalog, template, reasons)
    template = cast(template, roster, catalog.roles)
    stand_ins = {lane.role: lane.player for stage in template.stages for lane in stage.lanes if lane.player}
    reasons += [f"{player} stands in for {role}, in a fresh conversation." for role, player in stand_ins.items()]
    return Team(template, roster, reasons)


def _roster(request: Request, reading: Reading, catalog: Catalog, template: Template, reasons: list[str]) -> list[str]:
    roster, roles = list(template.roster), catalog.roles
    slot = "be_dev" if template.name == "change" else "fe_dev"
    if reading.front_end and slot in roster:
        roster[roster.index(slot)] = reading.front_end
        reasons.append(f"{reading.front_end} takes the {slot} slot: the brief names its platform.")
    pinned = bool(reading.security) and template.may_build
    if pinned:
        reasons.append(f"Security is pinned, because of: {', '.join(reading.security[:6])}.")
    elif template.may_build:
        reasons.append("Security is not pinned: the brief implies no accounts, personal data, payment or exposure.")
    asked = [*(reading.requested if template.builds else ()), *map(catalog.role_id, request.add)]
    newcomers = [member for member in dict.fromkeys(asked) if member not in roster]
    seated = {lane.role for stage in template.stages for lane in stage.lanes}
    splits = any(lane.duty == "split" for stage in template.stages for lane in stage.lanes)
    for member in newcomers:
        if not (roles[member].joins or member in seated or (roles[member].developer and splits)):
            raise BadInput(f"The template '{template.name}' has no work for {member}; choose a wider --template.")
        reasons.append(f"{member} joins on request.")
    roster = list(dict.fromkeys([*roster, *newcomers, *(["security_eng"] if pinned else ())]))
    for member in dict.fromkeys(map(catalog.role_id, request.drop)):
        if member in roster:
            if why := untouchable(member, roster, roles, pinned):
                raise BadInput(f"{member} cannot be dropped: {why}.")
            roster.remove(member)
            reasons.append(f"{member} is dropped on request.")
    cap = request.max_members or max(DEFAULT_CAP, len(roster))
    kept = trim(roster, cap, roles, pinned)
    if trimmed := [member for member in roster if member not in kept]:
        reasons.append(f"Trimmed to fit {cap} members: {', '.join(trimmed)}.")
    if len(kept) > cap:
        reasons.append(f"The team stays at {len(kept)}, above the cap of {cap}: none of these can be trimmed.")
    return kept
