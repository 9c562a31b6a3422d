"""The review desk: as a command, in mid-work, and as the review stage."""

import threading

import pytest

from domain.desk import Opinion
from domain.evidence import Turn
from ledger.runs import Ledger
from ledger.shelf import RepositoryShelf
from tests.support import shop
from tests.support.factory import cli, repository
from tests.support.model import APPROVE, ScriptedModel, block, call, run, submit, write

FAULT = block("shop.py", "return price * percent // 100", "It gives the amount off.")


def decide(decision, quote="shop.py"):
    return [call("decide", decision=decision, reason="Because.", quote=quote)]


@pytest.fixture
def desk(tmp_path):
    repository(
        tmp_path,
        shop.FILES | {"till.py": "from shop import *\n\ndue = discount(total([]), 5)\n", ".gitignore": "home/"},
    )
    model = ScriptedModel()

    def review(*arguments):
        return cli("review", *arguments, "--model", "m", "--base-url", model.url, "--json")

    model.review = review
    yield model
    model.close()


def test_a_clear_request_skips_finance_and_its_duplicate_costs_no_call(desk, tmp_path):
    desk.script = {"*": FAULT}
    request = ["shop.py", "--function", "discount", "--goal", "The price to pay"]

    first, again = desk.review(*request), desk.review(*request)

    assert (first.code, first["verdict"], first["finance"], first["from_history"]) == (1, "reject", None, False)
    assert (again["findings"], again["from_history"]) == (first["findings"], True)
    (asked,) = desk.requests
    assert "due = discount(total([]), 5)" in asked.text, "the engine adds the callers"
    assert [tool["function"]["name"] for tool in asked.body["tools"]] == ["submit", "blocked"]
    (tmp_path / "shop.py").write_text(shop.SOURCE + "# Changed.\n")
    assert not desk.review(*request)["from_history"]


@pytest.mark.parametrize("decision", ["allow", "smaller_scope", "block", "more_information"])
def test_only_allow_starts_the_audit(desk, decision):
    desk.script = {"*.finance/*": decide(decision)}

    outcome = desk.review("shop.py", "--question", "Is it worth it?")
    desk.review("shop.py", "--question", "Is it worth it?")

    allowed = decision == "allow"
    assert (outcome.code, outcome["finance"]["decision"]) == (int(not allowed), decision)
    assert desk.calls == ["review/command.finance/1/1", *["review/command.audit/1/1"] * allowed]
    assert [each["finance"]["decision"] for each in desk.review("--history")["reviews"]] == [decision]
    assert {row["purpose"] for row in cli("usage", "--json")["by_purpose"]} == {"finance", *["audit"] * allowed}


@pytest.mark.parametrize(
    ("request_", "doubt"), [(["README.md"], "no code"), (["shop.py", "--function", "absent"], "nowhere in the files")]
)
def test_finance_is_asked_where_there_is_doubt(desk, request_, doubt):
    desk.script = {"*": decide("block", request_[0])}

    desk.review(*request_)

    assert doubt in desk.requests[0].text


def test_invented_quotes_are_refused_and_nothing_can_be_run(desk):
    desk.script = {
        "*.finance/1/1": decide("block", "words that nobody wrote"),
        "*.finance/1/2": decide("allow", "worth it"),
        "*.audit/1/1": [run("touch ran"), *block("shop.py", "os.system(price)", "Injection.")],
        "*.audit/1/2": block("shop.py", "os.system(price)", "Injection."),
        "*.audit/1/3": FAULT,
    }

    outcome = desk.review("shop.py", "--question", "Is it worth it?")

    assert "`quote` is not in the request" in desk.requests[1].news
    assert "no tool 'run'" in desk.requests[3].news and "is not in that file" in desk.requests[4].news
    assert [finding["problem"] for finding in outcome["findings"]] == ["It gives the amount off."]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["../outside"], "outside"),
        (["link"], "outside"),
        (["binary"], "binary"),
        (["big"], "over 256 KiB"),
        (["a", "b", "c"], "over 512 KiB"),
        ([".git/config"], "not a file of"),
    ],
)
def test_file_limits(desk, tmp_path, files, cause):
    (tmp_path / "link").symlink_to("/etc/passwd")
    for name, content in {"binary": b"\0", "big": b"x" * (2**18 + 1), **dict.fromkeys("abc", b"x" * 2**18)}.items():
        (tmp_path / name).write_bytes(content)

    outcome = desk.review(*files)

    assert (outcome.code, desk.calls) == (2, []) and cause in outcome.err


def test_with_no_file_it_reviews_what_is_uncommitted_or_else_the_whole_repository(desk, tmp_path):
    assert desk.review()["kind"] == "supervision" and '<file path="till.py">' in desk.requests[0].text

    (tmp_path / "shop.py").write_text(shop.FIXED)
    (tmp_path / "untracked.py").write_text("unseen")
    desk.script = {
        "*": block("shop.py", "def discount(price, percent):\n    return price - price", "Rounds the wrong way.")
    }

    assert desk.review()["verdict"] == "reject"
    assert "+    return price - price" in desk.requests[1].text and "unseen" not in desk.requests[1].text


def test_an_untracked_source_file_is_neither_sent_nor_passed_over(desk, tmp_path):
    (tmp_path / "new.py").write_text("x = 1\n")

    assert "new.py is untracked" in desk.review()["error"] and not desk.requests


def test_history_is_kept_in_order_per_repository_and_pruned(tmp_path, monkeypatch):
    monkeypatch.setattr("ledger.shelf.REVIEWS_KEPT", 3)
    database = Ledger(f"sqlite:///{tmp_path}/ledger.db").database
    mine, other = RepositoryShelf(database, "mine"), RepositoryShelf(database, "other")

    for shelf, subject in [(other, "x"), *((mine, letter) for letter in "abcde")]:
        shelf.keep_answer("run", subject, Opinion(kind="audit", subject=subject))

    assert [opinion.subject for _, opinion in mine.answers()] == ["c", "d", "e"]
    assert other.answer_to("x") and not other.answer_to("e")


def test_in_mid_work_audits_go_to_the_writer_supervision_to_the_planner_and_one_reminder_is_given(factory):
    repository(factory.repo, shop.FILES)
    dev = "implement/be_dev"
    script = {
        f"{dev}/1/1": [write("shop.py", shop.SOURCE + "# Draft.\n")],
        f"{dev}/1/2": "I think that is all.",
        f"{dev}/1/3": "Really.",
        f"{dev}/1/4": [
            call("audit", files=["shop.py"], function="discount", goal="The price to pay", question="Worth it?")
        ],
        f"{dev}.*.finance/*": decide("allow"),
        f"{dev}.*.audit/*": FAULT,
        f"{dev}/1/5": [shop.FIX[0], call("audit", files=["shop.py", "tests/test_shop.py"], goal="A shop"), submit()],
        f"{dev}.*.supervision/*": block("shop.py", "def total(prices):", "Totals ignore discounts."),
        "implement/planner/1/1": [submit(requests=[{"path": "shop.py", "change": "Say so in a comment."}])],
        "review/reviewer/1/1": [run("true")],
    }

    factory.delivered(factory.start(script, base=shop.HONEST, brief=shop.BRIEF))

    told = lambda name: factory.model.request(name).news  # noqa: E731
    assert "nobody has reviewed" in told(f"{dev}/1/3") and "nobody has reviewed" not in told(f"{dev}/1/4")
    assert "Blocking, in shop.py: It gives the amount off." in told(f"{dev}/1/5")
    assert "Totals ignore discounts." in told("implement/planner/1/1") and "Say so in a comment." in told(f"{dev}/2/1")
    assert "You can run nothing" in told("review/reviewer/1/2")
    assert [row["purpose"] for row in factory("usage")["by_purpose"]] == [
        "audit",
        "execution",
        "finance",
        "supervision",
    ]
    assert not [name for name in factory.model.calls if name.startswith("review") and "finance" in name]


def test_a_large_change_is_reviewed_in_parts_side_by_side_and_nothing_goes_unread(factory):
    repository(factory.repo, shop.FILES)
    together = threading.Barrier(3, timeout=60)

    def part(request):
        together.wait()
        return block("words.txt", "word-39999-end", "Too many words.") if "word-39999-end" in request.text else APPROVE

    script = {
        "implement/be_dev/1/1": [
            shop.FIX[0],
            run("seq -f word-%g-end 25000 39999 > words.txt; head -c 9 /dev/zero > logo.png"),
            submit(),
        ],
        "implement/be_dev/2/1": [run("sed -i /39999/d words.txt"), submit()],
        "review/*/1/1": part,
    }
    factory.delivered(factory.start(script, base=shop.HONEST, brief=shop.BRIEF))

    reviews = [request for request in factory.model.requests if request.call.startswith("review")]
    assert sum(request.text.count("\n+word-") for request in reviews[:3]) == 15_000
    assert [request.call for request in reviews[3:]] == ["review/reviewer.3/2/1"], "only the objector looks again"
    assert (
        "Not read, being binary or generated: logo.png"
        in factory.control.ledger.book(factory.run).recall("turn/review/reviewer/1", Turn).hand_in.summary
    )


def test_an_audit_of_one_function_leaves_the_rest_of_a_large_file_out(desk, tmp_path):
    filler = "".join(f"def other_{n}():\n    return {n}\n\n\n" for n in range(3000))
    (tmp_path / "big.py").write_text(
        f"{filler}def wanted(\n    x,\n):\n    return other_1500() + x\n\n\n{filler.replace('other', 'more')}"
    )

    assert desk.review("big.py", "--function", "wanted")["finance"] is None

    (text,) = (request.text for request in desk.requests)
    assert "return other_1500() + x" in text and "return 1500" in text and len(text) < 5000
