"""See inside a student's function as it runs: its steps for `watch`, and its counts for `cost`.

Python tells a trace function of lines, but not of `row[i]` or `x in seen`. So both tools run a
twin of the function.

Glossary:
    twin       a function, compiled again from its own source with a few calls added
    listener   the object that those calls go to

Reading order:
    twin.py     make a twin, and swap it in for a while
    stepping/   record the steps that `watch` shows
    counting/   count the steps and the memory that `cost` shows
"""
