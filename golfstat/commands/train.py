"""`train`: learn a player for one table."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import estimate_figures
from golfstat.analysis.jackknife import replicate
from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import Typed, read_games, read_one_table
from golfstat.common.errors import InputError, option
from golfstat.common.files import (
    TakenError,
    claim_file,
    make_writable_folder,
    typed_path,
    write_file,
    write_under_a_free_name,
)
from golfstat.common.text import number, quoted
from golfstat.report.duel import cost_in_words
from golfstat.report.parts import Paragraph, Pointer
from golfstat.rules.effects import surprises_in
from golfstat.rules.model import Rules, of_length
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.runs.plan import MAX_SEED, Arm, FigureKey, Plan, Table, read_seed
from golfstat.simulation.executors import choose_executor, sums_of
from golfstat.simulation.learning import compile_the_trainers, experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.neural.practice import holes_in_a_stage, rules_of_a_hole, seconds_a_hole, train_command
from golfstat.strategies.neural.store import shipped_text
from golfstat.strategies.neural.weights import TrainedPlayer, unpacked
from golfstat.strategies.spec import Spec, read_spec

if TYPE_CHECKING:
    from golfstat.strategies.neural.training import Trainer


MAX_MINUTES = 24 * 60

_RATE_FROM_A_GOOD_START = 0.004  # for a challenger who starts out as an expert
_MOST_DUEL_GAMES, _FEWEST_DUEL_GAMES = 1_000, 2
_DUEL_SECONDS, _DUEL_SECONDS_AFTER_CTRL_C = 4.0, 0.4
_PROGRESS_STEPS = 1_000
_STOPPED = "Ctrl-C stopped the duel that measures it"
_UNMEASURED = Estimate(None, None, None, 0)


def train(
    *,
    players: Typed = None,
    minutes: float | str | None = None,
    practice: Typed = None,
    against: str | None = None,
    seed: Typed = None,
    out: str | Path = "expert.npz",
    force: bool = False,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Answer:
    """Learn a player for one table, and save it as `out`. Interrupting it keeps the player so far.

    It practises for some `minutes`, or repeatably for a number of holes. With `against`, it learns only to beat that.
    """
    rules, size, seed = chosen_rules(options), read_one_table(players), read_seed(seed)
    rival, progress = read_spec(against) if against else None, progress or Progress()
    holes, seconds = _read_length(minutes, practice)
    rules.packs_for(size)
    if rival and (rival.name == "search" or rival.source):
        raise InputError(f"{rival.name} is too slow to train against. Give {option('against')} another strategy.")
    if rival:
        rival.refuse_if_unfit(rules, size)
    path = _checked_output(typed_path(out), force)
    length = f"--practice {holes}" if holes else f"--minutes {seconds / 60:g}"
    made_by = train_command(rules, size, length, seed) + (f" --against {rival.label}" if rival else "")
    opponent = rival or read_spec("counter")
    if opponent.uses_the_tables_expert:
        opponent = opponent.with_expert(experts_for([(rules, size)], progress)[0].as_text())
    compile_the_trainers([rules], progress)
    shipping = Rules(game=rules.game) if rules.form.hidden else Rules()  # any table of the family compiles the duel
    duellists = Arm(name="", rules=shipping, strategies=(read_spec("expert"), read_spec("counter")), players=(2,))
    warm_up(warm_ups_for([Table(duellists, 2)]), progress)

    (trainer, first_rate), complete, cost = _trainer(rules, size, seed, opponent if rival else None), False, _UNMEASURED
    with suppress(KeyboardInterrupt), progress.learning(_PROGRESS_STEPS):
        _practise(trainer, holes, seconds, first_rate, progress)
        complete = True
    trained = trainer.learned(made_by)
    _save(trained.to_bytes(), path, force)
    with suppress(KeyboardInterrupt):
        cost = _duel(trained, opponent, seed + 1, _DUEL_SECONDS if complete else _DUEL_SECONDS_AFTER_CTRL_C, progress)
    progress.warn(*surprises_in(rules))
    among = f"among {opponent.label} players it {cost_in_words(cost, cost.excludes(0))}, over {cost.n:,} fresh holes"
    told = f"After {trainer.holes:,} holes of practice (seed {seed}), {among if cost.n else _STOPPED}."
    saved = Pointer(f"Saved in {path}. Play it, under the same rules and --players, as", f"expert:weights={path}")
    fields = {"command": "train", "weights": str(path), "seed": seed, "holes": trainer.holes, "complete": complete}
    return answer(
        fields | {"opponent": opponent.label, "strokes_lost": cost.fields}, list, after=[Paragraph(told, "bold"), saved]
    )


def _read_length(minutes: float | str | None, practice: int | str | None) -> tuple[int, float]:
    if practice is not None:
        if minutes is not None:
            raise InputError(f"Give {option('minutes')} or {option('practice')}, not both.")
        return read_games(practice, "practice"), 0
    value = number(1 if minutes is None else minutes)
    if value is None or not 0 < value <= MAX_MINUTES:
        raise InputError(f"{option('minutes')} must be a number above 0, up to {MAX_MINUTES:,}, not {quoted(minutes)}.")
    return 0, 60 * float(value)


def _save(weights: bytes, path: Path, force: bool) -> None:
    """If the name has been taken meanwhile, the command is refused, but its practice is not thrown away."""
    make_writable_folder(path.parent)
    try:
        write_file(path, weights, replace=force)
    except TakenError as error:
        kept = write_under_a_free_name(path, weights)
        raise InputError(
            f"{path} appeared during the practice, and is left as it is. This player is in {kept}."
        ) from error


def _checked_output(path: Path, force: bool) -> Path:
    if "," in str(path):
        raise InputError(
            f"A comma in {path} would end its name in expert:weights=FILE. Choose another {option('out')}."
        )
    claim_file(path, force)
    return path


def _trainer(rules: Rules, players: int, seed: int, rival: Spec | None) -> tuple["Trainer", float]:
    """The trainer, and its first learning rate. A challenger starts as its rival's copy, or as an expert that ships."""
    from golfstat.strategies.neural.training import FIRST_RATE, Trainer, untrained

    rules, start = rules_of_a_hole(rules), None
    if rival:
        text = rival.attachment if rival.can_judge else shipped_text(rules, players, 1)
        start = unpacked(text) if text else None
    trainer = Trainer(start or untrained(rules, players, seed), seed, rival.bot(rules, players) if rival else None)
    return trainer, _RATE_FROM_A_GOOD_START if start else FIRST_RATE


def _practise(trainer: "Trainer", holes: int, seconds: float, first_rate: float, progress: Progress) -> None:
    started, shown = time.monotonic(), 0

    def share_done() -> float:
        return trainer.holes / holes if holes else min((time.monotonic() - started) / seconds, 1)

    def by_the_clock() -> Iterator[int]:
        stage = holes_in_a_stage(trainer.start.rules, trainer.start.players)
        while not trainer.holes or share_done() < 1:
            trainer.practise(stage, first_rate * (1 - share_done()))
            yield stage

    for stage in trainer.practise_in_stages(holes, first_rate) if holes else by_the_clock():
        steps = int(share_done() * _PROGRESS_STEPS) - shown
        shown += steps
        progress.advance(steps, stage)


def _duel(trained: TrainedPlayer, opponent: Spec, seed: int, seconds: float, progress: Progress) -> Estimate:
    """A duel of about so many seconds. Its games are of nine holes, however long the rules make them."""
    rules, players = of_length(trained.rules, 9), trained.players
    games = int(seconds / (seconds_a_hole(rules, players) * players * int(rules.holes)))
    player = read_spec("expert").with_expert(trained.as_text())
    arm = Arm(name="trainer", rules=rules, strategies=(player, opponent), players=(players,), duel=True)
    games, seed = min(max(games, _FEWEST_DUEL_GAMES), _MOST_DUEL_GAMES), seed % MAX_SEED
    plan = Plan(command="duel", arguments=(), seed=seed, games=games, summary_only=True, arms=(arm,))
    warm_up(warm_ups_for(plan.tables), progress)
    with progress.stage("Playing", games):
        sums = sums_of(plan, choose_executor(plan, 0, workers=1), progress)
    return estimate_figures(plan, replicate(sums))[FigureKey(arm.name, players, "strokes_lost")]
