"""Python: wheels only, fetched by uv into a read-only folder that each bench's own environment points at."""

import re
import shlex
import sys
from pathlib import Path

from uv import find_uv_bin

from domain.base import digest
from workspace.sandbox import PYTHON
from workspace.toolchains import python_manifest
from workspace.toolchains.base import Place, Provision

_SHEBANG = re.compile(rb"\A#!(?:/bin/sh\n'''exec'.*\n' '''|.*python.*)\n")


def provide(place: Place) -> Provision:
    wanted, uv = python_manifest.requirements(place), Path(find_uv_bin()).resolve()

    def fetch(folder: Path) -> None:
        options = ["--only-binary", ":all:", "--compile-bytecode", "--python", str(PYTHON), "--target", str(folder)]
        place.fetch([uv, "pip", "install", "--quiet", *options, "--", *wanted], folder)
        for script in (folder / "bin").iterdir():
            # Scripts must run in the bench's environment, where the project is installed. They are links into
            # uv's cache, so they are replaced and not edited.
            content = _SHEBANG.sub(b"#!/usr/bin/env python\n", script.read_bytes())
            script.unlink()
            script.write_bytes(content)
            script.chmod(0o755)
        if not (folder / "bin" / "uv").exists():
            (folder / "bin" / "uv").symlink_to(uv)

    packages = place.cached(f"python-{digest(str(PYTHON), str(uv), *wanted)}", fetch)
    environment = place.scratch / "venv"
    site = environment / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
    source = place.folder / "src" if (place.folder / "src").is_dir() else place.folder
    paths = f"{source}\nimport site; site.addsitedir({str(packages)!r})\n"
    setup = (
        f'uv venv --quiet --no-config --allow-existing --python {shlex.quote(str(PYTHON))} "$VIRTUAL_ENV" && '
        f"printf %s {shlex.quote(paths)} > {shlex.quote(str(site / f'paths-{digest(str(place.folder))}.pth'))}"
    )
    # A working copy has no git metadata for such projects to take a version from.
    versions = ["SETUPTOOLS_SCM_PRETEND_VERSION", "PDM_BUILD_SCM_VERSION", "PBR_VERSION"]
    versions += ["POETRY_DYNAMIC_VERSIONING_BYPASS", "UV_DYNAMIC_VERSIONING_BYPASS"]
    env = {"VIRTUAL_ENV": str(environment), "PYTHONDONTWRITEBYTECODE": "1", "UV_OFFLINE": "1", "PYTHONHASHSEED": "0"}
    return Provision(
        [environment / "bin", packages / "bin"], [packages, uv], env | dict.fromkeys(versions, "1.0"), setup
    )


def add(place: Place, package: str, dev: bool) -> None:
    name, text = python_manifest.with_requirement(place, package, dev)
    place.write(name, text)
