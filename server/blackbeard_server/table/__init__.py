"""A table's life around its game: seats, clocks and autopilot.

All of it is pure. A command takes a table and the time, and gives a `Change` or raises a `Refusal`.
"""
