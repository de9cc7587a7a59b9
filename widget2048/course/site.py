"""Build a JupyterLite site with the student notebooks: python -m widget2048.lite"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from . import handouts, site_folder
from .markup import Notebook

PACKAGE = Path(__file__).parents[1]
# What Pyodide does not bring. The site's front ends come from this environment, so the kernel
# gets the same versions.
WHEELS = ("anywidget", "comm", "ipycanvas", "ipywidgets", "jupyterlab_widgets", "psygnal", "tqdm")
FIRST_LINES = """import sys

if sys.platform == "emscripten":  # in a browser, load the package from this site
    import piplite

    await piplite.install("widget2048")

"""


def _add_first_lines(notebook: Notebook) -> None:
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in [cell for cell in code if not cell["source"].startswith("%%")][:1]:
        cell["source"] = FIRST_LINES + cell["source"]


def _collect_wheels(folder: Path, source: Path) -> None:
    # Built from a copy without the notebooks, which would put the solutions on the site.
    shutil.copytree(PACKAGE, source / PACKAGE.name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PACKAGE.parent / name, source)
    _run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source)
    pins = [f"{name}=={version(name)}" for name in WHEELS]
    _run("pip", "download", "--quiet", "--no-deps", "--platform=any", "--dest", folder, *pins)


def _run(module: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=cwd, check=True)


def build(site: Path, files: dict[str, str], pyodide: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        # JupyterLite looks for these three folders by their names.
        work = Path(name)
        for file, text in files.items():
            (work / "files" / file).parent.mkdir(parents=True, exist_ok=True)
            (work / "files" / file).write_text(text, encoding="utf-8")
        _collect_wheels(work / "pypi", work / "source")
        if pyodide:
            shutil.copytree(pyodide, work / "static/pyodide")
        _run("jupyterlite_core", "build", "--no-sourcemaps", "--output-dir", "built", cwd=work)
        site_folder.install(work / "built", site)  # JupyterLite itself would empty the folder


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m widget2048.lite", description=__doc__)
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="default: site")
    parser.add_argument("--pyodide", type=Path, metavar="FOLDER", help="a copy to put on the site")
    own = "your own notebook, or a folder of them, in place of the lessons"
    parser.add_argument(
        "--notebooks", type=Path, default=handouts.own_folder(), metavar="SOURCE", help=own
    )
    options = parser.parse_args(arguments)
    if not (PACKAGE.parent / "pyproject.toml").exists():
        parser.error("run this in a clone of the project, since it builds the package")
    if not find_spec("jupyterlite_pyodide_kernel"):
        parser.error('JupyterLite is missing. Run: pip install ".[site]"')
    if options.pyodide and not (options.pyodide / "pyodide-lock.json").exists():
        parser.error(f"{options.pyodide} is not a Pyodide folder: it has no pyodide-lock.json")
    is_site = (options.folder / "jupyter-lite.json").exists()
    if not is_site and any(x.suffix in (".ipynb", ".toml") for x in options.folder.glob("*")):
        parser.error(f"{options.folder} is a folder to work in. Give the site one of its own")
    try:
        files = handouts.student_files(options.notebooks, _add_first_lines)
        build(options.folder.resolve(), files, options.pyodide)
    except subprocess.CalledProcessError as error:  # the tool has printed its reason
        return error.returncode
    except (OSError, ValueError) as error:
        parser.error(str(error))
    first = quote(handouts.first_of(files))
    print(f"Built {options.folder}. Serve it, and open lab/index.html?path={first}")
    return 0
