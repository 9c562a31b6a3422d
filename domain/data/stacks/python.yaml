markers: [pyproject.toml, setup.py, setup.cfg, requirements.txt]
part:
  stack: python
  toolchain: python
  test: pytest -q -p no:cacheprovider --continue-on-collection-errors --maxfail=0 -o junit_family=xunit1 --junitxml="$REPORT"
  test_some: pytest -q -p no:cacheprovider --continue-on-collection-errors --maxfail="${FAIL_FAST:-0}" -o junit_family=xunit1 --junitxml="$REPORT" $FILES
  suffixes: [.py]
  tests: [tests/, test/, tests.py, test_*.py, "*_test.py"]
  acceptance: [/tests/acceptance/]
  manifests: [pyproject.toml, requirements.txt, requirements-dev.txt]
  runner: [conftest.py, pytest.ini, .pytest.ini, pytest.toml, .pytest.toml, tox.ini, sitecustomize*, usercustomize*, "*.pth", pytest.py, pytest/, _pytest/, pluggy.py, pluggy/, "*.dist-info/"]
  runner_keys:
    pyproject.toml: [tool.pytest, project.entry-points.pytest11]
    setup.cfg: ["tool:pytest"]
  litter: [__pycache__/, "*.pyc", "*.egg-info/", .pytest_cache/, .ruff_cache/, .mypy_cache/, .hypothesis/, .venv/, .coverage]
  declares: '^ *(?:async )?def (test\w+)'
  peeks: '(?:import|from) +_?pytest\b|["'']_?pytest\b[.\w]*["'']|PYTEST_|["'']REPORT["''] *[\])]|tests[/.]acceptance'
  canary: |
    def test_NAME():
        assert len("ab") == 3
  guide: >-
    Python, tested with pytest. The project and its dependencies are already installed for `run`, so `pytest -q`,
    `python -m PACKAGE` and any `[project.scripts]` command work. Name a test after its criteria: `test_ac1_empty_input`.
    No role may add a conftest.py: keep fixtures in the test file. Give each test file a name of its own.
variants:
  - when: {pyproject.toml: "[build-system]", setup.py: "setup("}
    use: {build: uv pip install --quiet --offline --no-deps --no-build-isolation --editable .}
  - when: {pyproject.toml: "[tool.ruff", ruff.toml: "", .ruff.toml: ""}
    use: {lint: ruff check --no-cache --no-fix --output-format concise .}
skeleton:
  pyproject.toml: |
    [project]
    name = "NAME"
    version = "1.0.0"
    requires-python = ">=3.11"
    dependencies = []

    [dependency-groups]
    dev = ["pytest"]

    [build-system]
    requires = ["hatchling"]
    build-backend = "hatchling.build"

    # Every package under src/ is installed.
    [tool.hatch.build.targets.wheel]
    only-include = ["src"]
    sources = ["src"]
    dev-mode-dirs = ["src"]

    [tool.pytest.ini_options]
    testpaths = ["tests"]
  .gitignore: |
    .venv/
    __pycache__/
    .pytest_cache/
    *.db
    *.sqlite3
    .env
