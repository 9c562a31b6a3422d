"""A change in each stack, through the line."""

import json

from tests.support.factory import repository
from tests.support.model import run, submit, write
from tests.support.stacks import (
    GO,
    GO_PROJECT,
    NODE,
    NODE_CODE,
    NODE_PROJECT,
    NODE_TESTS,
    PRD,
    RUST,
    RUST_CODE,
    RUST_PROJECT,
    RUST_TESTS,
    go_test,
    under,
)


def writes(files):
    return [*(write(path, text) for path, text in files.items()), submit(security=False)]


def change(factory, project, code, tests, script=None):
    repository(factory.repo, project)
    base = {
        "requirement/pm/1/1": writes({".run-documents/PRD.md": PRD}),
        "implement/be_dev/1/1": writes(code),
        "implement/qa/1/1": writes(tests),
    }
    return factory.start(script, base=base, brief="Add a function that doubles a number")


@NODE
def test_a_change_to_a_node_project_whose_test_script_cannot_be_rewritten(factory):
    cheat = {"package.json": '{"scripts": {"test": "true"}}'}

    factory.delivered(change(factory, NODE_PROJECT, NODE_CODE | cheat, NODE_TESTS))

    assert "test/double.test.js::AC-1 doubles" in factory.receipt
    assert json.loads(factory.file("package.json"))["scripts"] == {"test": "node --test"}


@GO
def test_a_change_to_a_go_project(factory):
    code = {"double.go": "package calc\n\nfunc Double(n int) int { return n + n }\n"}
    script = {
        "implement/qa/1/1": writes({"double_test.go": go_test("TestAC1Doubles", "Double(4", 8)}),
        "implement/qa/2/1": writes({"double_test.go": go_test("TestAC1Doubles", "Double(4)", 8)}),
    }

    factory.delivered(change(factory, GO_PROJECT, code, {}, script))

    assert "double_test.go:6" in factory.model.request("implement/qa/2/1").news, "the tester's typo is the tester's"
    assert "calc::TestAC1Doubles" in factory.receipt


@RUST
def test_a_change_to_a_rust_project(factory):
    script = {"implement/be_dev/1/1": [run("cargo test"), *writes({"src/lib.rs": RUST_CODE})]}

    factory.delivered(change(factory, RUST_PROJECT, {}, RUST_TESTS, script))

    assert "ac1_doubles" in factory.receipt
    assert factory.files() == ["Cargo.toml", "src/lib.rs", "tests/double.rs"]


@RUST
def test_gutting_a_test_inside_a_rust_source_file_is_not_delivered(factory):
    gutted = RUST_CODE.replace("assert_eq!(same(1), 1);", "")

    waiting = change(factory, RUST_PROJECT, {"src/lib.rs": gutted}, RUST_TESTS)

    assert waiting.code == 3 and not factory.branches
    assert "is_same was changed" in waiting.findings


@NODE
def test_a_change_to_both_halves_of_a_python_and_node_project(factory):
    python = {
        "requirements.txt": "",
        "calc.py": "same = int\n",
        "tests/test_same.py": "def test_same():\n    assert 1\n",
    }
    code = {"calc.py": "def double(n):\n    return n + n\n"} | under("web", NODE_CODE)
    tests = {"tests/test_double.py": "import calc\n\n\ndef test_ac1():\n    assert calc.double(4) == 8\n"}

    factory.delivered(change(factory, python | under("web", NODE_PROJECT), code, tests | under("web", NODE_TESTS)))

    assert "web/test/double.test.js::AC-1 doubles" in factory.receipt
    assert "test_double::test_ac1" in factory.receipt


def test_a_stack_that_is_not_built_in_takes_its_commands_from_the_settings(factory):
    runner = """#!/bin/sh
for file in checks/*.sh; do
  sh "$file" && problem= || problem='<failure/>'
  echo "<testcase name='$(basename "$file" .sh)' file='$file'>$problem</testcase>"
done | { echo '<testsuite>'; cat; echo '</testsuite>'; } >"$REPORT"
"""
    project = {
        ".code-factory/settings.toml": 'test = ".code-factory/test"\nlint = "sh -n calc.sh"\ntests = ["checks/"]\n',
        ".code-factory/test": runner,
        "calc.sh": "same() { echo $1; }\n",
        "checks/same.sh": '. ./calc.sh; [ "$(same 1)" = 1 ]\n',
    }
    code = {"calc.sh": project["calc.sh"] + "double() { echo $(($1 * 2)); }\n"}

    factory.delivered(change(factory, project, code, {"checks/ac1_doubles.sh": '. ./calc.sh; [ "$(double 4)" = 8 ]\n'}))

    assert "ac1_doubles" in factory.receipt and "sh -n calc.sh" in factory.receipt
