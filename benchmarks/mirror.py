"""Whether comparisons among experts find effects that are not there. Run it with `make bench-mirror`.

Tens, jacks and queens all score 10. So it is the same game whichever of them is given another value, and two such arms
differ only by luck: that of the cards, and that of what their experts learned. Each table is in two of the pairs.
"""

import itertools
import tempfile
from pathlib import Path

import polars as pl

import golfstat

RANKS = ("10", "J", "Q")
TABLES = ((9, 2), (8, 2), (7, 2), (6, 2), (5, 2), (9, 3), (9, 4))  # the rank's new value, and the players


def differences(arms: list[str], players: int, seed: int) -> pl.DataFrame:
    """Those that varied at all, in a comparison of the default size."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "run")
        result = golfstat.compare(*arms, strategy="expert", players=players, seed=seed, summary_only=True, out=out)
        return result.differences.filter(pl.col("value") != 0)


def main() -> None:
    runs = []
    for seed, ((value, players), ranks) in enumerate(itertools.product(TABLES, itertools.combinations(RANKS, 2)), 1):
        arms = [f"values.{rank}={value}" for rank in ranks]
        found = differences(arms, players, seed).with_columns(holds=(pl.col("low") <= 0) & (pl.col("high") >= 0))
        runs.append(found)
        held = f"{found['holds'].sum()} of {found.height} intervals hold 0"
        print(f"{' and '.join(arms)}, {players} players: {found['clear'].sum()} clear, {held}", flush=True)
    every = pl.concat(runs)
    print(f"{sum(run['clear'].any() for run in runs)} of {len(runs)} runs have a clear difference.")
    print(f"{every['holds'].sum()} of {every.height} intervals hold 0.")
    print(every.group_by("metric").agg(pl.col("holds").mean().round(2), n=pl.len()).sort("holds").write_csv())


if __name__ == "__main__":
    main()
