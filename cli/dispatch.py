"""Calling a command, and turning its failure into one sentence and an exit status."""

import os
import sys
from argparse import Namespace
from importlib import import_module

from cli.output import Output
from domain.errors import BadInput, Fault, Outage

_MODULES = {"start": "start", "verify": "tools", "replay": "tools", "doctor": "tools", "ultra": "tools"}
_MODULES |= {"review": "desk", "lessons": "desk", "cockpit": "cockpit"}


def dispatch(arguments: Namespace) -> int:
    output = Output(arguments.json)
    # Each command imports only what it needs: the ledger and Temporal are slow to load.
    module = import_module(f"cli.{_MODULES.get(arguments.command, 'runs')}")
    try:
        return int(getattr(module, f"{arguments.command}_command")(arguments, output))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (BadInput, Fault, Outage) as error:
        output.error(str(error))
    except OSError as error:
        output.error(f"{error.filename or 'The system'} cannot be used: {error.strerror or error}.")
    except (KeyboardInterrupt, EOFError):
        output.error("Interrupted.")
        return 1
    return 2
