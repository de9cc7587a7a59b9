"""Call a student's function and come back, whatever mistake it makes.

This guards against mistakes. It is not a sandbox.

Glossary:
    session   many calls of one function, for which Python is set up once
    problem   why a call gave no value: an error, an endless loop, input() and so on
    probe     looks on during a call, for `watch`, `cost` or `forbid`
    twin      a function, compiled again from its own source with a few calls added

Reading order:
    session.py     `run` calls a student's code, and traces it
    isolation.py   all that a session changes in the process, and puts back
    limits.py      the lines and the seconds that a call may take
    tracer.py      follow a call line by line, and stop it
    problems.py    what went wrong, in words, with the student's line
    functions.py   which code is the student's
    twin.py        make a twin, and swap it in for a while
    pulse.py       the other way to call it: very many times in one session, with no tracing
    audit.py       whether a cell has failed, although it raised nothing

Each of these makes one of the changes or measures: interrupts.py, memory.py, stack.py and
streams.py. forks.py ends the changes in a child process.
"""
