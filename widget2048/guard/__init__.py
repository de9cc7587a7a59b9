"""Call a student's function and come back, whatever mistake it makes.

This guards against mistakes. It is not a sandbox.

Glossary:
    session   many calls of one function, for which Python is set up once
    step      one line of the student's code that runs
    limits    the steps and the seconds that a call may take
    outcome   what came of a call: a value or a mishap, and what it printed and took
    mishap    why a call gave no value: an error, an endless loop, input() and so on
    probe     looks on during a call, for `watch`, `cost` or `forbid`

Reading order:
    session.py            `run`, the one way to call a student's code
    isolation.py          all that a session changes in the process, and puts back
    limits.py             what a call may take, and what it has taken; clock.py times it
    follower.py           follow a call line by line, and stop it
    probe.py              how others look on
    mishaps.py            what went wrong; diagnosis.py finds the words and the line
    functions.py          which code is the student's
    reach.py              the other functions that a function leads to
    shared_variables.py   the variables that outlive a call

Each of these makes one of the changes or measures: interrupts.py, memory.py, seeds.py, stack.py
and streams.py.
"""
