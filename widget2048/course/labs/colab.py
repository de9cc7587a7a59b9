"""The lines that a handout gains, which load widget2048 in Colab."""

import json
import re
import subprocess
from importlib.metadata import distribution
from urllib.parse import urlsplit
from urllib.request import url2pathname

from .notebooks import Notebook, code_cell

_COLAB_TITLE = "# In Colab, this installs widget2048. Elsewhere it does nothing."
# Colab takes ipycanvas's front end from npm, which is only known to have this version.
_COLAB_CELL = """{title}
import sys

if "google.colab" in sys.modules:
    %pip install --quiet ipycanvas==0.13.3 {package}"""


def set_up_for_colab(notebook: Notebook) -> None:
    """Put a cell first that installs the package."""
    if address := _repository():
        source = _COLAB_CELL.format(title=_COLAB_TITLE, package=f"git+{address}")
    else:
        title = f"{_COLAB_TITLE}\n# First upload the file widget2048-....whl from your teacher."
        source = _COLAB_CELL.format(title=title, package="widget2048-*.whl")
    cell = code_cell(source)
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    if has_ids:
        cell["id"] = "widget2048-install"
    notebook["cells"].insert(0, cell)


def without_set_up(source: str) -> str:
    """Take those lines out of a cell that a student hands in, since they are not the student's."""
    if source.startswith(_COLAB_TITLE):
        return re.sub(r"(?s)\A.*?%pip install [^\n]*", "", source)
    return source


def _repository() -> str:
    """Give the address that this copy was installed from, or "". The package is not on PyPI."""
    try:
        address = _origin()
    except (OSError, ImportError):  # git is missing, or the package is not installed
        return ""
    found = re.fullmatch(r"(?:https://(?:[^/]*@)?|git@)([\w.-]+)[:/]([\w./-]+)", address)
    if not found:
        return ""
    return f"https://{found[1]}/{found[2]}"  # never with a password in it


def _origin() -> str:
    """Ask pip's record where the package came from. If that is a clone, ask git."""
    origin = json.loads(distribution("widget2048").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin:
        return str(origin["url"])
    if "dir_info" not in origin:
        return ""
    clone = url2pathname(urlsplit(origin["url"]).path)
    command = ["git", "-C", clone, "remote", "get-url", "origin"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
