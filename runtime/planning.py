"""Making a plan. It reads the target's commits and the settings; it calls no model and writes nothing."""

import secrets
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from domain import stacks
from domain.base import clean
from domain.catalog import Catalog, Shelf
from domain.errors import BadInput
from domain.naming import slug
from domain.plan import MAX_BRIEF_BYTES, Plan, Request
from domain.planner import choose_team
from domain.project import PROJECT_SETTINGS, Project
from domain.router import read_brief
from domain.scope import is_prose
from domain.settings import OPENAI_URL, Endpoint, Options, seal
from domain.template import Script, Template, leaves
from runtime import settings, ultra
from workspace.home import Home
from workspace.target import Target, inspect

_NOT_CODE = ("license", "licence", "copying", "notice", "authors", "readme", "codeowners")
_BUILT_IN_COMMANDS = ("test", "bite", "start", "lint", "workflow", "claims")


@dataclass(frozen=True)
class Order:
    """What the user gave, beside the request."""

    repo: Path
    options: Options
    dollar_cap_given: bool = False
    recording: str = ""
    record_to: str = ""
    push: bool = False
    run: str = ""


def new_folder(brief: str) -> Path:
    name = slug(brief)
    return next(path for n in range(1, 10**6) if not (path := Path.cwd() / (f"{name}-{n}" if n > 1 else name)).exists())


def make_plan(home: Home, request: Request, order: Order) -> Plan:
    brief = clean(request.brief).replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff").strip()
    if not brief:
        raise BadInput("The brief is empty; say what to build.")
    if len(brief.encode()) > MAX_BRIEF_BYTES:
        raise BadInput(f"The brief is over {MAX_BRIEF_BYTES // 1024} KiB; shorten it, or split the work.")
    stance = request.ultra if order.run else ultra.is_on(home, order.repo)
    request, reading = request.model_copy(update={"brief": brief, "ultra": stance}), read_brief(brief)
    target = inspect(order.repo)
    head = target.resolve("HEAD^{commit}") if target else ""
    files = list(target.files(head)) if target and head else []
    own = target.read_many(head, [p for p in files if p.startswith(f"{PROJECT_SETTINGS}/")]) if target and head else {}
    shelf = Shelf(
        str(order.repo / PROJECT_SETTINGS), {path.partition("/")[2]: content for path, content in own.items()}
    )
    catalog, existing = Catalog(shelf, Shelf.at(home.path)), any(map(_is_code, files))
    team = choose_team(request, reading, catalog, existing)
    reasons = list(team.reasons)
    project = Project(path=str(order.repo), name=slug(brief), existing=existing, head=head, fresh_folder=not target)
    if target and existing and "start.sh" in files:
        project = project.model_copy(update={"service": _delivered_a_service(target, head)})
    if request.stack and request.stack.lower() not in stacks.stack_names():
        raise BadInput(f"There is no stack '{request.stack}'; choose one of {', '.join(stacks.stack_names())}.")
    wanted = request.stack.lower() or ("" if existing else reading.stack or "python")
    if team.template.may_build:
        if target and existing:
            parts = stacks.detect(files, lambda path: target.text(head, path), wanted)
            why = "detected in the repository"
        else:
            parts = [stacks.new_part(wanted)] if wanted in stacks.stack_names() else []
            why = "the brief names it" if reading.stack else "the default for a new project"
        project = stacks.configure(project.model_copy(update={"parts": parts}), own.get(stacks.SETTINGS_FILE, b""))
        if project.parts:
            reasons.append(
                f"Stack {', '.join(part.stack for part in project.parts)}: {'you chose it' if request.stack else why}."
            )
    if target and target.is_dirty():
        reasons.append(
            "The working tree has uncommitted changes. The run starts from the last commit and leaves them out."
        )
    endpoint = order.options.endpoint
    key = "" if order.recording else settings.key_for(endpoint.base_url)
    dynamic, needed = team.template.is_dynamic, {*team.roster, *_cast(team.template), "reviewer", "finance"}
    plan = Plan(
        run=order.run or f"{slug(brief)}-{secrets.token_hex(3)}",
        request=request,
        template=team.template,
        roster=team.roster,
        gates_from=catalog.template("change" if existing else "lightweight") if dynamic else None,
        roles={name: role for name, role in catalog.roles.items() if dynamic or name in needed},
        skills=catalog.skills(team.template),
        security=bool(reading.security) and team.template.may_build,
        reasons=reasons,
        project=project,
        options=order.options,
        dollar_cap_given=order.dollar_cap_given,
        key_seal=seal(key, endpoint.base_url),
        recording=order.recording,
        record_to=order.record_to,
        push=order.push,
        host=socket.gethostname(),
    )
    blockers = [*model_blockers(plan), *_project_blockers(plan, target, wanted)]
    blockers += [
        f"The settings give a model for '{name}', which is no tier or role."
        for name in endpoint.models
        if name not in ("fast", "deep", *catalog.roles)
    ]
    return plan.model_copy(update={"blockers": blockers})


def _delivered_a_service(target: Target, head: str) -> bool:
    with suppress(BadInput):
        signed = target.last_receipt(head)
        return bool(signed and signed[1].terms.service)
    return False


def _is_code(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return not (
        path.startswith(".")
        or is_prose(path)
        or name.startswith(_NOT_CODE)
        or name.endswith((".txt", ".png", ".jpg", ".pdf"))
    )


def _cast(template: Template) -> list[str]:
    return [lane.role for stage in template.stages for lane in stage.lanes]


def model_blockers(plan: Plan) -> list[str]:
    endpoint = plan.options.endpoint
    lanes = [lane for stage in plan.template.stages for lane in stage.lanes]
    models = sorted({endpoint.model_for(lane.player or lane.role, plan.roles[lane.role].tier) for lane in lanes})
    return endpoint_blockers(endpoint, models, bool(plan.key_seal or plan.recording), plan.dollar_cap_given)


def endpoint_blockers(endpoint: Endpoint, models: list[str], has_key: bool, dollar_cap_given: bool) -> list[str]:
    if "" in models:
        return ["No model is set; pass --model NAME or set CODE_FACTORY_MODEL (or try --demo, which needs none)."]
    if not has_key and urlsplit(endpoint.base_url).hostname == urlsplit(OPENAI_URL).hostname:
        return ["OpenAI's endpoint needs a key; set OPENAI_API_KEY, or name another endpoint with --base-url."]
    if dollar_cap_given:
        from crew.prices import worst_cost

        unpriced = [model for model in models if worst_cost(endpoint, model, 1, 1) is None]
        return [
            f"The price of '{model}' is unknown, so --budget cannot hold; use --budget-tokens, or set its price."
            for model in unpriced
        ]
    return []


def _project_blockers(plan: Plan, target: Target | None, stack: str) -> list[str]:
    project, blockers = plan.project, []
    gates = {stage.id: list(leaves(stage.gate)) for stage in plan.template.stages}
    named = {gate.command for each in gates.values() for gate in each if isinstance(gate, Script)}
    if plan.template.builds and not any(part.test for part in project.parts):
        what = f"The stack '{stack}' is not built in" if stack else "No known stack was found"
        blockers.append(f"{what}, so nothing could be checked; commit a `test` command in {stacks.SETTINGS_FILE}.")
    elif plan.template.builds and not project.existing and "start" not in named:
        blockers.append(
            f"The template '{plan.template.name}' is for existing code, and the target holds none; choose another."
        )
    missing = {name for name in named if name not in (*_BUILT_IN_COMMANDS, *project.commands)}
    if not any(part.lint for part in project.parts):
        missing |= {"lint" for each in gates.values() if each == [Script(kind="script", command="lint")]}
    blockers += [
        f"A gate runs the command '{name}', which is not set; add it to {stacks.SETTINGS_FILE}."
        for name in sorted(missing)
    ]
    if target and len(project.head) != 40 and target.uses_sha256():
        blockers.append("The target uses SHA-256 object names, which are not supported; use a SHA-1 repository.")
    if target and target.resolve("refs/heads/factory"):
        blockers.append("The target has a branch named `factory`, which rules out `factory/RUN`; rename it.")
    if plan.template.service and plan.options.sandbox and sys.platform == "darwin":
        blockers.append(
            "The macOS sandbox allows no listening port, which a service needs; use Linux, or --no-sandbox."
        )
    if plan.push and not (target and target.has_remote()):
        blockers.append("--push needs a remote named origin in the target; add one, or leave the flag out.")
    return blockers
