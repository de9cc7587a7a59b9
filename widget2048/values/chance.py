"""The seeds of games that are given none, while chance must be repeatable."""

from collections.abc import Iterator

# For each block that has seeded `random`, with the innermost last. They are apart from `random`
# itself, so that making a game changes none of the student's other random numbers.
seeds_for_games: dict[object, Iterator[int]] = {}
