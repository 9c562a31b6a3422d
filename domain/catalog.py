"""Templates, roles and skills, from the project, then the user's settings, then the bundled ones."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from domain.base import DATA
from domain.errors import BadInput, explain
from domain.roles import Role, Skill
from domain.template import READ_ONLY, Template

Model = TypeVar("Model", bound=BaseModel)
MAX_FILE_BYTES = 256 * 1024
PATTERNS = ("templates/*.y*ml", "roles/*.y*ml", "skills/*/SKILL.md")


class Shelf:
    """The files of one source, by their path within it."""

    def __init__(self, origin: str, files: Mapping[str, bytes]) -> None:
        self.origin, self.files = origin, files

    @classmethod
    def at(cls, folder: Path) -> "Shelf":
        paths = [path for pattern in PATTERNS for path in sorted(folder.glob(pattern))]
        return cls(str(folder), {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})


class Catalog:
    def __init__(self, *shelves: Shelf) -> None:
        """Earlier shelves take precedence. The bundled one comes last."""
        self._files: dict[str, dict[str, tuple[str, bytes]]] = {"templates": {}, "roles": {}, "skills": {}}
        for shelf in (*shelves, Shelf.at(DATA)):
            for name, content in shelf.files.items():
                path = PurePosixPath(name)
                if any(path.match(pattern) for pattern in PATTERNS) and path.parts[0] in self._files:
                    key = path.parent.name if path.parts[0] == "skills" else path.stem
                    self._files[path.parts[0]].setdefault(key.lower(), (f"{shelf.origin}/{name}", content))
        self.roles = {name: load(Role, *file, id=name) for name, file in self._files["roles"].items()}

    @property
    def template_names(self) -> list[str]:
        return sorted(self._files["templates"])

    def template(self, name: str) -> Template:
        if name.lower() not in self._files["templates"]:
            raise BadInput(f"There is no template '{name}'; choose one of {', '.join(self.template_names)}.")
        origin, content = self._files["templates"][name.lower()]
        template = load(Template, origin, content, name=name.lower())
        places = [("roster", role) for role in template.roster]
        places += [(f"stage '{stage.id}'", lane.role) for stage in template.stages for lane in stage.lanes]
        for place, role in places:
            if role not in self.roles:
                raise BadInput(f"{origin}: {place}: unknown role '{role}'.")
        for stage in template.stages:
            for lane in stage.lanes:
                if lane.order and not (DATA / "orders" / f"{lane.order}.md").exists():
                    raise BadInput(f"{origin}: stage '{stage.id}': unknown order '{lane.order}'.")
                codes = "source" in (self.roles[lane.role].writes if lane.writes is None else lane.writes)
                if codes and lane.duty not in ("develop", *READ_ONLY):
                    raise BadInput(f"{origin}: stage '{stage.id}': a lane that writes source needs the duty develop.")
        if ungated := [
            stage.id for stage in template.stages if not stage.gate and not stage.for_each and not stage.has("list")
        ]:
            raise BadInput(f"{origin}: stage '{ungated[0]}': it needs a gate.")
        for name in template.skills:
            if name not in self._files["skills"]:
                raise BadInput(f"{origin}: skills: unknown skill '{name}'.")
        return template

    def role_id(self, name: str) -> str:
        wanted = name.strip().casefold()
        for role in self.roles.values():
            if wanted in (role.id, role.title.casefold(), *(alias.casefold() for alias in role.aliases)):
                return role.id
        raise BadInput(f"There is no role '{name}'; choose one of {', '.join(sorted(self.roles))}.")

    def skills(self, template: Template) -> list[Skill]:
        """The bundled skills that the template names, and all of the project's and the user's own."""
        bundled = {path.name for path in (DATA / "skills").iterdir()}
        chosen = {name: file for name, file in self._files["skills"].items() if name in template.skills}
        own = {name: file for name, file in self._files["skills"].items() if name not in bundled}
        return [_skill(name, *file) for name, file in (chosen | own).items()]


def parse(origin: str, content: bytes) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"{origin}: the file is over {MAX_FILE_BYTES // 1024} KiB.")
    try:
        data = yaml.load(content, yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise BadInput(f"{origin}: not valid YAML: {' '.join(str(error).split())}.") from None
    if not isinstance(data, dict):
        raise BadInput(f"{origin}: expected keys and values.")
    return data


def load(model: type[Model], origin: str, content: bytes, **fixed: str) -> Model:
    return validated(model, origin, parse(origin, content) | fixed)


def validated(model: type[Model], origin: str, data: dict[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(f"{origin}: {explain(error)}.") from None


def _skill(name: str, origin: str, content: bytes) -> Skill:
    text = "\n".join(content.decode("utf-8-sig", "replace").splitlines())
    before, *rest = re.split(r"(?m)^---[ \t]*$", text, maxsplit=2)
    if before.strip() or len(rest) != 2 or "\ufffd" in text:
        raise BadInput(f"{origin}: a skill is UTF-8 text that starts with its `description` between two `---` lines.")
    description = parse(origin, rest[0].encode()).get("description", "")
    return Skill(name=name, description=str(description), text=rest[1].strip())
