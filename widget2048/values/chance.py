"""What tools need to know of games that are given no seed."""

from collections.abc import Iterator

# For each block that has seeded `random`, with the innermost last. They are apart from `random`
# itself, so that making a game changes none of the student's other random numbers.
seeds_for_games: dict[object, Iterator[int]] = {}

has_a_game_with_no_seed = False  # which explains why a cell's output differs from run to run
