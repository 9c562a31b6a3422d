"""Rust: Cargo vendors the crates into a read-only folder. Each bench compiles them into a `target` of its own."""

import os
import re
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from domain.errors import Mistake
from workspace.toolchains import kits
from workspace.toolchains.base import Place, Provision

MANIFEST, LOCK = "Cargo.toml", "Cargo.lock"

_PROGRAMS = ("cargo", "rustc", "rustdoc", "cargo-clippy", "clippy-driver", "cargo-fmt", "rustfmt")
_TABLES = ("dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies")
_CONFIG = '[source.crates-io]\nreplace-with = "fetched"\n[source.fetched]\ndirectory = ".cargo/fetched"\n'
_PACKAGE = re.compile(r"([A-Za-z][\w-]*(?:@[\w.*^~<>=,-]+)?)((?: +\+\w[\w-]*)*)")


def provide(place: Place) -> Provision:
    # The toolchain's own programs and not rustup's, which would obey the project's choice of toolchain.
    root = _sysroot()
    programs, *readable = kits.expose(place, [root / "bin" / name for name in _PROGRAMS])
    readable += [programs, root / "lib", root / "libexec"]
    files, remote = _vetted(place)
    setup = f'mkdir -p "$CARGO_HOME/fetched" && printf %s {shlex.quote(_CONFIG)} >"$CARGO_HOME/config.toml"'
    if remote:
        # Which source files there are does not change what is fetched.
        key = kits.fingerprint({name: text for name, text in files.items() if text}, kits.ask("rustc", "--version"))
        crates = place.cached(f"rust-{key}", lambda into: _vendor(place, into, files))
        setup += (
            f' && find {shlex.quote(str(crates))} -mindepth 1 -maxdepth 1 -exec ln -sf {{}} "$CARGO_HOME/fetched" \\;'
        )
        readable.append(crates)
    env = {"CARGO_HOME": str(place.scratch / ".cargo"), "CARGO_NET_OFFLINE": "true", "CARGO_TERM_COLOR": "never"}
    # A bench is thrown away, so debug information would only cost time.
    env |= {"CARGO_PROFILE_DEV_DEBUG": "0", "CARGO_INCREMENTAL": "0", "CARGO_TERM_QUIET": "false"}
    return Provision([programs], readable, env, setup)


def add(place: Place, package: str, dev: bool) -> None:
    if not (wanted := _PACKAGE.fullmatch(package)):
        raise Mistake(f"{package!r} is not a crate with an optional version and features, such as `serde@1 +derive`.")
    options = [*(["--dev"] if dev else []), *(f"--features={name[1:]}" for name in wanted[2].split())]
    with _copy(place, _vetted(place)[0]) as crate:
        _cargo(place, crate, "add", *options, "--", wanted[1])
        _cargo(place, crate, "fetch")
        for file in (MANIFEST, LOCK):
            place.write(file, (crate / file).read_text("utf-8"))


def _sysroot() -> Path:
    return Path(kits.ask("rustc", "--print", "sysroot").splitlines()[-1]).resolve()


def _cargo(place: Place, folder: Path, *arguments: str) -> None:
    programs = _sysroot() / "bin"
    place.fetch([programs / "cargo", *arguments], folder, {"RUSTC": str(programs / "rustc")})


@contextmanager
def _copy(place: Place, files: dict[str, str]) -> Iterator[Path]:
    # Cargo obeys settings in every folder above, so the copy is not under the temporary folder, where anybody writes.
    with TemporaryDirectory(dir=place.cache) as name:
        kits.write_all(Path(name), files)
        yield Path(name, kits.from_root(place)[1])


def _vendor(place: Place, folder: Path, files: dict[str, str]) -> None:
    with _copy(place, files) as crate:
        _cargo(place, crate, "vendor", "--quiet", "--versioned-dirs", "--respect-source-config", str(folder))
    folder.mkdir(exist_ok=True)


def _vetted(place: Place) -> tuple[dict[str, str], bool]:
    """The manifests that Cargo will read, with empty source files for it to find targets by; and whether any of them
    names a crate from the registry."""
    top, start = kits.from_root(place)
    files, pending, remote = {f"{start}/{LOCK}": place.read(LOCK)} if place.read(LOCK) else {}, [start], False
    try:
        for entry in tomllib.loads(place.read(LOCK)).get("package", []):
            if not entry.get("source", "registry+").startswith("registry+"):
                raise _foreign(f"{entry.get('name')} in {LOCK}")
        while pending:
            folder = pending.pop()
            if (name := f"{folder}/{MANIFEST}") in files or not top.read(name):
                continue
            files[name] = top.read(name)
            manifest = tomllib.loads(files[name])
            for crate, spec in _dependencies(manifest):
                if spec.keys() & {"git", "registry", "registry-index"}:
                    raise _foreign(crate)
                pending += [kits.local(folder, spec["path"])] if "path" in spec else []
                remote |= not spec.keys() & {"path", "workspace"}
            for pattern in manifest.get("workspace", {}).get("members", []):
                members = kits.local(folder, pattern)
                pending += [members, *(os.path.relpath(path, top.root) for path in _glob(top.root, members))]
            if owner := manifest.get("package", {}).get("workspace"):
                pending.append(kits.local(folder, owner))
    except (ValueError, TypeError, AttributeError) as error:
        raise Mistake(f"The project's manifest cannot be read: {error}") from None
    crates = {PurePosixPath(name).parent for name in files}
    sources = [name for name in kits.walk(top, ("target", "node_modules")) if name.endswith(".rs")]
    return files | {name: "" for name in sources if crates.intersection(PurePosixPath(name).parents)}, remote


def _glob(root: Path, pattern: str) -> list[Path]:
    return [path for path in root.glob(pattern) if path.is_dir()] if pattern != "." else []


def _dependencies(manifest: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    holders = [manifest, manifest.get("workspace", {}), *manifest.get("target", {}).values()]
    tables = [holder.get(name, {}) for holder in holders for name in _TABLES]
    for table in (*tables, *manifest.get("patch", {}).values(), manifest.get("replace", {})):
        yield from ((name, spec if isinstance(spec, dict) else {}) for name, spec in table.items())


def _foreign(what: str) -> Mistake:
    return Mistake(f"{what} comes from git or another registry; only crates of the default registry can be fetched.")
