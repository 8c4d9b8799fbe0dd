"""How a range is stored: a weight for every combo, in little room even for the 20 million of six-card Omaha."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._late import lazy
from .combos import Masks, combo_count, combo_masks

Codes = NDArray[np.unsignedinteger[Any]]
Floats = NDArray[np.float64]

PIECE = 1 << 19  # combos handled at a time; a multiple of 8


def blank_codes(size: int, palette_size: int) -> Codes:
    return np.zeros(combo_count(size), np.min_scalar_type(palette_size - 1))


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """`np.unique`, which would import numpy.ma where no fork waits for it."""
    ordered = np.sort(values)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


def joined(pieces: Iterable[tuple[Masks, Floats]]) -> tuple[Masks, Floats]:
    masks, weights = zip((np.empty(0, np.uint64), np.empty(0)), *pieces, strict=True)
    return np.concatenate(masks), np.concatenate(weights)


@dataclass(frozen=True, eq=False)
class Weights:
    """Each combo has a code: the place of its weight in `palette`. Equal ranges have equal fields."""

    size: int  # cards in a combo
    palette: Floats  # 0, then the weights in use, ascending
    counts: NDArray[np.int64]  # combos with each code
    planes: NDArray[np.uint8]  # row b has bit b of every code, packed with the lowest index in the lowest bit

    @classmethod
    def from_codes(cls, size: int, codes: Codes, palette: Floats) -> Self:
        """`palette` has distinct weights in any order, 0 among them."""
        starts = range(0, len(codes), PIECE)
        counts = sum(np.bincount(codes[start : start + PIECE], minlength=len(palette)) for start in starts)
        order = np.argsort(palette)
        kept = order[(np.asarray(counts)[order] > 0) | (palette[order] == 0)]
        renumber = np.zeros(len(palette), codes.dtype)
        renumber[kept] = np.arange(len(kept))
        planes = np.empty((max(1, (len(kept) - 1).bit_length()), -(-len(codes) // 8)), np.uint8)
        for start in starts:
            piece = renumber.take(codes[start : start + PIECE])
            for bit, plane in enumerate(planes):
                plane[start // 8 : (start + PIECE) // 8] = np.packbits(piece & 1 << bit, bitorder="little")
        return cls(size, palette[kept], np.asarray(counts)[kept], planes)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Weights)
            and np.array_equal(self.palette, other.palette)
            and np.array_equal(self.planes, other.planes)
        )

    @lazy
    def _hash(self) -> int:
        return hash((self.palette.tobytes(), self.planes.tobytes()))

    def __hash__(self) -> int:
        return self._hash

    def __len__(self) -> int:
        return int(self.counts[1:].sum())

    def total(self) -> float:
        return float((self.palette * self.counts).sum())

    def is_uniform(self) -> bool:
        """Whether every combo is in, at one weight."""
        return len(self.palette) == 2 and self.counts[0] == 0

    def of(self, mask: int) -> float:
        byte, bit = divmod(_core.combo_index(mask), 8)
        return float(
            self.palette[sum((int(plane[byte]) >> bit & 1) << place for place, plane in enumerate(self.planes))]
        )

    def _codes(self) -> Iterator[tuple[int, Codes]]:
        for start in range(0, combo_count(self.size), PIECE):
            codes = np.zeros(min(PIECE, combo_count(self.size) - start), np.min_scalar_type(len(self.palette) - 1))
            for plane in self.planes[::-1]:
                codes += codes + np.unpackbits(plane[start // 8 :][: PIECE // 8], count=len(codes), bitorder="little")
            yield start, codes

    def pieces(self, without: int = 0) -> Iterator[tuple[Masks, Floats]]:
        """The combos that share no card with the mask `without`, ascending, with their weights."""
        for start, codes in self._codes():
            if codes.any():
                masks = combo_masks(self.size, start, start + len(codes))
                kept = np.flatnonzero((codes != 0) & (masks & np.uint64(without) == 0))
                yield masks[kept], self.palette[codes[kept]]

    def combined(self, other: "Weights", operator: str) -> "Weights":
        """The union `|`, intersection `&` or difference `-`."""
        palette = distinct(np.concatenate([self.palette, other.palette]))
        codes = blank_codes(self.size, len(palette))
        mine, theirs = (np.searchsorted(palette, side.palette).astype(codes.dtype) for side in (self, other))
        for (start, left), (_, right) in zip(self._codes(), other._codes(), strict=True):
            codes[start : start + PIECE] = _OPERATIONS[operator](mine.take(left), theirs.take(right))
        return Weights.from_codes(self.size, codes, palette)


_OPERATIONS: dict[str, Callable[[Codes, Codes], Codes]] = {
    "|": np.maximum,
    "&": np.minimum,
    "-": lambda left, right: left * (right == 0),
}
