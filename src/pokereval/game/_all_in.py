"""What a hand would have paid without the luck of the cards that came after its betting."""

from collections.abc import Iterable
from typing import Any

from .._equity.overall import equity
from ._events import Event
from ._state import HandState

_BETTING = "fold", "check", "call", "bet", "raise"


def board_when_betting_ended(events: Iterable[Event]) -> int:
    """The number of board cards at the last action."""
    board = seen = 0
    for event in events:
        if event.kind == "board":
            seen += len(event.cards)
        elif event.kind in _BETTING:
            board = seen
    return board


def payoffs_at_equity(hand: HandState) -> tuple[float, ...]:
    """For a hand that is over."""
    payoffs = list(map(float, hand.payoffs))
    holes: dict[int, Any] = {seat: hand.holes[seat] for seat, folded in enumerate(hand.folded) if not folded}
    if len(holes) == 1:
        return tuple(payoffs)
    board = hand.board[: board_when_betting_ended(hand.events)]
    if len(board) == 5 or any(None in cards for cards in (board, *holes.values())):
        return tuple(payoffs)
    for pot in hand.pots:
        if len(pot.eligible) > 1:
            dead = [card for seat, hole in holes.items() if seat not in pot.eligible for card in hole]
            result = equity([holes[seat] for seat in pot.eligible], board, dead=dead, variant=hand.rules.variant)
            for seat, share in zip(pot.eligible, result.equity.tolist(), strict=True):
                payoffs[seat] += share * float(pot.amount)
            for award in pot.awards:
                payoffs[award.seat] -= float(award.amount)
    return tuple(payoffs)
