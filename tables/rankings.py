"""The orders of five-card hands, as data. A ranking's values run from 1, the worst hand, without gaps."""

from functools import cache
from typing import NamedTuple

from .multisets import Ranks, is_dealable, multisets, subsets

ACE, SIX = 12, 4

# The numbers of `pokereval.Category`.
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH = range(10)
BY_GROUPS = {(2, 1, 1, 1): PAIR, (2, 2, 1): TWO_PAIR, (3, 1, 1): TRIPS, (3, 2): FULL_HOUSE, (4, 1): QUADS}


class Ranking(NamedTuple):
    middle: tuple[int, ...] = TRIPS, STRAIGHT, FLUSH, FULL_HOUSE  # the categories whose order varies, lowest first
    lowest_rank: int = 0
    has_wheel: bool = True  # whether the ace also starts the lowest straight
    counts_runs: bool = True  # straights and flushes
    is_ace_low: bool = False
    lowest_wins: bool = False


# In the order of PE_RANKINGS.
RANKINGS = {
    "standard": Ranking(),
    "short-deck": Ranking((TRIPS, STRAIGHT, FULL_HOUSE, FLUSH), SIX),
    "short-deck-trips": Ranking((STRAIGHT, TRIPS, FULL_HOUSE, FLUSH), SIX),
    "ace-to-five": Ranking(has_wheel=False, counts_runs=False, is_ace_low=True, lowest_wins=True),
    "deuce-to-seven": Ranking(has_wheel=False, lowest_wins=True),
}
STANDARD = RANKINGS["standard"]


class Five(NamedTuple):
    category: int
    telling: Ranks  # the most telling first


def height(ranking: Ranking, rank: int) -> int:
    return -1 if ranking.is_ace_low and rank == ACE else rank


def read_five(ranking: Ranking, ranks: Ranks, suited: bool) -> Five:
    telling = tuple(sorted(ranks, key=lambda rank: (ranks.count(rank), height(ranking, rank)), reverse=True))
    if len(set(ranks)) < 5:
        return Five(BY_GROUPS[tuple(ranks.count(rank) for rank in dict.fromkeys(telling))], telling)
    if ranking.has_wheel and ranks == (*range(ranking.lowest_rank, ranking.lowest_rank + 4), ACE):
        return Five(STRAIGHT_FLUSH if suited else STRAIGHT, (*telling[1:], ACE))
    if ranking.counts_runs and ranks[4] - ranks[0] == 4:
        return Five(STRAIGHT if not suited else ROYAL_FLUSH if ranks[4] == ACE else STRAIGHT_FLUSH, telling)
    return Five(FLUSH if suited else HIGH_CARD, telling)


@cache
def fives(ranking: Ranking) -> dict[tuple[Ranks, bool], Five]:
    """By ascending ranks and whether they are suited, the worst hand first."""
    dealable = [ranks for ranks in multisets(5) if is_dealable(ranks) and ranks[0] >= ranking.lowest_rank]
    hands = [(ranks, False) for ranks in dealable]
    hands += [(ranks, True) for ranks in dealable if len(set(ranks)) == 5 and ranking.counts_runs]
    order = HIGH_CARD, PAIR, TWO_PAIR, *ranking.middle, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH
    read = {hand: read_five(ranking, *hand) for hand in hands}

    def strength(hand: tuple[Ranks, bool]) -> tuple[int, ...]:
        return order.index(read[hand].category), *(height(ranking, rank) for rank in read[hand].telling)

    return {hand: read[hand] for hand in sorted(hands, key=strength, reverse=ranking.lowest_wins)}


@cache
def five_card_values(ranking: Ranking) -> dict[tuple[Ranks, bool], int]:
    return {hand: value for value, hand in enumerate(fives(ranking), start=1)}


@cache
def best_value(ranking: Ranking, ranks: Ranks, suited: bool = False) -> int:
    """The value of the best five of these ascending ranks; 0 if they make no hand."""
    if len(ranks) < 5 or ranks[0] < ranking.lowest_rank or not is_dealable(ranks):
        return 0
    if len(ranks) == 5:
        return five_card_values(ranking).get((ranks, suited), 0)
    return max(best_value(ranking, fewer, suited) for fewer in subsets(ranks))
