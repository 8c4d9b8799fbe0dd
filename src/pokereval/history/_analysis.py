"""What a replayed hand shows beyond its result: when its betting ended, and why a result is missing."""

from collections.abc import Sequence

from ..game import Hand

_STREET_AFTER = {"preflop": "flop", "flop": "turn", "turn": "river"}


def why_unfinished(hand: Hand, names: Sequence[str]) -> str | None:
    if hand.waiting_for == "show":
        contenders = {seat for _, seats in hand._claims() if len(seats) > 1 for seat in seats} - set(hand._shown)
        unknown = [names[seat] for seat in sorted(contenders) if None in hand.holes[seat]]
        if unknown:
            return f"the showdown needs cards that were never shown, of {' and '.join(unknown)}"
        return f"the record stops before {names[hand.actor or 0]} shows or mucks"
    if hand.waiting_for == "deal":
        return f"the record stops before the {_STREET_AFTER[hand.street]}"
    return hand.waiting_for and f"the record stops with {names[hand.actor or 0]} to act"


def board_when_betting_ended(hand: Hand) -> int:
    """The number of board cards at the last action."""
    board = seen = 0
    for kind, _, _, cards in hand._steps:
        seen += len(cards) * (kind == "board")
        board = seen if kind in ("fold", "check", "call") else board
    return board
