"""`check`: try a function on many inputs, and say why it is wrong. Start at verdict.py."""
