"""The commands and their flags."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

COMMANDS = {
    "list": "Show the runs, newest first.",
    "status": "Show where a run stands.",
    "watch": "Follow a run until it ends or waits.",
    "approve": "Approve what a run waits at. At an escalation, grant more rounds.",
    "reject": "Send the work back with a note. A rejected plan is cancelled.",
    "stop": "End a waiting run without delivering.",
    "edit": "Change a plan that is not yet approved.",
    "tell": "Give guidance for the lanes' next step.",
    "checkout": "Put the work so far into a new folder.",
    "pause": "Pause a run. Replies on their way are kept.",
    "resume": "Go on with a run and follow it.",
    "cancel": "Cancel a run.",
    "delete": "Archive a run that has ended.",
    "verify": "Run a delivery's checks again, from a clone.",
    "review": "Review files, a diff or a repository, with no pipeline.",
    "lessons": "List what gates have refused, and the rules proposed from it.",
    "ultra": "Make dynamic workflows a repository's default, or not.",
    "usage": "Show calls, tokens, cost and time by role, stage and model.",
    "cockpit": "Serve the web console, and print its link.",
    "replay": "Serve a recording as an endpoint at /v1.",
    "doctor": "Check this machine.",
    "shutdown": "Stop the embedded server and its worker.",
}
_ON_A_RUN = (
    "status",
    "watch",
    "approve",
    "reject",
    "stop",
    "edit",
    "tell",
    "checkout",
    "pause",
    "resume",
    "cancel",
    "delete",
)


class UsageError(Exception):
    pass


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}; see `{self.prog} --help`.")


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def _brief(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--brief", metavar="TEXT", help="The job.")
    source.add_argument("--brief-file", metavar="PATH", help="The job, from a UTF-8 file; - is standard input.")
    parser.add_argument("--template", metavar="NAME", help="Override the router's template.")
    parser.add_argument("--stack", metavar="NAME", help="Override the stack: python, node, go or rust.")
    parser.add_argument("--max-members", type=count, metavar="N", help="Trim the roster to this many.")
    parser.add_argument("--add", action="append", default=[], metavar="ROLE", help="Add a member.")
    parser.add_argument("--drop", action="append", default=[], metavar="ROLE", help="Drop a member.")


def _endpoint(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME", help="The model for every role.")
    parser.add_argument("--base-url", metavar="URL", help="Any OpenAI-compatible endpoint.")


def _sandbox(parser: ArgumentParser) -> None:
    parser.add_argument("--no-sandbox", action="store_true", help="Run model-written code with your own rights.")


def _budget(parser: ArgumentParser) -> None:
    parser.add_argument("--budget", type=float, metavar="USD", help="Hard cap on the whole run's cost.")
    parser.add_argument("--budget-tokens", type=count, metavar="N", help="Hard cap on the whole run's tokens.")


def _options(parser: ArgumentParser) -> None:
    _endpoint(parser)
    _budget(parser)
    parser.add_argument("--parallel", type=count, metavar="N", help="Lanes at work at once.")
    _sandbox(parser)
    parser.add_argument("--yes", action="store_true", help="Approve the plan and the stages; never an escalation.")
    parser.add_argument("--detach", action="store_true", help="Go on in the background.")


def _start() -> Parser:
    listing = "\n".join(f"  {name:<10}{purpose}" for name, purpose in COMMANDS.items())
    parser = Parser(
        prog="code-factory",
        usage="%(prog)s --brief TEXT [options]\n       %(prog)s COMMAND [options]",
        description="Turn a brief into a tested git branch.",
        epilog=f"commands:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _brief(parser)
    parser.add_argument(
        "--repo", type=Path, metavar="DIR", help="The target; by default a new folder named after the brief."
    )
    parser.add_argument("--plan-only", action="store_true", help="Print the plan and stop. Nothing is written.")
    parser.add_argument(
        "--demo", nargs="?", const="cli", metavar="NAME", help="Replay a shipped run: cli or fullstack."
    )
    parser.add_argument("--record", type=Path, metavar="DIR", help="Save the model's replies, for `replay`.")
    parser.add_argument("--push", action="store_true", help="Push the branch, and open a pull request with gh.")
    _options(parser)
    return parser


def _command(name: str) -> Parser:
    parser = Parser(prog=f"code-factory {name}", description=COMMANDS[name], allow_abbrev=False)
    add = parser.add_argument
    if name in _ON_A_RUN:
        add("run", metavar="RUN", help="A run's id, or the start of it.")
    match name:
        case "list":
            add("--all", action="store_true", help="Include archived runs.")
        case "approve" | "reject":
            add("--note", required=name == "reject", metavar="TEXT", help="Goes to the lanes that act next.")
            add("--rounds", type=count, metavar="N", help="At an escalation, how many more rounds (default 1).")
        case "edit":
            _brief(parser)
        case "tell":
            add("text", metavar="TEXT", help="The guidance.")
        case "checkout":
            add("folder", type=Path, metavar="DIR", help="A new folder.")
        case "resume":
            add("--from", dest="edits", type=Path, metavar="DIR", help="Take your edits to a checkout, and gate again.")
            _options(parser)
        case "delete":
            add("--destroy", action="store_true", help="Erase its ledger, work and history. A delivered branch stays.")
        case "verify":
            add("folder", type=Path, metavar="DIR", help="A clone.")
            add("--commit", metavar="REV", help="The commit or branch to check (default HEAD).")
            _sandbox(parser)
        case "review":
            add(
                "files",
                nargs="*",
                metavar="FILE",
                help="Files or folders; - reads a diff. By default what is uncommitted, or else all source.",
            )
            add("--repo", type=Path, metavar="DIR", help="The workspace; by default the repository that you are in.")
            add("--goal", default="", metavar="TEXT", help="What the code is meant to do.")
            add("--function", default="", metavar="NAME", help="Audit this one function.")
            add("--diff", metavar="REV", help="Review what has changed since this revision.")
            add("--question", default="", metavar="TEXT", help="Ask finance first, with this question.")
            add("--history", action="store_true", help="List the repository's reviews and finance decisions.")
            _endpoint(parser)
            _budget(parser)
        case "lessons":
            add("--repo", type=Path, metavar="DIR", help="One repository; by default all.")
            add("--forget", nargs="+", default=[], metavar="ID", help="Forget these lessons, or `all`.")
        case "status":
            add("--lanes", action="store_true", help="Show each lane: state, model, tokens, time and verification.")
            add("--transcript", metavar="LANE", help="Print the transcript of a lane, named as STAGE/LANE.")
        case "ultra":
            add("stance", choices=["on", "off", "status"], help="A run keeps the stance that it began with.")
            add("--repo", type=Path, metavar="DIR", help="By default the repository that you are in.")
        case "usage":
            add("run", nargs="?", metavar="RUN", help="One run; by default all.")
        case "replay":
            add("name", metavar="NAME", help="cli, fullstack, or a folder made by --record.")
            add("--port", type=int, required=True, metavar="N", help="The port, on 127.0.0.1; 0 picks one.")
            add("--tokens-per-second", type=float, metavar="X", help="Answer at this pace.")
        case "cockpit":
            add("--port", type=int, metavar="N", help="The port, on 127.0.0.1; by default the last one. 0 picks one.")
        case "doctor":
            _endpoint(parser)
            _sandbox(parser)
    return parser


def parser_for(name: str) -> Parser:
    parser = _command(name) if name in COMMANDS else _start()
    parser.add_argument("--json", action="store_true", help="Print one JSON object on standard output.")
    return parser


def parse(argv: Sequence[str]) -> Namespace:
    words = [word for word in argv if word != "--json"] if argv and argv[0] == "--json" else list(argv)
    name = words[0] if words and words[0] in COMMANDS else "start"
    if name == "start" and words and not words[0].startswith("-"):
        import difflib

        near = difflib.get_close_matches(words[0], COMMANDS, 1)
        hint = f"did you mean `{near[0]}`?" if near else 'start a run with --brief "TEXT", or see --help.'
        raise UsageError(f"There is no command '{words[0][:40]}'; {hint}")
    rest = list(argv)
    if name != "start":
        rest.remove(name)
    return parser_for(name).parse_args(rest, Namespace(command=name))
