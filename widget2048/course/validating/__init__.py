"""Keep notebooks working. plugin.py makes nbval fail a cell whose check failed."""
