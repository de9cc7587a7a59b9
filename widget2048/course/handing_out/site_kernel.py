"""An IPython extension that each kernel of a site loads as it starts. It looks after the files.

JupyterLite gives a kernel the site's files as a drive, but only if the page has a service worker.
A browser allows that over HTTPS, and on its own machine. Without the drive, files live in memory.
"""

import sys
from pathlib import Path
from typing import Any

from ...model import save_files

DRIVE = Path("/drive")
NO_DRIVE = (
    "This page cannot give Python the files in its file browser. That needs a site that is served "
    "over HTTPS, and a window that is not private. Ask your teacher for a link with https://."
)


def load_ipython_extension(shell: Any) -> None:
    """Mend the drive, or else keep saved games in the page's own storage."""
    from pyodide.code import run_js
    from pyodide_js import FS

    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    files = run_js(script)
    if DRIVE.exists():
        files.noticeDeletedFiles(FS)
        return

    store = files.storeOfGames(FS)
    save_files.listeners.append(lambda path: store.keep(str(path)))
    shell.events.register("post_run_cell", _explain_a_missing_file)

    async def wait_for_the_games(lines: list[str]) -> list[str]:
        await store.restored
        return lines

    # The page's storage answers later, and a transform of the cell is the one place that may wait.
    shell.kernel.lite_transform_manager.cleanup_transforms.append(wait_for_the_games)


def _explain_a_missing_file(result: Any) -> None:
    if isinstance(result.error_in_exec, FileNotFoundError):
        print(NO_DRIVE, file=sys.stderr)
