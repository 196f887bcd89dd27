"""`RunReport`: what the reports of all the commands that save a run have in common."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

import polars as pl

import golfstat
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.sample import is_too_small, often_cut_short
from golfstat.analysis.verdicts.simulation import kinds_that_never_close
from golfstat.common.text import command_line, counted, listed, sentence
from golfstat.report.export import plan_fields
from golfstat.report.stopping_reason import Stop, stop_of
from golfstat.report.summary import SCORING, Summary
from golfstat.report.tables import figure_text
from golfstat.report.wording import names
from golfstat.report.wording.statements import never_closing, where
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.prose import departures, describe
from golfstat.rules.unused_rules import rules_without_effect
from golfstat.runs.strategy_copies import cannot_be_replayed

_TAKEN_FOR_GRANTED = ("Golf", "six-card Golf", "six-card Golf with the sudden ending")
_CUT_SHORT = {
    "run_out_rate": "of holes ended because the stock ran out",
    "turn_limit_rate": "of holes met turn_limit, and were scored as they lay",
    "hole_limit_rate": f"of games stopped at {MAX_HOLES} holes, before any total passed play_to",
}


class RunReport(Summary):
    def __init__(self, result: RunAnalysis) -> None:
        self.result, self.plan = result, result.plan

    def fields(self) -> dict[str, Any]:
        """What this command adds to the JSON."""
        return {}

    def json_fields(self) -> dict[str, Any]:
        result, plan = self.result, self.plan
        return {
            "command": plan.command,
            "version": golfstat.__version__,
            "seed": plan.seed,
            "run": str(result.run.folder),
            "games": result.games,
            "complete": result.complete,
            "precision": self.stop and asdict(self.stop),
            "answer": self.answer,
            "warnings": self.warnings(),
            **plan_fields(plan),
            "figures": result.figures.to_dicts(),
            "differences": result.differences.to_dicts(),
            **({"contrasts": result.contrasts.to_dicts()} if plan.among else {}),
            **self.fields(),
        }

    def records(self) -> pl.DataFrame:
        """The figures, then the differences, which have a `baseline`, then any contrasts, which have two."""
        result = self.result
        frames = [result.figures, result.differences, *([result.contrasts] if self.plan.among else [])]
        return pl.concat(frames, how="diagonal").select(frames[-1].columns)

    @property
    def setting(self) -> str:
        return names.setting([arm.rules for arm in self.plan.arms])

    def in_setting(self, statement: str) -> str:
        """A statement that names the game, unless that is plain six-card Golf or differs from arm to arm."""
        return statement if self.setting in _TAKEN_FOR_GRANTED else f"in {self.setting}, {statement}"

    @property
    def who(self) -> str:
        return names.everybody(self.plan)

    @cached_property
    def never_close(self) -> list[str | None]:
        return kinds_that_never_close(self.result)

    @property
    def never_close_in_words(self) -> str:
        return never_closing(self.plan, self.never_close)

    @property
    def scope(self) -> str:
        return f"{self.background} {SCORING} The players are computer models, not records of people."

    @property
    def background(self) -> str:
        """What this command's answer takes for granted."""
        knocks = any(arm.rules.adds_a_knock for arm in self.plan.arms)
        return self.plan.form.say(self.plan.form.family.how_a_hole_ends) + (" A knock counts too." if knocks else "")

    def rules_played(self) -> dict[str, dict[str, str]]:
        """The first arm's rules in words, then what each other arm does otherwise."""
        first, *others = self.plan.arms
        usual = describe(first.rules, first.players)
        others_told = {
            f"{arm.name}: the same, except": departures(describe(arm.rules, first.players), usual)
            for index, arm in enumerate(others, start=1)
            if all(arm.rules != earlier.rules for earlier in self.plan.arms[:index])
        }
        return {first.name: usual} | others_told

    @property
    def sample(self) -> str:
        each = " at each table" if len(self.plan.tables) > 1 else ""
        panel = f", shared by {self.plan.panel} experts where they play" if self.plan.panel > 1 else ""
        return f"{counted(self.result.games, 'game')}{each}{panel}, seed {self.plan.seed}."

    @property
    def source(self) -> str:
        """The line under a chart that stands alone."""
        return f"Source: golfstat, for {self.setting}. {self.sample}"

    @property
    def command(self) -> str:
        """The command that repeats the run."""
        return self.plan.command_line(self.result.games)

    @property
    def with_its_release(self) -> str:
        """Words for the release in which that command repeats the run, unless it is this one."""
        release = self.result.run.manifest.release
        return "" if release == golfstat.__version__ else f" with golfstat {release}"

    @cached_property
    def stop(self) -> Stop | None:
        return stop_of(self.result)

    def afterwords(self) -> list[str]:
        return [self.stop.why] if self.stop else []

    def warnings(self) -> list[str]:
        paths = dict.fromkeys(source.origin for source in self.plan.sources if source.seems_unseeded)
        unrepeatable = [
            f"{path} seems to make its own random numbers. Only those of view.rng repeat with a seed." for path in paths
        ]
        unrepeatable += [cannot_be_replayed(self.plan)] if self.plan.class_names else []
        damage = self.result.run.manifest.damage_warnings(self.result.run.folder)
        idle = rules_without_effect([arm.rules for arm in self.plan.arms])
        sample = [*self._unfinished(), *self._small_sample(), *self._one_expert()]
        return [*damage, *idle, *sample, *unrepeatable, *self._holes_cut_short()]

    def _one_expert(self) -> list[str]:
        if self.plan.panel > 1 or not any(table.seats_experts for table in self.plan.tables):
            return []
        return [
            "One expert played at each table of this run, so its intervals leave out the luck of learning. "
            "Play it again before you quote a figure among experts."
        ]

    def _unfinished(self) -> list[str]:
        result = self.result
        if result.complete:
            return []
        planned = f"{result.games:,} of {counted(self.plan.games, 'game')}"
        covered = counted(result.games, "game") if self.plan.is_open_ended else planned
        resume = command_line(["resume", result.run.folder])
        advice = "" if self.plan.class_names else f" To finish it, run: {resume}"
        return [f"This run was cut short: its figures cover {covered}.{advice}"]

    def _small_sample(self) -> list[str]:
        games = self.result.games
        if not is_too_small(self.result):
            return []
        why = "one game gives no intervals" if games == 1 else f"it has only {games:,} games"
        return [f"This sample is too small to mean much: {why}. Raise --games before you quote it."]

    def _holes_cut_short(self) -> list[str]:
        warnings = []
        for key in often_cut_short(self.result):
            arm = f"under {key.arm}" if len(self.plan.arms) > 1 else ""
            place = listed(filter(None, [where(self.plan, [key]), arm]))
            warnings.append(f"{sentence(place)}, {figure_text(self.result, key)} {_CUT_SHORT[key.metric]}.")
        return warnings
