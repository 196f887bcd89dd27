"""A strategy's share of Skyjo games at the table of The-CarL/skyjo-strategy-lab. docs/boxed-games.md has the figures.

Usage: python benchmarks/skyjo_table.py GAMES STRATEGY...
"""

import math
import sys
import tempfile
from pathlib import Path

import golfstat

KEEP = f"{Path(__file__).parents[1] / 'examples' / 'keep.py'}:Keep"
OPPONENTS = [f"{KEEP}:limit=3,clears=yes,protects_pairs=yes", f"{KEEP}:limit=4,clears=yes", f"{KEEP}:limit=6"]


def win_share(strategy: str, games: int) -> tuple[float, float]:
    """The mean over the opponents' three rotations, and the half-width of its 95% interval."""
    shares = []
    for turn in range(len(OPPONENTS)):
        table = [strategy, *OPPONENTS[turn:], *OPPONENTS[:turn]]
        with tempfile.TemporaryDirectory() as scratch:
            result = golfstat.simulate(game="skyjo", strategy=table, games=games, seed=turn + 1, out=f"{scratch}/run")
        shares.append(result.figure("base", len(table), "game_win_share", player=1))
    margin = math.hypot(*(((share.high or 0) - (share.low or 0)) / 2 for share in shares))
    return sum(share.value or 0 for share in shares) / len(shares), margin / len(shares)


if __name__ == "__main__":
    for spec in sys.argv[2:]:
        mean, half_width = win_share(spec, int(sys.argv[1]))
        print(f"{spec}: {mean:.1%} ±{100 * half_width:.1f}", flush=True)
