"""Run notebooks and store their outputs: python tests/refresh_notebooks.py [NOTEBOOK ...]

With no names it refreshes the project's own. A second run changes only lesson 2's plot of times.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.comm_open_handlers.clear()  # nbval takes what an Output widget shows as the cell's own
    with tempfile.TemporaryDirectory() as folder:  # away from a player's saved game
        client.execute(cwd=folder, env={**os.environ, "WIDGET2048_SEED": "2048"})
    notebook.metadata = METADATA
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                # Its id is random, and without it every viewer shows the PNG.
                output.get("data", {}).pop(WIDGET_VIEW, None)
                # A stepper's HTML is large, and a notebook from a repository is not trusted.
                if output.get("data", {}).get("text/html", "").startswith("<w2048-stepper"):
                    del output.data["text/html"]
                elif "text/html" in output.get("data", {}):  # it holds its own picture
                    output.data.pop("image/png", None)
            # An erased progress bar leaves an empty output, but only after a slow run.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    text = nbformat.writes(nbformat.from_dict(notebook)) + "\n"
    changed = text != path.read_text(encoding="utf-8")
    if changed:
        path.write_text(text, encoding="utf-8", newline="\n")
    return changed


if __name__ == "__main__":
    own = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
    for notebook_path in [Path(name) for name in sys.argv[1:]] or own:
        print("refreshed" if refresh(notebook_path) else "unchanged", notebook_path.name)
