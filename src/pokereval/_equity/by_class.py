"""The equity of the combos in each class."""

from typing import Any

from .._batch.classes import classify
from .._classes import Draw, Made
from .._variants import Variant
from .result import ComboEquity


def equity_by_class(
    result: ComboEquity, board: tuple[int, ...], variant: Variant
) -> tuple[dict[Made, float], dict[Draw, float]]:
    """For the made hands and for the draws that can be dealt."""
    made, draws = classify(result.combos, list(board), variant=variant)

    def means(members: dict[Any, Any]) -> dict[Any, float]:
        chances = {each: result.probability * is_in for each, is_in in members.items() if is_in.any()}
        return {each: float((chance * result.equity).sum() / chance.sum()) for each, chance in chances.items()}

    return means({each: made == each for each in Made}), means({each: draws & each != 0 for each in Draw})
