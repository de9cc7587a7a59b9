"""Call a student's function and come back, whatever mistake it makes.

Start at guard.py. This guards against mistakes. It is not a sandbox.
"""
