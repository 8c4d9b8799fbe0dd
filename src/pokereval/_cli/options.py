"""The options that several commands take."""

import argparse
from typing import Any

from .._variants import Variant


class _Join(argparse.Action):
    """Adds up the cards of a repeated option, where argparse would keep only the last."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, f"{getattr(namespace, self.dest)} {values}".strip())


def add_board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-b", "--board", action=_Join, default="", metavar="CARDS", help="the board so far")


def add_dead(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-d", "--dead", action=_Join, default="", metavar="CARDS", help="cards out of the deck")


def add_variant(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-v", "--variant", default="holdem", help=f"{', '.join(Variant)}, or an alias such as plo8")
