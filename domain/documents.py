"""Reading Markdown documents: sections, acceptance criteria, verdict lines and examples."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

import yaml

from domain.base import DATA, Frozen
from domain.router import security_mechanisms

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CRITERION = re.compile(
    r"[\s|*_`\[(]*(?:[x ]\]\s*)?[*_`]*AC[-‑ ]?(\d{1,4})(?!\d|\.\d)[*_`\])]*[\s*:：.|]*(?:[—–-]\s+)?(.*)", re.I
)
_MARK = re.compile(r"[\[(（【](guard|judged)[\])）】]", re.I)
_VERDICT = re.compile(r"(?:\d+[.)]\s*)?(?:final )?(?:verdict|结论|結論)\s*:\s*(.*)", re.I)


class Criterion(Frozen):
    number: int
    text: str
    kind: Literal["new", "guard", "judged"] = "new"
    """`guard` keeps behaviour that is already there; `judged` is one that no test can check."""


@dataclass
class Section:
    heading: str
    level: int
    lines: list[str] = field(default_factory=list)
    """Its prose, and that of its subsections."""
    fences: list[tuple[str, str]] = field(default_factory=list)
    """Its code blocks, as language and text."""

    @property
    def filled(self) -> bool:
        return bool(self.fences) or any(re.search(r"\w", line) for line in self.lines)

    def is_named(self, name: str) -> bool:
        """Whether the heading holds the name. Longer names claim their words first: "Non-goals" is not "Goals"."""
        heading, wanted = _words(self.heading), _words(name).strip()
        for words, meaning in _section_names():
            if words in heading:
                if meaning == wanted:
                    return True
                if words.strip() not in wanted:
                    heading = heading.replace(words, " ")
        return _words(name) in heading


def _words(text: str) -> str:
    """Latin-script words between spaces, so that they match whole, with other scripts left unspaced."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    spaced = re.sub(r"[a-z]+", r" \g<0> ", re.sub(r"[\W\d_]+", " ", folded))
    return re.sub(" +", " ", spaced)


@cache
def _section_names() -> list[tuple[str, str]]:
    names: dict[str, list[str]] = yaml.safe_load((DATA / "sections.yaml").read_bytes())
    pairs = [(_words(alias), _words(name).strip()) for name, aliases in names.items() for alias in (name, *aliases)]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and the short commands read no document.

    return MarkdownIt()


def sections(text: str) -> list[Section]:
    found: list[Section] = []
    enclosing: list[Section] = []
    tokens = _markdown().parse(text)
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0:
            section = Section(tokens[index + 1].content, int(token.tag[1]))
            enclosing = [outer for outer in enclosing if outer.level < section.level]
            if _CRITERION.match(section.heading):
                for outer in enclosing:
                    outer.lines.append(section.heading)
            enclosing.append(section)
            found.append(section)
        for section in enclosing:
            if token.type in ("fence", "code_block") and token.content.strip():
                section.fences.append((token.info.strip().lower(), token.content))
            elif token.type == "inline" and tokens[index - 1].type != "heading_open":
                section.lines.extend(_entries(token.content))
    return found


def _entries(paragraph: str) -> list[str]:
    """A paragraph as one line, but for lines that start a criterion."""
    entries: list[list[str]] = []
    for line in paragraph.split("\n"):
        if not entries or _CRITERION.match(line):
            entries.append([])
        entries[-1].append(line.strip())
    return [" ".join(entry) for entry in entries]


def named(text: str, name: str) -> list[Section]:
    return [section for section in sections(text) if section.filled and section.is_named(name)]


def criteria(text: str) -> list[Criterion]:
    found: dict[int, Criterion] = {}
    for line in (line for section in named(text, "acceptance criteria") for line in section.lines):
        if match := _CRITERION.match(line):
            mark = _MARK.search(line)
            number, kind = int(match[1]), mark[1].lower() if mark else "new"
            wording = _MARK.sub("", match[2]).strip(" |*:")
            found.setdefault(number, Criterion.model_validate({"number": number, "text": wording, "kind": kind}))
    return list(found.values())


def criteria_named(test: str) -> list[int]:
    """The criteria in a test's name: `test_ac1_empty`, `TestAC2Sort`, `AC-3 and AC-4: limits`."""
    return sorted({int(n) for n in re.findall(r"(?:(?<![A-Za-z])(?:ac|Ac)|(?<![A-Z])AC)[-_ ]?(\d{1,4})(?!\d)", test)})


def pins_security(document: str) -> bool:
    return bool(security_mechanisms(outside_non_goals(document)))


def outside_non_goals(text: str) -> str:
    """The prose that says what will be built."""
    parsed = sections(text)
    excluded = {line for section in parsed if section.is_named("non-goals") for line in section.lines}
    return "\n".join(dict.fromkeys(line for section in parsed for line in section.lines if line not in excluded))


def last_verdict(text: str) -> str | None:
    """What the last `Verdict:` line says. Lines in quotes, code blocks and code spans do not count."""
    verdict, quoted = None, 0
    for token in _markdown().parse(text):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
        if token.type != "inline" or quoted:
            continue
        pieces = {"softbreak": "\n", "hardbreak": "\n", "code_inline": "`code`"}
        plain = "".join(pieces.get(child.type, child.content) for child in token.children or ())
        for line in unicodedata.normalize("NFKC", plain).split("\n"):
            if match := _VERDICT.fullmatch(line.strip()):
                verdict = match[1].strip(" .。!")
    return verdict
