"""The commands that save no run, as functions. Each returns what its command prints with `--format json`."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from golfstat.common.files import typed_path
from golfstat.common.json_output import as_data
from golfstat.common.text import pick
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, refuse_unknown
from golfstat.rules.parse_layout import Cards, as_text
from golfstat.rules.unused_rules import surprises_in

if TYPE_CHECKING:
    from golfstat.result import Result

Data = dict[str, Any]
Typed = int | str | None

# Each function imports its own experiment, so that scoring a layout does not load the readers of score sheets.


def score(layout: Cards, *, players: Typed = None, **options: Unpack[RuleOptions]) -> Data:
    """What does this layout score, and why? `score("K 5 7 / K 3 9")["score"]`."""
    from golfstat.experiments.score import score
    from golfstat.report.scorecard import scorecard_fields

    card = score(as_text(layout), players=players, **_checked(options))
    return _delivered(scorecard_fields(card), card.rules)


def advise(
    layout: Cards,
    *,
    opponent: str | Sequence[str],
    pile: Cards,
    drawn: str | int | None = None,
    seed: Typed = None,
    strategy: str | None = None,
    precision: float | str | None = None,
    **options: Unpack[RuleOptions],
) -> Data:
    """What is the best move? `advise("9 ? 4 / ? ? 4", opponent="K 3 ? / ? 3 ?", pile="9")["moves"][0]`."""
    from golfstat.experiments.advise import advise
    from golfstat.report.advice import advice_fields

    how: Data = {"drawn": drawn, "seed": seed, "strategy": strategy, "precision": precision}
    advice = advise(as_text(layout), opponent=opponent, pile=as_text(pile), **how, **_checked(options))
    return _delivered(advice_fields(advice), advice.rules)


def replay(
    run: "Result | str | Path | None" = None,
    *,
    game_number: Typed = None,
    hole: Typed = None,
    arm: str | None = None,
    players: Typed = None,
    rotation: Typed = None,
    among: str | None = None,
    trust: bool = False,
    out: str | Path | None = None,
    force: bool = False,
) -> Data:
    """How did that game go? `run` is a `Result` or a run's folder, and by default the latest.

    With `out` it writes the table of moves, and returns that file's `path` and its number of `moves`.
    """
    from golfstat.experiments.replay import export_moves, replay_of
    from golfstat.experiments.run_experiment import load
    from golfstat.report.replay import replay_fields
    from golfstat.simulation.progress import WarningProgress

    saved = (load(run) if isinstance(run, str | Path | None) else run).run
    which: Data = {"game_number": game_number, "arm": arm, "players": players, "among": among}
    which |= {"trust": trust, "progress": WarningProgress()}
    if out is None:
        return as_data(replay_fields(replay_of(saved, hole=hole, rotation=rotation, **which)))
    if hole is not None or rotation is not None:
        raise TypeError("hole and rotation do not go with out, which writes whole games as a table.")
    written = export_moves(saved, typed_path(out, "out"), force=force, **which)
    return {"path": str(written.path), "moves": written.moves}


def sheet(*files: str | Path | Sequence[str | Path], **options: Any) -> Data:
    """How did our game night go? It reads filled score sheets, with the command's options as keywords."""
    from golfstat.experiments.sheet import read_sheets
    from golfstat.report.season.summary import SeasonReport

    if not files:
        raise TypeError(
            "sheet() needs at least one filled score sheet. The command 'golfstat sheet' writes a blank one."
        )
    refuse_unknown(options, {*RuleOptions.__optional_keys__, *read_sheets.__annotations__} - {"files", "return"})
    paths = [path for given in files for path in ([given] if isinstance(given, str | Path) else given)]
    report = SeasonReport(read_sheets(paths, **options))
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
    for warning in surprises_in(rules):
        warnings.warn(warning, stacklevel=3)
    return as_data(fields)
