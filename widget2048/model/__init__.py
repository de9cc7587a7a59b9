"""The rules and the game, in plain Python."""
