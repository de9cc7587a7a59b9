import copy
import pickle

import numpy as np
import pytest
from hypothesis import given

from widget2048 import Board, Game

from ..examples import boards, cell_text, directions

BOARD = Board([[2, 0, 4], [0, 8, 0]])


def test_reading():
    assert BOARD[0][2] == BOARD[0, 2] == BOARD[-2, np.int64(-1)] == 4
    assert (BOARD[:, 1], BOARD[1, 1:], BOARD[1:]) == ([0, 8], [8, 0], [[0, 8, 0]])
    assert (BOARD.shape, len(BOARD), BOARD.max_tile) == ((2, 3), 2, 8)
    assert BOARD.empty_cells == [(0, 1), (1, 0), (1, 2)]
    assert 8 in BOARD
    assert 16 not in BOARD
    assert np.asarray(BOARD).tolist() == BOARD.to_list()


@given(boards())
def test_a_board_and_its_rows_equal_plain_lists(rows):
    board = Board(rows)
    assert board == rows
    assert rows == board
    assert board[0] == rows[0]
    assert board[0][::-1] + [0] == [*rows[0][::-1], 0]  # noqa: RUF005
    assert board != [*rows, rows[0]]
    assert {board: 1}[tuple(map(tuple, rows))] == 1
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board


def test_the_same_cells_in_another_shape_are_another_board():
    assert Board([[2, 4]]) != Board([[2], [4]])


def test_assigning_a_cell_shows_the_line_to_write():
    game = Game(BOARD)
    with pytest.raises(TypeError, match=r"game.board = game.board.with_tile\(1, 0, 2\)"):
        game.board[1][0] = 2
    board = game.board
    with pytest.raises(TypeError, match=r" board = board.with_tile\(1, 0, 2\)"):
        board[1, 0] = 2
    for change in (lambda row: row.append(2), lambda row: row.reverse(), lambda row: row.pop()):
        with pytest.raises(TypeError, match="to_list"):
            change(game.board[0])
    assert game.board == [[2, 0, 4], [0, 8, 0]]


def test_copies_of_rows_can_be_changed():
    for row in (BOARD[0].copy(), BOARD[0][:], copy.copy(BOARD[0]), BOARD.to_list()[0]):
        row[0] = 64
        assert (row[0], BOARD[0][0]) == (64, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((2, 0, 2), "no row 2"),
        ((0, 3, 2), "no column 3"),
        ((0, 1, 3), "3 at row 0, column 1"),
        ((0.5, 1, 2), "row index"),
        ((0, 1, True), "True at row 0"),
    ],
)
def test_with_tile_refuses(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        BOARD.with_tile(*arguments)


def test_the_largest_tile_cannot_be_passed():
    game = Game([[2**62, 2**62]])
    assert not game.over
    with pytest.raises(ValueError, match="largest"):
        game.move("left")
    assert game.board == [[2**62, 2**62]]


class NamedBoard(Board):
    def __init__(self, rows, name):
        super().__init__(rows)
        self.name = name

    def __str__(self):
        return f"{self.name}\n{super().__str__()}"


def test_a_subclass_survives_copies_and_display():
    board = NamedBoard(BOARD, "opening")
    for twin in (board, copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (type(twin), twin) == (NamedBoard, BOARD)
        assert cell_text(twin) == "opening\n2 . 4\n. 8 ."
    assert cell_text(Game(board)) == cell_text(Game(BOARD))


class SlottedBoard(Board):
    __slots__ = ("__hidden", "name", "unset")


class SlottedGame(Game):
    __slots__ = ("name",)


@pytest.mark.parametrize("kind", [SlottedBoard, SlottedGame])
def test_a_subclass_keeps_its_slots(kind):
    thing = kind(BOARD)
    thing.name = "opening"
    for twin in (copy.copy(thing), copy.deepcopy(thing), pickle.loads(pickle.dumps(thing))):
        assert (type(twin), twin.name, hasattr(twin, "unset")) == (kind, "opening", False)


@given(boards(), directions)
def test_points_are_those_of_the_move(rows, direction):
    assert Board(rows).points(direction) == Game(rows, spawn=False).move(direction).points
