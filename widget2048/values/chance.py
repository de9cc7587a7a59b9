"""The seeds of games that are given none, while chance must be repeatable."""

import random

# One for each block that has seeded `random`, with the innermost last. They are apart from `random`
# itself, so that making a game changes none of the student's other random numbers.
sources_of_seeds: list[random.Random] = []
