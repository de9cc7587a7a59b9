"""Tools for learning: explain a move, watch a function, check it."""
