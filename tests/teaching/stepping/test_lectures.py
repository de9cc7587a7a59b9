"""What a lecture needs of `watch`: calls, long data and long runs."""

import json
from collections import Counter, deque
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from widget2048 import watch
from widget2048.teaching.stepping.recording import recorder
from widget2048.teaching.stepping.showing.film import delta
from widget2048.teaching.stepping.showing.picture import left_out
from widget2048.teaching.stepping.showing.scenes import choose_places, scene_of
from widget2048.teaching.stepping.showing.tree import place_calls

from ...examples import cell_text
from . import lectures
from .lectures import binary_search, bubble_sort, fact, fib, longest_run, merge_sort


def trace(fn, *arguments):
    return recorder.trace(fn, arguments)


def scenes(fn, *arguments):
    return [scene_of(step) for step in trace(fn, *arguments).steps]


def arrows_in(scene):
    return {
        name: head
        for head, names in zip(scene["heads"], scene["below"], strict=True)
        for name in names
    }


def test_each_step_has_the_waiting_calls_and_the_text_has_them_all():
    deepest = max(trace(fact, 3).steps, key=lambda step: step.call.depth)
    assert [call.label for call in deepest.call.stack()] == ["fact(3)", "fact(2)", "fact(1)"]
    assert cell_text(watch(fact, 3)) == (
        "fact(3) returned 6\n  calls:\n    fact(2) returned 2\n      fact(1) returned 1"
    )


def test_equal_calls_have_one_colour():
    nodes = place_calls(trace(fib, 5)).values()
    tints = Counter((node["label"], node["tint"]) for node in nodes if node["tint"])
    assert {label: n for (label, _), n in tints.items()} == {
        "fib(3)": 2,
        "fib(2)": 3,
        "fib(1)": 5,
        "fib(0)": 3,
    }
    assert len({tint for _, tint in tints}) == 4


@pytest.mark.parametrize("call", [(fib, 6), (merge_sort, [5, 2, 7, 1, 8, 3, 6, 4, 0])])
def test_no_two_calls_overlap_in_the_tree(call):
    nodes = list(place_calls(trace(*call)).values())
    assert min(node["x"] - node["width"] / 2 for node in nodes) >= -1
    for earlier, later in combinations(nodes, 2):
        if earlier["y"] == later["y"]:
            assert later["x"] - earlier["x"] >= (earlier["width"] + later["width"]) / 2


def test_a_call_that_raised_says_so():
    def careful(n):
        try:
            return fact(str(n))
        except TypeError:
            return fact(n)

    assert "fact('1') raised TypeError\n    fact(1) returned 1" in cell_text(watch(careful, 1))


@pytest.mark.parametrize("length", [32, 100, 1000])
def test_a_search_shows_every_arrow_and_its_stretch(length):
    recorded = trace(binary_search, list(range(0, 2 * length, 2)), 2 * length - 10)
    for step in recorded.steps[2:]:
        (scene,) = scene_of(step)["lists"]
        numbers = dict(other.split(" = ") for other in step.others)
        assert arrows_in(scene) == {x: numbers[x] for x in numbers if x != "target"}
        assert ("stretch", int(numbers["low"]), int(numbers["high"]) + 1) in scene["bars"]["marks"]
        for _, index in step.lists[0].read:
            column = scene["heads"].index(str(index))
            assert scene["rows"][0][column] == str(2 * index)
            assert "read" in scene["marks"][f"0,{column}"]


@given(st.integers(0, 1000), st.lists(st.integers(-5, 1005), max_size=6), st.data())
def test_each_arrow_and_each_touched_cell_is_chosen(length, arrows, data):
    touched = data.draw(st.lists(st.integers(0, max(0, length - 1)), max_size=10 if length else 0))
    places = choose_places(length, arrows, touched)
    indexes = [place for place in places if place is not None]
    assert {max(-1, min(arrow, length)) for arrow in arrows} | set(touched) <= set(indexes)
    assert indexes == sorted(set(indexes))
    assert len(indexes) <= 26


def test_a_window_on_a_text_has_both_arrows():
    (scene,) = scenes(longest_run, "abcabcd")[-4]["lists"]
    assert (scene["rows"], arrows_in(scene)) == ([list("abcabcd")], {"left": "3", "right": "6"})
    assert [key for key, marks in scene["marks"].items() if "stretch" in marks] == [
        f"0,{index}" for index in (3, 4, 5, 6)
    ]


def test_a_loop_with_no_index_shows_how_far_it_is():
    def vowels_twice(text):
        count = 0
        for _ in range(2):
            for letter in text:
                count += letter in "aeiou"
        return count

    arrows = [arrows_in(scene["lists"][0]) for scene in scenes(vowels_twice, "eye")]
    assert [each["letter"] for each in arrows if each] == list("012012")


def test_a_width_is_no_arrow():
    def slides(values, k):
        for i in range(k, len(values)):
            values[i] - values[i - k] + sum(values[i : i + k])

    assert arrows_in(scenes(slides, [1, 2, 3], 2)[1]["lists"][0]) == {"i": "2"}


def test_a_global_memo_is_shown_and_so_is_each_entry_that_is_read():
    lectures.memo.clear()
    steps = trace(lectures.remembered_fib, 30).steps
    assert all(step.entries[0].names == ("memo",) for step in steps)
    assert ("30: 832040", "changed read", "") in scene_of(steps[-2])["entries"][0]["entries"]
    read = scenes(lectures.remembered_fib, 2)[0]["entries"][0]
    assert (read["about"], read["entries"][:2]) == (
        "a dictionary of 29",
        [("… 16 more", "gap", ""), ("2: 1", "read", "")],
    )


def test_the_newest_member_of_a_set_is_always_shown():
    def collect(values):
        seen = set()
        for value in values:
            if value not in seen:
                seen.add(value)

    values = [n * 37 % 50 for n in range(50)]
    shown = [scene["entries"][0]["entries"] for scene in scenes(collect, values)[1:]]
    changed = [text for entries in shown for text, marks, _ in entries if "changed" in marks]
    assert changed == [str(value) for value in values]
    assert ("no 37", "absent", "") in shown[4]


def test_a_maze_of_texts_is_a_board_and_a_queue_is_a_row():
    def look(maze):
        queue = deque([(0, 1), (1, 1)])
        return maze[1][0], queue

    maze, queue = scenes(look, ["..", ".."])[1]["lists"]
    assert (maze["rows"], maze["marks"]) == ([[".", "."]] * 2, {"1,0": "read"})
    assert queue["rows"] == [["(0, 1)", "(1, 1)"]]


@pytest.mark.real_budgets
@pytest.mark.parametrize(
    "call", [(bubble_sort, list(range(30, 0, -1))), (lectures.distances, [[0] * 10] * 10)]
)
def test_a_lectures_run_is_kept_whole(call):
    recorded = trace(*call)
    assert [step.number for step in recorded.steps] == list(range(len(recorded.steps)))
    assert len(recorded.steps) > 1000
    assert left_out(recorded) == ""


@pytest.mark.real_budgets
@pytest.mark.slow
def test_five_thousand_steps_on_thirty_items_are_light():
    def stir(values):
        for n in range(2500):
            values[n * 7 % 30] = n * n % 1000

    stepper = watch(stir, list(range(30)))
    assert len(json.dumps(stepper._repr_mimebundle_())) < 500_000


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        (100, "Steps 51 to 182 are left out."),
        (5000, "The steps between 50 and the last are left out."),
    ],
)
def test_a_long_run_keeps_its_start_and_its_end(monkeypatch, rounds, words):
    def long(row):
        for n in range(rounds):
            row[0] = n

    monkeypatch.setattr(recorder, "FIRST_KEPT", 50)
    monkeypatch.setattr(recorder, "LAST_KEPT", 20)
    recorded = trace(long, [0.5])
    assert left_out(recorded) == words
    assert "returned None" in recorded.steps[-1].note
    assert recorded.steps[-1].lists[0].rows == [[str(rounds - 1)]]


def test_an_error_after_a_long_run_is_shown_where_it_happened():
    def inner(row, n):
        return row[n // 4000]

    def long(row):
        for n in range(5000):
            inner(row, n)

    last = trace(long, [2]).steps[-1]
    assert ("IndexError" in last.note, last.call.function) == (True, "inner")
    assert last.others == ["n = 4000"]


def test_a_keyword_may_be_called_fn():
    assert cell_text(watch(lambda fn: fn + 1, fn=1)) == "<lambda>(fn=1) returned 2"


JSON = st.recursive(
    st.none() | st.integers(0, 2) | st.just("a"),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.sampled_from("xy"), parts),
    max_leaves=8,
)


@given(JSON, JSON)
def test_a_delta_leads_from_the_old_value_to_the_new(old, new):
    def patched(old, change):
        if isinstance(change, list):
            return change[0]
        parts = dict(enumerate(old)) if isinstance(old, list) else dict(old)
        parts |= {key: patched(parts.get(key), part) for key, part in change.items()}
        if isinstance(old, dict):
            return parts
        length = parts.pop("length", None)
        return list(parts.values())[:length]

    assert patched(old, delta(old, new)) == new
