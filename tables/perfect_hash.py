"""A hash-and-displace perfect hash from the summed keys of seven ranks to a slot."""

import hashlib
from itertools import count

from .multisets import RANKS, Ranks, is_dealable, multisets

SLOTS = 1 << 16
BUCKETS = 1 << 13


class CollisionError(Exception):
    """These keys give no perfect hash."""


def build(keys: list[int]) -> tuple[list[int], list[Ranks]]:
    """The offsets and hands for which `hands[(key + offsets[key >> 16 & 8191]) % 65536]` is the hand with that key."""
    buckets: list[dict[int, Ranks]] = [{} for _ in range(BUCKETS)]
    for ranks in filter(is_dealable, multisets(7)):
        key = sum(keys[rank] for rank in ranks)
        bucket = buckets[key // SLOTS % BUCKETS]
        if key % SLOTS in bucket:
            raise CollisionError
        bucket[key % SLOTS] = ranks

    offsets = [0] * BUCKETS
    hands: list[Ranks] = [()] * SLOTS
    taken = 0  # a bit a slot, written twice over so that a shift wraps around
    for number in sorted(range(BUCKETS), key=lambda number: -len(buckets[number])):
        blocked = 0
        for slot in buckets[number]:
            blocked |= taken >> slot
        offsets[number] = (~blocked & (blocked + 1)).bit_length() - 1
        if offsets[number] >= SLOTS:
            raise CollisionError
        for slot, ranks in buckets[number].items():
            moved = (slot + offsets[number]) % SLOTS
            hands[moved] = ranks
            taken |= 1 << moved | 1 << moved + SLOTS
    return offsets, hands


def search() -> list[int]:
    """The first keys of a fixed pseudo-random sequence that give a perfect hash."""
    for attempt in count():
        digests = (hashlib.sha256(f"{attempt} {rank}".encode()).digest() for rank in range(RANKS))
        keys = [int.from_bytes(digest[:4]) % (SLOTS * BUCKETS) for digest in digests]
        try:
            build(keys)
        except CollisionError:
            continue
        return keys
    raise AssertionError("unreachable")
