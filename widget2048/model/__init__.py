"""The game of 2048, in plain Python.

Words
-----
tile      a number on the board: 2, 4, 8 and so on
cell      a place for one tile; 0 stands for an empty cell
row       a list of cells, such as [2, 0, 2, 4]
line      a row or a column, read from the edge that its tiles move to
shape     a board's number of rows and of columns
cells     a whole board as one flat tuple, row after row
merge     two equal neighbours become one tile, their sum
slide     a line's tiles go to its start: remove zeros, merge, remove zeros
spawn     a new tile appears on an empty cell
move      a slide of every line, and then a spawn
seed      the number that fixes all the spawns of a game
state     the board and the score at one moment, with a link to the state before
snapshot  a game's state, what it can redo, and its best score

Read in this order
------------------
1. steps.py     how one row slides left; these are the rules
2. lines.py     how that one slide serves all four directions
3. spawns.py    where new tiles come from
4. board.py     Board, a grid that never changes
5. moves.py     Move, the record of one move
6. timeline.py  how one state leads to the next
7. game.py      Game, which holds the latest state

The rest can wait: guarded_slide.py calls a student's slide, own_slide.py compares
it with the rules, and row_hints.py says what is wrong with it. scoreboard.py shows
a game, arguments.py checks a game's arguments, and the save_ files store a game.
"""
