import io

import ipycanvas
import ipywidgets
import numpy as np
import pytest
from PIL import Image

from widget2048 import GameCanvas
from widget2048.ui.link import timers

from ...examples import cell_image, cell_text, open_widgets
from ...ui.page import Page, notes_of, view_of


def dot_game():
    place = [0]

    def on_key(direction):
        place[0] += {"right": 50, "left": -50}[direction]

    def draw(canvas):
        assert type(canvas) is ipycanvas.Canvas
        with ipycanvas.hold_canvas():
            canvas.fill_style = "red"
            canvas.fill_rects(np.array([place[0], 150]), np.int64(0), 50)
            canvas.fill_text("<b>", 0.5, 99)

    return GameCanvas(draw, on_key, width=200, height=100)


def test_the_text_and_the_picture_show_what_was_drawn():
    game = dot_game()
    game.press("d", "ArrowRight", "left")
    assert cell_text(game).splitlines() == [
        "Canvas of 200 x 100",
        "fill_rects([50, 150], 0, 50, 50)  fill_style='red'",
        "fill_text('<b>', 0.5, 99)",
    ]
    image = cell_image(game)  # words stand above the canvas
    assert [image.getpixel((x, image.height - 150)) for x in (50, 150)] == [(255,) * 3, (255, 0, 0)]


def test_a_key_sends_one_batch(monkeypatch):
    page, strays = Page(dot_game()), []
    monkeypatch.setattr(ipywidgets.Widget, "send", lambda *message, **_: strays.append(message))
    page.press("right")
    assert (len(page.views), strays) == (1, [])


def test_a_change_far_down_a_long_drawing_changes_the_text():
    def drawing(last):
        return GameCanvas(lambda c: [c.fill_rect(x, 0, 1) for x in [*range(300), last]], print)

    assert cell_text(drawing(1)) == cell_text(drawing(1)) != cell_text(drawing(2))


def test_an_error_shows_its_line_until_the_next_key():
    game = dot_game()
    game.press("up")
    assert "on_key('up') raised KeyError\nin on_key, line 20: place[0] +=" in cell_text(game)
    assert "KeyError: 'up'" in notes_of(game)
    game.press("right")
    assert "KeyError" not in cell_text(game)


def test_an_endless_draw_is_stopped():
    def draw(canvas):
        while True:
            canvas.fill_rect(0, 0, 9)

    game = GameCanvas(draw, print)
    assert "draw(canvas) did not finish\nin draw, line" in cell_text(game)
    assert len(view_of(game)["still"]) < 500_000


def test_a_reload_draws_again():
    calls = []
    game = GameCanvas(calls.append, print)
    for _ in range(2):
        Page(game).greet()
    assert len(calls) == 2


def test_close_leaves_nothing_open():
    before, game = open_widgets(), dot_game()
    game.close()
    assert open_widgets() == before
    with pytest.raises(ValueError, match="closed"):
        game.press("left")


def test_bad_arguments():
    with pytest.raises(TypeError, match="on_key must be a function"):
        GameCanvas(print, None)
    with pytest.raises(ValueError, match="height"):
        GameCanvas(print, print, height=0)
    with pytest.raises(ValueError, match="'u' is not a key"):
        dot_game().press("u")


def gradient(color):
    def draw(canvas):
        canvas.fill_style = canvas.create_linear_gradient(0, 0, 90, 0, [(0, "beige"), (1, color)])
        canvas.fill_rect(0, 0, 90, 90)

    return draw


def pixels(shade):
    return lambda canvas: canvas.put_image_data(np.full((9, 9, 4), shade))


def image(shade):
    Image.new("L", (9, 9), shade).save(file := io.BytesIO(), "PNG")
    return lambda canvas: canvas.draw_image(ipywidgets.Image(value=file.getvalue()))


@pytest.mark.parametrize(
    ("make", "one", "other"), [(gradient, "red", "blue"), (pixels, 1, 2), (image, 1, 2)]
)
def test_the_text_changes_with_a_gradient_or_an_image(make, one, other):
    first, again, changed = (cell_text(GameCanvas(make(x), print)) for x in (one, one, other))
    assert first == again != changed
    assert "raised" not in first


def test_a_mended_function_is_used_unless_it_belongs_to_another_canvas():
    names = {"GameCanvas": GameCanvas, "keys": []}
    exec("def on_key(direction): 1 / 0\ngame = GameCanvas(id, on_key)\ngame.press('up')", names)
    game = names["game"]
    assert "ZeroDivisionError" in notes_of(game)
    exec("def on_key(direction): keys.append(direction)", names)
    timers.kernel_state().on_end()
    assert notes_of(game) == ""
    exec("def on_key(direction): 1 / 0\nother = GameCanvas(id, on_key)", names)
    game.press("left")
    assert names["keys"] == ["left"]


def test_a_helper_whose_cell_has_run_is_drawn_with_no_key():
    names = {}
    exec("def number(canvas): raise NotImplementedError\ndef draw(canvas): number(canvas)", names)
    game = GameCanvas(names["draw"], print)
    assert "not written yet" in repr(game)
    exec("def number(canvas): canvas.fill_rect(1, 2, 3, 4)", names)
    game._presenter._catch_up()  # as after any cell
    assert repr(game) == "Canvas of 600 x 600\nfill_rect(1, 2, 3, 4)"


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        (
            "fill_style",
            "gren",
            "set fill_style to 'gren', which a canvas does not understand. A colour",
        ),
        ("stroke_style", (255, 0, 0), "set stroke_style to (255, 0, 0), which"),
        ("text_align", "centre", "set text_align to 'centre', which"),
    ],
)
def test_a_wrong_setting_is_told_in_plain_words(setting, value, words):
    assert words in repr(GameCanvas(lambda canvas: setattr(canvas, setting, value), print))
