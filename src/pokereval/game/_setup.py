"""How a hand starts: the seats, and the forced bets in chips. None of it changes afterwards."""

from typing import Any, NamedTuple

from .._errors import PokerError, int_between
from .._variants import Variant, check_players
from ._lists import by_seat
from ._money import Chips, Money, read_amounts
from ._rules import FIXED_LIMIT, Rules


class Setup(NamedTuple):
    rules: Rules
    variant: Variant
    money: Money
    names: tuple[str, ...] | None
    order: tuple[int, ...]  # the seats from the button's left to the button
    stacks: tuple[Chips, ...]
    antes: tuple[int, ...]  # what each seat owes, and likewise below
    posts: tuple[int, ...]
    big_blind_seat: int
    big_blind_ante: int
    last_blind: int  # the seat to whose left the betting opens
    price: int  # to call before the flop
    bet_sizes: tuple[int, int]  # the smallest bet of the first two rounds, and of the last two


def clockwise_from(button: Any, seats: int) -> tuple[int, ...]:
    button = int_between(button, "button", -seats, seats - 1) % seats
    return *range(button + 1, seats), *range(button + 1)


def blind_order(order: tuple[int, ...]) -> tuple[int, ...]:
    """The seats from the small blind on. Heads-up, that is the button."""
    return order[::-1] if len(order) == 2 else order


def make_setup(rules: Rules, stacks: Any, button: Any, posts: Any, antes: Any, names: Any) -> Setup:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be Rules, not {type(rules).__name__}")
    variant, stacks = Variant(rules.variant), read_amounts(stacks, "stacks", endless=True)
    seats = len(stacks)
    check_players(variant, seats)
    if 0 in stacks:
        raise PokerError(f"seat {stacks.index(0)} has no chips")
    order = clockwise_from(button, seats)
    posts = () if posts is None else read_amounts(posts, "posts", seats)
    antes = () if antes is None else read_amounts(antes, "antes", seats)
    money = rules._money(*stacks, *posts, *antes)

    blinds = money.each_in_chips(rules.blinds[:seats], "the blind")
    blind_seats = blind_order(order)
    if posts:
        posts = money.each_in_chips(posts, "the post")
        last_blind = _last_blind(posts, blind_seats, blinds[1], order[-1])
    else:
        posts = [0] * seats
        for seat, blind in zip(blind_seats, blinds, strict=False):
            posts[seat] = blind
        last_blind = blind_seats[len(blinds) - 1] if blinds[-1] else order[-1]

    if rules.bets:
        small, big = money.each_in_chips(rules.bets, "the bet")
    elif rules.min_bet:
        small = big = money.chips(rules.min_bet, "min_bet")
    else:
        small, big = blinds[1], blinds[1] * (2 if rules.betting == FIXED_LIMIT else 1)
    return Setup(
        rules,
        variant,
        money,
        None if names is None else _read_names(names, seats),
        order,
        money.each_in_chips(stacks, "the stack"),
        money.each_in_chips(antes, "the ante") or (money.chips(rules.ante, "the ante"),) * seats,
        tuple(posts),
        blind_seats[1],
        0 if antes else money.chips(rules.big_blind_ante, "the ante"),
        last_blind,
        max(blinds[1], *posts),
        (small, big),
    )


def _last_blind(posts: tuple[int, ...], blind_seats: tuple[int, ...], big_blind: int, button: int) -> int:
    """A post above the big blind is a straddle. Any other post out of position leaves the order alone."""
    if max(posts) > big_blind:
        return max(reversed(blind_seats), key=posts.__getitem__)
    return next((seat for seat in blind_seats[1::-1] if posts[seat]), button)


def _read_names(names: Any, seats: int) -> tuple[str, ...]:
    names = by_seat(names, "names", seats)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("names must be text")
    return tuple(names)
