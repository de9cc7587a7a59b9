"""Count the steps and the memory of a call. No clock has a say, so every machine agrees.

Glossary:
    site     a place in the student's code where steps are counted, such as a loop or a slice
    step     a round of a loop, a call, or one item that a built-in reads, copies or moves
    effort   what the counting itself takes; a built-in's steps take far less of it than a loop's
    cell     a unit of memory: one item of a collection

Reading order:
    counters.py   rewrite a function, so that it tells the meter of each step
    meter.py      what each operator costs
    calls.py      what each call costs; prices.py is the table for that
    tally.py      add up the steps at each site, and keep to the limit
    cells.py      measure the memory
"""
