"""Copy, compare and describe any Python value.

Reading order:
    kinds.py       what kind of thing a value is
    text.py        a value as it stands in a message
    copies.py      copies, which later calls cannot change
    equality.py    whether a result is the expected one
    arguments.py   the checks on plain arguments
    chance.py      the seeds of unseeded games, while chance must be repeatable
    optional.py    import a library that may be missing
    jupyter.py     the shell that runs this code
"""
