"""The tools. Lanes all get the same list, so that their requests start alike and a provider can cache them."""

import difflib
from functools import cache
from typing import Any

from pydantic import Field, ValidationError

from crew.station import Station
from crew.wire import ToolSpec
from domain.base import Frozen, clean, headline, shorten
from domain.conversation import ToolCall
from domain.desk import Allowance
from domain.errors import Mistake, explain
from domain.findings import HandIn
from workspace.git import GitError
from workspace.toolchains import toolchain

MAX_READ = 40_000
MAX_OUTPUT = 8000


class Failed(Exception):
    """The tool worked, and what it ran did not. The message is its result."""


class Read(Frozen):
    """Read a file, or some lines of it."""

    path: str
    start: int = Field(1, ge=1)
    lines: int = Field(800, ge=1)

    def use(self, station: Station) -> str:
        rows = station.read(self.path).split("\n")
        shown = "\n".join(rows[self.start - 1 : self.start - 1 + self.lines])[:MAX_READ]
        end = self.start + shown.count("\n")
        if "\0" in shown:
            raise Mistake(f"{self.path} is not a text file.")
        return shown if self.start == 1 and end >= len(rows) else f"[lines {self.start}-{end} of {len(rows)}]\n{shown}"


class Search(Frozen):
    """Find lines by extended regular expression, under a path."""

    pattern: str
    path: str = "."

    def use(self, station: Station) -> str:
        remarks = station.checkpoint()
        try:
            arguments = [
                "-nIE",
                "--max-count=30",
                f"-e{clean(self.pattern)}",
                station.snapshot,
                "--",
                clean(self.path) or ".",
            ]
            found = station.shop.store.git("grep", *arguments, allow=(0, 1)).decode(errors="replace")
        except GitError as error:
            raise Mistake(str(error)) from None
        rows = [headline(row.removeprefix(f"{station.snapshot}:"), 240) for row in found.split("\n")]
        return (shorten("\n".join(rows).strip(), MAX_OUTPUT) or "No match.") + remarks


class Write(Frozen):
    """Create or replace a file. One that starts with #! is made executable."""

    path: str
    content: str

    def use(self, station: Station) -> str:
        station.write(self.path, self.content if self.content[-1:] in ("", "\n") else self.content + "\n")
        return "Written."


class Edit(Frozen):
    """Replace text that occurs exactly once in a file."""

    path: str
    old: str = Field(min_length=1)
    new: str

    def use(self, station: Station) -> str:
        station.writable(self.path)
        text, old, new = station.read(self.path), self.old, self.new
        if text.encode() != (station.bench.root / self.path).read_bytes():
            raise Mistake(f"{self.path} is not UTF-8 text; change it with `run`.")
        if "\r\n" in text and "\r" not in old + new:
            old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
        if (count := text.count(old)) > 1:
            raise Mistake(f"`old` occurs {count} times in {self.path}; add lines around it until it is unique.")
        if not count:
            near = difflib.get_close_matches(headline(old), [row[:200] for row in text.splitlines()[:20_000]], 1)
            hint = f" The nearest line is: {near[0]!r}." if near else ""
            raise Mistake(f"`old` does not occur in {self.path}; copy it exactly, with its indentation.{hint}")
        station.write(self.path, text.replace(old, new))
        return "Edited."


class Run(Frozen):
    """Run bash in the project's root: no network, input or git. Background processes end with it. Shows 8 KB."""

    command: str

    def use(self, station: Station) -> str:
        if len(self.command.encode()) > 100_000:
            raise Mistake("The command is too long; write it to a file and run that.")
        remark = station.ready_to_run()
        outcome = station.bench.run(clean(self.command), station.shop.options.limits.command_seconds)
        result = f"{remark}{shorten(outcome.output.strip(), MAX_OUTPUT)}\n[{outcome.status}]{station.checkpoint()}"
        if not outcome.ok:
            raise Failed(result)
        return result


class AddDependency(Frozen):
    """Add a registry package and fetch it. `dev` is for tests only; `stack` and `folder` pick a manifest."""

    package: str
    dev: bool = False
    stack: str = ""
    folder: str = ""

    def use(self, station: Station) -> str:
        parts = station.shop.project.parts
        fitting = [p for p in parts if self.stack in ("", p.stack) and self.folder.strip("/") in ("", p.folder)]
        if station.scope.lane.duty not in ("develop", "test"):
            raise Mistake("Only developers and the tester add dependencies.")
        if len(fitting) != 1:
            known = "; ".join(f"stack {part.stack}, folder {part.folder}" for part in parts)
            raise Mistake(f"Say which manifest with `stack` and `folder`: {known}.")
        (part,) = fitting
        remarks, copy = station.checkpoint(), station.bench.copy
        try:
            toolchain(part).add(station.bench.place(part), self.package, self.dev)
            station.grant({path for path in copy.touched() if station.shop.project.is_manifest(path)})
            station.ready_to_run()
        except Mistake:
            copy.checkpoint(lambda path: "the package could not be added")
            raise
        return f"Added.{remarks}{station.checkpoint()}"


class Audit(Frozen):
    """Developers only, and only for real doubt: an audit of one `function`, or without it supervision of a module."""

    files: list[str] = Field(min_length=1, max_length=200)
    goal: str
    function: str = ""
    contract: str = ""
    evidence: str = ""
    question: str = Field("", description="For finance, which may allow or refuse the cost.")


class Blocked(Frozen):
    """Stop and ask the human, when you cannot go on without them. Lead with what you need, in plain words."""

    reason: str = Field(min_length=1)


class HandOff(Frozen):
    """Once told that your steps are running out: say what is done and what is left, for a fresh lane to go on."""

    note: str = Field(min_length=1)


Action = Read | Search | Write | Edit | Run | AddDependency
Tool = Action | Audit | HandIn | Allowance | Blocked | HandOff

TOOLS: dict[str, type[Tool]] = {
    "read": Read,
    "search": Search,
    "write": Write,
    "edit": Edit,
    "run": Run,
    "add_dependency": AddDependency,
    "submit": HandIn,
    "blocked": Blocked,
    "hand_off": HandOff,
    "audit": Audit,
    "decide": Allowance,
}
LANE_TOOLS = tuple(name for name in TOOLS if name != "decide")


def parse(call: ToolCall, offered: tuple[str, ...]) -> Tool:
    if call.name not in offered:
        raise Mistake(f"There is no tool {headline(call.name, 60)!r}. The tools are: {', '.join(offered)}.")
    try:
        return TOOLS[call.name].model_validate_json(call.arguments or "{}")
    except ValidationError as error:
        raise Mistake(f"The arguments of `{call.name}` are wrong: {explain(error)}.") from None


@cache
def specs(offered: tuple[str, ...]) -> list[ToolSpec]:
    schemas = {name: TOOLS[name].model_json_schema() for name in offered}
    return [ToolSpec(name, s.pop("description"), _plain(s, s.get("$defs", {}))) for name, s in schemas.items()]


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The small part of JSON Schema that every provider takes. Limits are checked here, and explained when broken."""
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return _plain(schema["anyOf"][0], definitions)
    plain: dict[str, Any] = {key: schema[key] for key in ("type", "description", "enum", "required") if key in schema}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        plain["properties"] = {name: _plain(part, definitions) for name, part in schema["properties"].items()}
    return plain
