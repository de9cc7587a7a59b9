"""Run a student's code, and make a trace of it. Nothing in here draws.

Reading order:
    recorder.py     run the function, and keep its steps; cell.py does that for a cell
    output.py       how much a cell may print
    arguments.py    the copies that the function gets
    traces.py       what was recorded; changes.py has the values that the cell's text lists
    calls.py        the calls; endings.py says how each ended, and caches.py why some are missing
    source.py       a function's lines; pointers.py and stretches.py find those in them
    variables.py    which variables a step shows
    subscripts.py   hear of each `row[i]` and each `x in seen`; uses.py finds each `row *= 2`
    layout.py       make a step
    shown.py        its parts, which lists.py, arrays.py and entries.py make, with recent.py
    sharing.py      the values that stand in several places
    views.py        the arrays that share cells; memory.py finds those cells
"""
