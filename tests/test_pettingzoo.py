import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import golfstat
from golfstat.engine.rulebook import DOWN
from golfstat.rules.keys import OPEN

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("game", OPEN)
@pytest.mark.parametrize("opponents", [None, {2: "ordinary"}], ids=["agents", "mixed"])
def test_it_passes_pettingzoos_own_tests(game, opponents):
    def made():
        return golfstat.pettingzoo.env(players=3, opponents=opponents, game=game, holes=2)

    api_test(made(), num_cycles=150)
    seed_test(made, num_cycles=100)


def played(env, choose):
    """Each agent's rewards over one game, as `last` gives them."""
    rewards = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        rewards[agent] += reward
        assert env.observation_space(agent).contains(seen)
        env.step(None if is_over else choose(seen))
    return rewards


@pytest.mark.filterwarnings("ignore:This sample is too small")
@pytest.mark.parametrize("rules", [{}, {"game": "skyjo"}, {"call": "after-turn", "closer_penalty": 10}], ids=str)
def test_it_deals_what_simulate_does_and_rewards_the_strokes_gained(rules):
    rows = golfstat.simulate(players=3, seed=5, games=2, rule=rules, workers=1).rows().collect()
    env = golfstat.pettingzoo.env(players=3, opponents={3: "ordinary"}, rule=rules)
    for game, seed in ((1, 5), (2, None)):
        env.reset(seed=seed)
        rewards = played(env, lambda seen: env.encoding.moves.index(env.game.suggest("ordinary")))
        first, second, third = rows.filter("last_hole", game=game)["total"]
        assert rewards == {"player_1": (second + third) / 2 - first, "player_2": (first + third) / 2 - second}


def observations_that_change(env):
    """How many observations of a game change when the unseen cards are shuffled among themselves."""
    rng, changed = np.random.default_rng(1), []

    def choose(seen):
        table, before = env.game._stepper.table, [env.observe(agent) for agent in env.agents]
        is_hidden = table["shown"]["faces"] == DOWN
        is_hidden[3:], is_hidden[:, env.game.rules.form.slots :] = False, False
        size = table["shown"]["stock_size"] if not table["shown"]["reshuffled"] else 0
        unseen = rng.permutation([*table["cards"][is_hidden], *table["stock"][:size]])
        table["cards"][is_hidden], table["stock"][:size] = np.split(unseen, [is_hidden.sum()])
        after = [env.observe(agent) for agent in env.agents]
        changed.extend((old[name] != new[name]).any() for old, new in zip(before, after, strict=True) for name in old)
        return rng.choice(np.flatnonzero(seen["action_mask"]))

    env.reset(seed=1)
    played(env, choose)
    assert len(changed) > 100
    return sum(changed)


@pytest.mark.parametrize("game", OPEN)
def test_an_observation_is_blind_to_the_unseen_cards(game):
    assert not observations_that_change(golfstat.pettingzoo.env(players=3, game=game, holes=2))


def test_that_check_finds_a_planted_leak(monkeypatch):
    env = golfstat.pettingzoo.env(players=3, holes=2)
    honest = env.encoding.observation
    monkeypatch.setattr(
        env.encoding, "observation", lambda view: honest(view) / (1 + env.game._stepper.table["cards"][0, 5])
    )
    assert observations_that_change(env)


def test_an_observation_holds_what_the_docs_say():
    encoding = golfstat.pettingzoo.env().encoding
    view = golfstat.position("K ? ? / ? ? 9", opponent="? 2 ? / ? 2 ?", pile="9 5", drawn="J")
    part = {name: encoding.observation(view)[where] for name, where in encoding.parts.items()}
    names = [*(card.name for card in encoding.cards), "?"]
    assert "".join(names[kind] for kind in part["layouts"].reshape(12, -1).argmax(axis=1)) == "K????9?2??2?"
    assert [names[part[name].argmax()] for name in ("top", "drawn")] == ["5", "J"] and part["offer"] == 1
    assert part["values"][[5, 7]] == pytest.approx([0.9, -0.2]) and part["unseen"][names.index("9")] == 0.5
    assert list(part["phase"]) == [0, 0, 1, 0] and part["stock"] == pytest.approx(37 / 52)
    assert {encoding.moves[each].kind for each in np.flatnonzero(encoding.action_mask(view))} == {"place", "refuse"}


def test_a_copy_keeps_the_game_and_a_pickle_the_arguments():
    env = golfstat.pettingzoo.env(opponents={"player_2": "ordinary"}, game="eight")
    env.reset(seed=1)
    env.step(0)
    copied, unpickled = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    copied.step(1)
    unpickled.reset(seed=1)
    for action in (0, 1):
        unpickled.step(action)
    assert copied.game.events(1) == unpickled.game.events(1) != env.game.events(1)


def test_mistakes_are_named_and_change_nothing():
    env = golfstat.pettingzoo.env(opponents="ordinary")
    env.reset(seed=1)
    before = env.game.events(1)
    for action in (18, -1, 99, None, "draw", 0.5):
        with pytest.raises(golfstat.InputError, match="player_1 may play 0, 1, 2, 3, 4 or 5"):
            env.step(action)
    assert env.game.events(1) == before and env.agents == ["player_1"]
    for options, cause in [({"game": "cambio"}, "open forms"), ({"opponents": {1: "racer", 2: "racer"}}, "leave")]:
        with pytest.raises(golfstat.InputError, match=cause):
            golfstat.pettingzoo.env(**options)


def stalled(env):
    """How a game ends when nobody ever turns a card up after the opening, as (terminated, truncated)."""
    env.reset(seed=1)
    for _ in env.agent_iter():
        observation, _, *ends, _ = env.last()
        legal = np.flatnonzero(observation["action_mask"])
        idle = [action for action in legal if env.encoding.moves[action].kind in ("draw", "refuse")]
        env.step(None if any(ends) else [*idle, *legal][0])
    return tuple(ends)


def test_a_limit_truncates_a_game_and_the_rules_terminate_it():
    make = golfstat.pettingzoo.env
    assert stalled(make(holes=1, rule=["turn_limit=10"])) == (False, True)
    assert stalled(make(holes=1, opponents="ordinary")) == (True, False)
    worthless = {"cards": {0: 60}, "flip_on_refuse": "must", "play_to": 100, "rows": 2, "columns": 2}
    assert stalled(make(rule=worthless)) == (False, True)


def test_an_action_may_be_an_array_of_one_number():
    env = golfstat.pettingzoo.env(holes=1)
    env.reset(seed=1)
    agent = env.agent_selection
    env.step(np.array([0]))
    assert env.view(agent).layout[1] is not None
    with pytest.raises(golfstat.InputError, match="one number"):
        env.step(np.array([1, 2]))
