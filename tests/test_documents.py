"""Sections, criteria and verdict lines, as models really write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain import documents
from gates.startup import examples


@given(
    st.sampled_from(["Non-goals", "NON GOALS", "Out of scope", "非目标", "No objetivos (Non-goals)", "**Non-Goals**"]),
    st.sampled_from(["", "5. ", "五、", "2.1 ", "🚫 "]),
    st.sampled_from(["## {}", "# {} #", "{}\n---"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_numbering_case_and_language_do_not_matter(name, number, form, line_end):
    heading = form.format(name if form.startswith("{") else number + name)
    text = f"{heading}\n\nNo login.\n".replace("\n", line_end)

    assert documents.named(text, "non-goals") and not documents.named(text, "goals")
    assert "login" not in documents.outside_non_goals(text)


@pytest.mark.parametrize(
    "text",
    [
        "## Goals\n\n## Other\ntext",
        "## Goals\n<!-- later -->",
        "## Goals\n...",
        "Goals:\ntext",
        "```\n## Goals\ntext\n```",
        "> ## Goals\n> text",
    ],
)
def test_an_empty_or_quoted_section_does_not_count(text):
    assert not documents.named(text, "goals")


@pytest.mark.parametrize(
    "body",
    [
        "- AC-1: adds\n  numbers\n- AC-2 [guard]: stays\n- AC-3 [judged]: looks",
        "1. **AC-1**: adds numbers\n2. **AC-2** (Guard): stays\n3. **AC-3 [judged]:** looks",
        "| id | what |\n|-|-|\n| AC-1 | adds numbers |\n| AC-2 | [guard] stays |\n| AC-3 | [judged] looks |",
        "### AC-1 adds numbers\nAs in AC-7.\n### AC2【guard】stays\n### AC-3（judged）：looks",
    ],
)
def test_criteria(body):
    found = documents.criteria(f"## 验收标准\n{body}\n## Open questions\n- AC-9: dropped?")

    assert [(c.number, c.kind) for c in found] == [(1, "new"), (2, "guard"), (3, "judged")]
    assert found[0].text == "adds numbers"


def test_criteria_in_names():
    names = {"test_ac1_ac12_x[3]": [1, 12], "TestAC2Sort": [2], "AC-3: limits": [3], "test_mac1": [], "testHMAC256": []}

    assert {name: documents.criteria_named(name) for name in names} == names


@pytest.mark.parametrize(
    "text", ["Verdict: APPROVED", "Verdict: no\n\n## **Final verdict:** approved.", "结论：APPROVED"]
)
def test_a_pass(text):
    assert documents.last_verdict(text).upper() == "APPROVED"


@pytest.mark.parametrize(
    "text",
    [
        "APPROVED",
        "Verdict: NOT APPROVED",
        "Verdict: APPROVED or REJECTED",
        "Verdict: APPROVED\nVerdict: REJECTED",
        "> Verdict: APPROVED",
        "> He wrote\nVerdict: APPROVED",
        "```\nVerdict: APPROVED\n```",
        "    Verdict: APPROVED",
        "`Verdict: APPROVED`",
        '"Verdict: APPROVED"',
        "<!-- Verdict: APPROVED -->",
    ],
)
def test_no_pass(text):
    assert documents.last_verdict(text) != "APPROVED"


@given(st.text(alphabet="#>`-*: \nVerdictAPOV1C[]"))
def test_a_last_line_of_ones_own_wins_and_nothing_crashes(text):
    documents.criteria(text)

    assert documents.last_verdict(f"{text}\n\nVerdict: REJECTED") in ("REJECTED", documents.last_verdict(text))


def test_examples_are_the_runnable_blocks_under_interface():
    readme = "# My API\n## Install\n```sh\npip\n```\n## Usage\n```console\n$ a\nout\n```\n```text\nb\n```\n### More\n```python\nc\n```"

    assert examples(readme) == ["bash -e -c a", "python -c 'c\n'"]


@pytest.mark.parametrize("label", ["AC-1:", "**AC-1:**", "`AC-1` -", "AC-1 [guard]:"])
def test_a_criterion_keeps_the_start_of_its_text(label):
    (criterion,) = documents.criteria(f"## Acceptance criteria\n- {label} `--large` works.")

    assert criterion.text == "`--large` works."
