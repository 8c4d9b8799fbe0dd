"""Eight-or-better values, from 1 (8-7-6-5-4) to 56 (5-4-3-2-A). A low mask has the ace in bit 0, the eight in bit 7."""

from itertools import combinations

from .multisets import RANKS

# Lows compare from the top card down, just as their masks do.
VALUES = {mask: value for value, mask in enumerate((m for m in range(255, 0, -1) if m.bit_count() == 5), start=1)}


def low_bit(rank: int) -> int:
    return 1 << (rank + 1) % RANKS & 0xFF


def submasks(mask: int, size: int) -> list[int]:
    return [sum(bits) for bits in combinations([1 << place for place in range(8) if mask >> place & 1], size)]


def values() -> list[int]:
    """The best low in each mask, or 0."""
    return [max((VALUES[five] for five in submasks(mask, 5)), default=0) for mask in range(256)]


def omaha_values() -> list[int]:
    """By board mask and then hole mask: the best low of three ranks from one and two from the other."""
    pairs = [submasks(hole, 2) for hole in range(256)]
    table: list[int] = []
    for board in range(256):
        triples = submasks(board, 3)
        by_pair = {two: max((VALUES.get(two | three, 0) for three in triples), default=0) for two in pairs[255]}
        table += [max(map(by_pair.__getitem__, choices), default=0) for choices in pairs]
    return table
