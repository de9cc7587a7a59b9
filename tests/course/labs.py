"""Small labs and submissions, made from parts, and the commands that take them."""

import csv
import json

from widget2048.course import command
from widget2048.course.labs.lab import Lab, read_cell
from widget2048.course.labs.student_copy import student_copy
from widget2048.course.marking.command import main

from .unruly import zipped


def code(source, **metadata):
    fields = {"metadata": metadata, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source} | fields


def text(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def answer(solution, given=""):
    indent = "    " if given.endswith(":") else ""
    lines = ["### BEGIN SOLUTION", *solution.split("\n"), "### END SOLUTION"]
    return code("\n".join([given, *(indent + line for line in lines)]).lstrip("\n"))


def hidden(name, source, points=1):
    return code(f"# {name}: {points} marks\n### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS")


def written(name, points):
    return text(f"**{name}: {points} marks**\n\nBEGIN SOLUTION\nSECRET\nEND SOLUTION")


def with_ids(cells):
    return [{"id": f"id-{number}"} | cell for number, cell in enumerate(cells)]


def as_file(cells):
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})


def handout(lab):
    cells = [read_cell(cell, number) for number, cell in enumerate(with_ids(lab), 1)]
    return student_copy(Lab(None, {}, cells))["cells"]


def filled(lab, answers=None, more=()):
    """A student's cells. `answers` has a text for a cell's index, or a list that ends with it."""
    cells = []
    for index, cell in enumerate(handout(lab)):
        given = (answers or {}).get(index, cell["source"])
        *before, source = [given] if isinstance(given, str) else given
        cells += [*map(code, before), cell | {"source": source}]
    return cells + [code(source) for source in more]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else as_file(content)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def sheet(folder, delimiter=","):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


class Course:
    """A teacher's folder, with the lab in lab/lab.ipynb."""

    def __init__(self, folder, lab, files=None):
        self.folder, self.marks = folder, folder / "marks"
        self.set_lab(lab, files)

    def set_lab(self, lab, files=None):
        write(self.folder / "lab", {"lab.ipynb": with_ids(lab)} | (files or {}))

    def grade(self, submissions, *options):
        """The command's status."""
        files = {k: v if isinstance(v, str | bytes) else as_file(v) for k, v in submissions.items()}
        (self.folder / "in.zip").write_bytes(zipped(files))
        paths = [self.folder / "lab/lab.ipynb", self.folder / "in.zip", "--out", self.marks]
        return main([*map(str, paths), *map(str, options)])

    def rows(self, submissions=None, *options):
        if submissions:
            assert self.grade(submissions, *options) == 0
        return {row["student"]: row for row in sheet(self.marks)}

    def page(self, name):
        return (self.marks / "feedback" / f"{name}.html").read_text("utf-8")

    def hand_out(self):
        """The command's status."""
        out, source = str(self.folder / "out"), str(self.folder / "lab")
        return command.main([out, "--notebooks", source, "--no-launch"])

    def handed_out(self):
        found = (file for file in (self.folder / "out").rglob("[!.]*") if file.is_file())
        return {
            file.relative_to(self.folder / "out").as_posix(): file.read_bytes() for file in found
        }
