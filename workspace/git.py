"""The `git` program, with everything that could run someone's code switched off."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from domain.base import headline
from domain.errors import Fault

_INERT = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"]
_PLAIN = ["core.quotePath=false", "log.showSignature=false"]
LOCAL_FETCH = ["-c", "protocol.version=2", "-c", "protocol.file.allow=always", "fetch", "--no-write-fetch-head"]
INIT = ["init", "--quiet", "--object-format=sha1"]
_CARRIED: tuple[str, ...] = ("GIT_SSH", "GIT_SSL", "GIT_ASKPASS", "GIT_EXEC_PATH")
_CARRIED += tuple(f"GIT_CONFIG_{name}" for name in ("GLOBAL", "SYSTEM", "NOSYSTEM", "COUNT", "KEY_", "VALUE_"))
ISOLATED = dict.fromkeys(("GIT_CONFIG_GLOBAL", "XDG_CONFIG_HOME", "HOME"), os.devnull)
ISOLATED |= {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_COUNT": "0"}
"""Leaves out the user's settings, whose filters and ignore rules would alter a run's content."""


class GitError(Fault):
    pass


def git(
    *arguments: str | Path,
    stdin: bytes = b"",
    env: Mapping[str, str] = {},
    allow: tuple[int, ...] = (0,),
    hooks: bool = False,
) -> bytes:
    options = [word for setting in (_PLAIN if hooks else [*_INERT, *_PLAIN]) for word in ("-c", setting)]
    # GIT_DIR and its kin, as set inside a hook, would point every call at the wrong repository.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GIT_") or k.startswith(_CARRIED)}
    quiet = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
    try:
        done = subprocess.run(
            ["git", *options, *arguments], input=stdin, capture_output=True, env={**inherited, **quiet, **env}
        )
    except FileNotFoundError:
        raise GitError("The `git` program is missing; install it and try again.") from None
    if done.returncode not in allow:
        raise GitError(f"git failed: {headline(' '.join(done.stderr.decode(errors='replace').split()), 500)}")
    return done.stdout


def line(output: bytes) -> str:
    return os.fsdecode(output).strip()


def records(output: bytes) -> list[str]:
    """The output of a command run with `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def nul_joined(items: list[str]) -> bytes:
    return os.fsencode("".join(f"{item}\0" for item in items))
