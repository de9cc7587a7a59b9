"""The picture as it is specified, written apart from the package so that tests can catch it."""

from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

REFERENCE_ROWS = [[2, 4, 8, 16], [32, 64, 128, 256], [512, 1024, 2048, 0], [0, 0, 2, 0]]
COLORS = {
    0: "cdc0b4",
    2: "eee4da",
    4: "ece0c8",
    8: "f2b179",
    16: "f59563",
    32: "f67c5f",
    64: "f65e3b",
    128: "edcf72",
    256: "edcc61",
    512: "edc850",
    1024: "edc53f",
    2048: "edc22e",
    4096: "3c3a32",
}


def assert_matches_reference(image):
    """All but the digits within 1 per channel; and dark digits in the middle of each tile."""
    reference = np.asarray(Image.open(DATA / "reference-board.png").convert("RGB"), dtype=int)
    pixels = np.asarray(image.convert("RGB"), dtype=int)
    assert pixels.shape == reference.shape
    wrong = (abs(pixels - reference) > 1).any(axis=2)
    for r, row in enumerate(REFERENCE_ROWS):
        for c, value in enumerate(row):
            if value:
                digits = np.s_[150 * r + 45 : 150 * r + 105, 150 * c + 12 : 150 * c + 138]
                wrong[digits] = False
                ys, xs = np.nonzero(pixels[digits].sum(axis=2) < 60)
                assert len(xs) > 200, f"no number on the {value}"
                assert abs((xs.min() + xs.max()) / 2 - 63) <= 4, f"{value} is off centre"
                assert abs((ys.min() + ys.max()) / 2 - 30) <= 3, f"{value} is off centre"
                assert xs.min() >= 5, f"{value} has no margin"
    assert not wrong.any(), f"{wrong.sum()} pixels differ from the reference"
