"""The `golfstat` command."""

import functools
import os
import re
import signal
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import golfstat
from golfstat.cli import (
    advise,
    compare,
    duel,
    guide,
    league,
    play,
    replay,
    report,
    resume,
    rules,
    runs,
    score,
    sheet,
    simulate,
    strategies,
    study,
    train,
)
from golfstat.cli.failures import explain
from golfstat.cli.options import Command
from golfstat.cli.streams import use_ascii_stand_ins
from golfstat.simulation.process import DEBUG_VARIABLE, ENVIRONMENT, is_debugging, tune_gc

COMMANDS: dict[str, tuple[Command, ...]] = {
    "Start here": (simulate.simulate, compare.compare, report.report),
    "Habits and strategies": (duel.duel, league.league, study.study),
    "Strong play": (play.play, advise.advise, train.train),
    "Game night": (guide.guide, sheet.sheet),
    "Long runs": (resume.resume,),
    "Look things up": (rules.rules, score.score, strategies.strategies, runs.runs, replay.replay),
}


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


class _Command(_WithoutTypes, TyperCommand): ...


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


class _WithNegativeCards(_Command):
    """A command that takes a layout, which may begin with a negative card. That is no option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^-(?=[\d\s,])", "−", word) for word in args])


def _explained(command: Command) -> Command:
    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
            sys.stdout.flush()
        except (typer.Exit, BrokenPipeError):
            raise
        except (Exception, KeyboardInterrupt) as error:
            if is_debugging():
                raise
            raise typer.Exit(explain(error)) from error

    return run


for _panel, _commands in COMMANDS.items():
    for _command in _commands:
        _class = _WithNegativeCards if _command in (score.score, advise.advise) else _Command
        app.command(rich_help_panel=_panel, cls=_class)(_explained(_command))


def _stop_once(number: int, frame: object) -> None:
    """Take SIGTERM for Ctrl-C. `timeout` sends it twice, and the second must not cut the saving short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    tune_gc()
    os.environ.update(ENVIRONMENT | os.environ)
    os.environ.pop("MPLBACKEND", None)  # Jupyter sets one that may not be installed here, and charts need none
    signal.signal(signal.SIGTERM, _stop_once)
    use_ascii_stand_ins()
    if "--debug" in sys.argv:
        os.environ[DEBUG_VARIABLE] = "1"
    app(args=[word for word in sys.argv[1:] if word != "--debug"], prog_name="golfstat")
