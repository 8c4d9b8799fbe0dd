"""Ranges: their grammars, storage and printing."""
