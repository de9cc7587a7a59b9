"""Hints, and bots that play many games.

Glossary:
    bot       a name, or a function from a board to a direction
    state     a game at one moment: its board, its seed and its number of moves
    chooser   a bot as we call it: a function from a state to a direction
    player    a chooser that also makes its move, and gives the next state
    worth     how good a board looks to the search
    packed    a 4 x 4 board in one integer, with four bits for each tile's exponent
    batch     many packed games, played at once as arrays

Reading order:
    choosers.py       the named bots, and a student's own
    simulation.py     `simulate`; results.py and progress.py show what it does
    cores.py          shares a long run out among the cores
    judgement.py      a board's worth
    plain_search.py   the search, on any board; hints.py is `hint`
    packed.py         the rules on packed boards; packed_search.py and batch.py use them
"""
