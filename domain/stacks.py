"""Which stacks a project uses. Each stack is a file in `data/stacks`."""

import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import product
from pathlib import PurePosixPath

from pydantic import ValidationError

from domain.base import DATA, Frozen
from domain.catalog import load
from domain.errors import BadInput, explain
from domain.project import PROJECT_SETTINGS, Part, Project, Report
from domain.scope import matches

Read = Callable[[str], str]
SETTINGS_FILE = f"{PROJECT_SETTINGS}/settings.toml"


class Variant(Frozen):
    """Commands that replace the stack's own when one of the project's files holds a certain text."""

    when: dict[str, str] = {}
    script: str = ""
    """Or when `npm test` calls a program that fits this pattern. `use` may name that call's `ENV` and `SCRIPT`."""
    use: dict[str, str]


class Stack(Frozen):
    markers: list[str]
    part: Part
    variants: list[Variant] = []
    skeleton: dict[str, str]
    """The first files of a new project, with `NAME` for its name."""


class ProjectSettings(Frozen):
    """`.code-factory/settings.toml` in the target. It names commands and paths, and nothing about the machine."""

    build: str | None = None
    test: str | None = None
    lint: str | None = None
    report: Report | None = None
    tests: list[str] | None = None
    commands: dict[str, str] = {}
    waive: list[str] = []


def stack_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "stacks").glob("*.yaml"))


@cache
def stack(name: str) -> Stack:
    path = DATA / "stacks" / f"{name}.yaml"
    return load(Stack, str(path), path.read_bytes())


def detect(files: Collection[str], read: Read, only: str = "") -> list[Part]:
    """A part for each stack with a marker at the root, or else in the nearest folders below it."""
    shallow = [PurePosixPath(path) for path in files if path.count("/") <= 2 and not matches(path, _NOT_THE_PRODUCT)]
    parts = []
    for name in [only] if only else stack_names():
        folders = {path.parent for path in shallow if path.name in stack(name).markers}
        outermost = sorted(folder for folder in folders if not folders.intersection(folder.parents))
        parts += [_part(stack(name), str(folder), files, read) for folder in outermost[:4]]
    if not parts and (only or any(path.endswith(".py") for path in files)):
        return [_part(stack(only or "python"), ".", files, read)]
    # A manifest that only pins tooling, with no source of its kind beside it, is no part of the product.
    real = [part for part in parts if any(_is_source(path, part) for path in files)]
    return real or parts


_NOT_THE_PRODUCT = [
    *(".*/", "doc*/", "example*/", "sample*/", "test*/", "bench*/", "fuzz/", "fixtures/", "scripts/", "tools/"),
    *("vendor/", "third_party/", "node_modules/", "website/"),
]


def _is_source(path: str, part: Part) -> bool:
    inside = part.folder == "." or path.startswith(f"{part.folder}/")
    return inside and path.endswith(tuple(part.suffixes)) and not matches(path, _NOT_THE_PRODUCT)


def _part(kind: Stack, folder: str, files: Collection[str], read: Read) -> Part:
    prefix = "" if folder == "." else f"{folder}/"
    update: dict[str, object] = {"folder": folder}
    for variant in kind.variants:
        if any(prefix + name in files and text in read(prefix + name) for name, text in variant.when.items()):
            update |= variant.use
    if scripted := [variant for variant in kind.variants if variant.script and prefix + "package.json" in files]:
        update |= _scripted(scripted, read(prefix + "package.json"))
    if prefix:
        for zone in ("tests", "acceptance", "runner", "litter"):
            update[zone] = [
                f"/{folder}{pattern}" if pattern.startswith("/") else f"/{folder}/**/{pattern}"
                for pattern in getattr(kind.part, zone)
            ]
    return Part.model_validate(kind.part.model_dump() | update)


# Flags that would take the report elsewhere, or end the run early or never.
_UNWANTED_FLAGS = re.compile(
    r" (?:(?:-R|--(?:test-)?reporters?(?:-[a-z]+)?|--outputFile\S*?)[ =]\S+"
    r"|(?:-b|-w|--bail|--watch\w*|watch|--coverage|--run|--passWithNoTests)(?:=\S+)?(?!\S))"
)


def _scripted(variants: list[Variant], manifest: str) -> dict[str, str]:
    """The project's own call of its runner is kept, since its flags say where the tests are and how they load."""
    try:
        package = json.loads(manifest.lstrip("\ufeff"))
        scripts = {name: str(text) for name, text in package.get("scripts", {}).items()}
        # Where a wrapper hides the call, the runner that the project installs is called bare.
        commands = [
            *_commands(scripts, "test"),
            *(name for name in package.get("devDependencies", {}) if "/" not in name),
        ]
    except (ValueError, TypeError, AttributeError):
        return {}
    for command, variant in product(commands, variants):
        if call := re.search(rf"(?:^|[ /])_?({variant.script})(?:\.js)?( .*|$)", command):
            before = command[: call.start(1)]
            env = re.findall(r"""\b[A-Z_]+=(?:"[^"]*"|'[^']*'|\S*)""", before)
            env += ["NODE_OPTIONS=--experimental-vm-modules"] if re.search(r"node .*-vm-modules", before) else []
            settings, script = "".join(f"{each} " for each in env), call[1] + _UNWANTED_FLAGS.sub("", call[2])
            return {key: text.replace("ENV ", settings).replace("SCRIPT", script) for key, text in variant.use.items()}
    return {}


def _commands(scripts: dict[str, str], name: str) -> Iterator[str]:
    """The simple commands of an npm script, and of the scripts that it names."""
    others = {key: text for key, text in scripts.items() if key != name}
    for command in re.split(r"&&|\|\|?|;", scripts.get(name, "")):
        words = command.split() if re.search(r"(?:^| )(?:npm|pnpm|yarn|run-[sp]|npm-run-all) ", command) else []
        named = [key for word in words for key in others if fnmatchcase(key, word)]
        yield from (each for key in named for each in _commands(others, key)) if named else [command.strip()]


def new_part(name: str) -> Part:
    files = stack(name).skeleton
    return _part(stack(name), ".", files, files.__getitem__)


def skeleton(project: Project) -> dict[str, str]:
    known = [stack(part.stack) for part in project.parts if part.stack in stack_names()]
    name = project.name if project.name[0].isalpha() else f"project-{project.name}"
    return {path: text.replace("NAME", name) for each in known for path, text in each.skeleton.items()}


def configure(project: Project, content: bytes) -> Project:
    """The project's own commands replace those of the part at its root, or make one where none was detected."""
    try:
        settings = ProjectSettings.model_validate(tomllib.loads(content.decode("utf-8-sig")))
    except ValidationError as error:
        raise BadInput(f"{SETTINGS_FILE}: {explain(error)}.") from None
    except ValueError as error:
        raise BadInput(f"{SETTINGS_FILE}: not valid TOML in UTF-8: {error}.") from None
    parts = project.parts
    if given := settings.model_dump(exclude={"commands", "waive"}, exclude_none=True):
        given |= {"test_some": ""} if settings.test is not None else {}
        given |= {"acceptance": settings.tests} if settings.tests else {}
        root = next((part for part in parts if part.folder == "."), None)
        own = root or Part(stack="custom", tests=["test/", "tests/"], acceptance=["test/", "tests/"])
        parts = [own.model_copy(update=given), *(part for part in parts if part is not root)]
    return project.model_copy(update={"parts": parts, "commands": settings.commands, "waived": settings.waive})
