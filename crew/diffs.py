"""A change as text for a model to read: source first, and nothing left out in silence."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.scope import PACKAGING, matches
from workspace.store import Store

GENERATED = ("package-lock.json", "Cargo.lock", "go.sum", "yarn.lock", "pnpm-lock.yaml", "uv.lock", "poetry.lock")
_CONTEXT_LINES = 12


@dataclass(frozen=True)
class Diffs:
    store: Store
    before: str
    after: str
    skipped: list[str]
    """Patterns of files that are not this reader's concern."""
    tests: list[str]

    def _files(self) -> Iterator[tuple[str, str]]:
        """Each path with its diff, which is empty for a binary or generated file."""
        paths = [c.path for c in self.store.changes(self.before, self.after) if not matches(c.path, self.skipped)]
        # What some readers lack comes last, so that their prompts start alike.
        for path in sorted(paths, key=lambda path: (matches(path, PACKAGING), matches(path, self.tests))):
            diff = "" if path.endswith(GENERATED) else self.store.diff(self.before, self.after, [path], _CONTEXT_LINES)
            yield path, "" if "\nBinary files " in diff else diff

    def within(self, limit: int) -> tuple[str, list[str]]:
        """The whole files that fit, and the names of the rest."""
        shown, unshown = [], []
        for path, diff in self._files():
            if 0 < len(diff) <= limit:
                shown.append(diff)
                limit -= len(diff)
            else:
                unshown.append(path)
        return "".join(shown), unshown

    def split(self, limit: int) -> tuple[list[str], list[str]]:
        """All of it, in parts of about `limit` characters, and the names of files that are not text to read."""
        parts, unread = [""], []
        for path, diff in self._files():
            unread += [] if diff else [path]
            heading = ""
            while diff:
                end = len(diff) if len(diff) <= limit else diff.rfind("\n", 0, limit) + 1 or limit
                if parts[-1] and len(parts[-1]) + end > limit:
                    parts.append("")
                parts[-1] += heading + diff[:end]
                diff, heading = diff[end:], f"(the diff of {path}, continued)\n"
        return parts, unread
