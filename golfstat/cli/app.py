"""The Typer application: declaring a command on it, and how each kind of failure is explained."""

import inspect
import re
import sys
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import golfstat
from golfstat.common.errors import GolfstatError, InputError, Interrupted, StrategyError, options_as_flags
from golfstat.common.files import reason_and_file
from golfstat.common.text import printable
from golfstat.simulation.process import is_debugging

Command = Callable[..., None]
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class _WithoutTypes:
    """Help shows no Python type beside a flag or an argument, not even beside the flags that Typer adds."""

    def get_params(self, ctx: Any) -> Any:
        parameters = super().get_params(ctx)  # type: ignore[misc]
        for flag in (each for each in parameters if getattr(each, "is_flag", False)):
            flag.metavar = " "
        for argument in (each for each in parameters if each.param_type_name == "argument"):
            argument.display_type_rich = lambda ctx: None
        return parameters


class _Group(_WithoutTypes, TyperGroup): ...


class _Command(_WithoutTypes, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A layout may begin with a negative card, which is no option."""
        takes_a_layout = any(each.name == "layout" for each in self.params)
        return super().parse_args(
            ctx, [re.sub(r"^-(?=[\d\s,])", "−", word) for word in args] if takes_a_layout else args
        )


app = typer.Typer(
    cls=_Group,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"golfstat {golfstat.__version__}")
        raise typer.Exit


@app.callback()
def _golfstat(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    debug: Annotated[
        bool, typer.Option("--debug", help="Show tracebacks. With --workers 1, breakpoint() works too.")
    ] = False,
) -> None:
    """A laboratory for the card game Golf: it plays millions of holes to settle what tables argue about.

    Does everyone get one more turn when somebody goes out? Try `golfstat compare --report`.
    """


def command(panel: str, *parameters: Parameter) -> Callable[[Command], Command]:
    """Add a command to a panel of the help. It is called with only the options that were typed."""

    def add(function: Command) -> Command:
        def run(**typed: Any) -> None:
            try:
                with options_as_flags():
                    function(**{name: value for name, value in typed.items() if value is not None})
                sys.stdout.flush()
            except (typer.Exit, BrokenPipeError):
                raise
            except (Exception, KeyboardInterrupt) as error:
                if is_debugging():
                    raise
                raise typer.Exit(explain(error)) from error

        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return app.command(function.__name__, help=inspect.getdoc(function), rich_help_panel=panel, cls=_Command)(run)

    return add


def explain(error: BaseException) -> int:
    """Say what went wrong on standard error, and return the exit status that it calls for."""
    message, status = _explanation(error)
    lines = message.split("\n") if isinstance(error, StrategyError) else [message]
    print(*map(printable, lines), sep="\n", file=sys.stderr)
    return status


def _explanation(error: BaseException) -> tuple[str, int]:
    if isinstance(error, Interrupted):
        return f"Interrupted. What was played is saved. To go on, run: {error.command}", INTERRUPTED
    if isinstance(error, KeyboardInterrupt):
        earlier = error.__context__  # a second Ctrl-C must not hide how to go on
        return _explanation(earlier) if isinstance(earlier, Interrupted) else ("Interrupted.", INTERRUPTED)
    if isinstance(error, GolfstatError):
        return f"Error: {error}", BAD_INPUT if isinstance(error, InputError) else FAILED
    if isinstance(error, OSError):
        return f"Error: {reason_and_file(error)}.", FAILED
    summary = str(error).partition("\n")[0]
    return f"Error: golfstat itself failed ({type(error).__name__}: {summary}). --debug shows where.", FAILED
