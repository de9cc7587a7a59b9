"""`check` and `cost`: is a student's function right, and how much work does it do?

Glossary:
    exercise   the inputs of a task, and how to judge what a function makes of them
    model      a teacher's function that solves the task
    case       one input, with its expected result
    call       what came of giving one case to the student's function
    miss       a case that went wrong
    failure    the one miss that is shown, with a hint
    growth     how a count grows with the size of the input, such as n log n
    cell       the unit of memory: one item of a list, a set or a dictionary
    report     what `check` gives: a score, and a failure or None

Reading order for `check`:
    verdict.py          the whole of it
    options.py          from its arguments to an exercise; inputs.py makes the lists
    exercise.py         what every exercise can do
    exercises/          the built-in ones, and all that this folder knows of tiles
    model_exercise.py   a teacher's own; see also models.py and rounding.py
    trial.py            try the function on each case
    bans.py             `forbid`; ban_names.py reads its names
    hint_choice.py      the most useful hint that is true; see answers.py, hints.py and variants.py
    failure.py          the miss as a report shows it
    report.py           the report, in words; report_picture.py draws it
    audit.py            whether a failed check fails its cell

And for `cost`:
    costs.py            `cost`, and how its result is shown
    counts.py           count a function on longer and longer inputs
    growth.py           name how those counts grow
"""
