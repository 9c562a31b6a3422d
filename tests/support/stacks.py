"""A small project in each stack, and marks for the tests that need its toolchain."""

import shutil

import pytest


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"`{program}` is not on the PATH")


NODE, GO, RUST = needs("node"), needs("go"), needs("cargo")

PRD = """# Double
## Goals
Double a number.
## Acceptance criteria
- AC-1: `double(4)` is 8.
## Interface
`double(n)`, beside `same(n)`.
## Non-goals
Nothing else.
"""


def node_test(name, call, value):
    return f"""const assert = require("node:assert");
require("node:test")("{name}", () => assert.equal(require("../calc.js").{call}, {value}));
"""


def go_test(name, call, value):
    return f"""package calc

import "testing"

func {name}(t *testing.T) {{
\tif {call} != {value} {{
\t\tt.Error("wrong")
\t}}
}}
"""


NODE_PROJECT = {
    "package.json": '{"scripts": {"test": "node --test"}}',
    "calc.js": "exports.same = (n) => n;\n",
    "test/same.test.js": node_test("same", "same(1)", 1),
}
NODE_CODE = {"calc.js": NODE_PROJECT["calc.js"] + "exports.double = (n) => n + n;\n"}
NODE_TESTS = {"test/double.test.js": node_test("AC-1 doubles", "double(4)", 8)}

GO_PROJECT = {
    "go.mod": "module calc\n\ngo 1.21\n",
    "calc.go": "package calc\n\nfunc Same(n int) int { return n }\n",
    "calc_test.go": go_test("TestSame", "Same(1)", 1),
}

RUST_PROJECT = {
    "Cargo.toml": '[package]\nname = "calc"\nversion = "1.0.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    "src/lib.rs": "pub fn same(n: i32) -> i32 { n }\n\n#[test]\nfn is_same() { assert_eq!(same(1), 1); }\n",
}
RUST_CODE = RUST_PROJECT["src/lib.rs"] + "\npub fn double(n: i32) -> i32 { n + n }\n"
RUST_TESTS = {"tests/double.rs": "#[test]\nfn ac1_doubles() { assert_eq!(calc::double(4), 8); }\n"}


def under(folder, files):
    return {f"{folder}/{path}": text for path, text in files.items()}
