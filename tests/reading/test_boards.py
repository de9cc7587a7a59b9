import csv
import io
import json
import pprint
from contextlib import suppress
from itertools import repeat

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from widget2048 import Board, Game, explain
from widget2048.reading.moves import read_moves

from ..examples import MORE_BOARDS, TYPED, boards, cell_text, seeds, small_tiles

ERRORS = {
    "ragged": "Row 1 .* too short",
    "not a tile": "6 at row 1, column 1",
    "letter O for zero in the first row": "'O' at row 0, column 1",
    "exponents": "look like exponents",
    "sixteen flat numbers": r"one row or a 4 x 4.*/.*\[\[",
    "nothing": "no rows",
}


@pytest.mark.parametrize("case", TYPED["boards"], ids=lambda case: case["form"])
def test_example_boards(case):
    if "rows" in case:
        assert Board(case["text"]) == Game(case["text"]).board == case["rows"]
    else:
        with pytest.raises(ValueError, match=ERRORS[case["form"]]):
            Board(case["text"])


def read_or_refused(text):
    with suppress(ValueError):
        return Board(text).to_list()


@pytest.mark.parametrize("case", MORE_BOARDS, ids=lambda case: case["form"])
def test_boards_from_courses(case):
    found = read_or_refused(case["text"])
    assert found == case["rows"] or (case.get("may_refuse") and found is None)


@given(boards(sides=(1, 9)))
@example([[2] * 16])
@example([[0] * 64])
@example([[2], [0], [16]] * 3)
@example([[2**62] * 64] * 64)
@example([[2], [1024], [0]])
@example([[2, 1024], [1024, 2], [4, 4]])
def test_whatever_a_board_prints_as_reads_back(rows):
    board = Board(rows)
    for text in (str(board), repr(board), cell_text(board), repr(str(board))):
        assert Board(text) == rows


@given(boards())
def test_lists_arrays_and_frames(rows):
    nones = [[value or None for value in row] for row in rows]
    for source in (
        nones,
        tuple(map(tuple, rows)),
        zip(*zip(*rows, strict=True), strict=True),
        np.array(rows),
        np.array(nones, dtype=float),
        [np.array(row, dtype=np.uint64) for row in rows],
        [[str(value or "") for value in row] for row in rows],
        pd.DataFrame(nones),
        pd.DataFrame(rows).add_prefix("c"),
        pd.DataFrame(nones, dtype="Int64"),
    ):
        assert repr(Board(source)) == f"Board({rows})"


def joined(rows, between, empty="0", start="", end="", newline="\n"):
    return newline.join(start + between.join(str(x or empty) for x in row) + end for row in rows)


def quoted_csv(rows):
    csv.writer(file := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue()


def drawn(rows, bar="|", line="-", cross="+", padding=0):
    width = len(rows[0])
    rule, blank = cross + (line * 6 + cross) * width, [bar + (" " * 6 + bar) * width] * padding
    lines = [rule]
    for row in rows:
        lines += [*blank, bar + "".join(f"{x or '':^6}{bar}" for x in row), *blank, rule]
    return "\n".join(lines)


def markdown(rows, header):
    first, *rest = joined([header, *rows] if header else rows, " | ", "0", "| ", " |").split("\n")
    return "\n".join([first, "|" + ":-:|" * len(rows[0]), *rest])


WRITERS = {
    "json": lambda rows: json.dumps([[x or None for x in row] for row in rows], indent=2),
    "pprint": lambda rows: pprint.pformat(tuple(map(tuple, rows)), width=20),
    "numpy repr": lambda rows: repr(np.array(rows, dtype=np.uint16)),
    "numpy floats": lambda rows: str(np.array([[x or np.nan for x in row] for row in rows])),
    "pandas print": lambda rows: str(pd.DataFrame(rows)),
    "pandas csv": lambda rows: pd.DataFrame(rows).to_csv(),
    "lettered csv": lambda rows: pd.DataFrame(rows).rename(columns="ABCDEF".__getitem__).to_csv(),
    "quoted csv": quoted_csv,
    "python": lambda rows: (
        f">>> board = [  # my puzzle\n{joined(rows, ', ', 'None', '[', '],')}\n]"
    ),
    "java": lambda rows: f"int[][] b = new int[][] {{\n{joined(rows, ', ', '0', '{', '},')}\n}};",
    "c": lambda rows: f"int b[4][4] = {{{joined(rows, ',', '0', '{', '}', ',')}}}; // start",
    "go": lambda rows: f"b := [4][4]int{{{joined(rows, ',', '0', '{', '}', ',')}}}",
    "rust": lambda rows: f"let b: Vec<Vec<u32>> = vec![{joined(rows, ',', '0', 'vec![', '],')}];",
    "kotlin": lambda rows: f"listOf({joined(rows, ', ', '0', 'listOf(', ')', ', ')})",
    "matlab": lambda rows: f"A = [{joined(rows, ' ', newline='; ')}];",
    "matlab lines": lambda rows: f"[{joined(rows, ' ', end=';')}]",
    "latex": lambda rows: joined(rows, " & ", end=r" \\"),
    "bracketed cells": lambda rows: joined(rows, "][", " ", "[", "]"),
    "fenced": lambda rows: f"```text\n{joined(rows, ' ', 'null')}\n```",
    "titled": lambda rows: f"Level 3: hard\n\n{joined(rows, ', ')}\n\nScore: 128",
    "coloured": lambda rows: joined(rows, "\x1b[0m \x1b[1;33m", "."),
    "unbreakable spaces": lambda rows: joined(rows, "\xa0", newline="\r\n"),
    "tab-indented": lambda rows: joined(rows, " ", start="\t"),
    "framed": lambda rows: joined(rows, " ", ".", "| ", " |"),
    "drawn": drawn,
    "box-drawn": lambda rows: drawn(rows, "│", "─", "┼", padding=1),
    "markdown": lambda rows: markdown(rows, None),
    "markdown with labels": lambda rows: markdown(rows, "ABCDEF"[: len(rows[0])]),
    "game": lambda rows: repr(Game(rows)),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@settings(max_examples=20)
@given(boards(small_tiles | st.just(1024), sides=(2, 5)))
def test_kinds_of_text(write, rows):
    assert Board(write(rows)) == rows


@settings(max_examples=500)
@given(
    boards(small_tiles, sides=(1, 4)),
    st.sampled_from([" ", ",", ", ", ";", "\t", " | "]),
    st.sampled_from(["0", ".", "-", ""]),
    st.sampled_from(["\n", "\r\n", " / "]),
)
def test_a_plain_table_is_read_right_or_refused(rows, between, empty, newline):
    # Without a mark for an empty cell, these texts do not hold the board at all.
    assume(empty or (between not in (" ", " | ") and len(rows[0]) > 1))
    text = joined(rows, between, empty, newline=newline)
    if empty in ("0", ".") and len(rows[0]) > 1:
        assert Board(text) == rows
    else:  # one column, dashes or blanks can leave the shape open
        assert read_or_refused(text) in (rows, None)


@settings(max_examples=300)
@given(seeds, st.integers(0, 30), st.integers(2, 7), st.sampled_from("<^>"), st.sampled_from("0."))
def test_fixed_columns_are_never_read_as_another_board(seed, moves, width, align, mark):
    rows = Game(seed=seed).play(("LURD" * 8)[:moves], "lurd").board.to_list()
    width = max(width, len(str(max(map(max, rows)))) + 1)

    def printed(empty, bar):
        lines = (bar + "".join(f"{x or empty:{align}{width}}" for x in row) + bar for row in rows)
        rule = ["+" + "-" * 4 * width + "+"] if bar else []
        return "\n".join([*rule, *lines, *rule])

    assert Board(printed(mark, "|")) == Board(printed(mark, "")) == rows
    if any(0 in row for row in rows):
        with pytest.raises(ValueError, match=r"[Ww]rite 0 for each"):
            Board(printed("", "|"))


@given(boards(small_tiles, sides=(2, 5)), st.sampled_from(["blank", "leer"]), st.booleans())
def test_a_row_with_words_for_empty_cells_is_never_taken_for_a_title(rows, word, last):
    row = rows.pop()
    assume(0 in row)
    lines = [joined([row], " ", word), joined(rows, " ")]
    with pytest.raises(ValueError, match=word):
        Board("\n".join(reversed(lines) if last else lines))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,024\t2\n0\t2.048", [[1024, 2], [0, 2048]]),
        ('"1,024",2\n0,4', [[1024, 2], [0, 4]]),
        ("2,0;0,0\n4,00;8,0", [[2, 0], [4, 8]]),
        ("2,0,\n0,4,", [[2, 0], [0, 4]]),
        ("2,0,\n0,4,\n8,8", [[2, 0], [0, 4], [8, 8]]),
        ("Puzzle A,,\n2,0,0\n0,4,0", [[2, 0, 0], [0, 4, 0]]),
        ("|   |   |\n|---|---|\n| 2 |   |\n|   | 4 |", [[2, 0], [0, 4]]),
        ("|   |   |\n|---|---|\n|   | 4 |", [[0, 0], [0, 4]]),
        ("|A|B|\n|-|-|\n|0|4|", [[0, 4]]),
        ("[[2,,4],[,8,0]]", [[2, 0, 4], [0, 8, 0]]),
        ("2 0 0\r\n\r\n0 4 0", [[2, 0, 0], [0, 4, 0]]),
        ("2 0 0 4", [[2, 0, 0, 4]]),
        ("[2,0;\n4,0]", [[2, 0], [4, 0]]),
        ("1 024;2\n0;2 048", [[1024, 2], [0, 2048]]),
        ("2 _ _\n_ _ 4\n_ _ _", [[2, 0, 0], [0, 0, 4], [0, 0, 0]]),
        ("2,,,\n,4,8,\n,,,\n2,,,", [[2, 0, 0, 0], [0, 4, 8, 0], [0] * 4, [2, 0, 0, 0]]),
        ("2 --\n-- --", [[2, 0], [0, 0]]),
        ("My first 2048 puzzle\n" + "2 0 0 0\n" * 4, [[2, 0, 0, 0]] * 4),
        ("\\begin{bmatrix}\n2 & 0 \\\\\n0 & 4\n\\end{bmatrix}", [[2, 0], [0, 4]]),
        ("     [,1] [,2]\n[1,]    2    0\n[2,]    0    4", [[2, 0], [0, 4]]),
        ("2×2 Matrix{Int64}:\n 2  0\n 0  4", [[2, 0], [0, 4]]),
        ("Out[3]: \n2 .\n. 4", [[2, 0], [0, 4]]),
    ],
)
def test_particular_texts(text, rows):
    assert Board(text) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("two 0\n0 4", "'two' at row 0"),
        ("tow 0\n0 4", "'tow' in the line"),
        ("2 0\n0 4\nfoo 8", "'foo' in the line"),
        ("2 foo\n0 bar", "'foo' at row 0"),
        ("- 2 0\n- 0 4", "bullets"),
        ("* 2 4\n* 8 2", "bullets"),
        ("2       4\n    8   2", "do not stand under each other"),
        ("     2    4    \n" + " " * 15, "holds only spaces"),
        ("|2 2     |\n|4 4     |", "room for another column"),
        ("nothing here but 2\n" + "0 0 0 0\n" * 3, "'nothing' in the line"),
        (" |2| | \n |4| | \n |2|8| \n | |4| ", "a column more or less"),
        ("|2|0|0|\n|-|-|-|\n|0|4|0|", "drawn line or an empty row"),
        ("---\n- 2 -\n- - 4", "could be bullets"),
        ("2\n" * 16, "one column or a 4 x 4"),
        ("vec![0; 4]", "a row, a column or a repeat"),
        ("O O\n0 4", "'O' at row 0"),
        ("2 # 4\n4 # 8", "'#' at row 0, column 1"),
        ("0 1\n2 4", "1 at row 0, column 1"),
        ("2 0\n0 -4", "-4 at row 1"),
        ("2,,0\n0,4,4", "written 0, and others are blank"),
        ("2\x1b[4C0\n0 4", "cursor"),
        ("2² 0\n0 4", "2²"),
        ("2 0\n0 4\n\n4 0\n0 2", "blank line after row 1"),
        ("2\n\n4", "blank line after row 0"),
        ("2    \n    4", "do not stand under each other"),
        ("2048\n0000", "one cell or several"),
        ("-  -\n2  0\n0  4\n-  -", "drawn line or an empty row"),
        ("2,4,\n8,16,", "a column more or less"),
        ("2\t\t\n\t4\t", "a column more or less"),
        ("Title\t\n\t\n2\t\n\t4", "only a margin"),
        ("#DIV/0!,0,4\n0,8,0\n2,0,0", "DIV"),
        ("#REF!\t\t4\n\t8\t\n2\t\t", "REF"),
        ("2,#VALUE!\n0,#VALUE!", "VALUE"),
        ("[[0] * 4] * 4", "never run"),
        ("[[2, 0], [0, 4]].T", "never run"),
        ("[[2, 0], [0, 4]", "] is missing"),
        ("[[2, 0], [0, 4)]", "closes no bracket"),
        ("[[2, 0]]\n[[0, 4]]", "more than one board"),
        ("[[2 0 ... 0 4]\n [2 0 ... 0 4]]", "'...' at row 0"),
        ("[" + ",\n".join("2" * 16) + "]", "4 x 4"),
        ("__import__('os').getcwd()", "never run|row 0"),
        # A pattern that backtracks would take minutes over these.
        ("]" * 190_000 + "a", "closes no bracket"),
        ("#" * 190_000, "row 0, column 0"),
        ("[" * 5000, "limit of 8"),
        ("2 " * 200_000, "limit"),
        ("2\n" * 65, "64 rows"),
        ("2 " * 65, "64 columns"),
        ("9" * 5000, "row 0, column 0"),
        ("1e99 0", "above the largest"),
    ],
    ids=lambda value: value[:20],
)
def test_unclear_text_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        Board(text)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([], "no rows"),
        ([[]], "no rows"),
        ([2, 0], r"\[\[2, 0, 0, 4\]\]"),
        (4, "list of rows"),
        ({0: [2]}, "list of rows"),
        (pd.read_csv(io.StringIO("2,0,0,4\n0,8,0,0")), "header=None"),
        (pd.read_csv(io.StringIO("2,,,4\n,8,,")), "header=None"),
        (["2 0", "0 4"], "one text"),
        (Game(), "game.board"),
        ([[2, True]], "True at row 0, column 1"),
        ([[2.5]], "2.5 at row 0"),
        ([[float("inf")]], "inf at row 0"),
        ([[10**5000]], "above the largest"),
        (np.zeros((2, 2, 2)), "row 0, column 0"),
        (repeat(repeat(2)), "limit of 64"),
        (np.broadcast_to(0, (10**6, 10**6)), "limit of 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_bad_boards(source, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Board(source)


PIECES = [
    *"0248.-,;|/\t\n []{}()=+#:'\"&\\",
    "\n",
    " ",
    "None",
    "abc",
    "1",
    "---",
    "e+03",
    "left",
    "d",
]
ANY_TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=1000)
@given(ANY_TEXT)
def test_any_text_gives_a_result_or_a_value_error(text):
    with suppress(ValueError):
        board = Board(text)
        assert Board(str(board)) == board
        assert explain(text).stages[0].rows == board
    with suppress(ValueError):
        assert set(read_moves(text)) <= {"left", "right", "up", "down"}
