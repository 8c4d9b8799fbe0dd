"""Building main and side pots, and splitting them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._errors import CardError, PokerError
from .._hands import describe, describe_low, hand_value, optional_cards
from .._types import Cards
from .._variants import Variant, check_players
from ._betting import unmatched
from ._cards import known, read_hole
from ._lists import by_seat
from ._money import Amount, Chips, Money, read_amount, read_amounts, read_chip
from ._setup import clockwise_from


class Award(NamedTuple):
    """What one seat wins of one pot, or of one half of it."""

    seat: int
    amount: Amount
    high: int | None = None
    """The value of the high hand that won it; None for a low half, or when nobody else had a claim."""
    low: int | None = None
    """The value of the low hand that won it, or None."""

    @property
    def description(self) -> str:
        """The winning hand in words; empty when nobody else had a claim."""
        return " and ".join(words(value) for words, value in [(describe, self.high), (describe_low, self.low)] if value)


class Pot(NamedTuple):
    amount: Amount
    eligible: tuple[int, ...]
    """The seats that paid into it in full and didn't fold, ascending."""
    awards: tuple[Award, ...] = ()
    """Empty until the hand is over."""


class Settlement(NamedTuple):
    pots: tuple[Pot, ...]
    """The main pot first."""
    returned: tuple[Amount, ...]
    """By seat: what nobody matched."""
    won: tuple[Amount, ...]
    """By seat: the sum of its awards."""


Layer = tuple[int, list[int]]  # a pot's chips, and the seats that can win it from the button's left
Share = tuple[int, int, int | None, int | None]  # an award in chips


def build_pots(stakes: Mapping[int, Chips], wagers: Sequence[int], antes: Sequence[int], dead: int) -> list[Layer]:
    """Each distinct stake closes a pot. `stakes` has the seats still in, from the button's left.

    A stake reaches first through the antes, up to the largest, and then through the wagers.
    """
    layers: list[Layer] = []
    top_ante, levels, counted = max(antes), sorted(set(stakes.values())), 0
    for level in levels:
        if level == levels[-1]:  # it also takes what folded players put in beyond it
            total = dead + sum(antes) + sum(wagers)
        elif level < top_ante:
            total = dead + sum([min(ante, level) for ante in antes])
        else:
            reach = level - top_ante
            total = dead + sum(antes) + sum([wager if wager < reach else reach for wager in wagers])
        if total > counted:
            layers.append((total - counted, [seat for seat, stake in stakes.items() if stake >= level]))
        counted = total
    return layers


def share_pots(
    claims: Sequence[Layer], holes: Sequence[Any], board: Sequence[int], variant: Variant
) -> list[list[Share]]:
    """Each pot's awards. Every seat with a contested claim has a known hole."""
    highs: dict[int, int] = {}
    lows: dict[int, int] = {}
    shares: list[list[Share]] = []
    for chips, seats in claims:
        if len(seats) == 1:
            shares.append([(seats[0], chips, None, None)])
            continue
        for seat in seats:
            if seat not in highs:
                highs[seat] = hand_value(holes[seat], board, variant)
                lows[seat] = hand_value(holes[seat], board, variant, low=True) if variant.has_low else 0
        shares.append(_share(chips, _best(seats, highs), _best(seats, lows) if variant.has_low else (0, [])))
    return shares


def _best(seats: list[int], values: dict[int, int]) -> tuple[int, list[int]]:
    """The best value, and the seats that have it."""
    best, winners = 0, []
    for seat in seats:
        if values[seat] > best:
            best, winners = values[seat], [seat]
        elif values[seat] == best:
            winners.append(seat)
    return best, winners


def _share(chips: int, best_high: tuple[int, list[int]], best_low: tuple[int, list[int]]) -> list[Share]:
    (high, high_winners), (low, low_winners) = best_high, best_low
    if not low or low_winners == high_winners:
        return _divide(chips, high_winners, high, low or None)
    return _divide(chips - chips // 2, high_winners, high, None) + _divide(chips // 2, low_winners, None, low)


def _divide(chips: int, winners: list[int], high: int | None, low: int | None) -> list[Share]:
    if len(winners) == 1 and chips:
        return [(winners[0], chips, high, low)]
    each, spare = divmod(chips, len(winners))
    return [(seat, each + (place < spare), high, low) for place, seat in enumerate(winners[:chips])]


def as_pots(layers: Sequence[Layer], shares: Sequence[list[Share]], money: Money) -> tuple[Pot, ...]:
    return tuple(
        Pot(
            money.amount(chips),
            tuple(sorted(seats)),
            tuple(Award(seat, money.amount(won), *values) for seat, won, *values in awards),
        )
        for (chips, seats), awards in zip(layers, shares or [[]] * len(layers), strict=True)
    )


def winnings(shares: Sequence[list[Share]], seats: int) -> list[int]:
    won = [0] * seats
    for awards in shares:
        for seat, chips, _, _ in awards:
            won[seat] += chips
    return won


def split_pot(
    contributed: Sequence[Amount],
    holes: Sequence[Cards | None],
    board: Cards | None,
    variant: Variant | str = "holdem",
    button: int = -1,
    chip: Amount | None = None,
    dead_money: Amount = 0,
) -> Settlement:
    """Settle a hand from what each seat put in. A hole of None has folded, and `dead_money` joins the main pot."""
    variant, amounts = Variant(variant), read_amounts(contributed, "contributed")
    check_players(variant, len(amounts))
    order, dead = clockwise_from(button, len(amounts)), read_amount(dead_money, "dead_money")
    money = Money(read_chip(chip), (*amounts, dead))
    wagers = [money.chips(amount, "the contribution") for amount in amounts]
    cards = [() if hole is None else read_hole(hole, variant) for hole in by_seat(holes, "holes", len(amounts))]
    board = optional_cards(board)
    known(*cards, board)

    live = [seat for seat in order if cards[seat]]
    if not live:
        raise PokerError("every player has folded")
    if len(board) > 5 or (len(live) > 1 and len(board) < 5):
        raise CardError(f"a showdown needs 5 board cards, got {len(board)}")
    if len(live) > 1 and any(None in hole for hole in cards):
        raise CardError("a hole that is still in has unknown cards; give None for one that folded or mucked")

    seat, excess = unmatched(wagers)
    wagers[seat] -= excess
    layers = build_pots({seat: wagers[seat] for seat in live}, wagers, [0], money.chips(dead, "dead_money"))
    shares = share_pots(layers, cards, board, variant)
    returned = [excess * (other == seat) for other in range(len(wagers))]
    return Settlement(
        as_pots(layers, shares, money), money.amounts(returned), money.amounts(winnings(shares, len(wagers)))
    )
