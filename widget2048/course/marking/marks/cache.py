"""Keep each result, so that work which has not changed is not run again.

A file here may be deleted at any time. That costs only the time to run the work again.
"""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .results import Result

FOLDER = ".widget2048-runs"


def digest_of(*parts: object) -> str:
    """Give a short name for texts, bytes and numbers, also in lists and dictionaries."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, dict):
            part = digest_of(*sorted(part.items()))
        elif isinstance(part, list | tuple):
            part = digest_of(*part)
        if not isinstance(part, bytes):
            part = ascii(str(part)).encode()
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:32]


class Cache:
    def __init__(self, out: Path, seconds: float) -> None:
        self._folder = out / FOLDER
        self._seconds = seconds

    def get(self, key: str) -> Result | None:
        """Give the result of an earlier run, if this run could not give a better one."""
        kept = self.read(key)
        try:
            result = Result.from_json(kept["result"])
        except (LookupError, TypeError):
            return None
        if result.hit_a_limit and self._seconds > kept["seconds"]:
            return None
        return result

    def put(self, key: str, result: Result) -> None:
        if not result.may_differ_next_time:
            self.write(key, {"result": asdict(result), "seconds": self._seconds})

    def read(self, key: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self._folder / f"{key}.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def write(self, key: str, facts: dict[str, Any]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{key}.json").write_text(json.dumps(facts), encoding="utf-8")

    def keep_only(self, keys: set[str]) -> None:
        for file in self._folder.glob("*.json"):
            if file.stem not in keys:
                file.unlink()
