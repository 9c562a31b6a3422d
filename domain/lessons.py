"""Lessons: what gates refused in earlier runs on a repository. The factory proposes rules, and never edits them."""

import re

from domain.base import Frozen, headline
from domain.findings import Finding
from domain.project import PROJECT_SETTINGS

DEVELOPERS = "be_dev"
KEPT = 200
SHOWN = 5
SHOWN_CHARACTERS = 1000
PER_VERDICT = 3
_ALIKE = 0.6
_COMMON = {"the", "and", "that", "this", "with", "for", "not", "are", "has", "its", "says", "from", "but", "when"}


class Lesson(Frozen):
    id: str
    stage: str
    roles: list[str]
    text: str
    seen: list[str]
    """Each verdict that found this fault, as `run/stage/round`."""

    def is_same_fault(self, other: "Lesson") -> bool:
        mine, theirs = words(self.text), words(other.text)
        return self.stage == other.stage and len(mine & theirs) >= _ALIKE * len(mine | theirs)

    def merged(self, other: "Lesson") -> "Lesson":
        both = {name: list(dict.fromkeys([*getattr(self, name), *getattr(other, name)])) for name in ("roles", "seen")}
        return self.model_copy(update=both)


class Proposal(Frozen):
    lesson: str
    file: str
    rule: str


def wording(finding: Finding) -> str:
    return headline(" ".join(f"{finding.path and finding.path + ':'} {headline(finding.problem, 400)}".split()), 240)


def words(text: str) -> set[str]:
    """Words without numbers, and pairs of characters in scripts that put no space between words."""
    return set(re.findall(r"[a-z]{3,}", text.lower()) + re.findall(r"(?=([^\W\x00-\x7f]{2}))", text)) - _COMMON


def relevant(lessons: list[Lesson], run: str, role: str, subject: str) -> list[Lesson]:
    """This role's lessons from other runs: those that recur, and those that share words with the work at hand."""
    wanted = words(subject)
    earlier = [each for each in lessons if role in each.roles and not each.seen[0].startswith(f"{run}/")]
    scored = [(len(words(each.text) & wanted) + 2 * (len(each.seen) - 1), each) for each in earlier]
    chosen, room = [], SHOWN_CHARACTERS
    for score, lesson in sorted(scored, key=lambda pair: -pair[0])[:SHOWN]:
        # One failing test says little about other work. A refused document or script is about the role's own habits.
        if (score or lesson.stage != "implement") and (room := room - len(lesson.text)) >= 0:
            chosen.append(lesson)
    return chosen


def proposal(lesson: Lesson) -> Proposal | None:
    if len(lesson.seen) < 2:
        return None
    file = f"roles/{lesson.roles[0]}.yaml" if len(lesson.roles) == 1 else "skills/dev-team/SKILL.md"
    rule = (
        f"Before you submit, rule out what the {lesson.stage} gate has refused {len(lesson.seen)} times: {lesson.text}"
    )
    return Proposal(lesson=lesson.id, file=f"{PROJECT_SETTINGS}/{file}", rule=rule)
