"""Names for the kinds of argument that the public functions take."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

Cards: TypeAlias = str | Iterable[SupportsIndex | str]
Rng: TypeAlias = Any  # whatever numpy.random.default_rng takes; naming its types would import numpy.random
