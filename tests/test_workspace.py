"""Merging lanes, surveying, and breaking code, on real git."""

import shutil
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.jobs import Content
from domain.project import Project
from domain.stacks import new_part
from gates.mutation import mutants
from workspace import survey
from workspace.memo import Memo
from workspace.merge import assemble, conflicts
from workspace.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store.git")


def commit(store, parent, files):
    edits = {path: text and store.write(text.encode()) for path, text in files.items()}
    return store.commit(store.edit(parent, edits), parent, "Change")


@settings(max_examples=25)
@given(
    st.lists(
        st.dictionaries(
            st.sampled_from(["a", "b", "c/d", "中 文"]), st.sampled_from(["top", "end", "all"]), min_size=1
        ),
        min_size=2,
        max_size=3,
    )
)
def test_no_lanes_work_is_dropped_and_the_result_is_always_the_same(store, lanes):
    middle = "1\n2\n3\n"
    base = commit(store, "", {"a": middle, "b": middle})
    shapes = {"top": "{}\n" + middle, "end": middle + "{}\n", "all": "{}\n"}
    changes = [
        commit(store, base, {path: shapes[shape].format(f"lane-{n}") for path, shape in lane.items()})
        for n, lane in enumerate(lanes)
    ]

    merged = assemble(store, Content(head=base, changes=changes))

    shutil.rmtree(store.git_dir / "merges")
    assert merged == assemble(store, Content(head=base, changes=changes))
    assert all(f"lane-{n}" in store.text(merged, path) for n, lane in enumerate(lanes) for path in lane)
    assert all(sum(path in lane for lane in lanes) > 1 for path in conflicts(store, base, merged))


def test_dependencies_of_two_lanes_both_stay_and_other_clashes_are_kept_aside(store):
    manifest = "# Ours.\n[project]\ndependencies = [{}]\n"
    base = commit(store, "", {"pyproject.toml": manifest.format('"a"'), "gone": "old"})
    one = commit(
        store, base, {"pyproject.toml": manifest.format('"a", "b"'), "gone": None, "x": "file", "bin": "\0one"}
    )
    two = commit(
        store, base, {"pyproject.toml": manifest.format('"a", "c"'), "gone": "new", "x/y": "inner", "bin": "\0two"}
    )

    merged = assemble(store, Content(head=base, changes=[one, two]))

    text = store.text(merged, "pyproject.toml")
    assert tomllib.loads(text)["project"]["dependencies"] == ["a", "b", "c"] and "# Ours." in text
    assert store.text(merged, "gone") == "new"
    assert conflicts(store, base, merged) == ["bin.lane-conflict", "x.lane-conflict"]


def test_the_survey_shows_what_the_brief_points_at_and_stays_within_its_bound(store):
    filler = store.write(b"def other(value):\n    pass\n")
    big = "x = 1\n" * 9000 + "def parse_date(value):\n    return 'the-culprit'\n" + "y = 2\n" * 9000
    files = {f"pkg{n % 40}/module_{n}.py": filler for n in range(3000)}
    files |= {"deep/in/dates.py": store.write(big.encode()), "AGENTS.md": store.write(b"Rule. " * 9000)}
    head = store.commit(store.edit("", files), "", "All")
    project = Project(path=".", name="p", existing=True, parts=[new_part("python")])

    found = survey.survey(store, head, project, "`parse_date` loses its `value`")

    assert "the-culprit" in found.excerpts["deep/in/dates.py"] and "deep/in/dates.py" in found.layout
    assert len(found.layout) + len("".join([*found.rules.values(), *found.excerpts.values()])) <= survey.MAX_CHARACTERS


@pytest.mark.parametrize("more", ["", "; see tests/test_prices.py", " in export.csv, so note it in CHANGELOG.md"])
def test_the_survey_follows_a_named_function_to_what_it_calls(store, more):
    noise = "".join(f"def unrelated_{n}():\n    return {n}\n\n" for n in range(99))
    texts = {
        "app/prices.py": f"{noise}def total(items):\n    return rounded(sum(items))\n",
        "tests/test_prices.py": "def test_total():\n    assert total([]) == 0\n",
        "CHANGELOG.md": "Nothing yet.",
        "app/money.py": f"{noise}# Half up.\ndef rounded(amount):\n    return 'the-culprit'\n",
    }
    head = store.commit(store.edit("", {path: store.write(text.encode()) for path, text in texts.items()}), "", "All")
    project = Project(path=".", name="p", existing=True, parts=[new_part("python")])

    found = survey.survey(store, head, project, f"total() is a cent off{more}")

    assert "# Half up.\ndef rounded(amount):\n    return 'the-culprit'" in found.excerpts["app/money.py"]
    assert "unrelated_50" not in "".join(found.excerpts.values())


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "s = 'é中'\ndef f(x: 1 + 1):\n    return x < 1\n", {"x >= 1", "x < 2", "None"}),
        ("a.js", "let s = 'é😀'\nfunction f(x) {\n  return x === true\n}", {"x !== true", "x === false", "undefined"}),
    ],
)
def test_breakages_touch_only_the_changed_lines(path, text, expected):
    broken = [text[: m.start] + m.new + text[m.end :] for m in mutants(path, text, {2, 3})]

    assert {each.partition("return ")[2].partition("\n")[0] for each in broken} == expected


def test_a_memo_forgets_its_oldest_answers_and_keeps_no_huge_one():
    memo = Memo(80_000)
    for number in range(20):
        memo.keep(number, bytes(9000))
    assert memo.keep("huge", bytes(20_000)) and memo.recall("huge") is None
    assert [number for number in range(20) if memo.recall(number)] == list(range(13, 20))


def test_a_name_that_moves_is_looked_up_afresh(tmp_path):
    store = Store(tmp_path / "store.git")
    for text in ("one", "two"):
        commit = store.commit(store.edit("", {"file": store.write(text.encode())}), "", text)
        store.git("update-ref", "refs/heads/tip", commit)
        assert store.text(store.tree("tip"), "file") == store.text(commit, "file") == text
