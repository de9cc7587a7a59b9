"""Run a twin of a function, to record `watch`'s steps. Start at recorder.py."""
