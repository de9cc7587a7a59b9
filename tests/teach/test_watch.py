import numpy as np
import pytest

from widget2048 import watch
from widget2048.teach.tracing import MAX_RECORDED, trace

from ..examples import cell_text


def pack(row):
    write = 0
    for read in range(len(row)):
        if row[read]:
            row[write], row[read] = row[read], row[write]
            write += 1


def packed_copy(row):
    copy = [value for value in row]  # noqa: C416
    alias = copy
    pack(alias)
    return copy


def source_of(step):
    return dict(step.source.lines)[step.line].strip()


def test_lines_arrows_and_changed_cells():
    row = [0, 2]
    steps = trace(pack, row).steps
    assert row == [0, 2]
    assert [source_of(step)[:5] for step in steps[:6]] == [
        "write",
        "for r",
        "if ro",
        "for r",
        "if ro",
        "row[w",
    ]
    (before,), (after,) = steps[5].lists, steps[6].lists
    assert before.pointers == (("read", 1), ("write", 0))
    assert (before.tiles.rows, before.tiles.marked) == ([[0, 2]], set())
    assert (after.tiles.rows, after.tiles.marked) == ([[2, 0]], {(0, 0), (0, 1)})


def test_calls_are_followed_and_one_list_has_all_its_names():
    inside = next(step for step in trace(packed_copy, [0, 2]).steps if len(step.calls) == 2)
    assert inside.calls == ("packed_copy", "pack")
    assert [shown.names for shown in inside.lists] == [
        ("row", "alias in packed_copy", "copy in packed_copy"),
        ("row in packed_copy",),
    ]


def test_the_text_is_the_same_on_every_python():
    assert cell_text(watch(packed_copy, np.array([0, 2]))) == (
        "packed_copy([0, 2]) returned [2, 0]\n"
        "  row: [0, 2]\n"
        "  copy: [0, 2]\n"
        "  row = alias in packed_copy = copy in packed_copy: [2, 0]"
    )


def test_an_error_ends_on_its_line_with_the_index_in_view():
    def too_far(row):
        for i in range(3):
            row[i] = None

    last = trace(too_far, [2, None]).steps[-1]
    assert "IndexError" in last.note
    assert (source_of(last), last.lists[0].pointers) == ("row[i] = None", (("i", 2),))


def test_a_long_run_keeps_its_start_and_its_result():
    def long(row):
        for _ in range(5000):
            row = row[::-1]
        return row

    steps = trace(long, [2, 4]).steps
    assert len(steps) == MAX_RECORDED + 1
    assert "returned [2, 4]" in steps[-1].note
    assert steps[-1].lists == steps[-2].lists != ()


def test_a_board_is_drawn_as_rows():
    def corner(rows):
        rows[1][0] = 8

    (shown,) = trace(corner, [[2, 0], [0, 4]]).steps[-1].lists
    assert (shown.tiles.rows, shown.tiles.marked) == ([[2, 0], [8, 4]], {(1, 0)})


def test_functions_without_source_still_run():
    assert "returned [0, 2]" in cell_text(watch(sorted, [2, 0]))
    assert "returned [0, 2]" in cell_text(watch(eval("lambda row: row[::-1]"), [2, 0]))


def test_the_students_text_stays_text():
    def markup(row):
        print("<img src=x>")
        label = "<b>bold</b>"
        return [label]

    stepper = watch(markup, [2])
    stepper._slider.value = stepper._slider.max
    assert "&lt;img src=x&gt;" in stepper._picture.value
    assert "<b>" not in stepper._picture.value
    assert "<img" not in stepper._picture.value


def test_bad_arguments():
    with pytest.raises(TypeError, match="must be a function"):
        watch([2, 0], pack)
    with pytest.raises(TypeError, match="A row is a list"):
        watch(pack, 2)
