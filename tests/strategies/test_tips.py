"""Each tip plays as its words say. Slots count from 1, but in the hidden-card actions."""

from pathlib import Path

import pytest

from golfstat import Game, Move
from golfstat.common.errors import InputError
from golfstat.guides.tip_search import spec_of
from golfstat.rules.games import FORMS
from golfstat.rules.model import Rules
from golfstat.rules.options import chosen_settings
from golfstat.strategies.spec import read_spec
from golfstat.strategies.tips.definitions import tips_for
from golfstat.strategies.tips.instructions import instructions
from tests.support.positions import lineup, move, position, spoken

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))
TABLES = {name: Rules(game=name) for name in FORMS} | {
    path.stem: Rules(**chosen_settings({"rules": path})) for path in EXAMPLES
}
CARD = (
    "tips:take=3,take_gain=8,take_last=4,withhold=5,go_out=0,go_out_limit=8,hurry=0,match=yes,replace=1,"
    "twins=4,cover_early=9,cover_late=6,cover_last=2,late_from=2"
)
FRESH = "? ? ? / ? ? ?"


@pytest.mark.parametrize(
    ("own", "other", "cards", "expected"),
    [
        ("8 5 ? / ? ? ?", FRESH, {"pile": "3"}, "take 3"),
        ("8 5 ? / ? ? ?", FRESH, {"pile": "4"}, "draw"),
        ("8 5 ? / ? ? ?", FRESH, {"pile": "8"}, "take 4"),
        ("8 5 ? / ? ? ?", FRESH, {"drawn": "9"}, "place 3"),
        ("8 5 ? / ? ? ?", FRESH, {"drawn": "10"}, "refuse"),
        ("8 5 7 / ? ? ?", FRESH, {"drawn": "9"}, "place 5"),  # beside the lowest card
        ("8 5 7 / ? ? 7", FRESH, {"drawn": "9"}, "refuse"),  # it is late
        ("8 5 7 / ? ? 7", FRESH, {"drawn": "6"}, "place 1"),  # that gains 2, and covering 0
        ("Q 5 ? / ? ? ?", FRESH, {"drawn": "A"}, "place 1"),
        ("9 5 ? / ? ? ?", FRESH, {"drawn": "3"}, "place 3"),  # a tie goes to covering
        ("8 8 ? / ? ? ?", FRESH, {"drawn": "3"}, "place 1"),  # one of two high cards alike
        ("2 5 4 / ? ? ?", FRESH, {"drawn": "2"}, "place 6"),  # a pair of twos gains less
        ("Q K 2 / Q 2 ?", FRESH, {"drawn": "2"}, "place 6"),  # but is not ruled out
        ("Q 5 ? / ? ? ?", "Q 4 ? / ? ? ?", {"drawn": "A"}, "place 3"),  # the queen would pair
        ("Q 5 ? / ? ? ?", "Q 4 ? / Q ? ?", {"drawn": "A"}, "place 1"),
        ("8 5 ? / ? ? ?", "J 4 ? / ? ? ?", {"drawn": "J"}, "place 3"),  # where it costs least
        ("4 4 4 / 3 3 ?", "4 4 ? / 3 ? ?", {"drawn": "6"}, "refuse"),  # 24 against 26
        ("4 4 4 / 3 3 ?", "9 9 ? / 8 ? ?", {"drawn": "6"}, "place 6"),  # 24 against 41
        ("4 4 4 / 3 3 ?", "K K ? / K ? ?", {"drawn": "K"}, "place 1"),  # 18 against 10
        ("4 4 9 / 3 3 ?", FRESH, {"pile": "5"}, "take 3"),
        ("4 4 6 / A A ?", "K K ? / K ? ?", {"pile": "3"}, "draw"),  # with one card left, a gain of 3 is too little
    ],
)
def test_a_card_goes_where_it_gains_most(own, other, cards, expected):
    assert move(own, other, strategy=CARD, **cards) == expected


def test_a_pair_counts_only_with_its_tip_or_in_a_hurry():
    for tips, other, expected in (("", FRESH, 3), (",match=yes", FRESH, 4), (",hurry=1", "3 4 5 / 6 7 ?", 4)):
        assert move("8 5 ? / ? ? ?", other, drawn="8", strategy=f"tips:cover_early=9{tips}") == f"place {expected}"


def test_a_player_who_must_flip_can_still_put_off_going_out():
    options = {"drawn": "Q", "strategy": CARD, "flip_on_refuse": "must"}
    assert move("4 4 7 / 3 3 ?", "K K ? / A ? ?", **options) == "place 3"
    assert move("4 4 7 / 3 3 ?", "9 9 ? / 8 ? ?", **options) == "flip 6"


@pytest.mark.parametrize(("lead", "expected"), [(10, "knock"), (11, "draw")])
def test_it_knocks_on_its_lead(lead, expected):
    spec = f"tips:knock_ahead={lead}"
    assert move("K K ? / ? ? ?", FRESH, strategy=spec, call="instead-of-drawing") == expected


def test_it_builds_columns_of_three():
    layouts = "9 3 ? ? / 1 ? ? ? / ? ? ? ?", " ".join("?" * 12)
    assert move(*layouts, drawn="9", pile="12", game="skyjo", strategy="tips:build=9,cover_early=9") == "place 9"
    assert move(*layouts, drawn="9", pile="12", game="skyjo", strategy="tips:build=8,cover_early=9") == "place 3"


def every_tip(rules):
    return {name: value for tip in tips_for(rules) for name, value in tip.first_guess.items()}


@pytest.mark.parametrize("table", [name for name, rules in TABLES.items() if not rules.form.hidden])
def test_each_picture_shows_what_its_tip_plays(table):
    rules, shown = TABLES[table], 0
    for tip in tips_for(rules):
        picture = tip.picture(tip.first_guess)
        if picture and picture.held is not None:
            names, hidden = rules.deck.names, " ".join("?" * rules.form.slots)
            layout = " ".join(
                names[picture.showing[at]] if at in picture.showing else "?" for at in range(rules.form.slots)
            )
            layouts = (hidden, layout) if picture.is_next_players else (layout, hidden)
            options = {"drawn": names[picture.held], "pile": names[0], "strategy": spec_of(tip.first_guess).label}
            assert move(*layouts, **options, **rules.settings) == f"place {(picture.slot or 0) + 1}"
            shown += 1
    assert shown >= 4


@pytest.mark.parametrize("table", TABLES)
def test_every_tip_has_words_and_plays_legally(table):
    rules = TABLES[table]
    numbers = every_tip(rules)
    for tip in tips_for(rules):
        for name, values in tip.choices.items():
            texts = {tip.text(numbers | {name: value}) for value in values}
            assert len(texts) == len(values) or name == "late_from"
    rows = next(lineup(3, [spec_of(numbers).label, "ordinary", "random"], **rules.settings).play(range(1, 30)))
    assert rows["score"][rows["player"] == 1].mean() < rows["score"][rows["player"] == 3].mean()


def moves_of(game, tips):
    """What these tips do in some games, with what the player saw."""
    for seed in range(8):
        table = Game(game=game, players=2, seed=seed, holes=1)
        while not table.over:
            view, chosen = (
                table.observe(table.current_player),
                table.suggest(f"tips:knock_on=8,cover_early=4,replace=1,{tips}"),
            )
            yield view, chosen
            table.apply(chosen)


def test_with_hidden_cards_it_peeks_swaps_and_snaps_as_told():
    seen = set()
    for view, chosen in moves_of("cambio", "peek=yes,swap=6,shed=yes"):
        known = [card for card in view.layout.values() if card]
        seen.add(chosen.kind)
        if chosen.kind == "peek":
            assert view.layout[chosen.slot] is None
        elif chosen.kind == "swap" and view.phase == "power":
            assert 6 <= view.layout[chosen.slot].value == max(card.value for card in known)
        elif chosen.kind == "snap":
            assert chosen.player == view.player and view.layout[chosen.their_slot].rank == view.top.rank
        elif Move.knock() in view.moves:
            hand = sum(card.value for card in known) + 6 * (len(view.layout) - len(known))
            assert (chosen.kind == "knock") == (hand <= 8)
    assert {"peek", "swap", "snap", "knock"} <= seen


def test_it_sheds_only_cards_that_match():
    claims = [(view, chosen) for view, chosen in moves_of("cabo", "shed=yes") if chosen.also]
    assert claims
    assert all(len({view.layout[slot].rank for slot in (chosen.slot, *chosen.also)}) == 1 for view, chosen in claims)


def test_tips_without_numbers_point_to_the_guide():
    with pytest.raises(InputError, match="golfstat guide"):
        read_spec("tips")


def test_the_instructions_cover_what_the_tips_leave_unsaid():
    assert "lone" not in instructions(Rules(), {"take": 3}) and "lone" in instructions(Rules(), {"replace": 1})
    rules = Rules(flip_on_refuse="must-unless-last")
    assert instructions(rules, {"take": 3}).endswith("with the most face-down cards. Leave your last one face down.")
    assert move("4 4 7 / 3 3 ?", "9 9 ? / 8 ? ?", drawn="Q", strategy="tips:take=3", **rules.settings) == "refuse"


def test_the_instructions_say_what_to_do_without_a_tip():
    cabo = Rules(game="cabo")
    assert "stock, unless a tip says otherwise. Leave it to the others to call." in instructions(cabo, {"replace": 1})
    assert "Leave it" not in instructions(cabo, {"knock_on": 4, "take": 2})
    assert "at random" in instructions(Rules(), {}) and "at random" not in instructions(Rules(), {"turn_up": "spread"})
    assert move("8 5 ? / ? ? ?", FRESH, pile="K", strategy="tips:replace=1") == "draw"


def test_a_late_number_needs_its_time():
    with pytest.raises(InputError, match="late_from"):
        read_spec("tips:cover_early=9,cover_late=4")


def high_cards_kept(tips):
    """The cards that no other tip would keep: too high to cover with, and no lower than what they replace."""
    for view, chosen in moves_of("cabo", tips):
        card, old = view.drawn or view.top, view.layout.get(chosen.slot)
        if chosen.kind in ("take", "place") and (card.value >= old.value if old else card.value > 4):
            yield view, card


def test_it_keeps_a_twin_only_if_told_to():
    kept = list(high_cards_kept("collect=yes"))
    assert len(kept) > 5 and all(card in view.layout.values() and not view.closer for view, card in kept)
    assert not list(high_cards_kept("peek=yes"))


def test_in_the_final_round_only_the_saving_counts():
    stepper = position("8 5 ? / ? ? ?", "3 4 5 / 6 7 8", drawn="9", strategy="tips:cover_early=9", ending="final-round")
    assert spoken(stepper.ask()) == "place 3"
    stepper.view["closer"] = 1
    assert spoken(stepper.ask()) == "refuse"
