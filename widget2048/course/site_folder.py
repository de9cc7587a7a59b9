"""Put a built site into its folder. A build replaces only what a build wrote."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

RECORD = ".widget2048-site.json"  # each file that the last build wrote, with its digest


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""


def _files(folder: Path) -> list[str]:
    files = (file for file in folder.rglob("*") if file.is_file() and not file.is_symlink())
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _ours(folder: Path) -> set[str]:
    """The files that a build wrote, and that nobody has changed since."""
    if not (folder / RECORD).exists():
        return set()
    record = json.loads((folder / RECORD).read_bytes())
    return {
        name for name in _files(folder) if name in record and record[name] == _digest(folder / name)
    }


def install(built: Path, folder: Path) -> None:
    """Raises ValueError, with nothing changed, if someone else's file is in the way."""
    new, ours = {name: _digest(built / name) for name in _files(built)}, _ours(folder)
    for name in sorted(new.keys() - ours):
        parents = [folder / parent for parent in Path(name).parents]
        in_the_way = [parent for parent in parents if parent.is_file()]
        if (folder / name).exists() and _digest(folder / name) != new[name]:
            in_the_way.append(folder / name)
        if in_the_way:
            raise ValueError(
                f"the site would replace {in_the_way[0]}, which is not as a build left it. "
                "Move that file away, or choose a new folder"
            )
    for name in ours:
        (folder / name).unlink()
        with suppress(OSError):  # only empty folders go
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).write_text(json.dumps(new, indent=1), encoding="utf-8")
    shutil.copytree(built, folder, dirs_exist_ok=True)
