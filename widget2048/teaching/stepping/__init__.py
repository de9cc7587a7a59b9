"""`watch`: record the steps of a call, and show them.

Glossary:
    step      the moment before a line runs, with the cells that the line then touches
    trace     all that was recorded of one run
    call      one call of one of the student's functions, the first included
    pointer   a variable that indexes a list, or bounds such an index; it is drawn as an arrow
    stretch   the cells between two pointers that bound a search or a window
    view      a NumPy array whose cells are those of another
    scene     a step as it is drawn, with a long list cut down to the cells that matter

Reading order:
    watch.py     `watch`
    magic.py     `%%watch`
    recording/   run the code, and make a trace of it
    showing/     draw a trace
"""
