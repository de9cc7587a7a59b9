"""Numbers to graphics, and graphics to PNG and SVG. Nothing here knows the rules."""
