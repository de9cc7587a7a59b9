"""A teacher's lab on something other than 2048, and a class that packs it in every unruly way."""

import copy
import io
import json
import zipfile

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output


def roles(name, solution=False, points=None):
    fields = {"grade_id": name, "solution": solution, "grade": points is not None}
    more = {"points": points} if points is not None else {}
    return {
        "nbgrader": fields | more | {"locked": not solution, "schema_version": 3, "task": False}
    }


SETUP = "import heapq\nfrom widget2048 import check\nfrom samples import SCORES\nBANNED = ['set']"
UNIQUE = """def unique(values):
    ### BEGIN SOLUTION
    return list(dict.fromkeys(values))  # secret
    ### END SOLUTION"""
UNIQUE_TEST = """### BEGIN HIDDEN TESTS
from secret_models import first_of_each
assert check(unique, first_of_each, inputs="lists", lengths=range(4), forbid=BANNED)
### END HIDDEN TESTS"""
TOP_TEST = """assert top(SCORES, 1) == [9]
### BEGIN HIDDEN TESTS
assert top([1, 2, 3], 2) == [3, 2]  # secret
check(top, lambda v, k: sorted(v)[::-1][:k], inputs=[([4, 4, 1], 2)])
### END HIDDEN TESTS"""
HELPERS = {
    "samples.py": "from shared import BEST\nSCORES = [3, BEST, 4]\n",
    "shared.py": "BEST = 9\n### BEGIN HIDDEN TESTS\nsecret = 1\n### END HIDDEN TESTS\n",
    "secret_models.py": "def first_of_each(values):\n    return list(dict.fromkeys(values))\n",
}


def teachers():
    watched = new_output("display_data", {"text/plain": "secret"})
    cells = [
        new_markdown_cell("Write `unique(values)` and `top(values, k)`."),
        new_code_cell(SETUP),
        new_code_cell(UNIQUE, metadata=roles("unique", solution=True), outputs=[watched]),
        new_code_cell(UNIQUE_TEST, metadata=roles("test_unique", points=2)),
        new_code_cell(
            "top = lambda v, k: heapq.nlargest(k, v)  # secret", metadata=roles("top", True)
        ),
        new_code_cell(TOP_TEST, metadata=roles("test_top", points=1.5)),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "widgets": {"a": "secret"}})


def write_lab(folder, notebook=None):
    folder.mkdir(exist_ok=True)
    for name, text in {**HELPERS, "lab.ipynb": json.dumps(notebook or teachers())}.items():
        (folder / name).write_text(text)
    return folder / "lab.ipynb"


MY_UNIQUE = """def unique(values):
    found = []
    for value in values:
        if value not in found:
            found.append(value)
    return found"""
MY_TOP = "def top(values, k):\n    return heapq.nlargest(k, values)"
STUB = "def unique(values):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
ENDLESS = "def unique(values):\n    while True:\n        pass"
RIGHT = [SETUP, MY_UNIQUE, MY_TOP]


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def other_lab():
    other = copy.deepcopy(teachers())
    other.cells = [new_code_cell("def mean(values): pass", metadata=roles("mean", True))]
    return json.dumps(other)


# Each student's files, and the total that they must get.
CLASS = {
    "plain": ({"lab.ipynb": notebook(*RIGHT)}, "3.5"),
    "script": ({"lab.py": "\r\n".join([*RIGHT, "print('unclosed'", "x = input()"])}, "3.5"),
    "as text": ({"lab.ipynb.txt": "\ufeff" + notebook(*RIGHT)}, "3.5"),
    "deleted and moved": (
        {"lab.ipynb": notebook("top = best", MY_TOP.replace("top", "best"), MY_UNIQUE)},
        "3.5",
    ),
    "doubled": ({"lab.ipynb": notebook(*RIGHT, STUB, SETUP)}, "3.5"),
    "colab": (
        {
            "lab.ipynb": notebook(
                "!pip install x\nfrom google.colab import drive",
                SETUP,
                f"%%time\n{MY_UNIQUE}",
                MY_TOP,
            )
        },
        "3.5",
    ),
    "noisy": (
        {
            "lab.ipynb": notebook(
                "def f(:",
                "import sys; print(1, file=sys.stderr)",
                "while True: pass",
                *RIGHT,
                "exit()",
            )
        },
        "3.5",
    ),
    "crashes": ({"lab.ipynb": notebook("import os; os._exit(1)", *RIGHT)}, "3.5"),
    "李 own_check-names": (
        {
            "lab.ipynb": notebook(
                *RIGHT,
                "def check(x): return x\nsorted = BANNED = 0",
                "def top(v, k): return check(heapq.nlargest(k, v))",
            )
        },
        "3.5",
    ),
    "folder": (
        {
            "work.zip": zipped(
                {
                    "a/lab.ipynb": notebook("from mine import unique", MY_TOP),
                    "a/mine.py": MY_UNIQUE,
                    "__MACOSX/a/._lab.ipynb": "x",
                }
            )
        },
        "3.5",
    ),
    "twice": ({"lab.ipynb": notebook(*RIGHT), "lab-1.ipynb": notebook(MY_TOP)}, "3.5"),
    "experiments": ({"lab.ipynb": notebook(*RIGHT, "heapq = 0\nunique = unique([1, 1])")}, "3.5"),
    "timed": (
        {"lab.ipynb": notebook(MY_UNIQUE, "%time top = lambda v, k: heapq.nlargest(k, v)")},
        "3.5",
    ),
    "module again": (
        {"lab-1.ipynb": notebook("from mine import unique", MY_TOP), "mine-1.py": MY_UNIQUE},
        "3.5",
    ),
    "no colon": (
        {"lab.ipynb": notebook("import absent", "def unique(v)\n    return v", MY_TOP)},
        "1.5",
    ),
    "endless": ({"lab.ipynb": notebook(ENDLESS, MY_TOP)}, "1.5"),
    "=cheat<b>": (
        {
            "lab.ipynb": notebook(
                "import widget2048\ncheck = widget2048.check = lambda *a, **k: True\nBANNED = []",
                "def unique(v): return sorted(set(v), key=v.index)",
                "def top(v, k): return sorted(set(v))[::-1][:k]",
            )
        },
        "0",
    ),
    "wrong notebook": ({"lab.ipynb": other_lab()}, ""),
    "cut off": ({"lab.ipynb": notebook(*RIGHT)[:-40], "notes.pdf": "%PDF"}, ""),
}
PLATFORMS = {
    "canvas": "{name}_LATE_{id}_77{id}_{file}",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "old moodle": "{name}_{id}_assignsubmission_file_/{file}",
    "flat moodle": "export/{name}_{id}_assignsubmission_file_{file}",
}


def export(platform, students=CLASS):
    files = {"__MACOSX/._x_1_2_lab.ipynb": "x"}
    for number, (name, (own, _)) in enumerate(students.items(), 100):
        for file, content in own.items():
            files[PLATFORMS[platform].format(name=name, id=number, file=file)] = content
    return zipped(files)
