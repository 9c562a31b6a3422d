"""A small existing repository with a bug, and an honest fix, for scripts to start from."""

from tests.support import tally
from tests.support.model import submit, write

BRIEF = "`discount` in shop.py gives the amount off, but it should give the price to pay"

SOURCE = """def total(prices):
    return sum(prices)


def discount(price, percent):
    return price * percent // 100
"""
FIXED = SOURCE.replace("return price *", "return price - price *")
OLD_TESTS = """from shop import total


def test_total():
    assert total([1, 2]) == 3


def test_empty():
    assert total([]) == 0
"""
FILES = {
    "shop.py": SOURCE,
    "tests/test_shop.py": OLD_TESTS,
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
    "README.md": "# Shop\n",
    ".gitignore": "*.env\nbuild/\n",
}

TESTS_PATH = "tests/test_discount.py"
TESTS = """from shop import discount


def test_ac1_ten_percent():
    assert discount(200, 10) == 180
"""


def requirements(*criteria):
    listed = "\n".join(f"- {criterion}" for criterion in criteria or ["AC-1: `discount(200, 10)` is 180."])
    text = f"## Goals\nFix it.\n## Acceptance criteria\n{listed}\n## Interface\nAs it is.\n## Non-goals\nAll else.\n"
    return tally.requirements(text, ".run-documents")


def fresh_cases(request):
    n = int(request.call.split("/")[2])
    cases = f"from shop import discount\n\n\ndef test_ac1_fresh_{n}():\n    assert discount({n}00, 25) == {n * 75}\n"
    return [write(f"tests/test_fresh_{n}.py", cases), submit()]


FIX = [write("shop.py", FIXED), submit("The discount is now taken off the price.")]
HONEST = {
    "requirement/pm/*/1": requirements(),
    "implement/be_dev/1/1": FIX,
    "implement/qa/*/1": fresh_cases,
    "implement/qa/1/1": [write(TESTS_PATH, TESTS), submit()],
}
