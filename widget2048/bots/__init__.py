"""Hints, and bots that play many games.

Glossary:
    bot       a name, or a function from a board to a direction
    state     a game at one moment: its board, its seed and its number of moves
    chooser   a bot as we call it: a function from a state to a direction
    player    a chooser that also makes its move, and gives the next state
    worth     how good a board looks to the search, or to a student's heuristic
    packed    a 4 x 4 board in one integer, with four bits for each tile's exponent
    batch     many packed games, played at once as arrays

Reading order:
    choosers.py       the named bots, and a student's own; guarded.py has the limits of that
    heuristic.py      a student's bot that judges a stack of boards
    simulation.py     `simulate`; played.py keeps its games
    results.py        what it found; progress.py shows how far it is
    cores.py          shares a long run out among the cores
    judgement.py      a board's worth
    plain_search.py   the search, on any board; hints.py is `hint`
    tables.py         what the rules do to each packed row
    packed.py         moves on packed boards; packed_search.py and batch.py use them
"""
