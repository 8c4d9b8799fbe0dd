"""Equity of hands and ranges: reading a spot, choosing a method, and running it."""
