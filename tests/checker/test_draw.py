from functools import partial

import ipycanvas
import pytest

from widget2048 import check
from widget2048.drawing.sketch import Sketch

from ..examples import cell_image, cell_text

CELLS = [(r, c) for r in range(4) for c in range(4)]


def plain(canvas, rows, gap=10, side=130, align="center", font=50, zeros=False, swap=False):
    canvas.fill_style = "#bbada0"
    canvas.fill_rect(0, 0, canvas.width, canvas.height)
    canvas.font, canvas.text_align, canvas.text_baseline = f"bold {font}px Arial", align, "middle"
    for r, c in CELLS:
        x, y = (150 * r, 150 * c) if swap else (150 * c, 150 * r)
        canvas.fill_style = "rgba(238, 228, 218, 0.35)"
        canvas.fill_rect(x + gap, y + gap, side)
        canvas.fill_style = "black"
        if rows[r][c] or zeros:
            canvas.fill_text(rows[r][c], x + 75, y + 75)


def translated_and_rounded(canvas, rows):
    canvas.text_align = "center"
    for r, c in CELLS:
        canvas.save()
        canvas.translate(150 * c + 10, 150 * r + 10)
        canvas.scale(2)
        canvas.begin_path()
        canvas.move_to(5, 0)
        for corner, next_corner in [((65, 0), (65, 65)), ((65, 65), (0, 65)), ((0, 65), (0, 0))]:
            canvas.arc_to(*corner, *next_corner, 5)
        canvas.close_path()
        canvas.fill()
        canvas.fill_text(str(rows[r][c] or ""), 32.5, 36)
        canvas.restore()


def all_at_once(canvas, rows):
    canvas.clear()
    canvas.stroke_rects([150 * c + 10 for _, c in CELLS], [150 * r + 10 for r, _ in CELLS], 130)
    canvas.font, canvas.text_align = "72px serif", "center"
    for r, c in CELLS:
        if rows[r][c]:
            canvas.fill_text(str(rows[r][c]), 150 * c + 75, 150 * r + 100, max_width=130)


@pytest.mark.parametrize("draw", [plain, translated_and_rounded, all_at_once])
def test_the_usual_ways_pass(draw):
    assert cell_text(check(draw, "draw")) == "Passed: draw was right on every input."


def then(step):
    return lambda canvas, rows: (plain(canvas, rows), step(canvas))


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (partial(plain, swap=True), "x and y are swapped"),
        (partial(plain, gap=0), "corner at x = 0, y = 0, not at x = 10, y = 10"),
        (partial(plain, side=140), "is 140 x 140"),
        (partial(plain, align="left"), "text_align"),
        (partial(plain, font=80), "wider than its tile"),
        (partial(plain, zeros=True), "is empty, but shows 0"),
        (then(lambda canvas: canvas.fill_rect(0, 0, 600)), "cell at row 0, column 0 is painted"),
        (then(lambda canvas: canvas.fill_rect(160, 10, 130)), "number 2 is painted over"),
        (then(lambda canvas: canvas.clear()), "Nothing was drawn"),
        (then(lambda canvas: canvas.fillRect(0, 0, 9)), "A canvas has no 'fillRect'"),
        (then(lambda canvas: setattr(canvas, "fillstyle", "tan")), "no setting 'fillstyle'"),
        (then(lambda canvas: setattr(canvas, "fill_style", "BOARD")), "not 'BOARD'"),
        (then(lambda canvas: setattr(canvas, "fill_style", len)), "A colour is a text"),
        (then(lambda canvas: setattr(canvas, "text_align", "centre")), "center, end, right, not"),
        (then(lambda canvas: setattr(canvas, "font", 50)), "A font is a text"),
        (lambda canvas, rows: plain(canvas, [[x and 8 for x in r] for r in rows]), "1 shows 8"),
        (lambda canvas, rows: plain(canvas, [[0] * 4] * 4), "has no number"),
        (lambda canvas, rows: canvas.fill_rect(0, 0, 600), "No cell is drawn at row 0"),
        (lambda canvas: 0, "gets 2 arguments: (canvas, rows)"),
    ],
)
def test_mistakes(draw, words):
    report = check(draw, "draw")
    assert words in str(report)
    assert (187, 173, 160) in [color for _, color in cell_image(report).getcolors()]


def test_the_sketch_has_each_of_the_real_canvas_ways_to_draw():
    starts = ("fill", "stroke", "clear", "arc", "rect", "ellipse", "create_", "draw_", "line_to")
    for name, member in vars(ipycanvas.Canvas).items():
        if name.startswith(starts) and callable(member):
            assert callable(getattr(Sketch(), name))


def test_the_sketch_takes_each_of_the_real_canvas_settings():
    real, sketch = ipycanvas.Canvas(), Sketch()
    for name in real.ATTRS:
        setattr(sketch, name, getattr(real, name))
        assert getattr(sketch, name) == getattr(real, name)
    sketch.fill_style = sketch.create_linear_gradient(0, 0, 9, 9, [(0, "red")])
