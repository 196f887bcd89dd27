from dataclasses import replace
from random import Random

import pytest

from golfstat import Game, Move
from golfstat.game.events import HoleStarted
from golfstat.game.wording import Commentary
from golfstat.play.tableau import Tableau
from golfstat.rules.games import FORMS

TABLES = [
    *({"game": name} for name in FORMS),
    {"game": "cabo", "rule": "edition=2"},
    {"game": "cambio", "rule": "pile_cards=face-up"},
    {"game": "ten", "rule": "packs=1,empty_stock=always,flip_on_refuse=may,call=instead-of-drawing"},
]


@pytest.mark.parametrize("options", TABLES, ids=str)
def test_following_the_events_gives_the_table_that_the_engine_shows(options):
    game, rng = Game(4, seed=1, holes=3, **options), Random(1)
    commentary = Commentary(game.rules, {1: "You", 2: "P2", 3: "P3", 4: "P4"})
    while not game.over:
        if game.current_player == 1:
            seen, view = game.events(1), game.observe(1)
            hole = seen[max(index for index, event in enumerate(seen) if isinstance(event, HoleStarted)) :]
            followed, shown = Tableau.after(game.rules, hole), Tableau.of_view(view)
            assert followed == replace(shown, has_knocked=followed.has_knocked)
        move = game.suggest(rng.choice(["random", "ordinary", "ordinary"]))
        claim = Move(move.kind, move.slot, also=(rng.randint(1, 4),))
        game.apply(claim if game.allows(claim) and rng.random() < 0.3 else move)
    told = list(map(commentary.of, game.events(1)))
    assert all(line.endswith(".") and "None" not in line for line in told)
    assert not any(line.split()[1].endswith("s") for line in told if line.startswith("You "))
