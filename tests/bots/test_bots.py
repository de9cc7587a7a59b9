import contextlib
import itertools
import multiprocessing
import random
import sys
import time
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from widget2048 import Board, Game, hint, simulate, slide, watch
from widget2048.bots import (
    choosers,
    cores,
    guarded,
    hints,
    packed,
    packed_search,
    plain_search,
    progress,
    simulation,
    tables,
)
from widget2048.bots.judgement import lost_worth
from widget2048.model.board import cells_of
from widget2048.model.game import snapshot_of
from widget2048.model.lines import lines_of
from widget2048.model.spawns import random_bits
from widget2048.model.steps import points

from ..examples import boards, cell_text, facts, pack_only_small_tiles, seeds

CROWDED = st.sampled_from([0, 2, 2, 4, 4, 8, 16, 32, 256, 2048])


def test_the_table_is_the_three_steps():
    rows = packed.tiles_of(np.arange(65536, dtype=np.uint64))[:, 0].tolist()
    numbers = [number for number, row in enumerate(rows) if row.count(32768) < 2]
    tables.learn(np.array(numbers))
    for number in numbers:
        row = rows[number]
        assert tables.SLID[number] == packed.pack(slide(row))
        assert tables.SLID[65536 + number] == packed.pack(slide(row[::-1])[::-1])
        assert tables.POINTS[number] == points(row)
    with pytest.raises(tables.CannotPack):
        tables.learn(np.array([0xFF]))


@given(seeds, st.integers(0, 10**6))
def test_numpy_draws_what_plain_ints_draw(seed, number):
    assert packed.random_bits(np.array([seed], dtype=np.uint64), number).tolist() == [
        random_bits(seed, number)
    ]


@given(boards(CROWDED, sides=(4, 4)), st.sampled_from([0, 100, 500, 1000]))
def test_the_two_searches_agree(rows, fours):
    cells = cells_of(Board(rows))
    if options := [slid for _, slid in plain_search.slides(cells, lines_of((4, 4)))]:
        limits = 600, 4, fours, lost_worth(cells)
        numbers = np.array([packed.pack(option) for option in options], dtype=np.uint64)
        plain = plain_search.worths(options, lines_of((4, 4)), *limits)
        assert packed_search.worths(numbers, *limits).tolist() == plain


def assert_paths_agree(bot, games, **options):
    results = simulate(bot, games, **options)
    for i in range(games):
        replayed = results.game(i)
        game = Game(seed=replayed.seed, four_chance=options["four_chance"])
        while not game.over:
            game.move(choosers.NAMED[bot](snapshot_of(game).now))
        assert facts(game) == facts(replayed)
        totals = results.scores[i], results.max_tiles[i], results.moves[i]
        assert totals == (game.score, game.board.max_tile, len(game.history))


@settings(max_examples=25)
@given(st.sampled_from(["random", "corner", "greedy"]), seeds, st.sampled_from([0, 0.1, 0.5, 1]))
def test_the_two_paths_play_the_same_games(bot, seed, four_chance):
    assert_paths_agree(bot, 6, seed=seed, four_chance=four_chance)


@pytest.mark.slow
def test_the_two_paths_play_the_same_expectimax_game(monkeypatch):
    monkeypatch.setattr(hints, "PACKED_BUDGET", 40)
    monkeypatch.setattr(simulation, "usable_cores", lambda: 1)  # no other process has that budget
    assert_paths_agree("expectimax", 2, seed=1, four_chance=0.1)


def test_games_that_outgrow_the_packed_form_are_finished_on_the_plain_path(monkeypatch):
    whole = simulate("greedy", 20)
    pack_only_small_tiles(monkeypatch)
    assert whole.max_tiles.max() > 64
    assert simulate("greedy", 20).scores.tolist() == whole.scores.tolist()


def test_a_students_corner_bot_plays_the_built_in_ones_games():
    def corner(board):
        return min(board.legal_moves, key=["left", "down", "right", "up"].index).upper()

    assert (
        simulate(corner, 10, seed=3).scores.tolist()
        == simulate("corner", 10, seed=3).scores.tolist()
    )


def test_a_game_does_not_depend_on_how_many_were_asked_for():
    assert simulate("random", 10_005).scores[:3].tolist() == simulate("random", 3).scores.tolist()
    assert facts(simulate("random", 10_005).game(10_002)) == facts(
        simulate("random", 10_003).game(-1)
    )
    few, more = (simulate(lambda b: random.choice(b.legal_moves), n, size=3) for n in (3, 6))
    assert few.scores.tolist() == more.scores[:3].tolist()
    assert simulate("random", 5, seed=1).scores.tolist() != simulate("random", 5).scores.tolist()


@pytest.mark.parametrize("bot", choosers.NAMED)
@pytest.mark.parametrize("size", [1, (1, 4), (2, 3)])
def test_other_sizes(bot, size):
    results = simulate(bot, 2, size=size)
    assert (results.game(1).over, results.game(1).score) == (True, results.scores[1])


def test_results_go_into_pandas_a_summary_and_a_plot():
    results = simulate("corner", 50, seed=1)
    frame = pd.DataFrame(
        {"score": results.scores, "tile": results.max_tiles, "moves": results.moves}
    )
    assert f"mean score {frame.score.mean():.0f} ± {frame.score.sem():.0f}" in cell_text(results)
    assert f"{(frame.tile >= 128).mean():.1%} reached 128" in cell_text(results)
    (curve,) = results.plot().lines
    assert curve.get_label() == "corner"
    for score, share in curve.get_xydata()[:-1]:
        assert share == pytest.approx(100 * (frame.score >= score).mean())
    with pytest.raises(ValueError, match="50"):
        results.game(50)


def test_plot_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        simulate("corner", 1).plot()


def spins(board):
    while True:
        pass


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda board: "left", "'left', but that way is blocked"),
        (lambda board: "sideways", "returned 'sideways'"),
        (lambda board: None, "returned None"),
        (lambda board: board[9], "no row 9"),
        (spins, "did not finish"),
    ],
)
def test_a_bots_mistake_shows_the_board(bot, message, monkeypatch):
    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(lines=10_000))
    with pytest.raises(ValueError, match=rf"(?s){message}.*seed \d+:\n[ \d.]+\n.*legal moves"):
        simulate(bot, 2)


def swallows(board):
    while True:
        with contextlib.suppress(BaseException):
            board.slide(first_of(board))


def first_of(board):
    for direction in board.legal_moves:
        return direction


def doubles(board):
    text = "x"
    for _ in range(100):
        text += text


class Helper:
    def think(self):
        return [n for n in itertools.count() if n < 0]


class Thinker:
    def __init__(self):
        self.helper = Helper()

    def __call__(self, board):
        return self.helper.think()


def without_source():
    names = {}
    exec("def bot(board):\n    while True:\n        board = board", names)
    return names["bot"]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (swallows, r"did not finish\nin swallows, line \d+: while True:"),
        (Thinker(), r"did not finish\nin think, line \d+: return"),
        (without_source(), "did not finish\nin bot, line 2"),
        (lambda board: exit(), r"called exit\(\)"),
        (lambda board: input(), r"called input\(\)"),
        (lambda board: time.sleep(60), "it sleeps"),
    ],
)
def test_a_bot_that_runs_away_is_stopped_with_its_line(bot, message, monkeypatch):
    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(lines=30_000))
    tracing = sys.gettrace()
    with pytest.raises(ValueError, match=message):
        simulate(bot, 2)
    assert sys.gettrace() is tracing


def test_a_bot_that_fills_the_memory_is_stopped():
    with pytest.raises(ValueError, match=r"filling the memory\nin doubles, line \d+: for"):
        simulate(doubles, 1)


def feeds_its_own_list(board):
    todo = [board]
    [todo.append(each) for each in todo]


def feeds_it_by_another_name(board):
    todo = [board]
    add = todo.append
    return {add(each) for each in todo}


@pytest.mark.parametrize("bot", [feeds_its_own_list, feeds_it_by_another_name])
def test_a_comprehension_over_a_list_that_grows_is_stopped(bot, monkeypatch):
    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(lines=30_000))
    with pytest.raises(ValueError, match=r"did not finish\n.*in todo"):
        simulate(bot, 1)


def test_a_slow_bot_is_told_the_limit_and_the_way_round_it(monkeypatch):
    def bot(board):
        while True:
            sum(range(1000))

    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(seconds=0.05))
    with pytest.raises(ValueError, match=r"(?s)^The bot did not finish.*0.05 seconds.*beforehand"):
        simulate(bot, 1)


def looks_ahead(board):
    def score_after(direction):
        return Game(board).play([direction, "left", "down"]).score

    return max(board.legal_moves, key=score_after)


@pytest.mark.parametrize("pinned", ["", "5"])
def test_a_bots_own_games_are_seeded_and_no_others(pinned, monkeypatch):
    monkeypatch.setenv("WIDGET2048_SEED", pinned)
    before = Game().seed
    scores = simulate(looks_ahead, 3, size=3).scores.tolist()
    assert simulate(looks_ahead, 4, size=3).scores.tolist()[:3] == scores
    assert not pinned or Game().seed == before + 1
    assert Game().seed != Game().seed


def test_a_bots_own_games_differ_and_leave_its_random_numbers_alone():
    seen = []

    def bot(board):
        seen.append((Game(board).seed, random.random()))
        return board.legal_moves[0]

    game = simulate(bot, 1).game(0)
    chance = random.Random(game.seed % 2**32)
    assert [number for _, number in seen] == [chance.random() for _ in seen]
    assert len({game.seed, *(seed for seed, _ in seen)}) == len(seen) + 1
    assert repr(watch(lambda: Game().seed)) == repr(watch(lambda: Game().seed))


def test_a_bots_limit_is_for_each_move_and_its_chance_is_repeatable(monkeypatch):
    traces = set()

    def bot(board):
        for _ in range(100):
            traces.add(sys.gettrace())
        return random.choice(board.legal_moves)

    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(lines=1000))
    assert simulate(bot, 20).scores.tolist()[:5] == simulate(bot, 5).scores.tolist()
    assert traces == {sys.gettrace()}


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "size", "games"), [("expectimax", 3, 3), ("random", 4, 25_000)])
def test_all_cores_play_the_games_that_one_does(bot, size, games, monkeypatch):
    alone = simulate(bot, games, size=size, progress=False)
    shared_out = []
    monkeypatch.setattr(simulation, "LONG_SECONDS", 0)
    monkeypatch.setattr(simulation, "PART_SECONDS", 0)
    monkeypatch.setattr(simulation, "usable_cores", lambda: shared_out.append(True) or 2)
    shared = simulate(bot, games, size=size, progress=False)
    assert shared_out
    assert shared.scores.tolist() == alone.scores.tolist()
    assert shared.game(games - 1).history == alone.game(games - 1).history


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_an_interrupt_ends_the_other_processes_quietly():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cores.on_all_cores(time.sleep, iter([0.01, *[600] * 40]), interrupt, lambda: None)
    assert not multiprocessing.active_children()


def test_an_interrupted_run_keeps_its_finished_games():
    whole = simulate(lambda board: board.legal_moves[0], 3)
    calls = iter(range(whole.moves[:2].sum() + 5))

    def interrupted(board):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return board.legal_moves[0]

    results = simulate(interrupted, 3)
    assert results.scores.tolist() == whole.scores[:2].tolist()
    assert "interrupted" in cell_text(results)


def test_the_bar_shows_on_long_runs_only(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 1000)
    simulate("random", 10)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    simulate("random", 10, progress=False)
    assert capsys.readouterr().err == ""
    simulate("random", 10)
    assert "0/10" in capsys.readouterr().err


@given(boards(), seeds)
def test_a_hint_is_legal_and_blind_to_the_seed(rows, seed):
    game = Game(rows, seed=seed)
    assert hint(game) == hint(Game(rows, seed=0))
    assert hint(game) in (game.board.legal_moves or [None])
    assert game.history == []


def test_hints_follow_four_chance():
    positions = [move.before for move in simulate("greedy", 1).game(0).history]
    assert any(hint(Game(b, four_chance=0)) != hint(Game(b, four_chance=1)) for b in positions)


def test_hints_on_huge_tiles_and_boards():
    assert hint(Game("65536 65536 4 2 / 2 4 8 16 / 4 8 16 32 / 8 16 32 64")) in ("left", "right")
    assert hint(Game(size=64, seed=1)) is not None


def test_following_the_hints_wins_a_game():
    game = Game(seed=1)
    while not game.won:
        game.move(hint(game))
    assert game.board.max_tile == 2048


@pytest.mark.parametrize(
    "arguments", [{"bot": "best"}, {"games": 0}, {"seed": -1}, {"four_chance": 2}]
)
def test_bad_arguments(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        simulate(**{"bot": "random", **arguments})


@pytest.mark.parametrize(
    ("bots", "games"), [(["random"], 1), (["random"], 3), (["random", "greedy"], 200)]
)
def test_a_plots_labels_are_plain_numbers_that_do_not_touch(bots, games):
    ax = Figure(figsize=(6, 3.2)).subplots()
    for bot in bots:
        results = simulate(bot, games)
        results._asked += 1
        results.plot(ax)
    ax.figure.draw_without_rendering()
    low, high = ax.get_xlim()
    labels = [x for x in ax.get_xticklabels(which="both") if low <= x.get_position()[0] <= high]
    assert len(labels) >= 2
    assert all(label.get_text().replace(",", "").isdigit() for label in labels)
    assert all(a.get_window_extent().x1 < b.get_window_extent().x0 for a, b in pairwise(labels))
    assert "interrupted" in ax.get_legend().get_texts()[0].get_text()


@pytest.mark.parametrize("order", [1, -1])
def test_a_plots_axis_holds_every_curve(order):
    ax = Figure().subplots()
    all_results = [simulate("random", 3, size=2), simulate("greedy", 20)][::order]
    for results in all_results:
        results.plot(ax)
    low, high = ax.get_xlim()
    assert all(low < score < high for results in all_results for score in results.scores)


def test_results_as_a_table_keep_each_games_numbers_together():
    results = simulate("corner", games=20)
    results.scores.sort()
    for number, row in enumerate(results.to_pandas().itertuples(index=False)):
        game = results.game(number)
        assert row._asdict() == {
            "score": game.score,
            "max_tile": game.board.max_tile,
            "moves": len(game.history),
        }
