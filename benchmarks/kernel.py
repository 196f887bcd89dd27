"""The speed of the kernel alone, printed as the yardstick prints its own."""

import json
import time

from golfstat.rules.model import Rules
from golfstat.runs.plan import BASE, Arm, Table
from golfstat.simulation.batch import lineup_for
from golfstat.strategies.spec import read_spec

GAMES, PLAYERS = 500_000, 4


def main() -> None:
    arm = Arm(name=BASE, rules=Rules(), strategies=(read_spec("ordinary"),), players=(PLAYERS,))
    lineup = lineup_for(Table(arm, PLAYERS), seed=1, shuffle_seating=False)
    next(lineup.play(range(1, 2)))  # loads the kernel
    started = time.process_time()
    turns = sum(int(columns["turns"].sum()) for columns in lineup.play(range(1, GAMES + 1)))
    print(json.dumps({"turns_per_second": turns / (time.process_time() - started)}))


if __name__ == "__main__":
    main()
