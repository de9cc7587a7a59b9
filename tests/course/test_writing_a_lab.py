"""What a cell is for, and the faults that would leak or lose marks."""

import pytest

from widget2048.course.labs.lab import read_cell, read_lab
from widget2048.course.marking.marks.lab_faults import require_markable

from .labs import Course, answer, code, filled, hidden, text, written

DOUBLE = [answer("return 2 * x", "def double(x):"), hidden("t", "assert double(3) == 6")]
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"


@pytest.mark.parametrize(
    ("cell", "worth", "is_by_hand"),
    [
        (code("# unique: 2 marks"), ("unique", 2), False),
        (code("\n#Part 1 (a) : 0,5 Points. Leave this cell as it is."), ("Part 1 (a)", 0.5), False),
        (code("# q: 1 mark", nbgrader={"grade": True, "grade_id": "n", "points": 4}), ("n", 4), 0),
        (code("# q: 1 mark\nx = 1", nbgrader={"solution": True}), None, False),
        (code("# Example: 3 points make a triangle"), None, False),
        (code("x = 1\n# unique: 2 marks"), None, False),
        (code("# second (2 points)"), ("second", 2), False),
        (code("## test_a - 1 pt"), ("test_a", 1), False),
        (code("# a triangle has 3 points"), None, False),
        (written("why", 3), ("why", 3), True),
        (text("**Question 4 (2 marks)**\nYOUR ANSWER HERE"), ("Question 4", 2), True),
        (text("### how: 2 marks\nYOUR ANSWER HERE"), ("how", 2), True),
        (text("**Q2:** [1.5 pts] Why?\nYOUR ANSWER HERE"), ("Q2", 1.5), True),
        (text("__why__ (**1** mark)\nYOUR ANSWER HERE"), ("why", 1), True),
        (text("**why: 1.5 marks** Say why.\n\nYOUR ANSWER HERE"), ("why", 1.5), True),
        (text("**Question 1: 2 marks**\nWrite `unique`."), None, False),
    ],
)
def test_a_first_line_gives_a_name_and_marks(cell, worth, is_by_hand):
    found = read_cell(cell, 1)
    assert (found.worth, found.is_by_hand) == (worth, is_by_hand)


@pytest.mark.parametrize(
    "cell",
    [
        code("x = 1  # SOLUTION"),
        code("x = 1 #SOLUTION NO PROMPT"),
        code("# HIDDEN\nassert x"),
        code("## Hidden Test ##\nassert x"),
        code("assert y\n# HIDDEN TEST\nassert x"),
        text("**SOLUTION:** because"),
        code("### BEGIN HIDDEN\nx\n### END HIDDEN"),
        code("### BEGIN SOLUTON\nx\n### END SOLUTON"),
        code("# begin hiden tests\nx\n# end hiden tests"),
        code("def f():\n    ### BEGIN_SOLUTION\n    x\n    ### END_SOLUTION"),
        code("### BEGINSOLUTION\nx\n### ENDSOLUTION"),
        code("### SOLUTION START\nx\n### SOLUTION STOP"),
        text("=== BEGIN ANSWER ===\nx\n=== END ANSWER ==="),
    ],
    ids=lambda cell: cell["source"],
)
def test_a_marker_that_is_not_ours_is_an_error(tmp_path, capsys, cell):
    assert Course(tmp_path, [*DOUBLE, cell]).hand_out() == 1
    assert "lab.ipynb, cell 3: " in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "source",
    [
        "# begin the loop\nx = 1\n# end the loop",
        "# BEGIN LOOP\nx = 1\n# END LOOP",
        "# start the test\nx = 1\n# end of the test",
        "# begin hidden layer\nx = 1\n# end hidden layer",
        "x = -b / a  # solution\nstart = answer\nend = answer",
        "# Start your answer here",
        "# Hidden tests\n" + HIDDEN.format("x = 1  # SOLUTION"),
    ],
)
def test_an_ordinary_comment_is_no_marker(source):
    assert read_cell(code(source), 1).visible.startswith(source.partition("\n")[0])


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (code(HIDDEN.format("assert double(1) == 2")), "have no points"),
        (code(HIDDEN.format("report = check(double, abs)")), "have no points"),
        (code("# [2 points] more\nassert double(1) == 2"), "cannot be read"),
        (code("# worth 2 marks\nassert double(1) == 2"), "cannot be read"),
        (text("## Part 2\n**why: 3 marks**\nYOUR ANSWER HERE"), "cannot be read"),
        (text("**(2 marks)** Why?\nYOUR ANSWER HERE"), "cannot be read"),
        (text("## Exercise 2 (Marks: 2)\nYOUR ANSWER HERE"), "cannot be read"),
        (text("## Exercise 2 [2]\nYOUR ANSWER HERE"), "cannot be read"),
        (text("For 2 marks, say why.\nYOUR ANSWER HERE"), "cannot be read"),
        (text("Go on.\n\n### Question 4 (2 points)\nWrite below."), "is not an answer"),
        (hidden("u", "### AUTOTEST double(3)"), "AUTOTEST"),
        (hidden("T", "assert double(1)"), "is called T too"),
        (hidden("total", "assert double(1)"), "Choose another name"),
        (code("# q: 2 marks\n" + answer("x = 1")["source"]), "a cell of its own"),
        (text("**why: 3 marks**\nBecause it is."), "is not an answer"),
        (code("x", nbgrader={"grade": True, "grade_id": "n"}), "no number of points"),
    ],
)
def test_what_would_lose_marks_is_an_error(tmp_path, capsys, cell, words):
    assert Course(tmp_path, [*DOUBLE, cell]).grade({"a.ipynb": filled(DOUBLE)}) == 1
    message = capsys.readouterr().err
    assert "lab.ipynb, cell 3: " in message
    assert words in message
    assert not (tmp_path / "marks").exists()


@pytest.mark.slow
def test_a_heading_and_a_hidden_model_need_no_points_of_their_own(tmp_path):
    model = code(HIDDEN.format("def model(x):\n    return x + x"))
    lab = [text("**One: 1 mark**"), DOUBLE[0], model, hidden("t", "assert double(3) == model(3)")]
    rows = Course(tmp_path, lab).rows({"a.ipynb": filled(lab, {1: "double = lambda x: 2 * x"})})
    assert list(rows["a"].values()) == ["a", "", "1", "1", "", ""]


def test_a_heading_cannot_take_the_marks_of_the_next(tmp_path, capsys):
    lab = [text("**why: 1 mark**\nWrite below."), text("**double: 1 mark**"), *DOUBLE]
    assert Course(tmp_path, lab).grade({"a.ipynb": filled(lab)}) == 1
    assert "lab.ipynb, cell 1: " in capsys.readouterr().err


def test_headings_above_their_tests_and_points_of_a_plot_are_no_fault(tmp_path):
    first = code("# Q1 (1 mark)\n" + DOUBLE[0]["source"])
    cells = [text("# Lab (4 marks)"), text("## Fit 2 points"), first, DOUBLE[1], written("why", 3)]
    Course(tmp_path, cells)
    require_markable(lab := read_lab(tmp_path / "lab/lab.ipynb"))
    assert lab.points == 4
