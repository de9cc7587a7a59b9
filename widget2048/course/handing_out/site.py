"""Build a JupyterLite site with the student notebooks: widget2048 lite"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import requires, version
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from ..terminal import allow_any_script, as_typed
from . import handouts, wheel
from .written import install_site

# What Pyodide does not bring. The site's front ends come from this environment, so the kernel
# gets the same versions.
WHEELS = ("anywidget", "comm", "ipycanvas", "ipywidgets", "psygnal", "tqdm", "typing_extensions")
FROM_PYODIDE = ("numpy", "pillow")
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The way from the kernel's script, in extensions/@jupyterlite/NAME/static/, to the site's wheels.
KERNEL_TO_WHEELS = "../../../../pypi"


def _collect_wheels(folder: Path) -> None:
    """Put this package, and those that it needs, where the site's kernel will look for them."""
    folder.mkdir()
    wheel.pack(folder)
    pins = [f"{name}=={version(name)}" for name in WHEELS]
    _run("pip", "download", "--quiet", "--no-deps", "--platform=any", "--dest", folder, *pins)


def _settings(wheels: Path) -> str:
    """Write the settings that make each kernel load the package as it starts."""
    packages = [f"{KERNEL_TO_WHEELS}/{file.name}" for file in sorted(wheels.iterdir())]
    kernel = {"loadPyodideOptions": {"packages": [*FROM_PYODIDE, *packages]}}
    data = {"litePluginSettings": {KERNEL: kernel}}
    return json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": data})


def _run(module: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=cwd, check=True)


def build(site: Path, files: dict[str, bytes], pyodide: Path | None) -> None:
    """Build a site with these files, in a scratch folder, since JupyterLite empties its own."""
    with tempfile.TemporaryDirectory() as scratch:
        # JupyterLite looks for `files`, `pypi` and `static/pyodide` by their names.
        work = Path(scratch)
        for name, content in files.items():
            file = work / "files" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        _collect_wheels(work / "pypi")
        (work / "jupyter-lite.json").write_text(_settings(work / "pypi"), encoding="utf-8")
        if pyodide:
            shutil.copytree(pyodide, work / "static/pyodide")
        _run("jupyterlite_core", "build", "--no-sourcemaps", "--output-dir", "built", cwd=work)
        install_site(work / "built", site)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="widget2048 lite", description=__doc__)
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="default: site")
    parser.add_argument("--pyodide", type=Path, metavar="FOLDER", help="a copy to put on the site")
    own = "your own notebook, or a folder of them, in place of the lessons"
    parser.add_argument("--notebooks", type=Path, metavar="SOURCE", help=own)
    return parser


def _require_ready(folder: Path, pyodide: Path | None) -> None:
    """Raise ValueError if a tool is missing, or a folder is not what its option needs."""
    if not find_spec("jupyterlite_pyodide_kernel") or not find_spec("wheel"):
        extra = [each for each in requires("widget2048") or [] if each.endswith("'site'")]
        tools = [each.partition(";")[0] for each in extra]
        install = as_typed([sys.executable, "-m", "pip", "install", *tools])
        raise ValueError(f"the tools that build a site are missing. Install them with\n{install}")
    if pyodide and not (pyodide / "pyodide-lock.json").exists():
        raise ValueError(f"{pyodide} is not a Pyodide folder: it has no pyodide-lock.json")
    is_site = (folder / "jupyter-lite.json").exists()
    if not is_site and any(file.suffix in (".ipynb", ".toml") for file in folder.glob("*")):
        raise ValueError(f"{folder} is a folder to work in. Give the site one of its own")


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    parser = _parser()
    options = parser.parse_args(arguments)
    allow_any_script()
    try:
        _require_ready(options.folder, options.pyodide)
        if options.notebooks:
            handout = handouts.labs_for_students(options.notebooks)
        else:
            handout = handouts.lessons_for_students()
        build(options.folder.resolve(), handout.files, options.pyodide)
    except subprocess.CalledProcessError as error:  # the tool has printed its reason
        return error.returncode
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for name in handout.files:
        print(f"copied   {name}")
    handout.print_what_stayed()
    first = quote(handout.first_notebook)
    print(f"Built {options.folder}. Serve it, and open lab/index.html?path={first}")
    return 0
