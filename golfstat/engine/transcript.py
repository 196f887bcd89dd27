"""A game written down, card by card. Players and slots count from 1, and cards go by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from golfstat.engine import ENDS
from golfstat.engine.actions import DRAW, FLIP, PLACE, SLOT_MASK, TAKE
from golfstat.engine.hidden.transcript import HiddenMove, Scribe
from golfstat.engine.phases import NOBODY, OPENING
from golfstat.engine.stepper import Stepper
from golfstat.rules.cards import NAMES


@dataclass(frozen=True)
class Move:
    player: int
    source: str  # "stock" or "pile"
    card: str
    slot: int | None  # None for a refusal
    discard: str
    flip: int | None


@dataclass(frozen=True)
class Hole:
    """Lists are in player order."""

    hole: int
    first: int
    dealt: list[list[str]]
    pile: str
    opening: list[list[int]]
    moves: list[Move | HiddenMove]
    closer: int | None
    end: str
    scores: list[int]
    order: list[int]  # the players by seat
    layout_scores: list[int]
    totals: list[int]
    reshuffled_at: int | None  # the move whose draw found the stock empty


Teller = Callable[[Move | HiddenMove], None]  # hears of each move as it is made


def transcribe(stepper: Stepper, tell: Teller = lambda move: None) -> Iterator[Hole]:
    while not stepper.game_over:
        yield _play_hole(stepper, tell)


def _play_hole(stepper: Stepper, tell: Teller) -> Hole:
    stepper.begin_hole()
    view, player_at = stepper.view, stepper.player_at
    rules = stepper.lineup.rules
    layouts, names = stepper.table["cards"][:, : rules.form.slots], rules.deck.names
    dealt = [[names[card] for card in layouts[player_at.index(player)]] for player in range(len(player_at))]
    pile, scribe = names[view["top"]], Scribe(stepper) if rules.form.hidden else None
    opening = scribe.opening() if scribe else _play_opening(stepper)
    moves: list[Move | HiddenMove] = []
    reshuffled_at = None
    while not stepper.hole_over:
        turn = scribe.turn() if scribe else _play_turn(stepper)
        if view["reshuffled"] and reshuffled_at is None:
            reshuffled_at = len(moves) + 1
        moves += turn
        for move in turn:
            tell(move)
    rows = stepper.finish_hole()
    return Hole(
        hole=int(rows["hole"][0]),
        first=player_at[0] + 1,
        dealt=dealt,
        pile=pile,
        opening=opening,
        moves=moves,
        closer=None if view["closer"] == NOBODY else player_at[view["closer"]] + 1,
        end=ENDS[stepper.table["end"]],
        scores=rows["score"].tolist(),
        order=[player + 1 for player in player_at],
        layout_scores=rows["layout_score"].tolist(),
        totals=rows["total"].tolist(),
        reshuffled_at=reshuffled_at,
    )


def _play_opening(stepper: Stepper) -> list[list[int]]:
    player_at = stepper.player_at
    opening: list[list[int]] = [[] for _ in player_at]
    while stepper.view["phase"] == OPENING:
        action = stepper.ask()
        opening[player_at[stepper.view["seat"]]].append((action & SLOT_MASK) + 1)
        stepper.apply(action)
    return opening


def _play_turn(stepper: Stepper) -> list[Move]:
    """Nothing if the draw found the stock gone for good."""
    view = stepper.view
    player, card, action = stepper.player_at[view["seat"]] + 1, view["top"], stepper.ask()
    if action == DRAW:
        stepper.apply(action)
        if stepper.hole_over:
            return []
        card, action = view["held"], stepper.ask()
    stepper.apply(action)
    verb, slot = action & ~SLOT_MASK, (action & SLOT_MASK) + 1
    move = Move(
        player=player,
        source="pile" if verb == TAKE else "stock",
        card=NAMES[card],
        slot=slot if verb in (TAKE, PLACE) else None,
        discard=NAMES[view["top"]],
        flip=slot if verb == FLIP else None,
    )
    return [move]
