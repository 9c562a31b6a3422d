"""Go: modules are downloaded into a read-only folder, which each bench uses as its only proxy."""

import json
import re
import shlex
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.base import digest, shorten
from domain.errors import Fault, Mistake
from workspace import process
from workspace.sandbox import SYSTEM_PATH
from workspace.toolchains import kits
from workspace.toolchains.base import Place, Provision, installed
from workspace.working_copy import remove

_PINNED = {"GOTOOLCHAIN": "local", "GOWORK": "off", "GOFLAGS": "-modcacherw -buildvcs=false", "GOVCS": "*:off"}
_COMMON = "bufio encoding/json errors flag fmt log math/big math/rand os/exec regexp slices sort testing text/template"
_HEAVY = "compress/gzip database/sql encoding/csv encoding/xml html/template log/slog net/http/httptest"
_WARMING_SECONDS = 900


def provide(place: Place) -> Provision:
    version, home = kits.ask("go", "env", "GOVERSION", "GOROOT").splitlines()[-2:]
    root = Path(home).resolve()
    programs, *readable = kits.expose(place, [root / "bin" / "go", root / "bin" / "gofmt"])
    # Distributions link parts of the toolchain to other folders.
    readable += [programs, root, *(path.resolve() for path in root.iterdir() if path.is_symlink())]
    compiler = shutil.which("cc", path=":".join(SYSTEM_PATH))
    env = _PINNED | {"GOROOT": str(root), "CGO_ENABLED": "1" if compiler else "0", "CC": "cc", "CXX": "c++"}
    files, proxy = _vetted(place), place.scratch / "go-proxy"
    heavy = any(re.search(r'"(?:net/|crypto/tls)', place.read(name)) for name in _sources(place))
    imports = f"{_COMMON} {_HEAVY}" if heavy else _COMMON
    name = f"go-std-{digest(version, imports, *env.values())}"
    compiled = place.cached(name, lambda folder: _warm(place, folder, programs, env, imports.split()))
    # Go deletes entries that look old unless it has trimmed today. Links are quick, and not every `cp` makes them.
    source = shlex.quote(f"{compiled}/.")
    setup = f'mkdir -p "$GOCACHE" && {{ cp -Rsf {source} "$GOCACHE" 2>/dev/null || cp -Rf {source} "$GOCACHE"; }}'
    setup += ' && date +%s >"$GOCACHE/trim.txt"'
    if re.search(r"^\s*require\b", place.read("go.mod"), re.M) and not place.read("vendor/modules.txt"):
        modules = place.cached(f"go-{kits.fingerprint(files, version)}", lambda into: _download(place, into, files))
        setup += f" && {shlex.join(['mkdir', '-p', str(proxy)])}"
        setup += f" && {shlex.join(['cp', '-Rf', f'{modules}/.', str(proxy)])}"
        readable.append(modules)
    env |= {"GOCACHE": str(place.scratch / "go-build"), "GOPROXY": proxy.as_uri(), "GOSUMDB": "off"}
    return Provision([programs], [*readable, compiled], env, setup)


def add(place: Place, package: str, dev: bool) -> None:
    if not re.fullmatch(r"\w[\w-]*(?:\.[\w-]+)+(?:/\w[\w.~-]*)*(?:@[\w.+-]+)?", package):
        raise Mistake(f"{package!r} is not an import path with an optional version, such as `example.com/x@v1.2.0`.")
    if place.read("vendor/modules.txt"):
        raise Mistake("The project vendors its modules, so none can be added. Do without it, or report being blocked.")
    with TemporaryDirectory() as name:
        module = _with_network(place, Path(name), _vetted(place), "get", package)
        # Go saw no source, so it takes the module for one that nothing imports.
        wanted = f"{package.partition('@')[0]}/"
        text = re.sub(
            r"(\S+) (v\S+) // indirect$",
            lambda row: f"{row[1]} {row[2]}" if wanted.startswith(f"{row[1]}/") else row[0],
            (module / "go.mod").read_text("utf-8"),
            flags=re.M,
        )
        place.write("go.mod", text)
        if (module / "go.sum").exists():
            place.write("go.sum", (module / "go.sum").read_text("utf-8"))


def _download(place: Place, folder: Path, files: dict[str, str]) -> None:
    with TemporaryDirectory() as name:
        _with_network(place, Path(name), files, "mod", "download")
        if (downloads := Path(name, "modules", "cache", "download")).exists():
            shutil.copytree(downloads, folder, dirs_exist_ok=True)


def _with_network(place: Place, folder: Path, files: dict[str, str], *arguments: str) -> Path:
    """Run `go` on a copy of the manifests. Returns the module's folder in that copy."""
    kits.write_all(folder / "copy", files)
    module = folder / "copy" / kits.from_root(place)[1]
    # `direct` would ask whatever host an import path names.
    proxies = [each for each in re.split(r"[,|]", kits.ask("go", "env", "GOPROXY")) if each != "direct"]
    env = _PINNED | {"GOPROXY": ",".join(proxies) or "off", "GOMODCACHE": str(folder / "modules")}
    place.fetch(["go", *arguments], module, env)
    return module


def _vetted(place: Place) -> dict[str, str]:
    """The module's manifests and those of its local replacements, by their paths in the repository."""
    top, folder = kits.from_root(place)
    files = {f"{folder}/{name}": place.read(name) for name in ("go.mod", "go.sum")}
    if "=>" not in place.read("go.mod"):
        return files
    with TemporaryDirectory() as name:
        Path(name, "go.mod").write_text(files[f"{folder}/go.mod"], "utf-8")
        parsed = json.loads(place.fetch([installed("go"), "mod", "edit", "-json"], Path(name), _PINNED))
    for new in (each["New"] for each in parsed.get("Replace") or [] if not each["New"].get("Version")):
        manifest = f"{kits.local(folder, new['Path'])}/go.mod"
        files[manifest] = top.read(manifest)
    return files


def _sources(place: Place) -> list[str]:
    return [name for name in kits.walk(place, ("testdata", "node_modules")) if name.endswith(".go")][:500]


def _warm(place: Place, folder: Path, programs: Path, env: dict[str, str], imports: list[str]) -> None:
    """Compile and vet the standard library's usual packages once. No project has a say in it, so all may share it."""
    source = "package warm\n" + "".join(f'import _ "{name}"\n' for name in imports)
    test = 'package warm\nimport "testing"\nfunc TestWarm(t *testing.T) {}\n'
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        kits.write_all(Path(name), {"go.mod": "module warm\ngo 1.21\n", "warm.go": source, "warm_test.go": test})
        env = env | {"GOCACHE": str(folder), "HOME": name, "PATH": ":".join([str(programs), *SYSTEM_PATH])}
        for command in ("test", "vet"):
            outcome = process.run([programs / "go", command, "."], Path(name), env, _WARMING_SECONDS, place.stop)
            if not outcome.ok:
                raise Fault(f"Go cannot compile its standard library here.\n{shorten(outcome.output, 1500)}")
    remove(folder / "trim.txt")
