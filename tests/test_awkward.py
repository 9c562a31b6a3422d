"""Honest runs that a strict engine could wrongly stop. Every one is delivered."""

from tests.support import shop, tally
from tests.support.factory import cli, git, repository
from tests.support.model import block, call, run, submit, write

DEV, QA, ARBITER = "implement/be_dev", "implement/qa", "implement/arbiter"


def deliver(factory, script=None, *flags, files=shop.FILES):
    repository(factory.repo, files)
    return factory.delivered(factory.start(script, *flags, base=shop.HONEST, brief=shop.BRIEF))


def dispute(path, test):
    return submit(disputes=[{"path": path, "test": test, "reason": "The requirements say otherwise."}])


def ruling(path, test, wrong=True):
    return [submit(rulings=[{"path": path, "test": test, "test_is_wrong": wrong, "reason": "See AC-1."}])]


def evidence(done, number):
    return done["definition_of_done"][number - 1]


def test_a_wrong_acceptance_test(factory):
    script = {
        f"{QA}/1/1": [write(shop.TESTS_PATH, shop.TESTS.replace("180", "190")), submit()],
        f"{DEV}/2/1": [dispute(shop.TESTS_PATH, "test_ac1_ten_percent")],
        f"{ARBITER}/1/1": ruling(shop.TESTS_PATH, "test_ac1_ten_percent"),
        f"{QA}/3/1": [write(shop.TESTS_PATH, shop.TESTS), submit()],
    }
    deliver(factory, script)

    assert factory.model.request(f"{ARBITER}/1/1").header == "implement/reviewer/arbiter/1/1"
    assert "**Amended tests**\n\n- `tests/test_discount.py` test_ac1_ten_percent is ruled wrong" in factory.receipt


def test_a_dispute_that_is_turned_down(factory):
    script = {
        f"{DEV}/1/1": [write("shop.py", shop.FIXED.replace("- price", "+ price")), submit()],
        f"{DEV}/2/1": [dispute(shop.TESTS_PATH, "test_ac1_ten_percent")],
        f"{ARBITER}/1/1": ruling(shop.TESTS_PATH, "test_ac1_ten_percent", wrong=False),
        f"{DEV}/3/1": shop.FIX,
    }
    deliver(factory, script)

    assert "is ruled right" in factory.model.request(f"{DEV}/3/1").news and "Amended" not in factory.receipt


def test_an_old_test_that_the_change_outdates_is_renamed(factory):
    old = "from shop import discount\n\n\ndef test_amount_off():\n    assert discount(50, 10) == 5\n"
    script = {
        f"{DEV}/1/1": [shop.FIX[0], dispute("tests/test_old.py", "test_amount_off")],
        f"{ARBITER}/1/1": ruling("tests/test_old.py", "test_amount_off"),
        f"{QA}/2/1": [
            write("tests/test_old.py", old.replace("amount_off", "price_to_pay").replace("== 5", "== 45")),
            submit(),
        ],
    }
    deliver(factory, script, files=shop.FILES | {"tests/test_old.py": old})

    assert "test_price_to_pay" in factory.file("tests/test_old.py")
    assert cli("verify", factory.repo, "--commit", f"factory/{factory.run}").code == 0


def test_an_acceptance_test_that_is_itself_broken(factory):
    script = {
        f"{QA}/1/1": [write(shop.TESTS_PATH, shop.TESTS.replace("assert discount", "assert discont")), submit()],
        f"{QA}/2/1": [write(shop.TESTS_PATH, shop.TESTS), submit()],
    }
    deliver(factory, script)

    assert f"{DEV}/2/1" not in factory.model.calls


def test_a_pure_refactoring(factory):
    script = {
        "requirement/pm/*/1": shop.requirements("AC-1 [guard]: `discount(200, 10)` stays 20."),
        f"{DEV}/1/1": [write("shop.py", shop.SOURCE.replace("price * percent", "percent * price")), submit()],
        f"{QA}/1/1": [write(shop.TESTS_PATH, shop.TESTS.replace("180", "20")), submit()],
    }
    deliver(factory, script)

    assert "guards existing behaviour" in factory.receipt


def test_a_docs_only_change_that_the_review_sends_back(factory):
    script = {
        "requirement/pm/*/1": shop.requirements("AC-1 [judged]: the README explains discounts."),
        f"{DEV}/1/1": [write("README.md", "# Shop\nDiscounts exist."), submit()],
        f"{QA}/1/1": [submit()],
        "review/reviewer/1/1": block("README.md", "Discounts exist.", "It explains nothing."),
        f"{DEV}/2/1": [write("README.md", "# Shop\nA discount is a percentage."), submit()],
    }
    done = deliver(factory, script)

    assert "**judged, not proved**" in factory.receipt and evidence(done, 1)["state"] == "not applicable"


def test_a_baseline_with_failures(factory):
    files = shop.FILES | {
        "tests/test_bad.py": "def test_bad():\n    assert 0\n",
        "tests/test_worse.py": "import absent\n",
    }

    done = deliver(factory, files=files)

    assert "2 failed before this run too" in evidence(done, 2)["evidence"]


def test_a_flaky_test(factory):
    # It counts its runs outside the checkout, which needs the sandbox off, and fails every other time.
    counter = factory.folder / "runs"
    flaky = f"def test_moody():\n    with open({str(counter)!r}, 'a') as file:\n        file.write('x')\n        assert file.tell() % 2\n"

    deliver(factory, None, "--no-sandbox", files=shop.FILES | {"tests/test_moody.py": flaky})

    assert "flaky: tests.test_moody::test_moody" in factory.receipt
    assert f"{DEV}/2/1" not in factory.model.calls


def test_a_project_with_no_tests_yet(factory):
    deliver(factory, files={"shop.py": shop.SOURCE})

    assert factory.files() == ["shop.py", shop.TESTS_PATH]


def test_a_project_that_takes_its_version_from_git_and_has_a_linter(factory):
    manifest = (
        '[build-system]\nrequires = ["setuptools", "setuptools-scm"]\n[project]\nname = "shop"\ndynamic = ["version"]\n'
        '[tool.setuptools]\npy-modules = ["shop"]\n[tool.setuptools_scm]\n[tool.ruff.lint]\nselect = ["F401"]\n'
    )
    script = {
        f"{QA}/1/1": [write(shop.TESTS_PATH, "import os\n" + shop.TESTS), submit()],
        f"{QA}/2/1": [call("edit", path=shop.TESTS_PATH, old="import os\n", new=""), submit()],
    }
    done = deliver(factory, script, files=shop.FILES | {"pyproject.toml": manifest})

    assert "F401" in factory.model.request(f"{QA}/2/1").news and evidence(done, 5)["state"] == "passed"
    assert factory.files() == sorted([*shop.FILES, shop.TESTS_PATH])


def test_weak_tests_go_to_the_tester_once(factory):
    unused = "".join(f"\n\ndef spare_{n}(x):\n    return x + 1 if x > 2 else x - 1\n" for n in range(4))
    script = {f"{DEV}/1/1": [write("shop.py", shop.FIXED + unused), submit()], f"{QA}/2/1": [submit()]}
    deliver(factory, script)

    assert "deliberate breakages" in factory.model.request(f"{QA}/2/1").news
    assert f"{QA}/3/1" not in factory.model.calls and "review/reviewer/2/1" not in factory.model.calls


def test_a_reviewer_who_first_invents_a_quote_and_then_faults_a_locked_test(factory):
    script = {
        "review/reviewer/1/1": block(tally.SOURCE_PATH, "os.system(cmd)", "Injection."),
        "review/reviewer/1/2": block(shop.TESTS_PATH, "assert discount(200, 10)   == 180", "One case is too few."),
        f"{QA}/2/1": [write(shop.TESTS_PATH, shop.TESTS + "    assert discount(10, 0) == 10\n"), submit()],
    }
    deliver(factory, script)

    assert "is not in that file" in factory.model.request("review/reviewer/1/2").news
    assert "One case is too few." in factory.receipt and "review/reviewer/2/1" in factory.model.calls


def test_a_moved_file_whose_old_lines_a_scanner_dislikes_and_a_secret_that_is_taken_back(factory):
    key = "AKIA" + "A1B2" * 4
    script = {
        f"{DEV}/1/1": [run("mv calc.py formula.py"), write("shop.py", f"{shop.FIXED}KEY = '{key}'"), submit()],
        f"{DEV}/1/2": shop.FIX,
    }
    deliver(factory, script, files=shop.FILES | {"calc.py": "def calc(text):\n    return eval(text)\n"})

    assert "holds a secret" in factory.model.request(f"{DEV}/1/2").news and "formula.py" in factory.files()
    assert key not in git(factory.repo, "log", "-p", f"factory/{factory.run}")
