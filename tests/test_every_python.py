"""One program gives the same text on this Python and on Pyodide, under Node."""

import shutil
import subprocess
import sys

import pytest

from .design import DATA, ROOT

PROGRAM = DATA / "every_python.py"
PYODIDE = "pyodide@314.0.8"
WASM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:"]


def stored():
    return PROGRAM.with_suffix(".txt").read_text(encoding="utf-8")


def output_of(*command, cwd=None):
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8")


@pytest.mark.slow
def test_this_python():
    assert output_of(sys.executable, "-X", "utf8", PROGRAM) == stored()


@pytest.mark.pyodide
def test_pyodide(tmp_path):
    output_of("npm", "install", "--prefix", tmp_path, PYODIDE)
    packages = tmp_path / "site-packages"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--ignore-requires-python",
        "--target",
        packages,
        *WASM,
    ]
    output_of(*pip, "numpy>=2.6.0rc1", "tqdm")
    runner = shutil.copy(DATA / "run_in_pyodide.mjs", tmp_path)
    program = PROGRAM.relative_to(ROOT).as_posix()
    assert output_of("node", runner, program, ROOT, packages) == stored()
