"""Reading what `go test -json` and `cargo test` print."""

import json

import pytest

from workspace.reports import parse


def go(*events):
    """Each event is a line of text, a whole event, or an action with its test and output."""
    rows = [
        dict(zip(("Action", "Test", "Output"), event, strict=False), Package="m/p")
        if isinstance(event, tuple)
        else event
        for event in events
    ]
    return parse("go", "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows).encode())


def cargo(text):
    return parse("cargo", text.encode())


def outcomes(results):
    return {result.id: result.outcome for result in results}


def test_go_tests_and_subtests():
    results = go(
        "go: downloading example.test/x v1.0.0",
        ("pass", "TestA"),
        ("skip", "TestB"),
        ("output", "TestC/x", "=== RUN   TestC/x\n"),
        ("output", "TestC/x", "    c_test.go:5: wrong\n"),
        ("fail", "TestC/x"),
        ("fail", "TestC"),
        ("output", "", "FAIL\n"),
        ("fail",),
    )
    assert outcomes(results) == {
        "m/p::TestA": "passed",
        "m/p::TestB": "skipped",
        "m/p::TestC[x]": "failed",
        "m/p::TestC": "failed",
    }
    assert [result.message for result in results[2:]] == ["c_test.go:5: wrong"] * 2


@pytest.mark.parametrize(
    "events",
    [
        ("# m/p_test [m/p.test]", "p/a_test.go:3:9: undefined: X", "FAIL\tm/p [build failed]"),
        (
            {"Action": "build-output", "ImportPath": "m/p [m/p.test]", "Output": "p/a_test.go:3:9: undefined: X\n"},
            {"Action": "fail", "Package": "m/p", "FailedBuild": "m/p [m/p.test]"},
        ),
    ],
    ids=["before 1.24", "since"],
)
def test_a_go_package_that_does_not_compile_is_broken(events):
    (result,) = go(*events)
    assert (result.id, result.outcome, result.file) == ("m/p", "broken", "p/a_test.go")
    assert "undefined: X" in result.message


def test_a_go_panic_breaks_the_package_since_later_tests_never_ran():
    results = go(("output", "TestA", "panic: oh\n"), ("fail", "TestA"), ("output", "", "FAIL\tm/p\t0.1s\n"), ("fail",))
    assert outcomes(results) == {"m/p::TestA": "failed", "m/p": "broken"}
    assert results[1].message == "panic: oh"


@pytest.mark.parametrize("events", [(), ("go: errors parsing go.mod",), (("start",), ("pass", "TestA"), '{"Act')])
def test_a_go_run_that_is_cut_off_is_no_report(events):
    with pytest.raises(ValueError):
        go(*events)


CARGO = """   Compiling calc v1.0.0
     Running unittests src/lib.rs (target/debug/deps/calc-0123456789abcdef)

running 4 tests
test tests::noisy ... a child's output
ok
test tests::panics - should panic ... ok
test tests::slow ... ignored, takes long
test tests::wrong ... FAILED

failures:

---- tests::wrong stdout ----
test fake ... ok

thread 'tests::wrong' (77) panicked at src/lib.rs:9:5:
assertion failed: false


failures:
    tests::wrong

test result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.00s

error: test failed, to rerun pass `--lib`
   Doc-tests calc

running 2 tests
test src/lib.rs - same (line 3) ... ok
test src/lib.rs - same (line 7) - compile fail ... ok

test result: ok. 2 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.10s
"""


def test_cargo_tests_in_source_files_and_comments():
    results = cargo(CARGO)
    assert outcomes(results) == {
        "calc/src/lib.rs::tests::noisy": "passed",
        "calc/src/lib.rs::tests::panics": "passed",
        "calc/src/lib.rs::tests::slow": "skipped",
        "calc/src/lib.rs::tests::wrong": "failed",
        "calc/doc::src/lib.rs - same": "passed",
        "calc/doc::src/lib.rs - same[2]": "passed",
    }
    assert (results[3].name, results[3].message) == ("wrong", "assertion failed: false")


def test_cargo_results_outlive_hashes_lines_and_thread_numbers():
    assert cargo(CARGO.replace("0123", "ffff").replace("line 3", "line 5").replace("(77)", "(8)")) == cargo(CARGO)


@pytest.mark.parametrize("last", ["abcdef)\n", "running 4 tests\n", "takes long\n", "(line 3) ... ok\n"])
def test_a_cargo_run_that_is_cut_off_is_broken(last):
    assert cargo(CARGO[: CARGO.index(last) + len(last)])[-1].outcome == "broken"


@pytest.mark.parametrize("text", ["", "error: failed to parse manifest", CARGO.replace("running 4", "running 5")])
def test_cargo_output_that_does_not_add_up_is_no_report(text):
    with pytest.raises(ValueError):
        cargo(text)


def test_each_cargo_target_that_does_not_compile_is_broken_with_its_own_errors():
    first, second = cargo("""error[E0425]: cannot find function `double` in crate `calc`
 --> tests/a.rs:2:5

error: could not compile `calc` (test "a") due to 1 previous error
error: expected `;`
 --> tests/b.rs:1:1

error: could not compile `calc` (test "b") due to 1 previous error
""")
    assert (first.id, first.outcome, first.file) == ('calc (test "a")', "broken", "tests/a.rs")
    assert "cannot find function" in first.message and "expected" not in first.detail
    assert second.file == "tests/b.rs"
