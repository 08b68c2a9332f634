"""What holds for every subcommand, whatever it does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import typer
from typer.core import TyperCommand

from outscope.cli.outputs import recording
from outscope.core.terminal import escaped

__all__ = ["Command", "options_in_order"]

_ORDER = "outscope.order"
_NAMING = ("PATH", "FILE", "FOLDER", "NAME|FOLDER")  # the metavars of files and models


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a second file or model where one is taken: the first would be lost in silence."""
        with _escaping_usage_errors():
            given: list[Any] = self.make_parser(ctx).parse_args(args=list(args))[2]
            ctx.meta[_ORDER] = [each.name for each in given]
            for option, count in Counter(given).items():
                if count > 1 and not option.multiple and option.metavar in _NAMING:
                    raise typer.BadParameter("it takes one value, so give it once", ctx, option)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _escaping_usage_errors(), recording(ctx.info_name):
            return super().invoke(ctx)


@contextmanager
def _escaping_usage_errors() -> Iterator[None]:
    """Typer prints these itself. Their base class differs between its versions."""
    try:
        yield
    except Exception as error:
        if hasattr(error, "format_message") and hasattr(error, "message"):
            error.message = escaped(error.message)
        raise


def options_in_order(context: typer.Context, **values: list[str]) -> list[tuple[str, str]]:
    """The values of several repeatable options, each with its name, as the user ordered them."""
    left = {name: iter(own) for name, own in values.items()}
    return [(name, next(left[name])) for name in context.meta[_ORDER] if name in left]
