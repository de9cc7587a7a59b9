"""Write into a folder, and replace only what we wrote there before.

A record in the folder has the digest of each file that we wrote. A file that no longer has that
digest is someone's work.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...model import save_files

SITE_RECORD = ".widget2048-site.json"
HANDOUT_RECORD = ".widget2048-handout.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(file: Path) -> str:
    if not file.is_file():
        return ""
    return _digest(file.read_bytes())


def _read_record(file: Path) -> dict[str, Any]:
    if not file.exists():
        return {}
    try:
        return dict(json.loads(file.read_bytes()))
    except ValueError:
        raise ValueError(f"{file} is damaged. Delete it, or choose a new folder") from None


def _unchanged(folder: Path, digests: dict[str, str]) -> set[str]:
    """Give the names whose files are still as we wrote them, and lie inside the folder."""
    names = set()
    for name, digest in digests.items():
        file = folder / name
        is_inside = file.resolve().is_relative_to(folder.resolve()) and not file.is_symlink()
        if is_inside and _digest_of(file) == digest:
            names.add(name)
    return names


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that this leaves empty."""
    (folder / name).unlink()
    with suppress(OSError):  # a folder that is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def hand_out(files: dict[str, bytes], folder: Path, source: str) -> Iterator[str]:
    """Write a handout, and give a line on each file. A file that someone has changed is kept.

    Several sources may be handed out to one folder, so the record lists what each one needs.
    """
    record = _read_record(folder / HANDOUT_RECORD)
    digests = record.setdefault("digests", {})
    needs = record.setdefault("needs", {})
    needs[_digest(os.fsencode(source))] = list(files)  # students need not learn the teacher's path
    needed = {name for names in needs.values() for name in names}
    ours = _unchanged(folder, digests)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files.items():
            done = _write(folder / name, content, may_replace=name in ours)
            if _digest_of(folder / name) == _digest(content):
                digests[name] = _digest(content)
            yield done
        for name in sorted(ours - files.keys()):
            if name in needed:
                yield f"left     {folder / name}: it belongs to another handout"
            else:
                _remove(folder, name)
                del digests[name]
                yield f"removed  {folder / name}: it is no longer part of the handout"
    finally:
        save_files.write(folder / HANDOUT_RECORD, json.dumps(record, indent=1).encode())


def _write(file: Path, content: bytes, may_replace: bool) -> str:
    """Write one file of a handout, and say what was done."""
    if _digest_of(file) == _digest(content):
        return f"same     {file}"
    if file.exists() and not may_replace:
        return f"kept     {file}: it may hold someone's work. Delete it to get the new copy"
    done = "replaced" if file.exists() else "copied  "
    file.parent.mkdir(parents=True, exist_ok=True)
    save_files.write(file, content)
    return f"{done} {file}"


def install_site(built: Path, folder: Path) -> None:
    """Replace a site. Raises ValueError, with nothing changed, if someone's file is in the way."""
    files = sorted(file for file in built.rglob("*") if file.is_file())
    new = {file.relative_to(built).as_posix(): _digest_of(file) for file in files}
    ours = _unchanged(folder, _read_record(folder / SITE_RECORD))
    for name in sorted(new.keys() - ours):
        in_the_way = [folder / above for above in Path(name).parents if (folder / above).is_file()]
        if (folder / name).exists() and _digest_of(folder / name) != new[name]:
            in_the_way.append(folder / name)
        if in_the_way:
            raise ValueError(
                f"the site would replace {in_the_way[0]}, which is not as a build left it. "
                "Move that file away, or choose a new folder"
            )
    for name in ours:
        _remove(folder, name)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SITE_RECORD).write_text(json.dumps(new, indent=1), encoding="utf-8")
    shutil.copytree(built, folder, dirs_exist_ok=True)
