"""How true the coach's strokes are. docs/coach.md explains each figure."""

import math
from collections.abc import Iterator
from statistics import fmean

from golfstat.analysis.estimate import of_sample
from golfstat.coach.review import HoleReview, JudgedMove
from golfstat.engine import LUCK_UNIT
from golfstat.game.action_codes import action_of
from golfstat.game.view import engine_record
from golfstat.play.session import Session
from golfstat.rules.model import Rules
from golfstat.rules.settings import as_assignments
from golfstat.strategies.neural.open.luck_lineup import LuckLineup
from golfstat.strategies.search.adviser import Adviser
from golfstat.strategies.spec import builtin_spec

HOLES = 12  # in each game, so that every seat comes equally often at a table of two, three or four
GAMES, GAMES_PLAYED_OUT, GUESSES = 150, 12, 150
TABLES = [(players, {"ending": ending}) for ending in ("sudden", "final-round") for players in (2, 4)]
TABLES += [(3, {"game": "nine"}), (2, {"game": "skyjo"})]
TABLES += [(2, {"game": "eight"}), (3, {"flip_on_refuse": "may"})]  # these played no part in fitting the allowance


def reviews(rules: Rules, players: int, seed: int) -> list[HoleReview]:
    """One game of a novice, in the person's place, among experts."""
    session = Session(rules, [builtin_spec("expert")] * (players - 1), seed)
    session.advance()
    while not session.game.over:
        session.play(session.game.suggest("novice"))
    return list(session.review_up_to(session.game.hole).holes)


def luck_of_the_cards(rules: Rules, players: int, seed: int) -> list[float]:
    """The novice's luck in the same holes, as `duel --luck-adjusted` judges it. Its mean is 0 whoever plays."""
    bots = [builtin_spec(name).bot(rules, players) for name in ["novice"] + ["expert"] * players]
    rows = next(LuckLineup(rules, bots[:players], seed, 1, False, judge=bots[-1]).play(range(1, 2)))
    return list(-rows["luck"][rows["player"] == 1] / LUCK_UNIT * players / (players - 1))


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
        rules, luck, moves = Rules.model_validate(settings | {"holes": HOLES}), [], []
        for seed in range(GAMES):
            holes = reviews(rules, players, seed)
            direct = luck_of_the_cards(rules, players, seed)
            luck += [hole.outcome.luck - each for hole, each in zip(holes, direct, strict=True)]
            moves += [move for hole in holes for move in hole.moves] if seed < GAMES_PLAYED_OUT else []
        found = list(errors(Adviser(rules, players, seed=1), moves[:2000]))
        typical = math.sqrt(fmean(error**2 - variance for error, variance in found))
        name, bias = f"{' '.join(as_assignments(settings))}, {players} players", [error for error, _ in found]
        print(f"{name:<32}{with_interval(luck):<26}{with_interval(bias):<24}{typical:.2f}", flush=True)


if __name__ == "__main__":
    main()
