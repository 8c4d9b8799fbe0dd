"""Teaches Numba the four evaluators. Numba finds this through an entry point, so users import nothing more."""

from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba import types
from numba.core import cgutils
from numba.extending import get_cython_function_address, intrinsic, overload, register_jitable

from . import _core
from ._errors import CardError

BAD_HAND = "a hand needs the right number of cards, each from 0 to 51 and none twice"
ROOM = 8  # more cards than any one argument may have

_CARDS = types.CPointer(types.uint8)


@intrinsic
def _stack_space(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(types.uint8), size=2 * ROOM)

    return _CARDS(), generate


@register_jitable
def _copy(cards: Any, target: Any, start: int) -> int:
    """Copy an array or a tuple, and return where it ends. What is no card, or too many, stays so."""
    count = min(len(cards), ROOM)
    for place in range(count):
        target[start + place] = cards[place] if 0 <= cards[place] <= 255 else 255
    return start + count


@register_jitable
def _checked(value: int) -> int:
    if value < 0:
        raise CardError(BAD_HAND)
    return value


def _holds_cards(kind: Any) -> bool:
    is_row = isinstance(kind, types.UniTuple | types.List) or (isinstance(kind, types.Array) and kind.ndim == 1)
    return is_row and isinstance(kind.dtype, types.Integer)


def _native(function: Callable[..., int], *arguments: Any) -> Any:
    """By symbol rather than by address, so that a loop compiled with `cache=True` works in the next process."""
    symbol = f"pokereval_{function.__name__}"
    binding.add_symbol(symbol, get_cython_function_address(_core.__name__, f"c_{function.__name__}"))
    return types.ExternalFunction(symbol, types.intc(*arguments))


def _overload_any_five(function: Callable[..., int]) -> None:
    native = _native(function, _CARDS, types.intc)

    @overload(function, strict=False)
    def choose(cards: Any, board: Any = None) -> Any:
        has_board = not (board is None or isinstance(board, types.NoneType | types.Omitted))
        if not _holds_cards(cards) or (has_board and not _holds_cards(board)):
            return None

        def evaluate_in_place(cards: Any, board: Any = None) -> Any:
            return _checked(native(cards.ctypes, min(len(cards), ROOM)))

        def evaluate(cards: Any, board: Any = None) -> Any:
            hand = _stack_space()
            count = _copy(cards, hand, 0)
            if board is not None:
                count = _copy(board, hand, count)
            return _checked(native(hand, count))

        is_bytes = isinstance(cards, types.Array) and cards.dtype == types.uint8 and cards.layout == "C"
        return evaluate_in_place if is_bytes and not has_board else evaluate


def _overload_omaha(function: Callable[..., int]) -> None:
    native = _native(function, _CARDS, types.intc, _CARDS, types.intc)

    @overload(function, strict=False)
    def choose(hole: Any, board: Any) -> Any:
        def evaluate(hole: Any, board: Any) -> Any:
            mine, shared = _stack_space(), _stack_space()
            return _checked(native(mine, _copy(hole, mine, 0), shared, _copy(board, shared, 0)))

        return evaluate if _holds_cards(hole) and _holds_cards(board) else None


def register() -> None:
    _overload_any_five(_core.evaluate)
    _overload_any_five(_core.evaluate_low)
    _overload_omaha(_core.evaluate_omaha)
    _overload_omaha(_core.evaluate_omaha_low)
