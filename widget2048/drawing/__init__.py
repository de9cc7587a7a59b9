"""Numbers to graphics, and graphics to a PNG. Nothing here knows the rules."""
