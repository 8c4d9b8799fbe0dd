"""The equities in a replayed hand."""

from collections.abc import Sequence
from typing import Any

from .._equity.overall import equity
from .._equity.result import EquityResult
from ..game import Hand
from ..history._analysis import board_when_betting_ended

STREET_STDERR = 0.002


def all_in_payoffs(hand: Hand) -> list[float]:
    """A finished hand's payoffs, had each pot been paid at its equity when the betting ended before the river.

    The cards of players who folded count as still in the deck. A hand with unknown cards in it is left as it fell.
    """
    payoffs, board = list(map(float, hand.payoffs)), board_when_betting_ended(hand)
    holes: dict[int, Any] = {seat: hand.holes[seat] for seat in hand._betting.live}
    if board == 5 or len(holes) == 1 or any(None in hole for hole in holes.values()):
        return payoffs
    for pot in hand.pots:
        if len(pot.eligible) > 1:
            dead = [card for seat, hole in holes.items() if seat not in pot.eligible for card in hole]
            result = equity(
                [holes[seat] for seat in pot.eligible], hand.board[:board], dead=dead, variant=hand.rules.variant
            )
            for seat, share in zip(pot.eligible, result.equity.tolist(), strict=True):
                payoffs[seat] += share * float(pot.amount)
            for award in pot.awards:
                payoffs[award.seat] -= float(award.amount)
    return payoffs


def street_equity(hand: Hand, seats: Sequence[int], board_size: int) -> EquityResult:
    """These seats' equity on the first cards of the board. A hole that never became known counts as random."""
    players: list[Any] = ["random" if None in hand.holes[seat] else hand.holes[seat] for seat in seats]
    method = "monte-carlo" if players.count("random") > (not hand._setup.variant.is_omaha) else "exact"
    return equity(
        players, hand.board[:board_size], variant=hand.rules.variant, method=method, stderr=STREET_STDERR, rng=0
    )
