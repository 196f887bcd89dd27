"""Prints the steps a second of the PettingZoo environment: two agents play at random, and observe before each step."""

import time

import numpy as np

from golfstat.pettingzoo import env as golf_env

GAMES = 50


def main() -> None:
    env, rng, steps = golf_env(players=2), np.random.default_rng(1), 0
    started = time.perf_counter()
    for game in range(GAMES + 1):
        if game == 1:  # the first game loads the kernels
            started, steps = time.perf_counter(), 0
        env.reset(seed=game)
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(np.flatnonzero(seen["action_mask"])))
            steps += not is_over
    print(steps / (time.perf_counter() - started))


if __name__ == "__main__":
    main()
