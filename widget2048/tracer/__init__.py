"""Run a twin of a function, for `watch`'s steps (recorder.py) and `cost`'s counts (meter.py)."""
