"""Optional dependencies."""

from importlib import import_module
from types import ModuleType

from ._errors import PrivateError


class MissingExtraError(PrivateError, ImportError):
    """A feature's package isn't installed."""


def require(module: str, extra: str) -> ModuleType:
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != package:
            raise
        hint = f'run `pip install {package}`, or `pip install ".[{extra}]"` in a clone'
        raise MissingExtraError(f"this needs {package}, from the {extra} extra: {hint}", name=package) from None
