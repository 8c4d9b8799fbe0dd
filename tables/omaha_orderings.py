"""The orders of Omaha hands that `15%` follows. They are stored formats: a change alters what saved ranges mean.

A class is the combos that differ only in the names of their suits. A file lists one combo index for each class, the
strongest first.
"""

import hashlib
from collections.abc import Iterator
from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pokereval import Variant, batch
from pokereval._ranges.combos import CLUBS, cards_of, combo_count, combo_masks, masks_of

from .omaha_equity import OPPONENTS, SUITED, Measure
from .omaha_sweep import Indices
from .preflop import FOLDER

VARIANTS = {4: (Variant.OMAHA, Variant.OMAHA_HILO), 5: (Variant.OMAHA5, Variant.OMAHA5_HILO)}
DIGESTS = {
    Variant.OMAHA: "8bee42565e8a520aaf9896848cb434a0ef4d90f8c474501c64b770fc68d184c0",
    Variant.OMAHA_HILO: "59269c1beb7180892daa843e6d7ecb9ebd2bd5ddea3c70076431482911a31faa",
    Variant.OMAHA5: "e42ad0c22c20954c6e5e18cadd15345498d55accb0d49efcf305c04aab171f77",
    Variant.OMAHA5_HILO: "13d8ec74fb5daeb682d01ec7f79623b70677492364716dc7c0f8a42aefd938d1",
}
SAMPLED_CLASSES, TRIALS = 300, 20_000
LEAST_CORRELATION = 0.99


def path_of(variant: Variant) -> Path:
    return FOLDER / f"ordering-{variant}.npy"


def classes(size: int) -> tuple[Indices, NDArray[np.uint8]]:
    """The index and cards of one combo of each class: that in which no suit's mask of ranks exceeds the one before."""
    masks = combo_masks(size, 0, combo_count(size))
    clubs, diamonds, hearts, spades = (masks >> np.uint64(suit) & np.uint64(CLUBS) for suit in range(4))
    indices = np.flatnonzero((clubs >= diamonds) & (diamonds >= hearts) & (hearts >= spades))
    return indices, cards_of(masks[indices], size)


def write() -> None:
    for size, variants in VARIANTS.items():
        indices, cards = classes(size)
        for variant, equities in zip(variants, Measure(size).equities(cards.astype(np.intp)), strict=True):
            np.save(path_of(variant), indices[np.argsort(-equities, kind="stable")].astype("<u4"))


def agreement(variant: Variant, strongest_first: NDArray[np.uint8]) -> float:
    """The rank correlation between evenly spaced classes' places and their sampled equities in real deals."""
    places = np.linspace(0, len(strongest_first) - 1, SAMPLED_CLASSES).astype(np.intp)
    equities = batch.strength(strongest_first[places], variant=variant, opponents=OPPONENTS, trials=TRIALS, rng=0)
    return float(np.corrcoef(places, np.argsort(np.argsort(-equities)))[0, 1])


def river_error(measure: Measure, board_text: str) -> float:
    """How far a few holes' shares are from a plain count of their rivals, on a board with three clubs or more."""
    board = np.sort(batch.parse_cards(board_text))
    masks = combo_masks(measure.size, 0, combo_count(measure.size))
    masks = masks[masks & masks_of(board) == 0]
    holes = cards_of(masks, measure.size)
    highs, lows = batch.evaluate_omaha(holes, board), batch.evaluate_omaha_low(holes, board)

    def kinds(cards: NDArray[np.uint8]) -> Indices:
        return np.asarray(cards // 4 + SUITED * (cards % 4 == 0), np.intp)

    def share(beaten: NDArray[np.bool_], tied: NDArray[np.bool_]) -> float:
        below, level = float(beaten.mean()), float(tied.mean())
        return sum(
            comb(OPPONENTS, ties) * level**ties * below ** (OPPONENTS - ties) / (ties + 1)
            for ties in range(OPPONENTS + 1)
        )

    rivers = measure.rivers(kinds(board) % SUITED)
    shares = next(shares for river, _, shares in rivers if sorted(river) == sorted(kinds(board)))
    errors = []
    for hole in range(0, len(holes), len(holes) // 40):
        rivals = masks & masks[hole] == 0
        beaten, tied, rival_lows = highs[rivals] < highs[hole], highs[rivals] == highs[hole], lows[rivals]
        high = share(beaten, tied)
        if lows[hole]:
            other_half = share(rival_lows < lows[hole], rival_lows == lows[hole])
        else:
            other_half = share(beaten & (rival_lows == 0), tied & (rival_lows == 0))
        errors.append(
            shares[:, measure.by_suit.index(kinds(holes[hole : hole + 1]))[0]] - [high, (high + other_half) / 2]
        )
    return float(np.abs(errors).max())


def faults() -> Iterator[str]:
    """What is wrong with the generator or the committed files, short of making them again."""
    measure = Measure(4)
    for board in ("2c5c8cKd5h", "9c9dTcQcKc"):
        if river_error(measure, board) > 1e-12:
            yield f"the Omaha generator's shares on {board} differ from a plain count"
    for size, variants in VARIANTS.items():
        indices, cards = classes(size)
        for variant in variants:
            path = path_of(variant)
            order = np.load(path)
            if not np.array_equal(np.sort(order), indices):
                yield f"{path.name} doesn't list each class once"
            elif (correlation := agreement(variant, cards[indices.searchsorted(order)])) < LEAST_CORRELATION:
                yield f"{path.name} disagrees with sampled equities: their rank correlation is {correlation:.3f}"
            if (digest := hashlib.sha256(order.tobytes()).hexdigest()) != DIGESTS[variant]:
                yield f"{path.name} isn't the released ordering: its digest is {digest}"
