"""What a role is told about a repository before it asks: a ranked map, and the files that the brief points at."""

import math
import re
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from domain.base import Frozen, clean, shorten
from domain.project import Project
from domain.scope import is_prose, matches
from workspace.excerpts import cut, reach
from workspace.repository import SUBMODULE, Repository
from workspace.syntax import language_of

MAP_CHARACTERS = 3000
EXCERPT_CHARACTERS = 12_000
RULES_CHARACTERS = 3000
MAX_CHARACTERS = MAP_CHARACTERS + EXCERPT_CHARACTERS + RULES_CHARACTERS + 2000
"""With room for the marks that show where text was left out."""
_RULE_FILES = ("agents.md", "claude.md", "contributing.md", "contributing.rst", ".github/contributing.md")
_MAX_TERMS = 12
_LARGEST_SEARCHED = 512 * 1024
_LINES_AROUND = (6, 45)
_HEAD_LINES = 12
_NEIGHBOURS = 100
_CONSIDERED = 500
_TEST_NAME = re.compile(r"(test\w|[_.](test|spec))[^/]*$")
_CALLEE_CHARACTERS = 2500
_SAMPLE_CHARACTERS = 1200
_NAMED = 1000
"""The score of a file that the brief names."""
Kept = dict[str, set[int]]


class Survey(Frozen):
    layout: str
    rules: dict[str, str]
    excerpts: dict[str, str]


def survey(repository: Repository, commit: str, project: Project, brief: str) -> Survey:
    files, (names, words) = repository.files(commit), _terms(brief)
    holders = _holders(repository, commit, names)
    if not any(_is_source(path, project) for paths in holders.values() for path in paths):
        holders, names = _holders(repository, commit, words), []
    scores = _scores(files, holders, project, brief)
    ranked = sorted(files, key=lambda path: (-scores[path], path.count("/"), path))
    rule_files = [path for path in files if path.lower() in _RULE_FILES]
    rules = {path: shorten(repository.text(commit, path), RULES_CHARACTERS // len(rule_files)) for path in rule_files}
    shares = _choose([path for path in ranked[:_CONSIDERED] if path not in rules], scores, project)
    defined, found = _definitions(repository, commit, project, list(shares), names)
    excerpts = {path: cut(repository.text(commit, path), lines) for path, lines in defined.items()}
    room = EXCERPT_CHARACTERS - sum(map(len, excerpts.values()))
    shares = {path: share for path, share in shares.items() if path not in defined}
    for path, share in shares.items():
        limit = room * share // max(3, sum(shares.values()))
        # Beside the definitions, a file that the brief does not name is only a sample. So is an unrelated test.
        if not scores[path] or (defined and scores[path] < _NAMED):
            limit = min(limit, _SAMPLE_CHARACTERS)
        excerpts[path] = _excerpt(repository.text(commit, path), found or list(holders), limit)
    texts = {clean(path): text for path, text in excerpts.items() if "\0" not in text}
    return Survey(layout=clean(layout(ranked)), rules=rules, excerpts=texts)


def _is_source(path: str, project: Project) -> bool:
    return path.endswith(project.suffixes or "") and not is_prose(path) and not matches(path, project.patterns("tests"))


def _choose(ranked: list[str], scores: Counter[str], project: Project) -> dict[str, int]:
    """The files to show, with their shares of the room. One test goes with them, for the project's habits."""
    tests = [path for path in ranked if matches(path, project.patterns("tests"))]
    others = [path for path in ranked if scores[path] > 0 and path not in tests]
    best = next((scores[path] for path in others if _is_source(path, project)), 0)
    samples = [p for p in tests if scores[p] or (p.endswith(project.suffixes) and _TEST_NAME.search(p))]
    return dict.fromkeys([path for path in others if scores[path] >= best / 2][:3], 2) | dict.fromkeys(samples[:1], 1)


def layout(ranked: Collection[str]) -> str:
    """As many paths as fit, in their order of rank, then a count of the rest by folder."""
    shown, rest, room = [], Counter[str](), MAP_CHARACTERS * 4 // 5
    for path in ranked:
        room -= len(path) + 1
        if room >= 0:
            shown.append(path)
        else:
            rest[path.partition("/")[0] + "/" if "/" in path else "./"] += 1
    counts = ", ".join(f"{folder} {count}" for folder, count in rest.most_common(20))
    return "\n".join(sorted(shown)) + (f"\nMore files: {counts[: MAP_CHARACTERS // 6]}" if rest else "")


def _terms(brief: str) -> tuple[list[str], list[str]]:
    """The words that look like code, and the longest words."""
    words = dict.fromkeys(re.findall(r"[A-Za-z_][A-Za-z0-9_]{2,60}", brief))
    marked = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`|\w+\(|\w\.\w{4,}", brief)), re.A))
    code = [word for word in words if word in marked or re.search(r"_|[a-z][A-Z]", word)]
    return code[:_MAX_TERMS], sorted(words, key=len, reverse=True)[:_MAX_TERMS]


def _holders(repository: Repository, commit: str, terms: list[str]) -> dict[str, list[str]]:
    """The files in which each term occurs as a word. Each file is read once, whatever the number of terms."""
    files = repository.files(commit)
    # With the term first, the search skips ahead as fast as for plain text.
    words = {term: re.compile(rf"{term}(?<!\w{term})\b".encode()) for term in terms}

    def search(paths: list[str]) -> list[tuple[str, str]]:
        sizes = repository.sizes([files[path].blob for path in paths])
        small = [path for path, size in zip(paths, sizes, strict=True) if size <= _LARGEST_SEARCHED]
        texts = repository.read_many(commit, small).items()
        return [(t, path) for path, text in texts for t in terms if t.encode() in text and words[t].search(text)]

    paths = [path for path, entry in files.items() if terms and entry.mode != SUBMODULE]
    holders: dict[str, list[str]] = {}
    with ThreadPoolExecutor(3) as pool:
        for found in pool.map(search, [paths[start : start + 2000] for start in range(0, len(paths), 2000)]):
            for term, path in found:
                holders.setdefault(term, []).append(path)
    return holders


def _scores(files: Collection[str], holders: dict[str, list[str]], project: Project, brief: str) -> Counter[str]:
    scores = Counter[str]()
    for paths in holders.values():
        rarity = round(10 * math.log(1 + len(files) / len(paths)))
        scores.update(dict.fromkeys(paths, rarity))
    mentioned = set(re.findall(r"[\w./-]*\w", brief.lower(), re.A))
    suffixes = project.suffixes
    for path in files:
        name = path.lower().rpartition("/")[2]
        if path.lower() in mentioned or (name in mentioned and "." in name):
            scores[path] += _NAMED
        elif (stem := name.partition(".")[0]) in mentioned and path.endswith(suffixes):
            scores[path] += 150 if len(stem) > 6 else 30  # A short name may be an everyday word.
        elif path in scores and (is_prose(path) or not path.endswith(suffixes or "")):
            scores[path] //= 3
    return scores


def _definitions(
    repository: Repository, commit: str, project: Project, paths: list[str], names: list[str]
) -> tuple[Kept, list[str]]:
    """Where the brief names functions or classes: those, and the nearest of what they call in their folders.

    Also gives the names that were found.
    """
    folders = {path.rpartition("/")[0] for path in paths}
    near = [p for p in repository.files(commit) if p.rpartition("/")[0] in folders and language_of(p)]
    near = [p for p in dict.fromkeys([*paths, *near[:_NEIGHBOURS]]) if _is_source(p, project)]
    texts = {p: data.decode("utf-8-sig", "replace") for p, data in repository.read_many(commit, near).items()}
    texts = {path: text for path, text in texts.items() if len(text) <= _LARGEST_SEARCHED}
    kept: Kept = {}
    reached, for_named, for_callees = list(reach(texts, names, 2)), EXCERPT_CHARACTERS * 2 // 3, _CALLEE_CHARACTERS
    for _, hops, path, span in reached:
        head = _HEAD_LINES if len(texts[path]) > _SAMPLE_CHARACTERS else texts[path].count("\n") + 1
        lines = {*range(head), *span} - kept.get(path, set())
        size = len(cut(texts[path], lines))
        if not hops and (for_named := for_named - size) < 0:
            return {}, []  # Too much is named to show whole.
        if not hops or size <= for_callees:
            kept[path] = lines | kept.get(path, set())
            for_callees -= size if hops else 0
    return kept, [each.name for each in reached if not each.hops]


def _excerpt(text: str, terms: list[str], limit: int) -> str:
    """The whole file if it fits, or else its head and the lines around the brief's words, definitions first."""
    if len(text) <= limit:
        return text
    lines = text.split("\n")
    word = "|".join(terms) or r"\A\Z."
    definition = re.compile(rf"\b(?:def|class|func|fn|function|struct|type|const)\b[^=#]*?\b(?:{word})\b", re.I)
    hits = [n for n, row in enumerate(lines) if len(row) < 400 and definition.search(row)]
    hits += [n for n, row in enumerate(lines) if re.search(rf"\b(?:{word})\b", row)]
    before, after = _LINES_AROUND
    kept: set[int] = set()
    for window in (range(_HEAD_LINES), *(range(max(hit - before, 0), hit + after) for hit in hits[:50])):
        for number in window:
            if number < len(lines) and number not in kept and (limit := limit - len(lines[number]) - 1) > 0:
                kept.add(number)
    return cut(text, kept)
