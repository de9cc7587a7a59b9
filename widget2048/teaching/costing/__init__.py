"""Count the steps and the memory of a function. No clock has a say, so every machine agrees.

Glossary:
    step     a round of a loop, a call, or one item that a built-in reads, copies or moves
    site     a place in the student's code where steps are counted, such as a loop or a slice
    effort   what the counting itself takes; a built-in's steps take far less of it than a loop's
    cell     a unit of memory: one item of a collection

Reading order:
    cost.py       `cost`, and how its result is shown; plot.py draws it
    counts.py     count a function on longer and longer inputs
    growth.py     name how those counts grow
    counters.py   rewrite a function, so that it tells the meter of each step
    meter.py      what each operator costs
    calls.py      what each call costs; prices.py is the table for that
    arrays.py     what NumPy's work costs; array_rules.py has the rules for that
    tally.py      add up the steps at each site, and keep to the limit
    memory.py     measure the memory
"""
