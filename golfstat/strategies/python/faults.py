"""Telling users where their strategy went wrong, and in what position."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import FrameType

from golfstat.common.errors import StrategyError
from golfstat.common.text import listed
from golfstat.game.move import Layout, Move
from golfstat.game.view import View
from golfstat.strategies.python.source import Program, described

_MOST_MOVES_LISTED = 14
_LONGEST_ANSWER = 80


def of_an_exception(program: Program, error: BaseException, view: View, occasion: str) -> StrategyError:
    otherwise = "In hole_ended(self, view)" if view.scores else program.source.quote(program.line_of_choose)
    quote = program.source.quote_for(error) or otherwise
    fault = _fault(program, f"raised {described(error)}", quote, [occasion, *_position(view)])
    fault.__cause__ = error
    return fault


def of_an_illegal_move(program: Program, answer: object, views: Sequence[View], occasion: str) -> StrategyError:
    """The error for an answer that is not a legal move. `views` are all that the player was given in this game."""
    legal = listed(map(repr, views[-1].moves), most=_MOST_MOVES_LISTED)
    what = (
        f"returned {repr(answer)[:_LONGEST_ANSWER]}, which is {'illegal here' if type(answer) is Move else 'no Move'}"
    )
    line = _line_that_returned(program, answer, views) or program.line_of_choose
    return _fault(program, what, program.source.quote(line), [occasion, *_position(views[-1]), f"Legal: {legal}"])


def _fault(program: Program, what: str, quote: str, details: list[str]) -> StrategyError:
    return StrategyError("\n  ".join([f"{program.source.name} {what}.", quote, *details]))


def _line_that_returned(program: Program, answer: object, views: Sequence[View]) -> int | None:
    """The line of the user's file that returned this answer, if it can be found.

    Watching every call would be slow, so a new instance is taken through the game again, and watched.
    """
    lines: list[int] = []

    def watch(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and program.source.holds(frame.f_code):
            lines.append(frame.f_lineno)

    profiler = sys.getprofile()
    with suppress(Exception), redirect_stdout(None), redirect_stderr(None):
        player = program.instance()
        sys.setprofile(watch)
        try:
            answers = [(player.hole_ended if view.scores else player.choose)(view) for view in views]
        finally:
            sys.setprofile(profiler)
        return lines[-1] if answers[-1] == answer else None
    return None


def _position(view: View) -> list[str]:
    def cards(layout: Layout) -> str:
        across, slots = len(view.columns), range(1, max([view.rules.form.slots, *layout]) + 1)
        names = [(card.name if (card := layout[slot]) else "?") if slot in layout else "·" for slot in slots]
        return " / ".join(" ".join(names[start : start + across]) for start in range(0, len(names), across))

    pile = f"the pile shows {view.top.name}" if view.top else "the pile is empty"
    drawn = f", and it has drawn {view.drawn.name}" if view.drawn else ""
    return [
        f"Position: the phase is '{view.phase}', {pile}{drawn}",
        f"  player {view.player}{'' if view.scores else ', to move'}: {cards(view.layout)}",
        *(f"  player {other}: {cards(view.layouts[other])}" for other in view.opponents),
    ]
