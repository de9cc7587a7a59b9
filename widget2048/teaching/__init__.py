"""Tools that show a student what their function does.

Reading order:
    checking/    whether any function is right, and the hint if it is not
    exercises/   the built-in exercises: all that teaching knows of tiles
    costing/     `cost`
    check.py     `check`, which joins those three
    stepping/    `watch`
    canvas/      `GameCanvas`, and the stand-in that sees what a student drew
"""
