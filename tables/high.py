"""High-hand values, from 1 (7-5-4-3-2) to 7462 (a royal flush)."""

from functools import cache

from .multisets import RANKS, Ranks, is_dealable, multisets, ranks_in, subsets

WHEEL = (0, 1, 2, 3, 12)

# A category as the sizes of its groups of equal ranks, weakest first.
CATEGORIES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), "straight", "flush", (3, 2), (4, 1), "both"]


def strength(ranks: Ranks, suited: bool) -> tuple[int, ...]:
    """A sort key for five ascending ranks."""
    sizes, telling = zip(*sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True), strict=True)
    if len(sizes) == 5 and (ranks == WHEEL or ranks[4] - ranks[0] == 4):
        return CATEGORIES.index("both" if suited else "straight"), -1 if ranks == WHEEL else ranks[0]
    return CATEGORIES.index("flush" if suited else sizes), *telling


@cache
def five_card_values() -> dict[tuple[Ranks, bool], int]:
    hands = [(ranks, False) for ranks in multisets(5) if is_dealable(ranks)]
    hands += [(ranks, True) for ranks in multisets(5) if len(set(ranks)) == 5]
    hands.sort(key=lambda hand: strength(*hand))
    return {hand: value for value, hand in enumerate(hands, start=1)}


@cache
def best_value(ranks: Ranks, suited: bool = False) -> int:
    """The value of the best five of these ascending ranks; 0 if they make no hand."""
    if len(ranks) < 5 or not is_dealable(ranks):
        return 0
    if len(ranks) == 5:
        return five_card_values()[ranks, suited]
    return max(best_value(fewer, suited) for fewer in subsets(ranks))


def plain_values(size: int) -> list[int]:
    """The value of each rank multiset when it is no flush."""
    return [best_value(ranks) for ranks in multisets(size)]


def suited_values(size: int) -> list[int]:
    """The value of each rank multiset as a flush; 0 where a rank repeats."""
    return [best_value(ranks, suited=True) if len(set(ranks)) == size else 0 for ranks in multisets(size)]


def flush_values() -> list[int]:
    """The value of each mask of suited ranks."""
    return [best_value(ranks_in(mask), suited=True) for mask in range(1 << RANKS)]


def telling_ranks() -> list[int]:
    """Each value's five ranks as nibbles, the most telling in the lowest."""
    packed = [0]
    for ranks, _ in five_card_values():
        ordered = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
        if ranks == WHEEL:
            ordered = ordered[1:] + ordered[:1]
        packed.append(sum(rank << 4 * place for place, rank in enumerate(ordered)))
    return packed
