"""Reading and checking the players and cards of an equity question."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from math import comb
from typing import TypeAlias

import numpy as np

from .. import _core
from .._batch.frames import from_foreign, is_foreign
from .._errors import CardError, PrivateError, RangeError, quote, shortened
from .._hands import optional_cards
from .._late import lazy
from .._ranges.combos import Masks, mask_of, swap_suits
from .._ranges.range import Range
from .._ranges.weights import Floats, Weights, joined
from .._types import Cards
from .._variants import Variant, check_hole, check_players

Player: TypeAlias = Cards | Range
Hole: TypeAlias = tuple[int, ...]

NO_JOINT_DEAL = "these ranges have no joint deal: they need the same cards"


class NoDealError(PrivateError, RangeError):
    """The ranges can't all be dealt."""


class UnreadablePlayerError(PrivateError, RangeError, CardError):
    """Text that is neither cards nor a range."""


class Holding:
    """What one player may hold once the known cards are out. The largest weight is scaled to about 1."""

    def __init__(self, given: Hole | Weights, gone: int) -> None:
        self.known = mask_of(given) if isinstance(given, tuple) else 0
        self.range = None if isinstance(given, tuple) else given
        self.is_random = self.range is not None and self.range.is_uniform()
        self._gone = gone

    @property
    def least_weight(self) -> float:
        return 1 if self.range is None else self.range.extremes[0] / self.range.extremes[1]

    def pieces(self) -> Iterator[tuple[Masks, Floats]]:
        """The combos, ascending, with their weights."""
        if self.range is None:
            yield np.array([self.known], np.uint64), np.ones(1)
        else:
            yield from ((masks, weights / self.range.extremes[1]) for masks, weights in self.range.pieces(self._gone))

    @lazy
    def listed(self) -> tuple[Masks, Floats]:
        masks, weights = joined(self.pieces())
        return masks, np.broadcast_to(1.0, len(masks)) if len(masks) > 10_000 and weights.min() == 1 else weights

    @lazy
    def count(self) -> int:
        if self.range is None:
            return 1
        if self.is_random:
            return comb(52 - self._gone.bit_count(), self.range.size)
        if len(self.range) < 1 << 19:
            return len(self.listed[0])
        return sum(len(masks) for masks, _ in self.pieces()) if self._gone else len(self.range)


class Spot:
    """Players, board and dead cards that pass every check short of looking for a joint deal."""

    def __init__(self, players: list[Hole | Weights], board: Hole, dead: Hole, variant: Variant) -> None:
        self.given: tuple[Player, ...] = ()  # the players as the caller wrote them, for labels
        self.players, self.board, self.dead, self.variant = players, board, dead, variant
        self.known_holes = [player for player in players if isinstance(player, tuple)]

    @classmethod
    def read(cls, players: Iterable[Player], board: Cards | None, dead: Cards | None, variant: Variant | str) -> "Spot":
        if isinstance(players, str | set | frozenset | Mapping | Range):
            raise TypeError('players must be a list with an entry for each player, such as ["AhKh", "QQ+"]')
        if is_foreign(players):
            players = from_foreign(players, "players")
        variant, given = Variant(variant), list(islice(players, 1000))
        board, dead = optional_cards(board), optional_cards(dead)
        check_players(variant, len(given), len(board), len(dead))
        by_text = {text: _read_player(text, variant) for text in dict.fromkeys(p for p in given if isinstance(p, str))}
        read = [by_text[player] if isinstance(player, str) else _read_player(player, variant) for player in given]
        spot = cls(read, board, dead, variant)
        spot.given = tuple(
            [hole if isinstance(hole, tuple) else player for player, hole in zip(given, read, strict=True)]
        )
        return spot

    def with_card(self, card: int) -> "Spot":
        return Spot(self.players, (*self.board, card), self.dead, self.variant)

    @lazy
    def gone(self) -> int:
        """The mask of the board, the dead cards and the known hands."""
        return mask_of(
            _core.parse_cards([card for cards in (*self.known_holes, self.board, self.dead) for card in cards])
        )

    @lazy
    def holdings(self) -> list[Holding]:
        shared = {id(player): Holding(player, self.gone) for player in self.players}
        holdings = [shared[id(player)] for player in self.players]
        for player, holding in enumerate(holdings):
            if holding.count == 0:
                cause = (
                    "has no combo without the board, the dead cards and the known hands"
                    if holding.range
                    else "is empty"
                )
                raise NoDealError(f"the range of player {player} (counting from 0) {cause}")
        return holdings

    def twin_suits(self) -> list[int]:
        """For each suit, the first with which it could swap everywhere and leave the spot as it is."""

        def swap_changes_nothing(first: int, second: int) -> bool:
            if any(swap_suits(mask, first, second) != mask for mask in (mask_of(self.board), mask_of(self.dead))):
                return False
            for masks, weights in (holding.listed for holding in set(self.holdings)):
                swapped = swap_suits(masks, first, second)
                order = np.argsort(swapped)
                if not (np.array_equal(swapped[order], masks) and np.array_equal(weights[order], weights)):
                    return False
            return True

        return [next((other for other in range(suit) if swap_changes_nothing(other, suit)), suit) for suit in range(4)]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)


def label(player: Player, length: int) -> str:
    """A player in a few words."""
    return shortened(
        " ".join(str(player).split()) if isinstance(player, str | Range) else _core.format_cards(player), length
    )


def _read_player(player: Player, variant: Variant) -> Hole | Weights:
    if isinstance(player, Range):
        return Range(player, variant)._weights
    try:
        cards = _core.parse_cards(player)
        check_hole(variant, len(cards), cards)
    except CardError as card_error:
        if not isinstance(player, str):
            raise
        return _read_range(player, variant, card_error)
    return cards


def _read_range(text: str, variant: Variant, as_cards: CardError) -> Weights:
    try:
        return Range(text, variant)._weights
    except RangeError as as_range:
        meant_as_cards = f"term {quote(text.strip())}" in str(as_range) and not str(as_cards).startswith("unknown")
        raise UnreadablePlayerError(str(as_cards if meant_as_cards else as_range)) from None
