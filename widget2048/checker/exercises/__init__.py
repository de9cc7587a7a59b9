"""The built-in exercises. All that the checker knows of tiles is here."""
