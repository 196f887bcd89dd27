"""The commands that save no run, as functions. Each returns what its command prints with `--format json`."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from golfstat.common.files import typed_path
from golfstat.common.json_output import as_data
from golfstat.common.text import pick
from golfstat.rules.idle_keys import rules_without_effect
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, refuse_unknown

Data = dict[str, Any]
Typed = int | str | None

# Each function imports its own experiment, so that scoring a layout does not load the readers of score sheets.


def score(layout: str, *, players: Typed = None, **options: Unpack[RuleOptions]) -> Data:
    """What does this layout score, and why? `score("K 5 7 / K 3 9")["score"]`."""
    from golfstat.experiments.score import score
    from golfstat.report.scorecard import scorecard_fields

    card = score(layout, players=players, **_checked(options))
    return _delivered(scorecard_fields(card), card.rules)


def advise(
    layout: str,
    *,
    opponent: str | Sequence[str],
    pile: str,
    drawn: str | None = None,
    seed: Typed = None,
    strategy: str | None = None,
    precision: float | str | None = None,
    **options: Unpack[RuleOptions],
) -> Data:
    """What is the best move? `advise("9 ? 4 / ? ? 4", opponent="K 3 ? / ? 3 ?", pile="9")["moves"][0]`."""
    from golfstat.experiments.advise import advise
    from golfstat.report.advice import advice_fields

    how: Data = {"drawn": drawn, "seed": seed, "strategy": strategy, "precision": precision}
    advice = advise(layout, opponent=opponent, pile=pile, **how, **_checked(options))
    return _delivered(advice_fields(advice), advice.rules)


def replay(
    run: object = None,
    *,
    game_number: Typed = None,
    hole: Typed = None,
    arm: str | None = None,
    players: Typed = None,
    rotation: Typed = None,
    among: str | None = None,
    trust: bool = False,
) -> Data:
    """How did that game go? `run` is a `Result` or a run's folder, and by default the latest."""
    from golfstat.experiments.replay import replay_of, replayable
    from golfstat.report.replay import replay_fields
    from golfstat.result import Result

    if not isinstance(run, Result | str | Path | None):
        raise TypeError(f"replay() takes a Result or a run's folder, not {run!r}.")
    plan = run.replayable_plan(trust) if isinstance(run, Result) else replayable(run, trust)
    which: Data = {"hole": hole, "arm": arm, "players": players, "rotation": rotation, "among": among}
    return as_data(replay_fields(replay_of(plan, game_number=game_number, **which)))


def sheet(*files: str | Path, **options: Any) -> Data:
    """How did our game night go? It reads filled score sheets, with the command's options as keywords."""
    from golfstat.experiments.sheet import read_sheets
    from golfstat.report.season.summary import SeasonReport

    if not files:
        raise TypeError(
            "sheet() needs at least one filled score sheet. The command 'golfstat sheet' writes a blank one."
        )
    refuse_unknown(options, {*RuleOptions.__optional_keys__, *read_sheets.__annotations__} - {"files", "return"})
    report = SeasonReport(read_sheets(files, **options))
    for warning in report.warnings():
        warnings.warn(warning, stacklevel=2)
    return as_data(report.json_fields())


def train(
    *,
    players: Typed = None,
    minutes: float | str | None = None,
    practice: Typed = None,
    against: str | None = None,
    seed: Typed = None,
    out: str | Path = "expert.npz",
    force: bool = False,
    **options: Unpack[RuleOptions],
) -> Data:
    """Learn a player for one table, and save it as `out`. Interrupting it keeps the player so far."""
    from golfstat.experiments.train import train
    from golfstat.report.training import training_fields

    how: Data = {"minutes": minutes, "practice": practice, "against": against, "seed": seed}
    done = train(players=players, out=out, force=force, **how, **_checked(options))
    return _delivered(training_fields(done), done.trained.rules)


def guide(
    *,
    players: Typed = None,
    seed: Typed = None,
    out: str | Path | None = None,
    paper: str = "a4",
    force: bool = False,
    **options: Unpack[RuleOptions],
) -> Data:
    """How should we play our rules? The page to print is written only if `out` names a file for it."""
    from golfstat.experiments.blank_sheet import PAPERS
    from golfstat.experiments.guide import guide
    from golfstat.report.guide.data import guide_fields
    from golfstat.report.guide.page import Page
    from golfstat.report.guide.writing import check_output, write_guide

    paper, path = pick(paper, PAPERS, "paper"), None if out is None else typed_path(out, "out")
    if path:
        check_output(path, force)
    found = guide(players=players, seed=seed, **_checked(options))
    if path:
        write_guide(Page(found), path, paper, force)
    return _delivered(guide_fields(found), found.rules)


def _checked(options: RuleOptions) -> Mapping[str, Any]:
    refuse_unknown(options, RuleOptions.__optional_keys__)
    return options


def _delivered(fields: Data, rules: Rules) -> Data:
    for warning in rules_without_effect([rules]):
        warnings.warn(warning, stacklevel=3)
    return as_data(fields)
