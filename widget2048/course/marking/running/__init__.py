"""Run one notebook in a kernel, with the teacher's tests in their places.

Glossary:
    statement   one unindented piece of a cell, with its body; a fault loses only that much
    verdict     what one test gave

Reading order:
    places.py        find the lab's cells in a student's notebook
    meanings.py      what the names in a test mean
    plan.py          the cells to run, in order; given_code.py keeps any from running twice
    work_folder.py   the folder in which they run
    kernel.py        start a kernel, watch its limits and end it; launcher.py makes its process
    journal.py       the file in which that kernel tells what it runs, and what came of it
    run.py           run a plan, and start again without a statement that had to be stopped
    inside/          what runs in the kernel
    solution.py      run the lab itself
"""
