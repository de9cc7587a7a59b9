"""Pack the feedback so that Canvas's or Moodle's bulk upload gives each student their own."""

import io
import json
import zipfile
from pathlib import PurePosixPath

from ...labs.lab import Lab
from ..marks.standings import Standing
from ..marks.written_answers import fenced
from ..submissions.platforms import ANONYMOUS_CANVAS, CANVAS, MOODLE
from .feedback import feedback_page, feedback_text

PLATFORMS = CANVAS, ANONYMOUS_CANVAS, MOODLE


def pack_feedback(standings: list[Standing], lab: Lab) -> tuple[bytes, list[str]]:
    """Give the zip, and the names of the students who are not in it."""
    files = {}
    left_out = []
    for standing in standings:
        if file := _file_for(standing, lab):
            files[file[0]] = file[1]
        else:
            left_out.append(standing.name)
    return _zipped(files), left_out


def _file_for(standing: Standing, lab: Lab) -> tuple[str, bytes] | None:
    """Give the name and the content of one student's file."""
    entry = standing.entry
    if entry is None or not entry.id or entry.layout not in PLATFORMS:
        return None
    if entry.layout == MOODLE:
        # Moodle cuts the folder's name at each underscore, and older versions need the last one.
        folder = f"{entry.name.replace('_', ' ')}_{entry.id}_assignsubmission_file_"
        return f"{folder}/feedback.html", feedback_page(standing, lab)

    # Canvas hands the file over under the name of the student's own, so it must be of that kind.
    names = {PurePosixPath(name).suffix.lower(): name for name in entry.upload_names}
    if ".ipynb" in names:
        return names[".ipynb"], _as_notebook(feedback_text(standing, lab))
    if ".zip" in names:
        return names[".zip"], _zipped({"feedback.html": feedback_page(standing, lab)})
    for suffix in (".py", ".txt"):
        if suffix in names:
            lines = feedback_text(standing, lab).splitlines()
            return names[suffix], "".join(f"# {line}\n" for line in lines).encode(errors="replace")
    return None


def _as_notebook(text: str) -> bytes:
    """Make a notebook that shows a text as it is."""
    source = f"# Feedback\n\n{fenced(text, 'text')}"
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    return json.dumps(notebook, indent=1).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    """Make a zip. Its entries have no time, so the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16  # who may read it once it is unpacked
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
