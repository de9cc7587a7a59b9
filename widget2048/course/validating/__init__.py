"""Keep notebooks working.

Reading order:
    rules.py         what fails a cell, under nbval and under `refresh` alike
    plugin.py        makes nbval follow those rules
    differences.py   two boards side by side
    refresh.py       the command that stores a notebook's outputs
    running.py       runs the cells for it, and collects their outputs as nbval does
"""
