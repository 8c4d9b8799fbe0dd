"""The `pokereval` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__, _core
from .._errors import PokerError
from .._extras import MissingExtraError
from . import equity, evaluate, hits, ranges, replay
from .terminal import report_error

COMMANDS = {"eval": evaluate, "equity": equity, "range": ranges, "hits": hits, "replay": replay}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PokerError(f"{message} (see `{self.prog} --help`)")


def _parser() -> argparse.ArgumentParser:
    # An abbreviated flag would stop working once a longer one is added.
    parser = _Parser(prog="pokereval", description="Rank poker hands and work out their equity.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"pokereval {__version__} ({_core.active_kernel()})")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.configure(command)
        command.add_argument("--json", action="store_true", help="print JSON in place of a table")
    return parser


def _flush_or_drop_output() -> None:
    """Output that can't be written is dropped, or the flush at exit would fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = _parser().parse_args(argv)
        status = COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except (PokerError, MissingExtraError) as error:
        report_error(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # as after `| head`, or on a full disk
        _flush_or_drop_output()
        if isinstance(error, BrokenPipeError):
            return 141
        report_error(error)
        return 2
    return int(status or 0)
