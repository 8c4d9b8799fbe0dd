from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, final

from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ._types import Cards
from ._variants import Variant

_Arrays: TypeAlias = tuple[NDArray[Any], ...]
_Shape: TypeAlias = tuple[int, ...]

__pyx_capi__: dict[str, Any]
RANK_LETTERS: str
SUIT_LETTERS: str
WIN: int
TIE: int
HIGH: int
LOW: int
WEIGHT: int
OUTCOMES: int
SUM_WW: int
SUM_WWX: int
SUM_WWXX: int
PAIR_SPREAD: int
MOMENTS: int
BY_PLAYER: int
BY_COMBO: int
BY_CATEGORY: int
BY_CARD: int
STREAM_ROWS: int
MOST_REPEATS: int
LONGEST_SCAN: int
CATEGORY_FLOORS: tuple[int, ...]

def available_kernels() -> tuple[str, ...]: ...
def use_kernel(name: str) -> None: ...
def active_kernel() -> str: ...
def parse_cards(cards: Cards) -> tuple[int, ...]: ...
def mask_of(cards: Cards) -> int: ...
def format_cards(cards: Cards) -> str: ...
def seeded_deck(low: int, high: int) -> tuple[int, ...]: ...
def parse_rows(hands: Any, out: NDArray[Any], start: int, stop: int) -> tuple[int, Exception] | None: ...
def check_hand_size(count: int) -> int: ...
def evaluate(cards: Cards, board: Cards | None = None) -> int: ...
def check_omaha_sizes(hole: int, board: int) -> int: ...
def evaluate_low(cards: Cards, board: Cards | None = None) -> int: ...
def evaluate_omaha(hole: Cards, board: Cards) -> int: ...
def evaluate_omaha_low(hole: Cards, board: Cards) -> int: ...
def telling_low_ranks(value: SupportsIndex) -> list[int]: ...
def telling_ranks(value: SupportsIndex) -> list[int]: ...

@disjoint_base
class Batch:
    def run(self, start: int, stop: int, out: NDArray[Any]) -> int | None: ...

@final
class RowCheck(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape) -> RowCheck: ...
    def first_bad_row(self, start: int, stop: int) -> int | None: ...

@final
class ComboIndexes(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape) -> ComboIndexes: ...

@final
class StartingHands(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape) -> StartingHands: ...

@final
class CardTexts(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape) -> CardTexts: ...

SUIT_INDEX_LIMITS: tuple[int, int]

@final
class SuitClasses:
    def __new__(cls, rounds: tuple[int, ...]) -> SuitClasses: ...
    @property
    def size(self) -> int: ...
    def fill_cards(self, indexes: NDArray[Any], cards: NDArray[Any]) -> int | None: ...
    def fill_weights(self, indexes: NDArray[Any], weights: NDArray[Any]) -> int | None: ...

@final
class SuitIndexes(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, classes: SuitClasses) -> SuitIndexes: ...

@final
class Dealing(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, count: int, seed: tuple[int, int]) -> Dealing: ...

@final
class AgainstRange(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, weights: NDArray[Any], faced: NDArray[Any]) -> AgainstRange: ...

@final
class StrengthHistogram(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, bins: int) -> StrengthHistogram: ...

@final
class Classes(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, variant: Variant, draws: NDArray[Any]) -> Classes: ...

@final
class Ranking(Batch):
    def __new__(cls, arrays: _Arrays, shape: _Shape, is_omaha: bool, low: bool) -> Ranking: ...

@final
class Showdown(Batch):
    def __init__(
        self, arrays: _Arrays, shape: _Shape, variant: Variant, players: int, folded: NDArray[Any] | None
    ) -> None: ...

@final
class KnownEquity(Batch):
    def __init__(self, arrays: _Arrays, shape: _Shape, variant: Variant, players: int, board_size: int) -> None: ...

def rank_if_small(
    cards: object, board: object, out: object, workers: object, is_omaha: bool, low: bool
) -> NDArray[Any] | None: ...
def known_hand_odds(
    variant: Variant, holes: Sequence[Cards], board: Cards, dead: Cards, odds: NDArray[Any]
) -> None: ...
def combo_index(mask: int) -> int: ...
def fill_cards(masks: NDArray[Any], cards: NDArray[Any]) -> None: ...
def fill_combos_at(masks: NDArray[Any], size: int, offsets: NDArray[Any], first: int) -> None: ...
def fill_combos(masks: NDArray[Any], size: int, first: int) -> None: ...
def plain_holdem_weights(text: str) -> NDArray[Any] | None: ...
def plain_combo_list(text: str, size: int) -> tuple[NDArray[Any], NDArray[Any]] | None: ...
def plain_combo_index(text: str, size: int) -> int | None: ...
def settle_weights(weights: NDArray[Any]) -> int | None: ...
def matches_any(patterns: Sequence[tuple[Sequence[int], int]]) -> bool: ...
def mark_patterns(
    codes: NDArray[Any], patterns: Sequence[tuple[Sequence[int], int]], code: int
) -> tuple[int, int, int]: ...
def mark_supersets(smaller: NDArray[Any], larger: NDArray[Any], size: int) -> None: ...
def mark_suit_classes(codes: NDArray[Any], masks: NDArray[Any], class_codes: NDArray[Any]) -> None: ...
def walk_deals(
    variant: Variant,
    deals: NDArray[Any],
    weights: NDArray[Any],
    board: int,
    dead: int,
    player: int,
    groups: NDArray[Any] | None,
    out: NDArray[Any],
) -> None: ...
def walk_categories(
    variant: Variant, deals: NDArray[Any], weights: NDArray[Any], board: int, dead: int, player: int, out: NDArray[Any]
) -> None: ...
def walk_next_cards(
    variant: Variant, deals: NDArray[Any], weights: NDArray[Any], board: int, dead: int, out: NDArray[Any]
) -> None: ...
def list_holdem_combos(weights: NDArray[Any], gone: int) -> tuple[NDArray[Any], NDArray[Any], float, float]: ...
def clip_totals(totals: NDArray[Any]) -> bool: ...
def turn_into_odds(totals: NDArray[Any]) -> None: ...
def fill_alias_table(thresholds: NDArray[Any], aliases: NDArray[Any]) -> None: ...

@disjoint_base
class BoardLoop:
    def run(
        self,
        variant: Variant,
        board: int,
        gone: int,
        twins: list[int] | None,
        start: int,
        stop: int,
        grouping: int,
        out: NDArray[Any],
    ) -> None: ...

@final
class OneRange(BoardLoop):
    def __new__(
        cls, masks: NDArray[Any], weights: NDArray[Any], holes: list[int], seat: int, player: int
    ) -> OneRange: ...

@final
class HoldemSweep(BoardLoop):
    def __new__(
        cls,
        hero_masks: NDArray[Any],
        hero_weights: NDArray[Any],
        villain_masks: NDArray[Any],
        villain_weights: NDArray[Any],
        deals: NDArray[Any],
        deal_weights: NDArray[Any],
        seats: list[int],
    ) -> HoldemSweep: ...

@final
class OmahaSweep(BoardLoop):
    def __new__(
        cls,
        size: int,
        seat: int,
        hero_masks: NDArray[Any],
        hero_weights: NDArray[Any],
        villain_masks: NDArray[Any],
        villain_units: NDArray[Any],
        twin_units: NDArray[Any],
        unit: float,
    ) -> OmahaSweep: ...

@final
class HoleDealer:
    def __init__(
        self, sources: Sequence[Any], hole_size: int, gone: int, batch: int, least_weight: float, lists_fit: bool
    ) -> None: ...
    def trial_run(self, enough_deals: int, most_work: int) -> tuple[list[float], int]: ...

@final
class Simulation:
    def __init__(self, variant: Variant, dealer: HoleDealer, holes: list[int | None], board: int) -> None: ...
    def run(
        self, seed: tuple[int, int], stream: int, deals: int, repeats: int, in_pairs: bool, totals: NDArray[Any]
    ) -> None: ...
    def deal(self, seed: tuple[int, int], stream: int, cards: NDArray[Any], weights: NDArray[Any]) -> None: ...

@final
class ExactStrength(Batch):
    def __init__(self, arrays: _Arrays, shape: _Shape, board_size: int, by_combo: NDArray[Any] | None) -> None: ...

@final
class SampledStrength(Batch):
    def __init__(
        self,
        arrays: _Arrays,
        shape: _Shape,
        variant: Variant,
        board_size: int,
        opponents: int,
        trials: int,
        seed: tuple[int, int],
    ) -> None: ...
