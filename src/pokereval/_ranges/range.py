"""Weighted sets of hole cards."""

from collections.abc import Iterator
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from .. import _core, _html
from .._errors import RangeError
from .._types import Cards
from .._variants import Variant, check_hole
from . import grid
from .combos import cards_of, mask_of
from .printing import Recipe, spelled_out
from .reading import Reader
from .terms import tidied
from .weights import Weights, joined


@final
class Range:
    """An immutable set of combos, each with a weight above 0 and at most 1.

    Hold'em text looks like `"QQ+, A5s-A2s:0.5, !KK"`, and Omaha text like `"AA**ds, JT98-7654"`.
    `|` takes the larger weight, `&` the smaller, and `-` removes combos.
    """

    __module__ = "pokereval"
    __slots__ = ("_recipe", "_variant", "_weights")

    _variant: Variant
    _weights: Weights
    _recipe: Recipe | None

    def __new__(cls, text: "str | Range", variant: Variant | str | None = None) -> Self:
        if isinstance(text, Range):
            variant = text._variant if variant is None else Variant(variant)
            text._check_fits(variant)
            return cls._make(variant, text._weights, text._recipe)
        if not isinstance(text, str):
            raise TypeError(f"a range is made from text, not {type(text).__name__}")
        variant = Variant("holdem" if variant is None else variant)
        reader = Reader(variant.hole_size)
        weights = reader.read(text)
        recipe = Recipe(tidied(reader.text), reader.work, reader.depth) if variant.is_omaha else None
        return cls._make(variant, weights, recipe)

    @classmethod
    def _make(cls, variant: Variant, weights: Weights, recipe: Recipe | None) -> Self:
        made = object.__new__(cls)
        made._variant, made._weights, made._recipe = variant, weights, recipe
        return made

    @classmethod
    def _unpickle(cls, variant: str, palette: Any, counts: Any, planes: Any, recipe: Any) -> Self:
        game = Variant(variant)
        return cls._make(game, Weights(game.hole_size, palette, counts, planes), recipe and Recipe(*recipe))

    def _check_fits(self, variant: Variant) -> None:
        if variant.hole_size != self._weights.size:
            raise RangeError(f"this range has the wrong number of cards for {variant}; use the variant {self._variant}")

    @property
    def variant(self) -> Variant:
        """The variant that it was made for. It also serves any other with as many hole cards."""
        return self._variant

    @property
    def total_weight(self) -> float:
        return self._weights.total()

    @property
    def combos(self) -> NDArray[np.uint8]:
        """The cards of every combo, the highest first: a new `uint8[len, hole size]`."""
        pieces = [cards_of(masks, self._weights.size) for masks, _ in self._weights.pieces()]
        return np.concatenate([np.empty((0, self._weights.size), np.uint8), *pieces])

    @property
    def weights(self) -> NDArray[np.float64]:
        """The weight of each row of `combos`, as a new array."""
        return joined(self._weights.pieces())[1]

    def weight(self, hole: Cards) -> float:
        """The weight of one combo; 0 if it isn't in the range."""
        cards = _core.parse_cards(hole)
        check_hole(self._variant, len(cards), cards)
        return self._weights.of(mask_of(cards))

    def without(self, cards: Cards) -> "Range":
        """The combos that hold none of these cards."""
        names = _core.format_cards(cards).split()
        if not names:
            return self
        if self._variant.is_omaha:
            return self - Range(",".join(name + "*" * (self._weights.size - 1) for name in names), self._variant)
        deck = _core.format_cards(range(52)).split()
        return self - Range(",".join(name + other for name in names for other in deck if other != name))

    def _combined(self, other: "Range", operator: str) -> "Range":
        other._check_fits(self._variant)
        recipe = self._recipe and other._recipe and self._recipe.combined(other._recipe, operator)
        return Range._make(self._variant, self._weights.combined(other._weights, operator), recipe)

    def __or__(self, other: "Range") -> "Range":
        return self._combined(other, "|") if isinstance(other, Range) else NotImplemented

    def __and__(self, other: "Range") -> "Range":
        return self._combined(other, "&") if isinstance(other, Range) else NotImplemented

    def __sub__(self, other: "Range") -> "Range":
        return self._combined(other, "-") if isinstance(other, Range) else NotImplemented

    def __len__(self) -> int:
        return len(self._weights)

    def __contains__(self, hole: Cards) -> bool:
        return self.weight(hole) > 0

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for masks, _ in self._weights.pieces():
            for cards in cards_of(masks, self._weights.size):
                yield tuple(cards.tolist())

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._weights)

    def __str__(self) -> str:
        recipe, listed_length = self._recipe, len(self) * (2 * self._weights.size + 1)
        if recipe is None or self._weights.is_uniform() or listed_length <= len(recipe.text) + 1:
            return spelled_out(self._weights)
        return recipe.text

    def __repr__(self) -> str:
        variant = f", variant={self._variant.value!r}" if self._variant.is_omaha else ""
        return f"Range({str(self)!r}{variant})"

    def _repr_html_(self) -> str:
        summary = _html.paragraph(str(self)) + _html.paragraph(
            f"{len(self):,} combos, weighing {self.total_weight:,.10g}"
        )
        if self._variant.is_omaha:
            return summary
        rows = zip(grid.NAMES, grid.weight_grid(self.combos, self.weights), strict=True)
        cells = (
            [
                (name, f"{cell:.0%}", grid.shade(cell, False)) if cell > 0 else (name, "", None)
                for name, cell in zip(*row, strict=True)
            ]
            for row in rows
        )
        return _html.chart(cells) + summary

    def __reduce__(self) -> tuple[Any, ...]:
        weights, recipe = self._weights, self._recipe and tuple(self._recipe)
        return Range._unpickle, (self._variant.value, weights.palette, weights.counts, weights.planes, recipe)
