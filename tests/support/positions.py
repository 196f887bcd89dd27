"""Set the engine up in a position of the test's choosing."""

from pathlib import Path

from golfstat.engine.lineup import Lineup
from golfstat.engine.open import view as v
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.game.transcript import holes_in
from golfstat.rules.model import Rules
from golfstat.strategies.spec import read_spec

_VERBS = {v.FLIP: "flip", v.TAKE: "take", v.PLACE: "place"}


def control(ending="sudden"):
    """A heads-up player of format 1, which is strong but can be exploited."""
    return f"expert:weights={Path(__file__).parents[2] / 'benchmarks' / 'controls' / f'six-{ending}-2.npz'}"


def lineup(players, strategy="ordinary", seed=1, rotations=1, shuffle=False, **settings):
    rules = Rules(**settings)
    names = [strategy] * players if isinstance(strategy, str) else strategy
    bots = {name: read_spec(name).bot(rules, players) for name in set(names)}
    return Lineup(rules, [bots[name] for name in names], seed, rotations, shuffle)


def position(*layouts, pile="Q", drawn=None, stock=None, phase=None, strategy="ordinary", **settings):
    """Layouts are by seat, and the first is to move. `?` is a face-down card, and `?K` a face-down king."""
    stepper = Stepper(lineup(len(layouts), strategy, **settings), game=1)
    stepper.begin_hole()
    view, table, names = stepper.view, stepper.table, stepper.lineup.rules.deck.names
    any_card = "7" if "7" in names else names[0]
    stepper.lineup.match["awaits_starter"] = False
    for seat, layout in enumerate(layouts):
        words = layout.replace("/", " ").split()
        view["face_down"][seat] = sum(word.startswith("?") for word in words)
        for slot, word in enumerate(words):
            table["cards"][seat, slot] = names.index(word.lstrip("?") or any_card)
            view["faces"][seat, slot] = DOWN if word.startswith("?") else names.index(word)
    *buried, view["top"] = map(names.index, pile.split())
    view["buried"][: len(buried)], view["buried_size"] = buried, len(buried)
    if stock is not None:
        table["stock"][: len(stock)], view["stock_size"] = list(map(names.index, stock)), len(stock)
    view["phase"] = {"opening": v.OPENING, "calling": v.CALLING}.get(phase, v.CHOOSING)
    if drawn:
        view["phase"], view["held"] = v.HOLDING, names.index(drawn)
    return stepper


def spoken(action):
    """`draw`, `refuse`, or a verb and a slot counted from 1, such as `place 4`."""
    simple = {v.DRAW: "draw", v.REFUSE: "refuse", v.CALL: "knock", v.PASS: "pass"}
    return simple.get(action) or f"{_VERBS[action & ~v.SLOT_MASK]} {(action & v.SLOT_MASK) + 1}"


def move(*layouts, **options):
    return spoken(position(*layouts, **options).ask())


def transcribe(stepper):
    """Play a game with the strategies that are seated, and yield each hole's transcript as it ends."""
    while not stepper.game_over:
        stepper.begin_hole()
        while not stepper.hole_over:
            stepper.apply(stepper.ask())
        stepper.finish_hole()
        *_, last = holes_in(stepper.recording, stepper.lineup.rules, len(stepper.lineup.bots))
        yield last.told
