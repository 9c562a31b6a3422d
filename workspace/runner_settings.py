"""Keeping the test runner's own settings as they were, in manifests that lanes may otherwise change."""

import configparser
import json
from collections.abc import Iterable, MutableMapping
from typing import Any

import tomlkit

from domain.errors import Mistake
from domain.project import Project
from workspace.working_copy import WorkingCopy, read_file, remove


def restore(copy: WorkingCopy, start: str, project: Project, touched: Iterable[str]) -> list[str]:
    """Put back the guarded keys of these files. Returns the files in which that was needed."""
    guarded = {name: keys for part in project.parts for name, keys in part.runner_keys.items()}
    restored = []
    for path in sorted(touched):
        if not (keys := guarded.get(path.rpartition("/")[2].lower())):
            continue
        file, original = copy.root / path, copy.store.text(start, path)
        if file.parent.resolve() != file.parent:
            continue  # Behind a link, and so never committed.
        try:
            text = read_file(copy.root, path).decode("utf-8-sig", "replace")
        except Mistake:
            text = ""
        mended = original if file.is_symlink() else with_keys_of(original, text, path, keys)
        if mended != text or file.is_symlink():
            remove(file)
            if mended:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(mended.encode())
            restored.append(path)
    return restored


def with_keys_of(original: str, text: str, name: str, keys: list[str]) -> str:
    """`text`, with these dotted keys as `original` has them. Text that does not parse gives way to `original`."""
    try:
        before = _parse(name, original)
    except (ValueError, configparser.Error):
        return text  # It was broken already, and mending it may be the job.
    try:
        after = _parse(name, text)
        changed = [key.split(".") for key in keys if _get(before, key.split(".")) != _get(after, key.split("."))]
        if not changed:
            return text
        for *parents, last in changed:
            table = after
            for parent in parents:
                table = table.setdefault(parent, {})
            if (value := _get(before, [*parents, last])) is None:
                del table[last]
            else:
                table[last] = value
    except (ValueError, TypeError, AttributeError, configparser.Error):
        return original
    if name.endswith(".json"):
        return json.dumps(after, indent=2, ensure_ascii=False) + "\n"
    return tomlkit.dumps(after) if name.endswith(".toml") else original


def _parse(name: str, text: str) -> Any:
    if name.endswith(".json"):
        return json.loads(text or "{}")
    if name.endswith(".toml"):
        return tomlkit.parse(text)
    config = configparser.ConfigParser(interpolation=None)
    config.read_string(text)
    return {section: dict(config[section]) for section in config.sections()}


def _get(table: Any, key: list[str]) -> Any:
    for step in key:
        table = table.get(step) if isinstance(table, MutableMapping) else None
    return table
