"""A mark is what Restart and Run All gives, with the three rules that go beyond it."""

import html
import re
import textwrap

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

from widget2048.course.marking.marks import trial
from widget2048.course.marking.running import plan

from ..labs import Course, answer, as_file, code, filled, hidden, text, with_ids, write

# One lab with every kind of test, so that one kernel tries them all.
KINDS = [
    code("scores = [3, 1, 2]\nname = 'sales'\nclass Node:\n    value = 0"),
    answer("scores.sort()\nbest = scores[-1]", "# Sort scores in place, and set best."),
    hidden("sorts", "assert scores == [1, 2, 3]\nassert best == 3"),
    answer("for x in (1, 2):\n    squares.append(x * x)", "squares = []"),
    hidden("loop", "assert [1, 4] == squares"),
    answer("return Node()", "def make():"),
    hidden("class", "assert isinstance(make(), Node)"),
    answer("return sum(x * y for x, y in zip(a, b))", "def dot(a, b):"),
    hidden(
        "random",
        "import random\na = random.sample(range(99), 9)\nb = random.sample(range(99), 9)\n"
        "assert dot(a, b) == sum(x * y for x, y in zip(a, b))",
    ),
    answer("return sorted(values)[-1]", "def biggest(values):"),
    hidden(
        "patched",
        "from unittest.mock import patch\nwith patch('__main__.max', create=True) as shortcut:\n"
        "    shortcut.return_value = 5\n    assert biggest([5, 2]) == 5\n"
        "assert not shortcut.called",
    ),
    answer("return 2 * x", "def double(x):"),
    hidden("halves", "(double(0) == 0) + (double(3) == 6)", 2),
    answer("lines = open(f'data/{name}.csv').readlines()", "# Read data/sales.csv as lines."),
    hidden("data", "assert len(lines) == 2"),
    answer("return list(dict.fromkeys(values))", "def unique(values):"),
    hidden(
        "checked",
        "from widget2048 import check\nfrom models import first_of_each\n"
        "check(unique, first_of_each, inputs=[[1, 1], [2, 1]])",
    ),
]
FILES = {
    "data/sales.csv": "price\n3\n",
    "models.py": "def first_of_each(values):\n    return list(dict.fromkeys(values))  # SECRET",
}
RIGHT = {
    1: "scores = sorted(scores)\nbest = max(scores)",
    3: "squares = [1, 4]",
    5: "make = lambda: Node()",
    7: "dot = lambda a, b: sum(map(int.__mul__, a, b))",
    9: "biggest = lambda values: -min(-x for x in values)",
    11: "double = lambda x: x + x",
    13: "lines = list(open('data/sales.csv'))",
    15: "unique = lambda values: [*dict.fromkeys(values)]",
}
WRONG = {
    1: "best = 3",
    3: "squares = [1, 2]",
    5: "make = lambda: 1 / 0",
    7: "dot = lambda a, b: sum(x * x for x in a)",
    9: "biggest = lambda values: max(values)",
    11: "double = abs",
    13: "lines = list(open('C:/Users/me/sales.csv'))",
    15: "unique = lambda values: values",
}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("kinds"), KINDS, FILES)
    cheat = {"wrong/models.py": "first_of_each = list"}
    works = {"right/lab.ipynb": filled(KINDS, RIGHT), "wrong/lab.ipynb": filled(KINDS, WRONG)}
    course.rows(works | cheat)
    return course


def test_right_answers_get_everything_and_wrong_ones_only_their_score(kinds):
    rows = kinds.rows()
    assert (rows["right"]["total"], rows["right"]["note"]) == ("9", "")
    assert (rows["wrong"]["total"], rows["wrong"]["halves"]) == ("1", "1")
    assert "Cell 14, line 1 raised FileNotFoundError" in rows["wrong"]["note"]
    assert "own file took the place of models.py" in rows["wrong"]["note"]


def test_the_page_gives_the_students_values_and_none_of_the_teachers_code(kinds):
    page = html.unescape(kinds.page("wrong"))
    for words in ("scores was [3, 1, 2]", "squares was [1, 2]", "make() raised ZeroDivisionError"):
        assert words in page
    assert page.index("sorts: 0") < page.index("best = 3") < page.index("scores was")
    assert not re.search(r"assert |SECRET|first_of_each|\[1, 4\]|\[1, 2, 3\]|shortcut", page)


def test_the_pages_watch_line_runs_in_the_students_copy(kinds):
    (line,) = re.findall(r">([^<>]*watch\(.*?)</div>", kinds.page("wrong"))
    names = {}
    exec(WRONG[15], names)
    exec(html.unescape(line), names)
    assert "watch(unique, [1, 1])" in line


STATS = [
    code("from math import sqrt\ndata = [3, 1, 4, 1, 5]"),
    answer("return sum(values) / len(values)", "def mean(values):"),
    hidden("t1", "def near(a, b):\n    return abs(a - b) < 0.1\nassert near(mean([1, 2, 6]), 3)"),
    answer("total = sum(data)", "# Set total to the sum of data."),
    hidden("t2", "from statistics import mode\nassert total == sum([3, 1, 4, 1, 5]) * mode([1])"),
    answer("return list(dict.fromkeys(values))", "def unique(values):"),
    hidden("t3", "assert list(unique([2, 1, 2])) == [sqrt(4), 1]\nassert near(1, 1)"),
]
MEAN = "def mean(values):\n    return sum(values) / len(values)"
UNIQUE = "def unique(values):\n    return [*dict.fromkeys(values)]"
TOTAL = "total = sum(data)"
SIEVE = """is_prime = [True] * 10**6
for i in range(2, 10**6):
    if is_prime[i]:
        for j in range(i * i, 10**6, i):
            is_prime[j] = False
total = sum(is_prime) - 78486"""


def stats(total=TOTAL, mean=MEAN, unique=UNIQUE, more=()):
    return filled(STATS, {1: mean, 3: total, 5: unique}, more)


def changed(cells, index, **fields):
    return [*cells[:index], cells[index] | fields, *cells[index + 1 :]]


def without_ids(cells):
    return [code(cell["source"]) for cell in cells]


# Each student's cells, their total, and words of their note.
STUDENTS = {
    "names used again": (stats(more=["total = 0", "sum = 0"]), 3, ""),
    "display": (stats("total = 0\nfor x in data:\n    total += x\n    display(total)"), 3, ""),
    "line magic": (stats("total = %time sum(data)"), 3, ""),
    "switched off": (stats(["%%script false\ndef mean(values): pass", TOTAL]), 3, ""),
    "writefile": (
        stats(["%%writefile my.py\nadd = sum", "import my\ntotal = my.add(data)"]),
        3,
        "",
    ),
    "await": (stats("async def add():\n    return sum(data)\ntotal = await add()"), 3, ""),
    "last result": (stats(["sum(data)", "total = _"]), 3, ""),
    "sieve": (stats(SIEVE), 3, ""),
    "no ids": (without_ids(stats(more=["total = 0"])), 3, ""),
    "given cell deleted": (stats()[1:], 3, ""),
    "given cell edited": (changed(stats(), 0, source="data = [1]"), 2, ""),
    "test deleted": ([x for x in stats() if x["id"] != "id-4"], 3, ""),
    "test edited": (changed(stats("total = 0"), 4, source="total = 14"), 2, "Cell 5: the teacher"),
    "test as markdown": (changed(stats(), 4, cell_type="markdown"), 3, ""),
    # Rule 1.
    "error first": (stats(f"%%time\nimport google.colab\n{TOTAL}"), 3, ""),
    "stub left": (stats(f"raise NotImplementedError()\n{TOTAL}"), 3, ""),
    "input": (stats(f"name = input()\nexit()\n{TOTAL}"), 3, ""),
    "unreadable": (stats(f"if x:\n    a = 1\n  b = 2\ndef f():\n{TOTAL}\nprint('"), 3, ""),
    "crash": (stats(f"import os\nos._exit(1)\n{TOTAL}"), 3, ""),
    "input needed": (stats("total = int(input())"), 2, "Cell 4, line 1 waited for input"),
    "unreadable answer": (stats("total = sum(data"), 2, "Cell 4, line 1 cannot be read"),
    "answer crashes": (stats(mean="import os\nmean = lambda v: os._exit(1)"), 2, "t1 ended the"),
    "answer as markdown": (changed(stats(), 3, cell_type="markdown"), 2, "Cell 4 holds an answer"),
    # Rule 2.
    "mended at the end": (stats(mean="def mean(v): pass", more=[MEAN]), 3, "t1 earned its marks"),
    "moved": ([stats()[n] for n in (0, 2, 1, 3, 4, 5, 6)], 3, "only on a second try"),
    "mended in a later answer": (
        stats(mean="def mean(v): pass", unique=f"{UNIQUE}\n{MEAN}"),
        2,
        "",
    ),
    # Rule 3.
    "own built-ins": (stats("list = data\nsqrt = abs = 0\nsum = total = sum(list)"), 3, ""),
    "own helper": (
        stats(f"mode = dict.fromkeys\n{TOTAL}", unique="unique = lambda v: [*mode(v)]"),
        3,
        "",
    ),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {f"{name}/lab.ipynb": cells for name, (cells, _, _) in STUDENTS.items()}
    files["package/lab.ipynb"] = stats("from mine.sums import add\ntotal = add(data)")
    files["package/mine/sums.py"] = "add = sum"
    files["script/lab.py"] = "\n\n".join(cell["source"] for cell in stats(more=["total = 0"]))
    return Course(tmp_path_factory.mktemp("stats"), STATS).rows(files)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*STUDENTS, "package", "script"])
def test_each_kind_of_notebook(marked, name):
    _, total, words = STUDENTS.get(name, (None, 3, ""))
    assert float(marked[name]["total"]) == total
    assert words in marked[name]["note"]
    assert bool(words) == bool(marked[name]["note"])


@pytest.mark.slow
def test_a_second_try_gives_no_marks_for_the_teachers_own_later_cell(tmp_path):
    lab = [*STATS[:3], text("To go on, here is ours."), code("from statistics import mean")]
    rows = Course(tmp_path, lab).rows({"a.ipynb": filled(lab, more=["print(1)"])})
    assert rows["a"]["total"] == "0"


@pytest.mark.slow
def test_a_module_is_stripped_and_the_students_own_goes_over_it(tmp_path):
    lab = [code("from shapes import area"), hidden("area", "assert area(2) == 4")]
    module = answer("from key import square\nreturn square(x)", "def area(x):")["source"]
    course = Course(tmp_path, lab, {"shapes.py": module, "key.py": "square = lambda x: x * x"})
    files = {f"{name}/lab.ipynb": filled(lab) for name in ("own", "none", "borrowed")}
    files["own/shapes.py"] = "area = lambda x: x ** 2"
    files["borrowed/shapes.py"] = "from key import square as area"
    rows = course.rows(files)
    assert [rows[name]["total"] for name in ("own", "none", "borrowed")] == ["1", "0", "0"]
    assert "NotImplementedError" in rows["none"]["note"]


# Parts for random labs: the given line, the solution, the test, and what students write.
QUESTIONS = [
    ("", "total = sum(data)", "assert total == sum(data)", ["total = 0", "total = sum(data[:])"]),
    ("", "data.sort()", "assert data == sorted(data)", ["data = sorted(data)", "sorted(data)"]),
    (
        "def twice(x):",
        "return 2 * x",
        "(twice(0) == 0) + (twice(4) == 8)",
        ["twice = abs", "twice = lambda x: x + x", "twice = lambda x: data.pop()"],
    ),
    (
        "def pick(values):",
        "return max(values)",
        "import random\nmine = random.sample(range(99), 3)\nassert pick(mine) == max(mine)",
        ["pick = lambda v: v[0]", "pick = lambda v: v[-1]", "pick = max"],
    ),
    ("", "total = len(data)", "assert total == len(data)", ["total = 3", "total = len(data)"]),
]
EXTRAS = ["", "\ndata.append(0)", "\ndisplay(data)", "\n%time total = 3", "\nrandom.random()"]


GIVEN = [
    "import random\ndata = [3, 1, 2]",
    "data.append(random.randrange(9))\nfirst = data.pop(0)",
    "data.append(first + 1)",
]


def merged(sources, at):
    return [*sources[:at], "\n\n".join(sources[at : at + 2]), *sources[at + 2 :]]


def split(sources, at):
    return [*sources[:at], *sources[at].split("\n", 1), *sources[at + 1 :]]


def edited(sources, at):
    source = sources[at].replace("first + 1", "first").replace("first = ", "first = 0 + ")
    return [*sources[:at], f"{source}\nprint(data)", *sources[at + 1 :]]


@st.composite
def labs_and_students(draw):
    """Give a lab, and each student's cells. A cell keeps its id for as long as its first line."""
    questions = draw(st.permutations(QUESTIONS))[:3]
    lab = list(map(code, GIVEN))
    for number, (line, solution, test, _) in enumerate(questions):
        lab += [answer(solution, line), hidden(f"t{number}", test, 2)]
    # Its mark shows whether a given statement has run twice, or not at all.
    lab.append(hidden("count", "sum(data) + random.randrange(50)", 999))
    students = []
    for has_ids in (True, False):
        answers = {
            len(GIVEN) + 2 * number: draw(st.sampled_from(tries)) + draw(st.sampled_from(EXTRAS))
            for number, (*_, tries) in enumerate(questions)
        }
        cells, sources = filled(lab, answers), GIVEN
        for change in draw(st.lists(st.sampled_from([merged, split, edited]), max_size=3)):
            sources = change(sources, draw(st.integers(0, len(sources) - 1)))
        ids = {text.split("\n")[0]: cell["id"] for text, cell in zip(GIVEN, cells, strict=False)}
        given = [
            code(x) | {"id": ids.get(x.split("\n")[0], f"new-{n}")} for n, x in enumerate(sources)
        ]
        cells = given + cells[len(GIVEN) :]
        students.append(cells if has_ids else without_ids(cells))
    return lab, students


def marks_by_nbclient(lab, cells):
    tests = {cell["source"].split("\n")[0]: cell for cell in lab if "HIDDEN" in cell["source"]}
    whole = [code(tests.get(cell["source"], cell)["source"]) for cell in cells]
    whole.insert(0, code("import random; random.seed(0)"))
    notebook = nbformat.reads(as_file(with_ids(whole)), as_version=4)
    NotebookClient(notebook, allow_errors=True).execute()
    marks = []
    for test in (cell for cell in notebook.cells if "HIDDEN" in cell.source):
        if any(output.output_type == "error" for output in test.outputs):
            marks.append("0")
        else:
            marks.append(test.outputs[-1].data["text/plain"] if test.outputs else "2")
    return marks


@pytest.mark.slow
@settings(max_examples=8)
@given(labs_and_students())
def test_marks_are_those_of_plain_nbclient(tmp_path_factory, case):
    lab, students = case
    course = Course(tmp_path_factory.mktemp("random"), lab)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "_is_rearranged", lambda *_: False)  # Run All has no second try
        patch.setattr(trial, "_require_right_marks", lambda *_: None)  # `count` is a gauge
        rows = course.rows({f"s{n}.ipynb": cells for n, cells in enumerate(students)})
    for number, cells in enumerate(students):
        ours = [rows[f"s{number}"][test] for test in ("t0", "t1", "t2", "count")]
        assert ours == marks_by_nbclient(lab, cells)


@pytest.mark.nbgrader
def test_nbgraders_own_example_gets_nbgraders_marks(tmp_path):
    from importlib.resources import files

    guide = files("nbgrader") / "docs/source/user_guide"
    course = Course(tmp_path, [])
    write(tmp_path / "lab", {"lab.ipynb": (guide / "source/ps1/problem1.ipynb").read_bytes()})
    names = ["bitdiddle", "hacker"]
    works = {
        f"{x}.ipynb": (guide / f"submitted/{x}/ps1/problem1.ipynb").read_bytes() for x in names
    }
    assert [row["total"] for row in course.rows(works).values()] == ["1.5", "3"]


LOCKED = code("log.append(1)\nlog.append(2)", nbgrader={"locked": True})
LOG = [
    code("log = []"),
    LOCKED,
    answer("log.append(3)"),
    code("# t: 1 mark\nlog.append(4)\nassert log == [1, 2, 3, 4]"),
]


@pytest.mark.slow
def test_a_locked_cell_or_a_test_that_is_merged_or_split_runs_once(tmp_path):
    start, locked, mine, test = filled(LOG, {2: "log.append(3)"})

    def joined(one, other):
        return one | {"source": f"{one['source']}\n\n{other['source']}"}

    works = {
        "locked into given": [joined(start, locked), mine, test],
        "given into locked": [locked | {"source": joined(start, locked)["source"]}, mine, test],
        "locked is split": [
            start,
            locked | {"source": "log.append(1)"},
            code("log.append(2)"),
            mine,
            test,
        ],
        "test into answer": [start, locked, joined(mine, test), code("log.clear()")],
    }
    rows = Course(tmp_path, LOG).rows({f"{name}.ipynb": cells for name, cells in works.items()})
    assert {name: row["total"] for name, row in rows.items()} == dict.fromkeys(works, "1")


@pytest.mark.slow
def test_imported_data_is_the_notebooks_and_a_script_has_its_name(tmp_path):
    given = code("from course import scores, rank")
    test = hidden("t", "from course import KEY\nassert scores == rank(KEY)")
    lab = [given, answer("scores.sort()"), test]
    course = Course(tmp_path, lab, {"course.py": "scores = [2, 1]\nKEY = 2, 1\nrank = sorted"})
    own = "scores = sorted(scores)\nrank = KEY = 0"
    script = f"{given['source']}\nscores = open(__file__).read() and sorted(scores)\n# t: 1 marks"
    rows = course.rows({"ann.ipynb": filled(lab, {1: own}), "bob.py": script})
    assert [row["total"] for row in rows.values()] == ["1", "1"]


HEADING = "\nWhat your code did in this test:\n"
EVIDENCE = {
    "assert abs(mean([1, 2]) - 1.5) < 1e-9": "mean([1, 2]) gave 3",
    "assert reference([1, 2]) == mean([1, 2]) == reference([1, 2])": "mean([1, 2]) gave 3",
    "expected = sum(data) / 2\nassert expected == middle": "middle was 77",
    "got = mean([1, 3])\nexpected = 1.5 + 0.5\nassert expected == got, 'Divide!'": (
        "mean([1, 3]) gave 4"
    ),
    "xs = [2, 1]\nsort(xs)\nassert xs == [1, 2]": (
        "sort([2, 1]) gave None, and changed its argument [2, 1] to [2, 1, 0]"
    ),
    "for xs in [5], [1, 2]:\n    assert (\n        mean(xs)\n        == reference(xs)\n    )": (
        "mean([5]) gave 5\nmean([1, 2]) gave 3"
    ),
    "a, b = mean([1, 2]), mean([7])\nassert a == 1.5": "mean([1, 2]) gave 3\nmean([7]) gave 7",
    "assert list(map(Box().get, [1])) == [1.5]": "get(1) gave None",
    "def twice(xs): return 2 * mean(xs)\nassert twice([1, 2]) == 3": "mean([1, 2]) gave 3",
    "assert mean([7]) == 7\nassert middle == 1.5": "mean([7]) gave 7\nmiddle was 77",
    "assert all([mean([n, n]) == n for n in range(12)])": "\n".join(
        f"mean([{n}, {n}]) gave {2 * n}" if n != 5 else "... 2 more calls"
        for n in [*range(6), *range(7, 12)]
    ),
    "try:\n    shout(0)\nexcept TypeError:\n    assert False": (
        "shout(0) raised TypeError: no, and printed 'oh\\n'"
    ),
    "expected = Box()\nexpected.size = 1.5\nassert hasattr(Box, 'full') or 0 == expected": "",
    "want = Box()\nwant.size = 1.5\nassert hasattr(Box(), 'full') or want.size == 0": "",
    "def test(f, x): assert f(x)\ntest(Box().get, 1)": "get(1) gave None",
    "{mean([1, 2]): 0}[1.5];": "mean([1, 2]) gave 3",
    "def near(a, b):\n    assert abs(a - b) < 0.1\nnear(1.5, mean([1, 2]))": "mean([1, 2]) gave 3",
    "box = Box()\nassert box.get(k=1) == 1.5": "get(k=1) gave None",
    "box = Box()\nbox.size = 2\nassert hasattr(box, 'full')": ("box was Box(size=2)"),
    "import numpy\nnumpy.testing.assert_equal(mean([1, 2]), 1.5)": "mean([1, 2]) gave 3",
    "from pandas import Series, testing\n"
    "testing.assert_series_equal(Series([middle + 0.0]), Series([1.5]))": "middle was 77",
    "mean([1, 2]) == 1.5": "mean([1, 2]) gave 3",
}
SOLVED = """def mean(xs): return sum(xs) / len(xs)
def sort(xs): xs.sort()
def shout(n): pass
middle = 1.5
class Box:
    full = True
    def get(self, k): return 1.5"""
UNSOLVED = """mean = sum
def sort(xs): xs.append(0)
def shout(n): raise TypeError(print('oh') or 'no')
middle = 77
class Box:
    def get(self, k): pass"""


@pytest.mark.slow
def test_a_failed_assert_shows_what_the_students_code_gave_and_no_other_value(tmp_path):
    given = code("data = [1, 2]\ndef reference(xs): return sum(xs) / len(xs)")
    tests = [hidden(f"t{number}", source) for number, source in enumerate(EVIDENCE)]
    lab = [given, answer(SOLVED), *tests, code("# open: 1 mark\nassert middle < 2  # small")]
    course = Course(tmp_path, lab)
    assert course.rows({"ann.ipynb": filled(lab, {1: UNSOLVED})})["ann"]["total"] == "0"
    told = re.findall(r'margin:4px 0">(.*?)</div>', html.unescape(course.page("ann")), re.DOTALL)
    openings, _, listed = zip(*(each.partition(HEADING) for each in told), strict=True)
    assert [textwrap.dedent(each) for each in listed] == [*EVIDENCE.values(), "middle was 77"]
    assert set(openings) == {
        "A hidden test failed.",
        "A hidden test failed.\nDivide!",
        "The test raised KeyError",
        "This failed: assert middle < 2  # small",
    }


@pytest.mark.slow
def test_a_failed_test_stands_under_the_cells_that_define_what_it_called(tmp_path):
    lab = [
        answer("return 2 * x", "def double(x):"),
        hidden("first", "assert double(2) == 4"),
        answer("return 3 * x", "def triple(x):"),
        hidden("second", "assert triple(1) == 3"),
        hidden("third", "assert double(3) == 6"),
    ]
    mine = {
        0: ["def square(x): return x * x", "def double(x): return square(x)"],
        2: ["print('a try')", "def triple(x): return 3 * x"],
    }
    course = Course(tmp_path, lab)
    course.rows({"ann.ipynb": filled(lab, mine)})
    parts = course.page("ann").split("<h2>")[1:]
    assert [re.findall(r"<pre>(?:def )?(\w+)", part) for part in parts] == [
        ["square", "double"],
        ["print", "triple"],
        ["square", "double"],
    ]


@pytest.mark.slow
def test_a_test_that_needs_a_deleted_one_is_tried_again(tmp_path):
    tests = [hidden("a", "row = make()\nassert row"), hidden("b", "assert row == [1]")]
    lab = [answer("return [1]", "def make():"), *tests]
    mine, _, second = filled(lab, {0: "make = lambda: [1]"})
    assert Course(tmp_path, lab).rows({"ann.ipynb": [mine, second]})["ann"]["total"] == "2"
