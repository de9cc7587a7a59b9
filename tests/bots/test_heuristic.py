"""A bot that judges a stack of boards."""

import tracemalloc
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widget2048 import Board, Game, GameWidget, heuristic_bot, simulate
from widget2048.bots import guarded, simulation

from ..browser.jupyter import wait_for
from ..examples import boards, pack_only_small_tiles, seeds
from ..ui.page import notes_of


def room(boards):
    return (boards == 0).sum(axis=(1, 2))


def scribbles(boards):
    worth = boards[:, -1, 0] - boards[:, 0, :].sum(axis=1) / 3
    boards[...] = 7
    return worth


WORTHS = [
    room,
    scribbles,
    lambda boards: boards[:, 0, 0] > 4,
    lambda boards: np.where(boards[:, -1, -1] == 0, -np.inf, 0),
    lambda boards: 2**62 + boards[:, 0, -1],  # as floats, these would all be equal
    lambda boards: [10**30 + int(board[0].sum()) for board in boards],
    lambda boards: room(boards).astype(np.uint8),
]


def plain_choice(worth, board):
    legal = [way for way in ("left", "down", "right", "up") if way in board.legal_moves]
    return max(legal, key=lambda way: worth(np.array([board.slide(way)]))[0])


@settings(max_examples=40)
@given(st.sampled_from(WORTHS), seeds, st.sampled_from([4, 4, 3, 2, (1, 4), (2, 5), (5, 3)]))
def test_the_games_are_those_of_a_plain_loop(worth, seed, size):
    results = simulate(heuristic_bot(worth), 3, seed=seed, size=size, four_chance=0.1)
    for number in range(3):
        game = Game(size=size, seed=results.game(number).seed, four_chance=0.1)
        while not game.over:
            game.move(plain_choice(worth, game.board))
        assert results.game(number).history == game.history
        assert (results.scores[number], results.moves[number]) == (game.score, len(game.history))


@given(st.sampled_from(WORTHS[:4]), boards())
def test_it_is_a_function_of_one_board_too(worth, rows):
    board, bot = Board(rows), heuristic_bot(worth)
    if board.legal_moves:
        assert bot(board) == bot(rows) == plain_choice(worth, board)
    else:
        with pytest.raises(ValueError, match="over"):
            bot(board)


@pytest.mark.parametrize("size", [4, 3])
def test_one_call_serves_all_the_games(size):
    stacks = []

    def noting(boards):
        stacks.append((boards.shape[1:], boards.dtype.name))
        return room(boards)

    results = simulate(heuristic_bot(noting), 50, size=size)
    assert stacks == [((size, size), "int64")] * results.moves.max()
    assert repr(results).startswith("noting: 50 games")


def test_the_games_are_the_same_in_parts_and_past_the_packed_form(monkeypatch):
    whole = simulate(heuristic_bot(room), 10)
    monkeypatch.setattr(simulation, "BATCH_GAMES", 4)
    pack_only_small_tiles(monkeypatch)
    parts = simulate(heuristic_bot(room), 10)
    assert whole.max_tiles.max() > 64
    assert [parts.game(n).history for n in range(10)] == [whole.game(n).history for n in range(10)]


@pytest.mark.parametrize("size", [4, 3])
def test_the_bar_counts_the_games_as_they_end(size, monkeypatch):
    counts = []
    bar = SimpleNamespace(n=0, update=counts.append)
    monkeypatch.setattr(simulation, "progress_bar", lambda *_: nullcontext(bar))
    simulate(heuristic_bot(room), 20, size=size)
    assert counts == sorted(counts)
    assert len(set(counts)) > 5
    assert counts[-1] == 20


def test_its_chance_is_repeatable():
    bot = heuristic_bot(lambda boards: np.random.random(len(boards)))
    assert simulate(bot, 5).scores.tolist() == simulate(bot, 5).scores.tolist()


def for_one_board(board):
    return sum(1 for row in board for cell in row if cell == 0)


def never_ends(boards):
    while True:
        boards += 0


def spoils_and_gives_nan(boards):
    boards[...] = 3
    return np.full(len(boards), np.nan)


@pytest.mark.parametrize(
    ("worth", "words"),
    [
        (lambda boards: (boards == 0).sum(), r"one number, \d+, for the whole stack.*axis"),
        (lambda boards: boards.sum(axis=1), r"shape \(\d+, 4\).*axis=\(1, 2\)"),
        (lambda boards: boards.sum(axis=0), "Axis 0 chooses the board|both of a"),
        (lambda boards: boards[0][0], r"shape \(4,\).*whole board"),
        (for_one_board, r"(?s)raised ValueError.*line \d+.*single board"),
        (lambda board: len(board.empty_cells), "(?s)raised AttributeError.*single board"),
        (lambda board: float(board[0][0]), "single board"),
        (lambda boards: boards @ np.ones(7), r"shape \(\d+,\)\.$"),
        (lambda boards: None, "returned nothing"),
        (lambda boards: "left", "returned 'left', and not numbers"),
        (lambda boards: (room(boards), 1), "a tuple of 2"),
        (spoils_and_gives_nan, r"gave NaN, which is not a number, for:\n[.24 \n]+NaN comes"),
        (lambda boards: 1 // 0, "raised ZeroDivisionError"),
        (never_ends, r"(?s)never_ends did not finish.*while True.*30,000 lines"),
    ],
)
def test_a_beginners_mistake_gets_plain_words(worth, words, monkeypatch):
    monkeypatch.setattr(guarded, "BOT_LIMITS", guarded.BOT_LIMITS._replace(lines=30_000))
    for size in (4, (3, 4)):
        with pytest.raises(ValueError, match=words):
            simulate(heuristic_bot(worth), 20, size=size)


@pytest.mark.parametrize("worth", [3, heuristic_bot(room)])
def test_only_a_function_makes_a_bot(worth):
    with pytest.raises(TypeError, match=r"needs a function|a bot already"):
        heuristic_bot(worth)


def test_a_stack_function_that_is_given_as_a_bot_is_told_of_heuristic_bot():
    with pytest.raises(ValueError, match=r"write heuristic_bot\(room\)"):
        simulate(room, 1)


def test_autoplay_takes_it_and_shows_its_mistakes():
    widget = GameWidget(Game(size=3, seed=simulate("random", 1).game(0).seed), interval=0)
    widget.autoplay(heuristic_bot(room))
    wait_for(lambda: widget.over)
    assert widget.score == simulate(heuristic_bot(room), 1, size=3).scores[0]
    widget.game.restart()
    widget.autoplay(heuristic_bot(lambda boards: boards.sum()))
    wait_for(lambda: notes_of(widget).startswith("The bot returned one number"))


def test_large_arrays_are_not_taken_for_a_runaway():
    def layers(boards):
        if len(boards) > 20_000:
            for width in (32, 64, 128, 256, 512):
                hidden = np.ones((len(boards), width))
            raise KeyError(hidden.nbytes)

    with pytest.raises(ValueError, match="raised KeyError"):
        simulate(heuristic_bot(layers), 10_000)


@pytest.mark.slow
def test_more_games_take_only_the_memory_of_their_results():
    def peak(games):
        tracemalloc.start()
        try:
            simulate(heuristic_bot(lambda boards: boards[:, 0, 0]), games, progress=False)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(40_000) - peak(10_000) < 30_000 * 200
