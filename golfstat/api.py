"""The commands that save a run, as functions. Each takes its command's options as keywords, and returns a `Result`."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack, cast

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.experiments.compare import compare as _compare
from golfstat.experiments.duel import duel as _duel
from golfstat.experiments.league import league as _league
from golfstat.experiments.options import Options, PlayOptions, RunOptions, Strategies
from golfstat.experiments.resume import resume as _resume
from golfstat.experiments.run_experiment import load as _load
from golfstat.experiments.simulate import simulate as _simulate
from golfstat.experiments.study import study as _study
from golfstat.report.commands import report_of
from golfstat.result import Result
from golfstat.rules.model import Rules
from golfstat.simulation.progress import WarningProgress
from golfstat.strategies.spec import TypedStrategy

__all__ = ["compare", "duel", "league", "load", "resume", "simulate", "study", "write_report"]


def simulate(
    *,
    strategy: Strategies = None,
    among: Strategies = None,
    report: bool = False,
    **options: Unpack[Options],
) -> Result:
    """What happens at this table? `simulate(players="2-4", ending="final-round", games="100k")`."""
    return _delivered(_simulate(strategy=strategy, among=among, **options), report)


def compare(
    *arms: str | Path | Rules | Sequence[str | Path | Rules],
    strategy: Strategies = None,
    among: Strategies = None,
    report: bool = False,
    **options: Unpack[Options],
) -> Result:
    """What does this rule change? `compare("jokers=0", "jokers=2")`. With no arms, the two endings."""
    each = [arm for given in arms for arm in ([given] if isinstance(given, str | Path | Rules) else given)]
    typed = [arm if isinstance(arm, Rules) else str(arm) for arm in each]
    return _delivered(_compare(*typed, strategy=strategy, among=among, **options), report)


def duel(
    challenger: TypedStrategy,
    field: TypedStrategy = "ordinary",
    *,
    luck_adjusted: bool = False,
    report: bool = False,
    **options: Unpack[Options],
) -> Result:
    """What does this habit cost? `duel("racer")`, or `duel(MyBot, "random")`."""
    return _delivered(_duel(challenger, field, luck_adjusted=luck_adjusted, **options), report)


def league(*strategies: TypedStrategy, report: bool = False, **options: Unpack[Options]) -> Result:
    """Which strategy is the strongest? `league("ordinary", "racer", "counter")`."""
    return _delivered(_league(*strategies, **options), report)


def study(*, only: str | Sequence[str] | None = None, report: bool = False, **options: Unpack[RunOptions]) -> Result:
    """Do the published study's figures hold? The verdicts are the result's `claims`."""
    return _delivered(_study(only=only, **options), report)


def resume(
    run: Result | str | Path | None = None, *, trust: bool = False, report: bool = False, **options: Unpack[PlayOptions]
) -> Result:
    """Finish a run that was cut short or, with `games` or `precision`, take one further."""
    options.setdefault("progress", WarningProgress())
    return _delivered(_resume(run.run.folder if isinstance(run, Result) else run, trust=trust, **options), report)


def load(run: str | Path | None = None) -> Result:
    """The result of a saved run, by default the latest. Nothing is played."""
    return cast(Result, _load(run))


def write_report(
    result: RunAnalysis | str | Path | None = None,
    out: str | Path | None = None,
    *,
    charts: str | Path | None = None,
    chart_format: str = "svg",
    force: bool = False,
) -> Path:
    """Write the HTML for a result or a run's folder, by default in that folder. Returns its path."""
    from golfstat.report import html  # matplotlib is slow to load

    found = result if isinstance(result, RunAnalysis) else load(result)
    return html.write_report(found, out, charts=charts, chart_format=chart_format, force=force)


def _delivered(analysis: RunAnalysis, report: bool) -> Result:
    result = cast(Result, analysis)
    for warning in report_of(result).warnings():
        warnings.warn(warning, stacklevel=3)
    if report:
        write_report(result)
    return result
