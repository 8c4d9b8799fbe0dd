"""Badugi values, from 1 (a lone king) to 1092 (4-3-2-A)."""

from .multisets import RANKS, ranks_in


def values() -> list[int]:
    """By the mask of the ranks that count; 0 for none or more than four."""

    def strength(mask: int) -> tuple[int, ...]:
        return mask.bit_count(), *sorted(-((rank + 1) % RANKS) for rank in ranks_in(mask))

    hands = sorted((mask for mask in range(1, 1 << RANKS) if mask.bit_count() <= 4), key=strength)
    by_mask = {mask: value for value, mask in enumerate(hands, start=1)}
    return [by_mask.get(mask, 0) for mask in range(1 << RANKS)]
