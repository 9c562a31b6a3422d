"""Node: npm installs without scripts into a read-only folder, which each bench's node_modules links into."""

import json
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from domain.errors import Mistake
from workspace.toolchains import kits
from workspace.toolchains.base import Place, Provision, installed
from workspace.working_copy import contained

MANIFEST, LOCK = "package.json", "package-lock.json"

_SCRIPTS = Path(__file__).resolve().with_name("node_scripts")
_TABLES = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_COPIED = (*_TABLES, "peerDependenciesMeta", "overrides", "name", "version", "license", "engines", "bin")
_NAME = r"(?:@\w[\w.-]*/)?\w[\w.-]*"
_RANGE = r"(?!\.)[\w.*^~<>=|+ -]*"
_ARCHIVE = (".tgz", ".tar", ".tar.gz")
# npm prepares a git dependency of a dependency despite --ignore-scripts, so it gets neither git nor a shell.
_SAFELY = ["--ignore-scripts", "--git=false", "--script-shell=false", "--no-audit", "--no-fund", "--loglevel=error"]
_SAFELY += ["--include=dev", "--include=optional", "--package-lock", "--omit-lockfile-registry-resolved"]


def provide(place: Place) -> Provision:
    version, node = kits.ask("node", "--print", "process.version + ' ' + process.execPath").split(" ", 1)
    program = Path(node).resolve()
    programs, *readable = kits.expose(place, [program, program.with_name("npm"), program.with_name("npx")])
    npm = [path.parents[1] for path in readable if path.name == "npm-cli.js"]
    readable += [programs, program.parent.with_name("lib"), *npm, _SCRIPTS]
    files, setup = _vetted(place), ""
    if len(files.keys() - {LOCK}) > 1 or any(json.loads(files[MANIFEST]).get(table) for table in _TABLES):
        packages = place.cached(f"node-{kits.fingerprint(files, version)}", lambda into: _install(place, into, files))
        folders = [str(Path(name).parent) for name in files if name != LOCK]
        setup = shlex.join(["node", str(_SCRIPTS / "link.cjs"), str(packages), *folders])
        readable.append(packages)
    env = {"REPORTING": str(_SCRIPTS / "reporting.cjs"), "npm_config_offline": "true"}
    env["npm_config_update_notifier"] = "false"
    return Provision([programs, place.folder / "node_modules" / ".bin"], readable, env, setup)


def add(place: Place, package: str, dev: bool) -> None:
    if not re.fullmatch(rf"{_NAME}(?:@{_RANGE})?", package) or package.endswith(_ARCHIVE):
        raise Mistake(f"{package!r} is not a registry package with an optional version, such as `express@5`.")
    files, manifest = _vetted(place), _load(place, MANIFEST)
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        _install(place, folder, files, "--package-lock-only", "--save-dev" if dev else "--save-prod", "--", package)
        changed, lock = (json.loads((folder / name).read_bytes()) for name in (MANIFEST, LOCK))
    kept = {key: value for key, value in manifest.items() if key not in _TABLES or key in changed}
    _save(place, MANIFEST, kept | {table: changed[table] for table in _TABLES if table in changed})
    if LOCK in files:
        before = _load(place, LOCK).get("packages", {})
        for path, entry in lock.get("packages", {}).items():
            # Entries that stay keep their addresses, so that the diff shows only what was added.
            if "resolved" in (old := before.get(path, {})) and old.get("version") == entry.get("version"):
                lock["packages"][path] = {key: old[key] for key in old if key in (*entry, "resolved")} | entry
        _save(place, LOCK, lock)


def _install(place: Place, folder: Path, files: dict[str, str], *arguments: str) -> None:
    installed("npm")
    kits.write_all(folder, files)
    npm = ["npm", "install", f"--prefix={folder}", *_SAFELY]
    env = {"npm_config_allow_git": "none"}
    try:
        place.fetch([*npm, *arguments], folder, env)
    except Mistake as mistake:
        if "ERESOLVE" not in str(mistake):
            raise
        # Yarn and pnpm put up with peer conflicts, so their projects often have some.
        place.fetch([*npm, "--legacy-peer-deps", *arguments], folder, env)
    _vet_lock(json.loads((folder / LOCK).read_bytes()), files)


def _vetted(place: Place) -> dict[str, str]:
    """All that npm may see: the dependencies of the project and of its own packages, and the lock."""
    files, pending = {}, [place.folder]
    try:
        while pending:
            folder = pending.pop()
            name = (folder / MANIFEST).relative_to(place.folder).as_posix()
            if name in files:
                continue
            manifest = _load(place, name)
            copy = {key: manifest[key] for key in _COPIED if key in manifest}
            for package, spec in (pair for key in (*_TABLES, "overrides") for pair in _specs(copy.get(key, {}))):
                if re.fullmatch(r"file:(?![/~])[\w./@-]+", spec) and (folder / spec[5:] / MANIFEST).is_file():
                    pending.append(contained(place.folder, os.path.normpath(folder / spec[5:])))
                elif not _is_registry(spec) and not re.fullmatch(rf"\${_NAME}", spec):
                    raise _foreign(f"{package} ({spec})")
            if folder == place.folder and (members := _workspaces(place, manifest.get("workspaces", []))):
                copy["workspaces"] = [member.relative_to(folder).as_posix() for member in members]
                pending += members
            files[name] = json.dumps(copy)
        if place.read(LOCK):
            files[LOCK] = json.dumps(_vet_lock(_load(place, LOCK), files))
    except (ValueError, TypeError, AttributeError, NotImplementedError) as error:
        raise Mistake(f"The project's manifest cannot be read: {error}") from None
    return files


def _specs(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, spec in table.items():
        yield from _specs(spec) if isinstance(spec, dict) else [(name, spec)]


def _workspaces(place: Place, listed: Any) -> list[Path]:
    patterns = listed.get("packages", []) if isinstance(listed, dict) else listed
    found = {path for each in patterns for path in place.folder.glob(f"{each}/{MANIFEST}")}
    return sorted(contained(place.folder, path.parent) for path in found if "node_modules" not in path.parts)


def _vet_lock(lock: dict[str, Any], manifests: dict[str, str]) -> dict[str, Any]:
    """The lock without addresses. Packages then come from the user's own registry, and must match their hashes."""
    for path, entry in [*lock.get("packages", {}).items(), *lock.get("dependencies", {}).items()]:
        if not isinstance(entry, dict):
            if not _is_registry(entry) and not entry.startswith("file:"):
                raise _foreign(f"{path} ({entry})")
            continue
        source, version = entry.get("resolved") or "", entry.get("version", "")
        own = source if entry.get("link") else version[5:] if version.startswith("file:") else None
        if ".." in path.split("/") or path.startswith("/"):
            raise _foreign(path)
        if own is not None:
            if os.path.normpath(f"./{own}/{MANIFEST}") not in manifests or own.startswith("/"):
                raise _foreign(f"{path} ({own})")
        elif not _is_registry(version) or (source and not re.fullmatch(r"https?://.+/-/.+\.tgz(#\w+)?", source)):
            raise _foreign(f"{path} in {LOCK}")
        else:
            entry.pop("resolved", None)
        _vet_lock(entry, manifests)
    return lock


def _is_registry(spec: str) -> bool:
    return bool(re.fullmatch(rf"{_RANGE}|npm:{_NAME}(?:@{_RANGE})?", spec)) and not spec.endswith(_ARCHIVE)


def _foreign(what: str) -> Mistake:
    return Mistake(f"{what} is neither a registry package nor a folder of the project, so it cannot be fetched.")


def _load(place: Place, name: str) -> Any:
    return json.loads(place.read(name) or "{}")


def _save(place: Place, name: str, content: Any) -> None:
    indent = re.search(r'^([ \t]+)"', place.read(name), re.M)
    place.write(name, json.dumps(content, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n")
