"""The stand-in canvas agrees with real ipycanvas in Chromium."""

import base64
import inspect
import io
import math

import numpy as np
import pytest
from PIL import Image

from widget2048.teaching.canvas.areas import colors_at
from widget2048.teaching.canvas.stand_in import StandInCanvas

from .jupyter import wait_for


def shapes(canvas):
    canvas.fill_style = "beige"
    canvas.fill_rect(0, 0, 300)
    canvas.fill_style = "rgba(200, 0, 0, 0.5)"
    canvas.fill_polygons(
        [[(10, 10), (90, 10), (10, 90), (90, 90)], [(0, 200), (50, 150), (90, 290)]]
    )
    canvas.fill_styled_circles([150, 200], [60, 60], 45, [(0, 0, 255), (0, 200, 0)], [1, 0.4])
    canvas.fill_arc(200, 200, 80, 0.5, 2.5)
    canvas.line_width, canvas.stroke_style = 12, "hsl(280, 60%, 40%)"
    canvas.stroke_rect(110, 120, 60, 50)
    canvas.stroke_lines([(200, 130), (280, 130), (280, 200)])
    canvas.clear_rect(40, 100, 40)


def states(canvas):
    canvas.fill_style = "teal"
    canvas.save()
    canvas.fill_style, canvas.global_alpha = "orange", 0.5
    canvas.translate(150, 20)
    canvas.rotate(0.6)
    canvas.scale(2, 1)
    canvas.begin_path()
    canvas.move_to(20, 0)
    for corner in [(70, 0, 70, 120), (70, 120, 0, 120), (0, 120, 0, 0), (0, 0, 70, 0)]:
        canvas.arc_to(*corner, 20)
    canvas.clip()
    canvas.fill_rect(-50, -50, 300)
    canvas.restore()
    canvas.begin_path()
    canvas.rect(10, 180, 110, 110)
    canvas.rect(40, 210, 50, 50)
    canvas.fill("evenodd")
    canvas.fill_rect(math.nan, 0, 300)
    for n in range(2600):
        canvas.fill_rects([200 + n % 50], [230 + n // 50], [1], [1])


def paints(canvas):
    canvas.fill_style = canvas.create_linear_gradient(0, 0, 300, 90, [(0, "red"), (1, "blue")])
    canvas.fill_rect(0, 0, 300, 100)
    stops = [(0, "white"), (0.5, "gold"), (1, "black")]
    canvas.fill_style = canvas.create_radial_gradient(60, 190, 10, 80, 200, 90, stops)
    canvas.fill_rect(0, 100, 160, 200)
    rows = np.indices((100, 100, 4))
    canvas.put_image_data(np.where(rows[2] == 3, 255, rows[0] + rows[1] * (rows[2] == 0)), 180, 150)


def curves(canvas):
    canvas.fill_rect(0, 0, 300)
    canvas.clear()
    canvas.fill_style = "teal"
    canvas.set_transform(1, 0.2, 0, 1, 10, 0)
    canvas.begin_path()
    canvas.ellipse(70, 50, 60, 30, 0.5, 0, 4, True)
    canvas.fill()
    canvas.reset_transform()
    canvas.begin_path()
    canvas.move_to(150, 20)
    canvas.quadratic_curve_to(330, 0, 280, 110)
    canvas.bezier_curve_to(200, 200, 220, 40, 150, 110)
    canvas.line_to(170, 60)
    canvas.close_path()
    canvas.fill()


def singulars(canvas):
    canvas.fill_style, canvas.stroke_style, canvas.line_width = "teal", "crimson", 16
    canvas.stroke_line(10, 280, 290, 280)
    canvas.fill_circle(50, 190, 40)
    canvas.stroke_circle(130, 200, 30)
    canvas.stroke_arc(200, 210, 30, 0, 3)
    canvas.fill_polygon([(240, 160), (295, 160), (295, 250)])
    canvas.stroke_polygon([(20, 110), (120, 125), (20, 140)])


def plurals(canvas):
    canvas.fill_style, canvas.stroke_style, canvas.line_width = "teal", "crimson", 14
    xs, colors = [40, 110], [(0, 0, 255), (0, 160, 0)]
    lines = np.array([[(10, 0), (60, 0), (60, 40)], [(80, 0), (130, 0), (130, 40)]])
    draws = [
        lambda: canvas.fill_circles(xs, 20, 24),
        lambda: canvas.stroke_styled_circles(xs, 20, 16, colors),
        lambda: canvas.fill_arcs(xs, 0, 40, 0, 2),
        lambda: canvas.stroke_styled_arcs(xs, 0, 30, 0, 2, colors),
        lambda: canvas.fill_styled_polygons(lines, colors, 0.5),
        lambda: canvas.stroke_line_segments(lines),
        lambda: canvas.stroke_styled_rects(xs, 0, 30, 30, colors),
        lambda: canvas.stroke_styled_line_segments(lines.reshape(-1, 2), colors, 1, [3, 3]),
    ]
    for number, draw in enumerate(draws):
        canvas.set_transform(1, 0, 0, 1, 150 * (number % 2), 75 * (number // 2) + 10)
        draw()


def ink_box(pixels):
    ys, xs = np.nonzero(np.abs(pixels - 255).max(axis=2) > 100)
    return np.array([xs.min(), ys.min(), xs.max(), ys.max()])


def in_the_browser(open_notebook, source, name):
    code = f"w = GameCanvas({name}, print, width=300, height=300)\nw"
    notebook = open_notebook(f"import math, numpy as np\n{source}\n{code}")

    def read():
        address = notebook(".w2048 canvas").evaluate("(canvas) => canvas.toDataURL()")
        image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGBA")
        return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))[
            :, :, :3
        ].astype(int)

    return notebook, read


@pytest.mark.parametrize("draw", [shapes, states, paints, curves, singulars, plurals])
def test_the_same_pixels(open_notebook, draw):
    draw(sketch := StandInCanvas(300, 300))
    y, x = np.indices((300, 300)).reshape(2, -1) + 0.5
    ours = colors_at(sketch.finished().shapes, x, y)[:, :3].reshape(300, 300, 3)
    notebook, read = in_the_browser(open_notebook, inspect.getsource(draw), draw.__name__)

    def share_unlike(pixels):
        return (np.abs(pixels - ours).max(axis=2) > 6).mean() if pixels.shape == ours.shape else 1

    wait_for(lambda: share_unlike(read()), lambda share: share < 0.025)  # only edges are blended
    png = base64.b64decode(notebook.kernel("w._repr_mimebundle_()[0]['image/png']"))
    still = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[-600::2, ::2].astype(int)
    assert (np.abs(still - ours).max(axis=2) > 60).mean() < 0.025


@pytest.mark.parametrize(
    "font",
    [
        "bold 40pt Arial",
        "60px",
        "Arial 60px",
        "60 px Arial",
        "60px Arial;",
        "italic 60px 'A B', Arial",
    ],
)
def test_the_same_fonts_are_ignored(open_notebook, font):
    source = f"""def draw(canvas):
    canvas.font = "24px Arial"
    canvas.font, canvas.text_align, canvas.text_baseline = {font!r}, "center", "middle"
    canvas.fill_text("2048", 150, 150)"""
    exec(source, names := {})
    names["draw"](sketch := StandInCanvas(300, 300))
    (text,) = sketch.finished().texts
    _, read = in_the_browser(open_notebook, source, "draw")
    left, top, right, bottom = ink_box(wait_for(read, lambda pixels: pixels.min() < 100))
    assert (left, right) == pytest.approx(text.box[::2], abs=7)
    assert (top + bottom) / 2 == pytest.approx(text.middle[1], abs=7)
