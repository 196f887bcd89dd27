"""How true the coach's strokes are. docs/coach.md explains each figure."""

import math
from collections.abc import Iterator
from statistics import fmean

from golfstat.analysis.estimate import of_sample
from golfstat.coach.calibration import calibration
from golfstat.coach.review import HoleReview, JudgedMove
from golfstat.game.action_codes import action_of
from golfstat.game.view import engine_record
from golfstat.play.session import Session
from golfstat.rules.model import Rules, of_length
from golfstat.rules.settings import as_assignments
from golfstat.runs.plan import Arm, Table
from golfstat.simulation.batch import regret_in
from golfstat.simulation.learning import experts_for
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials
from golfstat.strategies.search.adviser import Adviser
from golfstat.strategies.spec import builtin_spec

HOLES = 12  # in each game, so that every seat comes equally often at a table of two, three or four
BATCHES, GAMES_PLAYED_OUT, GUESSES = 50, 6, 150
TABLES = [(players, {"ending": ending}) for ending in ("sudden", "final-round") for players in (2, 4)]
TABLES += [(2, {"game": "skyjo"}), *((players, {"game": game}) for game in ("four", "cabo") for players in (2, 4))]


def reviews(rules: Rules, players: int, seed: int) -> list[HoleReview]:
    """One game of a novice, in the person's place, among experts."""
    session = Session(rules, [builtin_spec("expert")] * (players - 1), seed)
    session.advance()
    while not session.game.over:
        session.play(session.game.suggest("novice"))
    return list(session.review_up_to(session.game.hole).holes)


def luck(rules: Rules, players: int) -> list[float]:
    """The novice's mean luck in each batch of some holes that played no part in the calibration."""
    specs, factor = (builtin_spec("novice"), builtin_spec("expert")), calibration(rules, players, Progress())
    arm = Arm(name="", rules=of_length(rules, 1), strategies=specs, players=(players,), duel=True)
    table, size = (
        Table(arm, players, experts=(experts_for([(rules, players)], Progress())[0].as_text(),)),
        2000 // players,
    )
    with InProcess(usable_cores()) as pool:
        trials = Trials(1, pool, Progress())
        played = trials.play(regret_in, [(table, trials.fresh_games(size)) for _ in range(BATCHES)])
    return [
        sum(part.exact + factor * part.estimated - part.margins.sum() for part in parts) / holes
        for parts, holes in played
    ]


def errors(adviser: Adviser, moves: list[JudgedMove]) -> Iterator[tuple[float, float]]:
    """For each move that was not the best: the coach's loss less that of playouts, and the playouts' own variance."""
    for judged in moves:
        view, best = judged.ranking.view, judged.ranking.best
        if judged.played is not best and view.phase != "opening":
            played, first = (action_of(move, view._hole.order) for move in (judged.move, best.moves[0]))
            samples = adviser.samples(engine_record(view, adviser.view_type), GUESSES, (played, first))
            gaps = samples[played].losses - samples[first].losses
            yield judged.played.loss - gaps.mean(), gaps.var(ddof=1) / GUESSES


def with_interval(sample: list[float]) -> str:
    mean = of_sample(sample)
    return f"{mean.value:+.2f} ±{mean.reach:.2f} (n={mean.n:,})"


def main() -> None:
    print(f"{'Table':<32}{'Mean luck a hole':<26}{'Bias of a loss':<24}Typical error")
    for players, settings in TABLES:
        rules = Rules.model_validate(settings | {"holes": HOLES})
        name = f"{' '.join(as_assignments(settings))}, {players} players"
        print(f"{name:<32}{with_interval(luck(rules, players)):<26}", end="", flush=True)
        if not rules.form.hidden:
            holes = (hole for seed in range(GAMES_PLAYED_OUT) for hole in reviews(rules, players, seed))
            found = list(
                errors(Adviser(rules, players, seed=1), [move for hole in holes for move in hole.moves][:1000])
            )
            typical = math.sqrt(fmean(error**2 - variance for error, variance in found))
            print(f"{with_interval([error for error, _ in found]):<24}{typical:.2f}", end="")
        print()


if __name__ == "__main__":
    main()
