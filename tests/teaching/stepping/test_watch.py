import collections
import functools
import json
import linecache

import numpy as np
import pytest

from widget2048 import Game, watch
from widget2048.teaching.stepping.recording import recorder

from ...examples import cell_text, open_widgets


def trace(fn, *arguments):
    return recorder.trace(fn, arguments)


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


def calls_at(step):
    return tuple(call.function for call in step.call.stack())


def steps_at(text, *call):
    return [step for step in trace(*call).steps if source_of(step).startswith(text)]


def test_lines_arrows_and_changed_cells():
    row = [0, 2]
    steps = trace(pack, row).steps
    assert row == [0, 2]
    lines = ["write", "for r", "if ro", "for r", "if ro", "row[w"]
    assert [source_of(step)[:5] for step in steps[:6]] == lines
    (before,), (after,) = steps[5].lists, steps[6].lists
    assert before.arrows == [("read", 0, 1), ("write", 0, 0)]
    assert (before.rows, before.changed) == ([[0, 2]], set())
    assert before.read == before.written == {(0, 0), (0, 1)}
    assert (after.rows, after.changed, after.read) == ([[2, 0]], {(0, 0), (0, 1)}, set())


def touching(subscript):
    """A function with that one line, made as Jupyter makes it."""
    text, names = f"def touch(x, i=1):\n    {subscript}\n", {"np": np}
    file = f"<cell {subscript}>"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    exec(compile(text, file, "exec"), names)
    return names["touch"]


def cells(shown, mark):
    return shown.marked(mark, *(list(range(side)) for side in shown.size))


ROW, BOARD = [2, 4, 8, 16], [[2, 4], [8, 16]]


@pytest.mark.parametrize(
    ("line", "given", "read", "written", "outside"),
    [
        ("x[i + 1]", ROW, {(0, 2)}, set(), set()),
        ("x[-1] += x[0]", ROW, {(0, 0), (0, 3)}, {(0, 3)}, set()),
        ("x[:i] = x[2:]", ROW, {(0, 2), (0, 3)}, {(0, 0)}, set()),
        ("del x[x[0]]", ROW, {(0, 0)}, {(0, 2)}, set()),
        ("[x[k] for k in (0, 3)]", ROW, {(0, 0), (0, 3)}, set(), set()),
        ("x[0] + x[4]", ROW, {(0, 0)}, set(), {(4,)}),
        ("x[-5] = 0", ROW, set(), set(), {(-5,)}),
        ("x[0] or x[4]", ROW, {(0, 0)}, set(), set()),
        ("x[i]", "abc", {(0, 1)}, set(), set()),
        ("x[0][i] = x[i][0]", BOARD, {(1, 0)}, {(0, 1)}, set()),
        ("len(x[i])", BOARD, set(), set(), set()),
        ("sum(x[i])", BOARD, {(1, 0), (1, 1)}, set(), set()),
        ("len(x[i])", ["a", "bc"], {(0, 1)}, set(), set()),
        ("[row[0] for row in x]", BOARD, {(0, 0), (1, 0)}, set(), set()),
        ("x[i][2]", BOARD, set(), set(), {(1, 2)}),
        ("x[2][0]", BOARD, set(), set(), {(2,)}),
        ("x[0][i] = x[i, 0]", np.array(BOARD), {(1, 0)}, {(0, 1)}, set()),
        ("x[x > 4] = x[:, 0]", np.array(BOARD), {(0, 0), (1, 0)}, {(1, 0), (1, 1)}, set()),
        ("x[i, 2]", np.array(BOARD), set(), set(), {(1, 2)}),
        ("x[i][2]", np.array(BOARD), set(), set(), {(1, 2)}),
        ("x[-3]", np.array(BOARD), set(), set(), {(-3,)}),
        ("len(x[0]) + x[:, 0].size", np.array(BOARD), set(), set(), set()),
        ("x.T[0][i] = x[::-1][0, i]", np.array(BOARD), {(1, 1)}, {(1, 0)}, set()),
        ("x[[0]][0][0] = 1", np.array(BOARD), {(0, 0), (0, 1)}, set(), set()),
        ("x.reshape(-1)[2] += 1", np.array(BOARD), {(1, 0)}, {(1, 0)}, set()),
        ("x[np.ones(3, bool)]", np.array(BOARD), set(), set(), set()),
    ],
)
def test_the_cells_that_a_line_touches(line, given, read, written, outside):
    fn = touching(line)
    code = fn.__code__
    (shown,) = trace(fn, given).steps[0].lists
    assert (cells(shown, "read"), cells(shown, "written"), shown.outside) == (
        read,
        written,
        outside,
    )
    assert fn.__code__ is code


def test_a_changed_source_is_never_run():
    fn = touching("return x[0]")
    linecache.cache["<cell return x[0]>"][2][1] = "    return x[1]\n"
    assert trace(fn, ROW).outcome == "returned 2"


def search(values, target):
    n = len(values)
    low, high = 0, n - 1
    while low <= high < n:
        middle = (low + high) // 2
        if values[middle] == target:
            return middle
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle - 1


def test_bounds_get_arrows_and_other_numbers_do_not():
    (shown,) = steps_at("return", search, [-3, 0, 2, 4.5], 2)[0].lists
    assert shown.arrows == [("high", 0, 3), ("low", 0, 2), ("middle", 0, 2)]
    assert shown.rows == [["-3", "0", "2", "4.5"]]


class Grid:
    def __init__(self, rows):
        self.rows = rows

    def corner(self):
        return self.rows[0][0]


def shares(rows):
    new = list(rows)
    returned = [(0, 2), (2, 0)]
    Grid(new).corner()
    return [len(returned)]


def test_shared_rows_pairs_attributes_and_any_name():
    lists = {shown.names[0]: shown for shown in trace(shares, BOARD).steps[-1].lists}
    assert lists["rows"].shared == lists["new"].shared == {(0,): "A", (1,): "B"}
    assert (lists["returned"].rows, lists["return value"].rows) == ([["(0, 2)", "(2, 0)"]], [[2]])
    first = steps_at("return self", shares, BOARD)[0].lists[0]
    assert (first.names[0], first.read) == ("self.rows", {(0, 0)})


GAME = {"rows": BOARD, "score": 100}


def test_a_games_dictionary_is_shown_entry_by_entry():
    def corner(row):
        return GAME["rows"][1][0] + GAME["score"]

    step, _ = trace(corner, ROW).steps
    (rows,) = [shown for shown in step.lists if shown.names == ("GAME['rows']",)]
    assert (rows.rows, rows.read) == (BOARD, {(1, 0)})
    assert step.others == ["GAME['score'] = 100"]


def test_a_callers_lists_come_last_and_are_never_out_of_date():
    def clear(state, line):
        state["rows"] = [[0, 0], [0, 0]]

    def restart(row):
        state = {"rows": GAME["rows"]}
        board = [[2], [4]]
        clear(state, row)
        return board

    (*_, cleared) = steps_at('state["rows"]', restart, ROW)
    assert [(shown.names, shown.rows) for shown in cleared.lists] == [
        (("state['rows']", "state['rows'] in restart"), [[0, 0], [0, 0]]),
        (("line", "row in restart"), [ROW]),
        (("board in restart",), [[2], [4]]),
    ]


def test_a_decorator_is_one_step_with_its_function():
    def first(row):
        @functools.cache
        def tile(i):
            return row[i]

        return tile(0)

    lines = [source_of(step) for step in trace(first, ROW).steps]
    assert lines[:3] == ["def tile(i):", "return tile(0)", "return row[i]"]


def test_code_that_an_import_or_a_library_runs_is_no_step(tmp_path, monkeypatch):
    (tmp_path / "first_imported_here.py").write_text("START = 2\n")
    monkeypatch.syspath_prepend(tmp_path)

    def place(row):
        from first_imported_here import START

        return collections.namedtuple("Place", "index tile")(START, row[START])

    assert [calls_at(step) for step in trace(place, ROW).steps] == [("place",)] * 3


@pytest.mark.parametrize(
    ("given", "result"),
    [
        (np.array([2, 0, 4]), "[4, 0, 8]"),
        ((2, None), "(2, None, 2, None)"),
        (["2", "."], "['2', '.', '2', '.']"),
        (["a", 1.0], "['a', 1.0, 'a', 1.0]"),
    ],
)
def test_values_stay_what_they_are(given, result):
    assert trace(lambda a: a * 2, given).outcome == f"returned {result}"


def test_the_packages_own_lines_are_not_shown():
    steps = trace(lambda rows: Game(rows).move("left").points, BOARD).steps
    assert {calls_at(step) for step in steps} == {("<lambda>",)}


def test_a_typical_trace_is_small_and_closes_whole():
    def bubble_sort(row):
        for end in range(len(row) - 1, 0, -1):
            for i in range(end):
                if row[i] > row[i + 1]:
                    row[i], row[i + 1] = row[i + 1], row[i]

    before = open_widgets()
    stepper = watch(bubble_sort, list(range(12, 0, -1)))
    assert len(json.dumps(stepper._repr_mimebundle_())) < 100_000
    stepper.close()
    stepper.close()
    assert open_widgets() == before


def test_calls_are_followed_and_one_list_has_all_its_names():
    inside = next(step for step in trace(packed_copy, [0, 2]).steps if len(calls_at(step)) == 2)
    assert calls_at(inside) == ("packed_copy", "pack")
    assert [shown.names for shown in inside.lists] == [
        ("row", "alias in packed_copy", "copy in packed_copy"),
        ("row in packed_copy",),
    ]


def test_the_text_is_the_same_on_every_python():
    assert cell_text(watch(packed_copy, [0, 2])) == (
        "packed_copy([0, 2]) returned [2, 0]\n"
        "  row: [0, 2]\n"
        "  copy: [0, 2]\n"
        "  row = alias in packed_copy = copy in packed_copy: [2, 0]\n"
        "  calls:\n"
        "    pack([0, 2]) returned None"
    )


def test_an_error_ends_on_its_line_with_the_index_in_view():
    def too_far(row):
        for i in range(3):
            row[i] = None

    last = trace(too_far, [2, None]).steps[-1]
    assert "IndexError" in last.note
    assert (source_of(last), last.lists[0].outside) == ("row[i] = None", {(2,)})


def test_a_board_is_drawn_as_rows():
    def corner(rows):
        rows[1][0] = 8

    (shown,) = trace(corner, [[2, 0], [0, 4]]).steps[-1].lists
    assert (shown.rows, shown.changed) == ([[2, 0], [8, 4]], {(1, 0)})


def test_functions_without_source_still_run():
    assert "returned [0, 2]" in cell_text(watch(sorted, [2, 0]))
    assert "returned [0, 2]" in cell_text(watch(eval("lambda row: row[::-1]"), [2, 0]))


def test_bad_arguments():
    with pytest.raises(TypeError, match="must be a function"):
        watch([2, 0], pack)
