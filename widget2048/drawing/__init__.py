"""Numbers to shapes, and shapes to PNG and SVG. Nothing here knows the rules."""
