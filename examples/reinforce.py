"""Learn five weights by REINFORCE against `random`, and then measure the policy on fresh deals."""

import numpy as np

import golfstat

env = golfstat.pettingzoo.env(players=2, opponents="random", holes=1)
parts, moves = env.encoding.parts, env.encoding.moves
kinds, slots = np.array([move.kind for move in moves]), [(move.slot or 1) - 1 for move in moves]
places = (kinds == "take") | (kinds == "place")
rng, weights = np.random.default_rng(1), np.zeros(5)


def features(observation):
    """A row for each action."""
    old, new = observation[parts["values"]][slots], observation[parts["offer"]]
    is_face_down = observation[parts["layouts"]].reshape(12, -1)[slots, -1]
    return np.column_stack([places * old, places * new, places * is_face_down, kinds == "draw", kinds == "refuse"])


def play_a_hole():
    """Returns the reward, and the gradient of the log-probability of the moves that were made."""
    gradient = np.zeros_like(weights)
    env.reset()
    while True:
        seen, reward, is_over, _, _ = env.last()
        if is_over:
            return reward, gradient
        rows = features(seen["observation"])
        odds = np.exp(rows @ weights) * seen["action_mask"]
        chances = odds / odds.sum()
        action = rng.choice(len(moves), p=chances)
        gradient += rows[action] - chances @ rows
        env.step(action)


env.reset(seed=1)
baseline = 0.0
for _ in range(500):
    reward, gradient = play_a_hole()
    weights += 0.005 * (reward - baseline) * gradient
    baseline += 0.05 * (reward - baseline)

gains = np.array([play_a_hole()[0] for _ in range(200)])
reach = 1.96 * gains.std(ddof=1) / np.sqrt(len(gains))
print(f"It gains {gains.mean():.1f} ±{reach:.1f} strokes a hole on random, over {len(gains)} holes.")
