"""Make `random` and `numpy.random` repeatable for a while, then put them back."""

import random
import sys
from typing import Any


class Seeded:
    """A `with` block in which both start from a seed."""

    def __init__(self, seed: int) -> None:
        self._seed = seed % 2**32
        self._numpy_state: Any = None

    def __enter__(self) -> None:
        self._state = random.getstate()
        random.seed(self._seed)
        self.seed_numpy()

    def seed_numpy(self) -> None:
        """Seed NumPy if it is loaded. Call this after each import, which may be its own."""
        generator = sys.modules.get("numpy.random")
        is_loaded = generator is not None and hasattr(generator, "get_state")  # and not half so
        if generator and is_loaded and self._numpy_state is None:
            self._numpy_state = generator.get_state()
            generator.seed(self._seed)

    def __exit__(self, *_: object) -> None:
        random.setstate(self._state)
        if self._numpy_state is not None:
            sys.modules["numpy.random"].set_state(self._numpy_state)
