"""Pack the installed package as a wheel, so that a site can be built without a clone."""

from importlib.metadata import requires
from pathlib import Path

from ... import __version__
from . import site_kernel

PACKAGE = Path(__file__).parents[2]
WHEEL = "Wheel-Version: 1.0\nGenerator: widget2048\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
IPYTHON_CONFIG = f"c.InteractiveShellApp.extensions.append({site_kernel.__name__!r})\n"


def pack(folder: Path) -> None:
    """Write the wheel into a folder. It lacks the lessons, since those hold their solutions."""
    from wheel.wheelfile import WheelFile  # only the `site` extra has it

    name = f"widget2048-{__version__}"
    metadata = ["Metadata-Version: 2.1", "Name: widget2048", f"Version: {__version__}"]
    for requirement in requires("widget2048") or []:
        if "extra ==" not in requirement:
            metadata.append(f"Requires-Dist: {requirement}")

    with WheelFile(folder / f"{name}-py3-none-any.whl", "w") as wheel:
        for file in sorted(PACKAGE.rglob("*")):
            if file.is_file() and file.suffix not in (".ipynb", ".pyc"):
                wheel.write(str(file), file.relative_to(PACKAGE.parent).as_posix())
        wheel.writestr(f"{name}.data/data/etc/ipython/ipython_config.py", IPYTHON_CONFIG)
        wheel.writestr(f"{name}.dist-info/METADATA", "\n".join(metadata) + "\n")
        wheel.writestr(f"{name}.dist-info/WHEEL", WHEEL)
