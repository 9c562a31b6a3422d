"""What a Python project depends on, read from its manifests without running them."""

import ast
import configparser
import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tomlkit
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from domain import python_source
from domain.errors import Mistake
from workspace.toolchains.base import Place

_TEST_GROUPS = ("test", "tests", "testing")
_LISTS = ["requirements.txt", "requirements-test.txt", "test-requirements.txt", "requirements/test.txt"]
_LISTS += ["requirements/tests.txt", "requirements-dev.txt", "requirements_dev.txt", "dev-requirements.txt"]


def requirements(place: Place) -> list[str]:
    """All that is needed to build, test and lint."""
    try:
        pyproject = tomllib.loads(place.read("pyproject.toml"))
        project = pyproject.get("project", {})
        extras = project.get("optional-dependencies", {})
        wanted = [
            "pytest",
            *project.get("dependencies", []),
            *_poetry(pyproject),
            *_tools(pyproject),
            *_setuptools(place),
        ]
        for groups in (extras, pyproject.get("dependency-groups", {})):
            wanted += [item for name in _test_groups(groups) for item in _group(groups, name)]
        wanted += [item for name in _LISTS for item in _listed(place, name)]
        if "build-system" in pyproject or place.read("setup.py"):
            wanted += [*pyproject.get("build-system", {}).get("requires", ["setuptools"]), "editables"]
        if "ruff" in pyproject.get("tool", {}) or place.read("ruff.toml") or place.read(".ruff.toml"):
            wanted.append("ruff")
        own, found = canonicalize_name(project.get("name", "")), set()
        for item in wanted:
            requirement = _parse(item)
            if canonicalize_name(requirement.name) != own:
                found.add(str(requirement))
            elif item not in ("pytest", "editables"):
                wanted += [more for extra in requirement.extras for more in extras.pop(extra, [])]
    except (ValueError, TypeError, AttributeError, configparser.Error) as error:
        raise Mistake(f"The project's manifest cannot be read: {error}") from None
    return sorted(found)


def with_requirement(place: Place, package: str, dev: bool) -> tuple[str, str]:
    """The manifest's name, and its text with the package added."""
    added = _parse(package)
    requirements(place)
    document: Any = tomlkit.parse(place.read("pyproject.toml"))
    if "project" not in document or "dependencies" in document["project"].get("dynamic", []):
        name = "requirements-dev.txt" if dev else "requirements.txt"
        return name, "".join(f"{row}\n" for row in (*place.read(name).splitlines(), added))
    table = document.setdefault("dependency-groups", {}) if dev else document["project"]
    listed = table.setdefault(_test_groups(table)[0] if dev else "dependencies", [])
    for item in [item for item in listed if isinstance(item, str)]:
        if canonicalize_name(_parse(item).name) == canonicalize_name(added.name):
            listed.remove(item)
    listed.append(str(added))
    return "pyproject.toml", tomlkit.dumps(document)


def _parse(text: str) -> Requirement:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise Mistake(f"{text!r} is not a package name with an optional version, such as `flask>=3`.") from None
    if requirement.url or requirement.name.endswith((".whl", ".zip", ".gz")):
        raise Mistake(f"{text!r} names an address or a file; only packages from the registry can be fetched.")
    return requirement


def _test_groups(groups: dict[str, Any]) -> list[str]:
    # `dev` often holds heavy tools, so it counts only where there is no group for tests.
    return [name for name in _TEST_GROUPS if name in groups] or ["dev"]


def _group(groups: dict[str, Any], name: str) -> Iterator[str]:
    others = {key: value for key, value in groups.items() if key != name}
    for item in groups.get(name, []):
        yield from _group(others, item.get("include-group", "")) if isinstance(item, dict) else [item]


def _listed(place: Place, name: str, depth: int = 0) -> Iterator[str]:
    for row in place.read(name).replace("\\\r\n", " ").replace("\\\n", " ").splitlines():
        item = re.sub(r"(^|\s)(#|--hash).*", "", row).strip()
        if (included := re.fullmatch(r"(?:-r|--requirement)[ =]*(.+)", item)) and depth < 3:
            yield from _listed(place, name[: name.rfind("/") + 1] + included[1], depth + 1)
        elif item and not item.startswith(("-", ".")):
            yield item


def _tools(pyproject: dict[str, Any]) -> list[str]:
    """Where uv, PDM and Hatch keep what tests need."""
    tool = pyproject.get("tool", {})
    pdm, hatch = tool.get("pdm", {}).get("dev-dependencies", {}), tool.get("hatch", {}).get("envs", {})
    listed = [
        *tool.get("uv", {}).get("dev-dependencies", []),
        *(i for name in _test_groups(pdm) for i in pdm.get(name, [])),
    ]
    listed += [
        i for name in ("default", "hatch-test", *_TEST_GROUPS) for i in hatch.get(name, {}).get("dependencies", [])
    ]
    return [item for item in listed if not item.startswith("-")]


def _poetry(pyproject: dict[str, Any]) -> Iterator[str]:
    poetry = pyproject.get("tool", {}).get("poetry", {})
    groups = poetry.get("group", {})
    tables = [poetry.get("dependencies", {}), poetry.get("dev-dependencies", {})]
    tables += [groups.get(name, {}).get("dependencies", {}) for name in _test_groups(groups)]
    for name, spec in (pair for table in tables for pair in table.items() if pair[0] != "python"):
        version = spec.get("version", "*") if isinstance(spec, dict) else spec if isinstance(spec, str) else "*"
        if re.fullmatch(r"[\^~]\d+(\.\d+)*", version):
            numbers = [int(number) for number in version[1:].split(".")]
            # A caret holds the first number that is not zero, and a tilde the minor version.
            held = next((n for n, number in enumerate(numbers) if number), len(numbers)) if version[0] == "^" else 1
            *kept, last = numbers[: held + 1]
            yield f"{name}>={version[1:]},<{'.'.join(map(str, [*kept, last + 1]))}"
        else:
            yield name + ("" if version == "*" else f"=={version}" if version[:1].isdigit() else version)


def _setuptools(place: Place) -> Iterator[str]:
    config = configparser.ConfigParser(interpolation=None)
    config.read_string(place.read("setup.cfg"))
    options = [("options", "install_requires"), *(("options.extras_require", name) for name in _TEST_GROUPS)]
    for section, key in options:
        yield from (row for row in config.get(section, key, fallback="").splitlines() if row and "file:" not in row)
    tree = python_source.parse(place.read("setup.py"))
    nodes = list(ast.walk(tree)) if tree else []
    named = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    given = {
        node.arg: named.get(ast.unparse(node.value), node.value) for node in nodes if isinstance(node, ast.keyword)
    }
    lists = [given.get("install_requires"), given.get("tests_require")]
    if isinstance(extras := given.get("extras_require"), ast.Dict):
        groups = {str(getattr(key, "value", "")): value for key, value in zip(extras.keys, extras.values, strict=True)}
        lists += [named.get(ast.unparse(groups[name]), groups[name]) for name in _test_groups(groups) if name in groups]
    yield from (
        str(item.value) for each in lists for item in getattr(each, "elts", []) if isinstance(item, ast.Constant)
    )
