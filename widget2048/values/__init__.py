"""Copy, compare and describe any Python value. Nothing here knows the game."""
