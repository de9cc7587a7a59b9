import inspect
import math
from functools import partial

import ipycanvas
import numpy as np
import pytest

from widget2048 import check
from widget2048.teaching.canvas.stand_in import StandInCanvas

from ...examples import cell_image, cell_text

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


def background(canvas):
    canvas.fill_style = "#bbada0"
    canvas.fill_rect(0, 0, 600)


def translated_and_rounded(canvas, rows):
    background(canvas)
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
        canvas.fill_style = "beige"
        canvas.fill()
        canvas.fill_style = "indigo"
        canvas.fill_text(str(rows[r][c] or ""), 32.5, 36)
        canvas.restore()


def all_at_once(canvas, rows):
    canvas.clear()
    background(canvas)
    xs, ys = [150 * c + 10 for _, c in CELLS], [150 * r + 10 for r, _ in CELLS]
    colors = [(250, 200, 0) if rows[r][c] else (230, 230, 230) for r, c in CELLS]
    canvas.fill_styled_rects(xs, ys, 130, 130, colors)
    canvas.stroke_rects(xs, ys, 130)
    canvas.fill_style = "black"
    canvas.font, canvas.text_align = "72px serif", "center"
    for r, c in CELLS:
        if rows[r][c]:
            canvas.fill_text(str(rows[r][c]), 150 * c + 75, 150 * r + 100, max_width=130)


def square(canvas, x, y):
    canvas.fill_rect(x, y, 130)


def polygon(canvas, x, y, order=(0, 1, 2, 3)):
    corners = [(x, y), (x + 130, y), (x + 130, y + 130), (x, y + 130)]
    canvas.fill_polygons([[corners[n] for n in order]])


def shaded(canvas, x, y):
    canvas.fill_style = canvas.create_linear_gradient(0, 0, 600, 0, [(0, "wheat"), (1, "gold")])
    square(canvas, x, y)
    canvas.fill_rect(math.nan, 0, 600)


def photo(canvas, x, y):
    canvas.put_image_data(np.full((130, 130, 4), 240), x, y)


def with_batches(canvas, rows):
    plain(canvas, rows)
    for _ in range(2600 if rows[0][1] == 2 else 0):
        canvas.fill_rects([1], [1], [1], [1])


def styled(
    canvas,
    rows,
    cell=square,
    paint=lambda _: "wheat",
    ink="black",
    font="48px serif",
    board=background,
):
    board(canvas)
    canvas.font, canvas.text_align, canvas.text_baseline = font, "center", "middle"
    for r, c in CELLS:
        canvas.fill_style = paint(rows[r][c])
        cell(canvas, 150 * c + 10, 150 * r + 10)
        canvas.fill_style = ink
        canvas.fill_text(rows[r][c] or "", 150 * c + 75, 150 * r + 75)


def numbers_only(canvas, rows):
    styled(canvas, [[0] * 4] * 4)
    styled(canvas, rows, cell=lambda *_: None, board=id)


RIGHT = [
    plain,
    translated_and_rounded,
    all_at_once,
    partial(styled, font="italic 700 36pt 'Fira Sans', serif"),
]
RIGHT += [partial(styled, cell=cell) for cell in (polygon, shaded, photo)]
UP_TO_2048 = {0: "gray"} | {2**n: "wheat" for n in range(1, 12)}


@pytest.mark.parametrize("draw", [*RIGHT, with_batches])
def test_the_usual_ways_pass(draw):
    assert cell_text(check(draw, "draw")) == "Passed: draw was right on every input."


def then(step):
    return lambda canvas, rows: (plain(canvas, rows), step(canvas))


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (partial(styled, ink="wheat"), "its tile's own colour"),
        (partial(styled, ink="rgba(0, 0, 0, 0)"), "transparent"),
        (partial(styled, font="50px"), "ignores the font '50px'"),
        (partial(styled, font="Arial 50px"), "ignores the font"),
        (partial(styled, font="50 px Arial"), "ignores the font"),
        (partial(styled, font="2px Arial"), "too small"),
        (partial(styled, paint=UP_TO_2048.__getitem__), "KeyError: 4096"),
        (
            partial(styled, paint=lambda x: UP_TO_2048.get(x, "gray")),
            "4096 at row 2, column 2 has no",
        ),
        (partial(styled, paint=lambda _: "transparent"), "board's own colour"),
        (partial(styled, board=id), "background is not painted"),
        (partial(styled, cell=lambda c, x, y: c.stroke_rect(x, y, 130)), "is not painted"),
        (partial(styled, cell=partial(polygon, order=(0, 1, 3, 2))), "not a square"),
        (numbers_only, "looks like an empty cell"),
        (then(lambda canvas: canvas.fill(ipycanvas.Path2D("M0 0"))), "cannot tell what Path2D"),
        (then(lambda canvas: canvas.draw_image(ipycanvas.Canvas())), "cannot tell what draw_image"),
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


def test_a_report_shows_the_drawing():
    report = check(partial(plain, gap=0), "draw")
    assert (187, 173, 160) in [color for _, color in cell_image(report).getcolors(9999)]


def parameters_of(method):
    return [(each.name, each.default) for each in inspect.signature(method).parameters.values()]


def test_the_sketch_has_each_of_the_real_canvas_ways_to_draw():
    starts = ("fill", "stroke", "clear", "arc", "rect", "ellipse", "create_l", "draw_", "line_to")
    for name, member in vars(ipycanvas.Canvas).items():
        if name.startswith(starts) and callable(member):
            assert parameters_of(getattr(StandInCanvas, name)) == parameters_of(member), name


def areas_of(draw):
    draw(canvas := StandInCanvas())
    return [
        (area.polygons, area.paint(np.zeros(1), np.zeros(1))) for area in canvas.finished().shapes
    ]


@pytest.mark.parametrize("action", ["fill", "stroke"])
@pytest.mark.parametrize(
    ("shape", "arguments"),
    [
        ("rect", (10, 20, 30, 40)),
        ("circle", (50, 60, 20)),
        ("arc", (50, 60, 20, 0, 2)),
        ("polygon", ([(0, 0), (50, 0), (0, 50)],)),
    ],
)
def test_a_plural_draws_what_its_singular_does(action, shape, arguments):
    def in_red(method, *given):
        def draw(canvas):
            canvas.fill_style = canvas.stroke_style = "red"
            getattr(canvas, method)(*given)

        return repr(areas_of(draw))

    lists = [[argument] for argument in arguments]
    one = in_red(f"{action}_{shape}", *arguments)
    assert in_red(f"{action}_{shape}s", *lists) == one
    assert in_red(f"{action}_styled_{shape}s", *lists, [(255, 0, 0)]) == one
    assert in_red(f"{action}_styled_{shape}s", *lists, [(0, 0, 255)]) != one


def test_an_outlined_text_counts_and_dashes_and_pauses_change_nothing():
    canvas = StandInCanvas()
    canvas.set_line_dash([4, 2])
    canvas.sleep(10)
    canvas.flush()
    canvas.stroke_text(16.0, 75, 75)
    assert ([area.text for area in canvas.finished().texts], canvas.get_line_dash()) == (["16"], [])


def test_the_sketch_takes_each_of_the_real_canvas_settings():
    real, sketch = ipycanvas.Canvas(), StandInCanvas()
    for name in real.ATTRS:
        setattr(sketch, name, getattr(real, name))
        assert getattr(sketch, name) == getattr(real, name)
    sketch.fill_style = sketch.create_linear_gradient(0, 0, 9, 9, [(0, "red")])
