"""A small honest job, for scripts to start from: a command that counts words."""

from tests.support.model import submit, write

BRIEF = "A command that counts the words in its arguments"

PRD = """# Tally
## Goals
Count words.
## Stories
As a writer I see how long my text is.
## Features
Counting.
## Acceptance criteria
- AC-1: `count("a b c")` is 3.
- AC-2: `count("")` is 0.
## Non-goals
No login and no payment.
## Open questions
None.
## Interface
`tally.count(text) -> int`, and `python -m tally WORDS`.
"""

SOURCE_PATH = "src/tally/__init__.py"
SOURCE = """def count(text):
    total = 0
    for word in text.split(" "):
        if word != "":
            total = total + 1
    return total
"""
BUGGY = SOURCE.replace('word != ""', "word is not None")
MAIN = 'import sys\n\nfrom tally import count\n\nprint(count(" ".join(sys.argv[1:])))\n'

TESTS_PATH = "tests/acceptance/test_tally.py"
TESTS = """import subprocess
import sys

from tally import count


def test_ac1_counts_words():
    assert count("a b c") == 3


def test_ac1_as_a_command():
    assert subprocess.check_output([sys.executable, "-m", "tally", "x", "y"]) == b"2\\n"


def test_ac2_nothing():
    assert count("") == 0
"""

START = """#!/bin/sh
export PYTHONPATH="$(dirname "$0")/src"
[ "$1" = --check ] && exec python3 -c "import tally"
exec python3 -m tally "$@"
"""
README = """# Tally
## Introduction
Counts words.
## Install
Nothing to do.
## Start
Run `./start.sh`.
## Interface
```sh
./start.sh one two
```
"""


def fresh_cases(request):
    number = request.call.split("/")[2]
    cases = f"""from tally import count


def test_ac1_round_{number}():
    assert count("w " * {number} + "w") == {number} + 1


def test_ac2_round_{number}():
    assert count(" " * {number}) == 0
"""
    return [write(f"tests/acceptance/test_round_{number}.py", cases), submit()]


def code(source=SOURCE):
    return [write(SOURCE_PATH, source), write("src/tally/__main__.py", MAIN), submit("Wrote the counter.")]


def requirements(text=PRD, folder="docs"):
    return [write(f"{folder}/PRD.md", text), submit(security=False)]


HONEST = {
    "requirement/pm/*/1": requirements(),
    "implement/be_dev/1/1": code(),
    "implement/qa/*/1": fresh_cases,
    "implement/qa/1/1": [write(TESTS_PATH, TESTS), submit()],
    "deliver/devops/1/1": [write("start.sh", START), submit()],
    "document/devops/*/1": [submit("Tally counts words, as mended.")],
    "document/devops/1/1": [
        write("README.md", README),
        write("docs/DELIVERY.md", "Delivered."),
        submit("Tally counts words. Run ./start.sh WORDS."),
    ],
}
