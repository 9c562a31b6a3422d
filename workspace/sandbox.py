"""The sandbox: bubblewrap on Linux, Seatbelt on macOS."""

import json
import shlex
import shutil
import socket
import sys
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from domain.base import headline
from domain.errors import Fault
from workspace import process
from workspace.programs import BUBBLEWRAP, program

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
"""The engine's interpreter outside its own environment. Every sandbox can run it."""
SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"]

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"]
# Not all of /etc, which holds keys and registry passwords.
_ETC = ["alternatives", "ld.so.cache", "passwd", "group", "hosts", "nsswitch.conf", "localtime", "mime.types"]
_ETC += ["ssl/certs", "ssl/openssl.cnf", "fonts", "os-release", "services", "protocols"]
_MACOS = ["/usr", "/bin", "/sbin", "/System", "/Library", "/opt/homebrew", "/private/etc", "/private/var/db", "/dev"]
_MACOS += ["/Applications/Xcode.app", "/private/var/select"]
_WAY_OUT = "or pass --no-sandbox to run model-written code with your own rights"


@dataclass(frozen=True)
class View:
    """What a command may see."""

    writable: list[Path]
    readable: list[Path] = field(default_factory=list)
    hidden: list[Path] = field(default_factory=list)
    """Kept out of sight even where it lies inside a system folder."""


def confine(argv: list[str], view: View, cwd: Path) -> list[str]:
    readable = [Path(sys.base_prefix).resolve(), *view.readable]
    # A toolchain installed straight into the home directory must not open all of it.
    readable = [path for path in readable if not Path.home().resolve().is_relative_to(path)]
    hidden = [path.resolve() for path in (Path.home(), Path("/usr/etc"), Path("/usr/local/etc"), *view.hidden)]
    view = View(view.writable, readable, hidden)
    return (_seatbelt(view) if sys.platform == "darwin" else _bubblewrap(view, cwd)) + argv


@cache
def _bwrap() -> str:
    # The system's own comes first: Ubuntu's AppArmor profile permits that path alone.
    return shutil.which("bwrap") or str(program("bwrap", BUBBLEWRAP))


def _bubblewrap(view: View, cwd: Path) -> list[str]:
    argv = [_bwrap(), "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    argv += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    shown = [*map(Path, _SYSTEM), *(Path("/etc", name) for name in _ETC), *view.readable]
    mounts = [(path, ["--ro-bind-try", str(path)]) for path in dict.fromkeys(shown)]
    exposed = [path for path in view.hidden if path.is_dir() and any(path.is_relative_to(top) for top in shown)]
    mounts += [(path, ["--tmpfs"]) for path in exposed]
    mounts += [(path, ["--bind", str(path)]) for path in view.writable]
    for path, options in sorted(mounts, key=lambda mount: len(mount[0].parts)):
        argv += [*options, str(path)]
    return [*argv, "--chdir", str(cwd), "--"]


def _seatbelt(view: View) -> list[str]:
    def under(paths: list[Path]) -> str:
        return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in paths)

    # The last rule that matches wins.
    profile = f"""(version 1) (deny default)
        (allow process-exec process-fork sysctl-read file-read-metadata) (allow signal (target same-sandbox))
        (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
        (allow file-read* (literal "/") {under([Path(path) for path in _MACOS])})
        (deny file-read-data {under(view.hidden)})
        (allow file-read* {under(view.readable + view.writable)})
        (allow file-write* (literal "/dev/null") {under(view.writable)})"""
    return ["/usr/bin/sandbox-exec", "-p", profile]


_PROBE = """
import socket, sys
def leaks(attempt):
    try: attempt()
    except OSError: return False
    return True
open("inside", "w").close()
if leaks(lambda: open(sys.argv[1]).read()): sys.exit("a command could read a file outside its working copy")
if leaks(lambda: socket.create_connection(("127.0.0.1", int(sys.argv[2])), 2)): sys.exit("a command reached the host")
"""


@cache
def probe() -> None:
    """Prove that a confined command runs, and can reach neither a file outside nor a listener on this machine."""
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as listener:
        folder = Path(name).resolve()
        inside, secret = folder / "work", folder / "secret"
        inside.mkdir()
        secret.touch()
        command = [str(PYTHON), "-I", "-S", "-c", _PROBE, str(secret), str(listener.getsockname()[1])]
        argv = confine(command, View([inside]), inside)
        try:
            outcome = process.run(argv, inside, {}, 30)
        except OSError as error:
            raise Fault(f"The sandbox does not start ({error}); install {shlex.quote(argv[0])}, {_WAY_OUT}.") from None
        if not outcome.ok or not (inside / "inside").exists():
            raise Fault(
                f"The sandbox fails its probe ({headline(outcome.output) or outcome.status}); allow unprivileged user "
                f"namespaces (on Ubuntu, `sysctl kernel.apparmor_restrict_unprivileged_userns=0`), {_WAY_OUT}."
            )
