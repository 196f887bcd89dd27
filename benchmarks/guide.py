"""What the guide's player loses to the expert, and how often it blunders. docs/guide.md has the result."""

import numpy as np

import golfstat
from golfstat.analysis.estimate import of_sample
from golfstat.analysis.odds import share
from golfstat.coach.evaluator import Evaluator
from golfstat.strategies.neural.regret import BLUNDER
from golfstat.strategies.spec import read_spec

HOLES = 6_000


def losses_by_hole(rules: golfstat.Rules, players: int, tips: str) -> list[list[float]]:
    """What each of the player's moves loses among experts, as the tutor judges it."""
    game, evaluator, holes = golfstat.Game(players, rules=rules, holes=1), Evaluator(rules, players), []
    specs = read_spec(tips), read_spec("expert")
    for number in range(1, HOLES + 1):
        game.restart(2, number)
        holes.append([0.0])
        while not game.over:
            move = game.suggest(specs[game.current_player != 1])
            if game.current_player == 1:
                holes[-1].append(evaluator.rank(game.observe(1)).option_of(move).loss)
            game.apply(move)
    return holes


def main() -> None:
    for players, ending in ((players, ending) for players in (2, 4) for ending in ("sudden", "final-round")):
        guide = golfstat.guide(players=players, ending=ending, seed=1)
        holes = losses_by_hole(golfstat.Rules.model_validate({"ending": ending}), players, guide["strategy"])
        blunders = share(np.array([max(hole) >= BLUNDER for hole in holes]))
        stops = of_sample([sum(loss >= 0.95 for loss in hole) for hole in holes])
        cost, gain = guide["cost"], guide["cost_among_novices"]
        print(
            f"{ending}, {players} players, {len(guide['tips'])} tips: "
            f"loses {cost['value']:.2f} ±{cost['high'] - cost['value']:.2f}, "
            f"gains {-gain['value']:.2f} ±{gain['high'] - gain['value']:.2f} on novices, "
            f"blunders in {blunders.value:.1%} ±{blunders.reach:.1%} of holes, "
            f"is stopped {stops.value:.2f} ±{stops.reach:.2f} times a hole\n  {guide['strategy']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
