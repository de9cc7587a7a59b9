"""`watch`: record the steps of a call, and show them.

Glossary:
    step      the moment before a line runs, with the cells that the line then touches
    trace     all that was recorded of one run
    call      one call of one of the student's functions, the first included
    pointer   a variable that indexes a list, or bounds such an index; it is drawn as an arrow
    stretch   the cells between two pointers that bound a search or a window
    view      a step as it is drawn, with a long list cut down to the cells that matter

Reading order:
    watch.py        `watch`, `%%watch`, and the output that holds the steps
    recorder.py     run the function, and keep its steps; cell.py does that for a cell
    traces.py       what was recorded; changes.py has the values that the cell's text lists
    calls.py        the calls; endings.py says how each ended, and caches.py why some are missing
    source.py       a function's lines; pointers.py and stretches.py find those in them
    variables.py    which variables a step shows
    subscripts.py   hear of each `row[i]` and each `x in seen`
    layout.py       make a step; lists.py and entries.py make its parts, with recent.py
    views.py        choose what to draw of a step; tree.py places the calls
    picture.py      draw a view as a still picture; page/ draws it live
"""
