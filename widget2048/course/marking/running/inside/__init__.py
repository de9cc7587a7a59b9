"""What runs in a student's kernel, beside their code.

Reading order:
    runner.py           let IPython run each cell, and go on after a statement that fails
    teachers_names.py   keep a student's `list` or `check` out of a test
    verdicts.py         the verdict of one test
    evidence.py         what a test has seen of the student's code
    wording.py          tell a student what went wrong, with none of the teacher's code
"""
