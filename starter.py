"""Code Factory's command line: parse, call, print."""

import sys
from collections.abc import Sequence

from cli.arguments import UsageError, parse
from cli.output import Output
from runtime.loading import loaded, tune_loading


def run() -> int:
    """As a process of its own."""
    tune_loading()
    try:
        return main()
    finally:
        loaded()  # Python would search all of it for garbage on its way out.


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        arguments = parse(words)
    except UsageError as error:
        Output("--json" in words).error(str(error))
        return 2
    from cli.dispatch import dispatch  # Late, so that --help loads nothing.

    return dispatch(arguments)


if __name__ == "__main__":
    sys.exit(run())
