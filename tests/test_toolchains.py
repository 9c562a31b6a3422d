"""Detecting stacks, running their test runners, and fetching their dependencies."""

import hashlib
import json
import tarfile
import threading
import zipfile
from contextlib import ExitStack

import pytest
from packaging.requirements import Requirement

from domain import stacks
from domain.errors import Mistake
from domain.project import Project
from domain.settings import Options
from gates import suite
from tests.support.factory import git, repository
from tests.support.stacks import (
    GO,
    GO_PROJECT,
    NODE,
    NODE_PROJECT,
    RUST,
    RUST_PROJECT,
)
from workspace.bench import Workshop
from workspace.home import Home
from workspace.store import Store
from workspace.toolchains import python_manifest, toolchain
from workspace.toolchains.base import Place


def detect(files):
    return stacks.detect(files, files.__getitem__)


@pytest.mark.parametrize(
    ("files", "found"),
    [
        (["go.mod", "a.go", "tools/go.mod", "tools/b.go"], [("go", ".")]),
        (["Cargo.toml", "crates/a/Cargo.toml", "crates/a/src/lib.rs"], [("rust", ".")]),
        (["pyproject.toml", "a.py", "web/package.json", "web/a.ts"], [("node", "web"), ("python", ".")]),
        (["pyproject.toml", "a.py", "package.json"], [("python", ".")]),
        (["go.mod", "a.go", "examples/package.json", "examples/a.js"], [("go", ".")]),
    ],
)
def test_parts_are_found_by_their_manifests(files, found):
    assert [(part.stack, part.folder) for part in detect(dict.fromkeys(files, ""))] == found


@pytest.mark.parametrize(
    ("scripts", "command"),
    [
        ({}, "node --test"),
        ({"test": "node --import tsx --test --test-reporter spec a/*.ts"}, "node --import tsx --test a/*.ts"),
        ({"test": "eslint . && c8 mocha --bail -R spec --check-leaks test/"}, "mocha --check-leaks test/"),
        (
            {"test": "npm run lint && npm run unit", "lint": "xo", "unit": "jest --coverage --env node"},
            "jest --env node",
        ),
        ({"test": "run-s test:*", "test:unit": "vitest watch"}, "vitest"),
        ({"test": "npm test"}, "node --test"),
    ],
)
def test_the_projects_own_call_of_its_runner_is_kept(scripts, command):
    (part,) = detect({"package.json": json.dumps({"scripts": scripts})})
    assert part.test == f'node "$REPORTING" {command}'


@pytest.mark.parametrize(
    ("package", "command"),
    [
        ({"scripts": {"test": "cross-env TZ=UTC jest"}}, 'TZ=UTC node "$REPORTING" jest'),
        ({"scripts": {"test": "kit test"}, "devDependencies": {"vitest": "3"}}, 'node "$REPORTING" vitest'),
        ({"scripts": {"test": "xo && ava"}}, ""),
        ([], 'node "$REPORTING" node --test'),
    ],
)
def test_less_usual_test_scripts(package, command):
    assert detect({"package.json": json.dumps(package)})[0].test == command


@pytest.fixture
def bench_of(tmp_path):
    """A bench on these files, and their first part."""

    def make(files):
        folder, home = repository(tmp_path / "project", files), Home(tmp_path / "home")
        home.dependencies.mkdir(parents=True, exist_ok=True)
        store, head = Store(tmp_path / "store.git"), git(folder, "rev-parse", "HEAD")
        store.take(folder, head)
        project = Project(path=str(folder), name="project", parts=detect(files))
        return benches.enter_context(Workshop(home, store, project, Options()).bench(head)), project.parts[0]

    with ExitStack() as benches:
        yield make


def outcomes(bench, part):
    bench.provide()
    outcome, results = suite.test(bench, part, [])
    assert results is not None, outcome.output
    return {result.id: result.outcome for result in results}


def add(bench, part, package):
    toolchain(part).add(bench.place(part), package, False)


@NODE
@pytest.mark.parametrize(
    ("runner", "version", "kind"),
    [
        ("node --test", "", "commonjs"),
        ("node --test", "", "module"),
        ("mocha", "10.8.2", "commonjs"),
        ("jest", "29.7.0", "commonjs"),
        ("vitest", "3.2.4", "module"),
    ],
)
def test_each_node_runner_reports_the_canary_and_a_file_that_does_not_load(bench_of, runner, version, kind):
    package = {"type": kind, "scripts": {"test": runner}, "devDependencies": {runner: version} if version else {}}
    canary = detect({"package.json": json.dumps(package)})[0].canary
    # Mocha runs nothing when a file does not load.
    unloadable = {} if runner == "mocha" else {"test/b.test.js": "missing();"}

    found = outcomes(*bench_of({"package.json": json.dumps(package), "test/a.test.js": canary} | unloadable))

    assert found == {"test/a.test.js::NAME": "failed"} | dict.fromkeys(unloadable, "broken")


@NODE
def test_adding_a_package_runs_no_script_obeys_no_settings_and_links_workspaces(bench_of, tmp_path):
    hook = {"scripts": dict.fromkeys(("preinstall", "prepare"), f"touch {tmp_path}/ran")}
    files = {
        "package.json": json.dumps({"workspaces": ["packages/*"]} | hook),
        "package-lock.json": "{}",
        ".npmrc": "dry-run=true\nignore-scripts=false\n",
        "packages/own/package.json": json.dumps({"name": "@x/own", "version": "1.0.0"} | hook),
        "packages/own/index.js": "module.exports = '2s';",
    }
    bench, part = bench_of(files)

    add(bench, part, "ms@2.1.3")
    bench.provide()

    assert bench.check("""node -p 'require("ms")(require("@x/own"))'""").output == "2000\n"
    assert not bench.check("touch node_modules/ms/index.js").ok
    assert not (tmp_path / "ran").exists()
    assert bench.copy.touched() == ["package-lock.json", "package.json"]
    lock = (bench.root / "package-lock.json").read_text()
    assert "sha512-" in lock and "//" not in json.loads(lock)["packages"]["node_modules/ms"].get("resolved", "")


@GO
def test_a_go_module_is_added_from_a_proxy_and_used_offline(bench_of, tmp_path, monkeypatch):
    versions, manifest = tmp_path / "proxy" / "example.test" / "one" / "@v", "module example.test/one\n"
    versions.mkdir(parents=True)
    for name, text in {"list": "v1.0.0", "v1.0.0.info": '{"Version": "v1.0.0"}', "v1.0.0.mod": manifest}.items():
        (versions / name).write_text(text)
    with zipfile.ZipFile(versions / "v1.0.0.zip", "w") as archive:
        archive.writestr("example.test/one@v1.0.0/go.mod", manifest)
        archive.writestr("example.test/one@v1.0.0/one.go", "package one\nconst One = 1\n")
    monkeypatch.setenv("GOPROXY", (tmp_path / "proxy").as_uri())
    monkeypatch.setenv("GOSUMDB", "off")
    source = 'package calc\nimport "example.test/one"\nfunc Same(n int) int { return n * one.One }\n'
    bench, part = bench_of(GO_PROJECT | {"calc.go": source})

    add(bench, part, "example.test/one")

    assert outcomes(bench, part) == {"calc::TestSame": "passed"}
    assert "require example.test/one v1.0.0\n" in (bench.root / "go.mod").read_text()


@RUST
def test_a_crate_is_added_from_a_mirror_and_used_offline(bench_of, tmp_path, monkeypatch):
    manifest = '[package]\nname = "only"\nversion = "1.0.0"\n[features]\nmore = []\n'
    crate = repository(tmp_path / "crate", {"Cargo.toml": manifest, "src/lib.rs": "pub const ONE: i32 = 1;"})
    packed, index = tmp_path / "mirror" / "only-1.0.0.crate", tmp_path / "mirror" / "index" / "on" / "ly"
    index.mkdir(parents=True)
    with tarfile.open(packed, "w:gz") as archive:
        for name in ("Cargo.toml", "src/lib.rs"):
            archive.add(crate / name, f"only-1.0.0/{name}")
    checksum = hashlib.sha256(packed.read_bytes()).hexdigest()
    entry = {"name": "only", "vers": "1.0.0", "deps": [], "features": {"more": []}, "cksum": checksum}
    (index / "only").write_text(json.dumps(entry))
    mirror = f'[source.crates-io]\nreplace-with = "mirror"\n[source.mirror]\nlocal-registry = "{packed.parent}"\n'
    monkeypatch.setenv("CARGO_HOME", str(repository(tmp_path / "cargo", {"config.toml": mirror})))
    source = RUST_PROJECT["src/lib.rs"].replace("{ n }", "{ n * only::ONE }")
    bench, part = bench_of(RUST_PROJECT | {"src/lib.rs": source, "rust-toolchain": "no-such-toolchain"})

    add(bench, part, "only@1 +more")

    assert outcomes(bench, part) == {"calc/src/lib.rs::is_same": "passed"}
    assert 'features = ["more"]' in (bench.root / "Cargo.toml").read_text()
    assert str(tmp_path) not in (bench.root / "Cargo.lock").read_text()
    assert not bench.check(f"ls {tmp_path}/cargo").ok


def depending(spec):
    return {"package.json": json.dumps({"dependencies": {"x": spec}})}


def locking(entry):
    return {"package.json": "{}", "package-lock.json": json.dumps({"packages": {"node_modules/x": entry}})}


def crate_with(text):
    return {"Cargo.toml": RUST_PROJECT["Cargo.toml"] + text}


@pytest.mark.parametrize(
    "files",
    [
        *(pytest.param(depending(spec), marks=NODE) for spec in ("git+file:///x", "file:../x", "..", "x.tgz")),
        pytest.param(locking({"version": "1.0.0", "resolved": "git+file:///x"}), marks=NODE),
        pytest.param(locking({"link": True, "resolved": "../x"}), marks=NODE),
        pytest.param({"go.mod": "module calc\nreplace example.test/x => ../x\n"}, marks=GO),
        pytest.param(crate_with('[target."cfg(unix)".dependencies]\nx = {git = "file:///x"}'), marks=RUST),
        pytest.param(crate_with('[patch.crates-io]\nx = {path = "../x"}'), marks=RUST),
        pytest.param(crate_with('[workspace]\nmembers = ["/x"]'), marks=RUST),
    ],
)
def test_dependencies_from_elsewhere_are_refused(bench_of, files):
    with pytest.raises(Mistake, match=r"neither a registry package|outside the|comes from git"):
        bench_of(files)[0].provide()


@pytest.mark.parametrize("project", [NODE_PROJECT, GO_PROJECT, RUST_PROJECT])
def test_only_a_package_name_can_be_added(bench_of, project):
    bench, part = bench_of(project)
    for package in ("--global", "../x", "x@file:../x", "git+file:///x", ""):
        with pytest.raises(Mistake, match="is not a"):
            add(bench, part, package)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("^1.2.3", ">=1.2.3,<2"),
        ("^0.23.1", ">=0.23.1,<0.24"),
        ("^0.0", ">=0.0,<0.1"),
        ("~1.2", ">=1.2,<1.3"),
        ("~1", ">=1,<2"),
    ],
)
def test_poetrys_ranges_are_kept(tmp_path, spec, expected):
    (tmp_path / "pyproject.toml").write_text(f'[tool.poetry.dependencies]\nsix = "{spec}"\n')

    wanted = python_manifest.requirements(Place(tmp_path, tmp_path, tmp_path, tmp_path, threading.Event()))

    assert Requirement(f"six{expected}") in map(Requirement, wanted)
