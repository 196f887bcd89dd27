"""How each kind of failure is explained, and its exit status."""

import sys

from golfstat.common.errors import GolfstatError, InputError, Interrupted, StrategyError
from golfstat.common.files import reason_and_file
from golfstat.common.text import printable

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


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
