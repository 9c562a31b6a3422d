"""Code Factory's command line: parse, call, print."""

import sys
from collections.abc import Sequence

from cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    from cli.dispatch import dispatch  # Late, so that --help loads nothing.

    return dispatch(arguments)


if __name__ == "__main__":
    sys.exit(main())
