"""The moves that are no raise. Any other is the total to raise to."""

FOLD = -1
CALL = 0
