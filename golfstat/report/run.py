"""What the reports of all the commands that save a run have in common: the sample, the warnings and the data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import polars as pl

import golfstat
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.simulation import is_too_small, often_cut_short
from golfstat.common.errors import option
from golfstat.common.text import command_line, counted, listed, sentence
from golfstat.report import names, numbers
from golfstat.report.parts import SCORING, Page, Report, TextTable
from golfstat.report.statements import where
from golfstat.report.stopping_reason import stop_of
from golfstat.rules.effects import rules_without_effect
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.prose import departures, describe
from golfstat.runs.plan import Plan
from golfstat.runs.strategy_copies import cannot_be_replayed

_CUT_SHORT = {
    "run_out_rate": "of holes ended because the stock ran out",
    "turn_limit_rate": "of holes met turn_limit, and were scored as they lay",
    "hole_limit_rate": f"of games stopped at {MAX_HOLES} holes, before any total passed play_to",
}
_ONE_EXPERT = (
    "One expert played at each table of this run, so its intervals leave out the luck of learning. "
    "Play it again before you quote a figure among experts."
)


def run_report(
    result: RunAnalysis,
    *,
    title: str,
    answer: str,
    background: str,
    table: TextTable,
    page: Callable[[], Page],
    warnings: Sequence[str] = (),
    afterwords: Sequence[str] = (),
    fields: Callable[[], dict[str, Any]] = dict,
    records: Callable[[RunAnalysis], pl.DataFrame] | None = None,
) -> Report:
    """A command's own parts, with those that every run has. `background` is what its answer takes for granted."""
    plan, stop, warnings = result.plan, stop_of(result), [*_warnings(result), *warnings]
    each = " at each table" if len(plan.tables) > 1 else ""
    panel = f", shared by {plan.panel} experts where they play" if plan.panel > 1 else ""

    def all_fields() -> dict[str, Any]:
        return {
            "command": plan.command,
            "version": golfstat.__version__,
            "seed": plan.seed,
            "run": str(result.run.folder),
            "games": result.games,
            "complete": result.complete,
            "precision": stop and asdict(stop),
            "answer": answer,
            "warnings": warnings,
            **plan.fields,
            "figures": result.figures.to_dicts(),
            "differences": result.differences.to_dicts(),
            **({"contrasts": result.contrasts.to_dicts()} if plan.among else {}),
            **fields(),
        }

    return Report(
        title=title,
        setting=names.setting([arm.rules for arm in plan.arms]),
        answer=answer,
        scope=f"{background} {SCORING} The players are computer models, not records of people.",
        sample=f"{counted(result.games, 'game')}{each}{panel}, seed {plan.seed}.",
        summary=[table],
        warnings=warnings,
        lay_out=page,
        rules=partial(_rules_played, plan),
        fields=all_fields,
        records=partial(records or _records, result),
        afterwords=[*afterwords, *([stop.why] if stop else [])],
    )


def how_a_hole_ends(plan: Plan) -> str:
    knocks = any(arm.rules.adds_a_knock for arm in plan.arms)
    return plan.form.say(plan.form.family.how_a_hole_ends) + (" A knock counts too." if knocks else "")


def _records(result: RunAnalysis) -> pl.DataFrame:
    """The figures, then the differences, which have a `baseline`, then any contrasts, which have two."""
    frames = [result.figures, result.differences, *([result.contrasts] if result.plan.among else [])]
    return pl.concat(frames, how="diagonal").select(frames[-1].columns)


def _rules_played(plan: Plan) -> dict[str, dict[str, str]]:
    """The first arm's rules in words, then what each other arm does otherwise."""
    first, *others = plan.arms
    usual = describe(first.rules, first.players)
    return {first.name: usual} | {
        f"{arm.name}: the same, except": departures(describe(arm.rules, first.players), usual)
        for index, arm in enumerate(others, start=1)
        if all(arm.rules != earlier.rules for earlier in plan.arms[:index])
    }


def _warnings(result: RunAnalysis) -> Iterator[str]:
    plan, games = result.plan, result.games
    yield from result.run.manifest.damage_warnings(result.run.folder)
    yield from rules_without_effect([arm.rules for arm in plan.arms])
    if not result.complete:
        covered = counted(games, "game") if plan.is_open_ended else f"{games:,} of {counted(plan.games, 'game')}"
        advice = "" if plan.class_names else f" To finish it, run: {command_line(['resume', result.run.folder])}"
        yield f"This run was cut short: its figures cover {covered}.{advice}"
    if is_too_small(result):
        why = "one game gives no intervals" if games == 1 else f"it has only {games:,} games"
        yield f"This sample is too small to mean much: {why}. Raise {option('games')} before you quote it."
    if plan.panel == 1 and any(table.seats_experts for table in plan.tables):
        yield _ONE_EXPERT
    for path in dict.fromkeys(source.origin for source in plan.sources if source.seems_unseeded):
        yield f"{path} seems to make its own random numbers. Only those of view.rng repeat with a seed."
    if plan.class_names:
        yield cannot_be_replayed(plan)
    for key in often_cut_short(result):
        place = listed(filter(None, [where(plan, [key]), f"under {key.arm}" if len(plan.arms) > 1 else ""]))
        share = numbers.figure(result.estimates[key], METRICS[key.metric])
        yield f"{sentence(place)}, {share} {_CUT_SHORT[key.metric]}."
