"""Call a student's function and come back, whatever mistake it makes.

Start at calling.py. This guards against mistakes. It is not a sandbox.
"""
