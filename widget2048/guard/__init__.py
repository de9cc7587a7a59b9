"""Call a student's function and come back, whatever it does."""
