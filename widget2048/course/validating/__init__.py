"""Keep notebooks working.

Reading order:
    rules.py         what fails a cell, under nbval and under `refresh` alike
    plugin.py        makes nbval follow those rules
    differences.py   two boards side by side, or the first lines that differ
    command.py       `widget2048 refresh`
    refresh.py       stores one notebook's outputs
    running.py       runs the cells for it, and collects their outputs as nbval does
"""
