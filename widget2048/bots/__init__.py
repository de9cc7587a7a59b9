"""Hints, bots and batches of games."""
