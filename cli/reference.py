"""Writes docs/reference.md from the code: `python -m cli.reference`."""

import json
from collections.abc import Iterable, Iterator, Sequence

from pydantic import BaseModel

from cli.arguments import COMMANDS, parser_for
from domain.catalog import Catalog
from domain.settings import Settings

_ENVIRONMENT = {
    "OPENAI_API_KEY": "The endpoint's key.",
    "OPENAI_BASE_URL": "`endpoint.base_url`, and the only endpoint that the key then goes to.",
    "CODE_FACTORY_MODEL": "`endpoint.model`.",
    "CODE_FACTORY_HOME": "All state and `settings.toml`; by default the user's data folder. Fetched programs and "
    "packages are in the user's cache folder.",
    "CODE_FACTORY_LEDGER_URL, CODE_FACTORY_GIT_REMOTE": "`ledger_url` and `git_remote`.",
    "TEMPORAL_*": "A Temporal server of your own; see [Deployment](deployment.md).",
}


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def _flags(command: str) -> list[tuple[str, str]]:
    flags = []
    for action in parser_for(command)._actions:
        value = action.metavar or "/".join(map(str, action.choices or ()))
        if action.dest not in ("help", "json"):
            flags.append((f"`{' '.join([*action.option_strings, str(value)]).strip()}`", action.help or ""))
    return flags


def _settings(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, str, str]]:
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from _settings(type(field.default), f"{name}.")
        else:
            yield f"`{prefix}{name}`", f"`{json.dumps(field.default)}`", field.description or ""


def reference() -> str:
    start, roles = _flags("start"), Catalog().roles.values()
    commands = []
    for name, purpose in COMMANDS.items():
        own = [f"{flag}: {meaning}" if (flag, meaning) not in start else flag for flag, meaning in _flags(name)]
        commands.append(
            (f"`{name}`", purpose, "<br>".join("`RUN`" if text.startswith("`RUN`: A run") else text for text in own))
        )
    parts = [
        "# Reference",
        "Generated from the code. Everything takes `--json`, and `RUN` is a run's id or the start of it.",
        "## Starting a run",
        _table(["Flag", "Meaning"], start),
        "## Commands",
        _table(["Command", "Purpose", "Arguments"], commands),
        "## Settings",
        _table(["In `settings.toml`", "Default", "Meaning"], _settings(Settings)),
        "## Environment",
        _table(["Variable", "Meaning"], ((f"`{name}`", meaning) for name, meaning in _ENVIRONMENT.items())),
        "## Roles",
        _table(
            ["Id", "Title", "Tier", "Stand-ins"],
            ((f"`{r.id}`", r.title, r.tier, ", ".join(r.stand_ins)) for r in roles),
        ),
    ]
    return "\n\n".join(parts)


if __name__ == "__main__":
    print(reference())
