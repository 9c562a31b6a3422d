"""Applying lanes' changes one after another. The result depends on their order alone, and loses nothing."""

import json
import re
import tempfile
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from domain.jobs import Content
from workspace.repository import SUBMODULE, SYMLINK, Change, Entry
from workspace.store import Store

_EARLIER = "another lane"
_ASIDE = ".lane-conflict"
# Every lane may add dependencies, and those meet on the same lines.
_STRUCTURED = ("pyproject.toml", "Cargo.toml", "Cargo.lock", "package.json", "package-lock.json")
_LISTS = ("go.mod", "go.sum", "requirements.txt", ".gitignore")


def assemble(store: Store, content: Content) -> str:
    """One commit that holds all of the content. Where two lanes clash, both versions stay, for `conflicts` to find."""
    store.need(content.head, *content.changes)
    tip = content.head
    for change in content.changes:
        tip = _applied(store, tip, change)
    return tip


def _applied(store: Store, tip: str, change: str) -> str:
    # Every gate and lane of a wave assembles much the same content, so each step is worked out once.
    note = store.git_dir / "merges" / f"{tip}-{change}"
    if note.exists() and len(known := note.read_text()) == len(tip):
        return known
    (commit,) = store.log("-1", change)
    merged = commit.id
    if commit.parent != tip:
        edits: dict[str, Entry | None] = {}
        for each in store.changes(commit.parent, commit.id):
            edits |= _apply(store, each, store.files(tip).get(each.path))
        tree = store.edit(tip, edits)
        # A file and a folder of the same name cannot both stay.
        if pushed_out := [lost for lost in store.changes(tip, tree) if lost.new is None and lost.path not in edits]:
            tree = store.edit(tree, {lost.path.replace("/", "_") + _ASIDE: lost.old for lost in pushed_out})
        merged = store.commit(tree, tip, commit.message, commit.author, commit.date)
    note.parent.mkdir(exist_ok=True)
    note.write_text(merged)
    return merged


def conflicts(store: Store, base: str, commit: str) -> list[str]:
    changed = store.read_many(commit, [change.path for change in store.changes(base, commit)])
    marker = re.compile(rb"^<{7} " + _EARLIER.encode() + rb"\r?$", re.M)
    return [path for path, content in changed.items() if path.endswith(_ASIDE) or marker.search(content)]


def _apply(store: Store, change: Change, current: Entry | None) -> dict[str, Entry | None]:
    path, old, new = change
    if current in (old, new):
        return {path: new}
    if current is None or new is None:
        return {path: current or new}
    aside: dict[str, Entry | None] = {path + _ASIDE: new}
    if {current.mode, new.mode} & {SYMLINK, SUBMODULE}:
        return aside
    ours, theirs, *was = store.blobs([entry.blob for entry in (current, new, old) if entry])
    if b"\0" in b"".join([ours, theirs, *was]):
        return aside
    return {path: store.write(_merge(store, path, b"".join(was), ours, theirs), new.mode)}


def _merge(store: Store, path: str, base: bytes, ours: bytes, theirs: bytes) -> bytes:
    name = path.rpartition("/")[2]
    if name in _STRUCTURED:
        try:
            if name.endswith(".json"):
                merged = _merge_values(json.loads(base or "{}"), json.loads(ours), json.loads(theirs))
                return json.dumps(merged, indent=2, ensure_ascii=False).encode() + b"\n"
            return tomlkit.dumps(_merge_values(*map(tomlkit.parse, (base, ours, theirs)))).encode()
        except ValueError:
            pass  # A real clash, or a broken file: markers will show it.
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, side) for side in ("ours", "base", "theirs")]
        for file, content in zip(files, (ours, base, theirs), strict=True):
            file.write_bytes(content)
        options = ["--union"] if name in _LISTS else ["-L", _EARLIER, "-L", "before", "-L", "later lane"]
        return store.git("merge-file", "-p", *options, *files, allow=tuple(range(128)))


def _merge_values(base: Any, ours: Any, theirs: Any) -> Any:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, MutableMapping) and isinstance(theirs, MutableMapping):
        before = base if isinstance(base, MutableMapping) else {}
        for key in dict.fromkeys([*before, *theirs]):
            merged = _merge_values(before.get(key), ours.get(key), theirs.get(key))
            if merged is None:
                ours.pop(key, None)
            elif merged is not ours.get(key):
                ours[key] = merged
        return ours
    if isinstance(ours, list) and isinstance(theirs, list):
        for item in base or ():
            if item in ours and item not in theirs:
                ours.remove(item)
        for item in theirs:
            if item not in ours and item not in (base or ()):
                ours.append(item)
        return ours
    raise ValueError("both lanes changed one value")
