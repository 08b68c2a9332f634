"""The `outscope` command. Results go to standard output, and all else to standard error.

Control characters are escaped in both: in all that is printed, and in all that goes through `note`.
"""

from __future__ import annotations

import importlib
import io
import os
import pkgutil
import sys
from contextlib import redirect_stdout
from typing import Annotated, TextIO, cast

import typer

from outscope import __version__
from outscope.cli import commands
from outscope.cli.command import Command
from outscope.cli.options import note
from outscope.core.errors import OutscopeError, research_extra
from outscope.core.terminal import EscapingStream

__all__ = ["app", "main"]

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _module in pkgutil.iter_modules(commands.__path__):
    _command = importlib.import_module(f"{commands.__name__}.{_module.name}").command
    app.command(_module.name.replace("_", "-"), cls=Command)(_command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"outscope {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Resolve quantifier scope in English."""


def main() -> None:
    """Run the command. Status 2 is a wrong call or an unreadable file."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            with redirect_stdout(cast(TextIO, EscapingStream(sys.stdout))), research_extra():
                app(prog_name="outscope")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        sys.exit(141)
    except (OutscopeError, OSError) as error:
        path = getattr(error, "filename", None)
        message = f"{path}: {error.strerror}" if path and isinstance(error, OSError) else error
        note(f"outscope: {message}")
        sys.exit(2)
