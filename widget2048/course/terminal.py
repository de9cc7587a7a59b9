"""What the commands need of a terminal."""

import io
import shlex
import subprocess
import sys


def allow_any_script() -> None:
    """Print a question mark for a letter that the terminal lacks. A name may be in any script."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def say(line: str) -> None:
    """Print a line at once. A student's name in it cannot move the cursor or change a colour."""
    print("".join(filter(str.isprintable, line)), flush=True)


def as_typed(command: list[str]) -> str:
    """Quote a command for this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline(command)
    return shlex.join(command)
