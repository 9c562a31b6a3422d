"""A lane's working copy, seen through its write scope."""

from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from domain.base import shorten
from domain.errors import Mistake
from domain.scope import Scope
from workspace import runner_settings, secrets
from workspace.bench import Bench, Workshop
from workspace.working_copy import contained, read_file


class Station:
    def __init__(self, shop: Workshop, scope: Scope, start: str, snapshot: str, cleanup: ExitStack) -> None:
        self.shop, self.scope, self.start, self.snapshot, self._cleanup = shop, scope, start, snapshot, cleanup
        self._written: set[str] = set()
        self._granted: set[str] = set()
        self._gone: list[str] = []
        self._dirty = False
        self._built = False

    @cached_property
    def bench(self) -> Bench:
        """Made on first use: a judge who only reads its order never needs one."""
        return self._cleanup.enter_context(self.shop.bench(self.snapshot))

    def read(self, path: str) -> str:
        return read_file(self.bench.root, path).decode(errors="replace")

    def writable(self, path: str) -> Path:
        root = self.bench.root
        file = contained(root, path)
        relative = file.relative_to(root).as_posix()
        if file != root / path:
            raise Mistake(f"{path} goes through a link or `..`; write to the file's own path, {relative}.")
        if why := self.scope.refusal(relative):
            raise Mistake(f"{relative} is outside your write scope: {why}.")
        if file.exists() and not file.is_file():
            raise Mistake(f"{relative} is not a regular file.")
        return file

    def write(self, path: str, text: str) -> None:
        file = self.writable(path)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise Mistake(f"{path} cannot be written: {error.strerror}.") from None
        if text.startswith("#!"):
            file.chmod(0o755)
        self._written.add(file.relative_to(self.bench.root).as_posix())
        self._dirty = True

    def ready_to_run(self) -> str:
        """Install the project if its dependencies changed. Returns a remark where that failed."""
        self._dirty = True
        if self.bench.provide() or not self._built:
            failure = self.bench.build()
            self._built = failure is None
            if failure:
                return f"(The project does not build yet: {shorten(failure[1].output.strip(), 600)})\n"
        return ""

    def grant(self, paths: set[str]) -> None:
        """Let changes that the engine made for the lane stand, whatever its scope."""
        self._granted |= paths
        self._dirty = True

    def checkpoint(self) -> str:
        """Commit what is in scope as the new snapshot, and undo the rest. Returns what the model should know."""
        if not self._dirty:
            return ""
        copy, store = self.bench.copy, self.shop.store
        seen = copy.touched()
        if not (touched := {*seen, *self._written}):
            self._granted, self._dirty = set(), False
            return ""
        self._gone += [path for path in touched if not (copy.root / path).exists()]
        restored = runner_settings.restore(copy, self.start, self.shop.project, touched)
        undone = copy.checkpoint(self._refusal, self._written, None if restored else seen)
        self._written, self._granted, self._dirty = set(), set(), False
        if (tree := copy.tree()) != store.tree(self.snapshot):
            self.snapshot = store.share(store.commit(tree, self.start, "Work in progress"))
        remarks = [f"Undone: {path} ({why})." for path, why in list(undone.items())[:10]]
        remarks += [f"Undone in {path}: it must parse, and keep the test runner's settings." for path in restored]
        return "".join(f"\n{remark}" for remark in remarks)

    def _refusal(self, path: str) -> str | None:
        if why := None if path in self._granted else self.scope.refusal(path):
            return why
        # A secret that a later round removes would still be delivered in the history, so none is ever committed.
        with suppress(Mistake):
            return secrets.first_in(
                secrets.new_lines(self.read(path), self._lines_at_start(path)), path, self.shop.project
            )
        return None

    def _lines_at_start(self, path: str) -> set[str]:
        store = self.shop.store
        # A file may have been moved, so those that are gone count too.
        gone = [] if path in store.files(self.start) else self._gone
        return {
            row
            for content in store.read_many(self.start, [path, *gone]).values()
            for row in content.decode(errors="replace").split("\n")
        }
