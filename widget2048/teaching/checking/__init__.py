"""Is a student's function right? This folder knows nothing of tiles.

Glossary:
    exercise   the inputs of a task, and how to judge what a function makes of them
    model      a teacher's function that solves the task
    case       one input, with its expected result

Reading order:
    exercise.py           what every exercise can do
    models.py             a teacher's own exercise; inputs.py makes its lists and arrays
    trial.py              try the function on each case
    forbid.py             notice a forbidden name
    hints.py              the most useful hint that is true; array_hints.py has those for arrays
    conventions.py        whether the function is right for a slightly different task
    shared_variables.py   the variables that outlive a call, and may be to blame
    report.py             the report; notice.py puts its words beside a picture
    audited.py            hand the report over, and note it in the audit
"""
