import re

import numpy as np
import pytest
from hypothesis import given
from PIL import ImageChops, ImageOps

from widget2048 import Board, Game, GameWidget, check, cost, explain, simulate, slide, watch
from widget2048.course.validating.plugin import OUR_HTML
from widget2048.drawing import board as geometry
from widget2048.drawing import png
from widget2048.drawing.animation import draw_move
from widget2048.drawing.graphics import Picture, Rect, Text

from ..design import REFERENCE_ROWS, assert_matches_reference
from ..examples import boards, cell_image, cell_text, directions, merges_twice, small_tiles


@pytest.fixture
def uncached():
    """For tests that change the geometry or the fonts."""
    caches = (geometry.draw_number, geometry.square, png._font, png._font_path)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_the_image_and_the_cell_picture_match_the_original():
    assert_matches_reference(Board(REFERENCE_ROWS).to_image())
    assert_matches_reference(cell_image(Board(REFERENCE_ROWS)))


def test_the_picture_needs_no_installed_font(uncached, monkeypatch):
    monkeypatch.setitem(png.FONT_FILES, "bold", ("no-such-font.ttf",))
    assert_matches_reference(Board(REFERENCE_ROWS).to_image())


def test_the_pixel_test_fails_on_a_changed_colour(uncached, monkeypatch):
    monkeypatch.setitem(geometry.TILE_COLORS, 256, "#edcc63")
    with pytest.raises(AssertionError, match="pixels differ"):
        assert_matches_reference(Board(REFERENCE_ROWS).to_image())


def test_the_pixel_test_fails_on_a_tile_one_pixel_off(uncached, monkeypatch):
    square = geometry.square
    monkeypatch.setattr(geometry, "square", lambda r, c, *rest: square(r, c + 1 / 150, *rest))
    with pytest.raises(AssertionError, match="pixels differ"):
        assert_matches_reference(Board(REFERENCE_ROWS).to_image())


@pytest.mark.parametrize("power", [12, 17, 30, 62])
def test_large_numbers_are_light_on_dark_and_keep_a_margin(power):
    tile = np.asarray(Board([[2**power]]).to_image(), dtype=int)[40:560, 40:560]
    assert tile[0, 0].tolist() == [0x3C, 0x3A, 0x32]
    _, xs = np.nonzero((tile == [0xF9, 0xF6, 0xF2]).all(axis=2))
    assert 20 < xs.min() < xs.max() < 500


@pytest.mark.parametrize(
    ("size", "pixels"), [((2, 3), (600, 400)), (64, (600, 600)), ((64, 1), (19, 1200))]
)
def test_other_sizes_scale_to_the_width(size, pixels):
    assert Game(size=size).board.to_image().size == pixels


@given(boards(small_tiles, sides=(2, 5)), directions)
def test_an_animation_leaves_no_trail(rows, direction):
    """Frames repaint only some cells, so the last one must have caught up with all the others."""
    move = Game(rows, seed=1).move(direction)
    if move:
        width, new = 50 * len(rows[0]), move.spawned[:2]
        frames = draw_move(rows, move.after.to_list(), move.paths, new, width)
        start, end = (geometry.draw_board(b.to_list(), width) for b in (move.before, move.after))
        graphics = [*start.graphics, *(graphic for frame in frames for graphic in frame)]
        drawn, wanted = (
            png.to_image(Picture(end.width, end.height, [s for s in each if isinstance(s, Rect)]))
            for each in (graphics, end.graphics)
        )
        differs = np.asarray(ImageChops.difference(drawn, wanted)).any(axis=2)
        pitch = end.width // len(rows[0])
        targets = [path[2:] for path in move.paths]
        for r, c in [new, *(cell for cell in targets if targets.count(cell) > 1)]:
            differs[r * pitch : (r + 1) * pitch, c * pitch : (c + 1) * pitch] = False
        assert not differs.any()


def test_the_text_of_a_board_is_fixed():
    assert cell_text(Board([[2, 0], [1024, 16]])) == "   2    .\n1024   16"
    assert repr(Board([[2, 0]])) == "Board([[2, 0]])"


SHOWN = {
    "board": lambda: Board(np.array([[2, 0]])),
    "game": lambda: Game(seed=1),
    "widget": lambda: GameWidget(Game(seed=1)),
    "move": lambda: Game(seed=1).move("up"),
    "row explained": lambda: explain(np.array([2, 2])),
    "empty row explained": lambda: explain([]),
    "board explained": lambda: explain("2 2 / 2 0", "down"),
    "stepper": lambda: watch(lambda row: (np.array(row), object(), iter(row)), [2, 0]),
    "passed": lambda: check(slide, lengths=[2]),
    "failed": lambda: check(merges_twice, lengths=[3]),
    "failed with an object": lambda: check(lambda row: [object(), np.int64(2)], lengths=[2]),
    "failed with a function": lambda: check(lambda row: merges_twice, lengths=[2]),
    "cost": lambda: cost(sorted, sum),
    "results": lambda: simulate("corner", 3),
}


@pytest.mark.parametrize("make", SHOWN.values(), ids=SHOWN)
def test_everything_shows_a_picture_and_steady_text(make):
    one, other = make(), make()
    assert cell_text(one) == cell_text(other)
    assert not re.search(r"0x|array\(|np\.|int64", cell_text(one))
    assert len(cell_image(one).getcolors(1000)) > 2
    # nbval compares all HTML but ours.
    assert one._repr_mimebundle_()[0].get("text/html", OUR_HTML[0]).startswith(OUR_HTML)


def test_code_keeps_its_columns_with_no_system_font(monkeypatch):
    def last_ink(text):
        line = Text(0, 10, text, 13, "black", 300, False, "code")
        return ImageOps.invert(png.to_image(Picture(300, 20, [line]))).getbbox()[2]

    monkeypatch.setattr(png, "_font_path", lambda face: None)
    monkeypatch.setattr(png, "_font", png._font.__wrapped__)
    assert last_ink("        x") == last_ink("WWWWiiiix") > 60
