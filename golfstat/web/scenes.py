"""A `WebGame` as the templates draw and animate it, from only the events that the person has been shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from golfstat.coach import coaching
from golfstat.common.text import sentence, signed
from golfstat.game import events
from golfstat.game.move import Card
from golfstat.game.score_card import score_card, score_notes, workings
from golfstat.game.wording import Commentary
from golfstat.play.controls import HAND, PILE, STOCK, Controls, hinted_targets, place_of, places_of
from golfstat.play.prompts import buttons, prompt
from golfstat.play.retry import Retry
from golfstat.play.session import YOU
from golfstat.play.tableau import Tableau
from golfstat.report.templates import rendered
from golfstat.rules.prose import describe
from golfstat.web.review_page import HoleGraph
from golfstat.web.table_picture import TablePicture
from golfstat.web.web_game import CONTINUE, INSIST, LEAVE, RETHINK, WebGame

_FEWEST_LISTED = 12

Flight = tuple[str, str]  # the place that a card leaves, and the place that it reaches

_BRIEF, _USUAL, _LONG = 450, 1100, 2200  # milliseconds


@dataclass(frozen=True)
class Scene:
    """The table at one moment, with the words and buttons that go with it."""

    picture: TablePicture
    last_move: str
    prompt: str = ""
    buttons: dict[str, str] = field(default_factory=dict)  # labels, by target
    mood: str = ""  # a CSS class for the prompt
    can_hint: bool = False
    hint: str = ""  # in brief, for a screen on which the coach's panel is out of sight
    passes_itself: bool = False  # whether the page passes for the person after a moment

    @property
    def whose_turn(self) -> str:
        mover = self.picture.mover
        return f"{self.picture.names[mover]} is playing." if mover and mover != YOU else ""

    @property
    def is_final_round(self) -> bool:
        tableau = self.picture.tableau
        return bool(tableau.closer) and tableau.table.rules.ending == "final-round" and not self.picture.is_over


class Frame(NamedTuple):
    """One step of an animation."""

    html: str
    flights: list[Flight]
    milliseconds: int


def frames(game: WebGame, already_shown: int) -> Iterator[Frame]:
    """A frame for each new event."""
    shown = game.shown
    for count, event in enumerate(shown[already_shown:], start=already_shown + 1):
        if not isinstance(event, events.HoleEnded | events.GameEnded):
            scene = _scene_after(game, _last_hole(shown[:count]))
            scene = replace(scene, picture=replace(scene.picture, glimpsed=_shown_to_all(event)))
            wait = _milliseconds(event, is_last=count == len(shown))
            yield Frame(rendered("play/felt.html.j2", scene=scene), _flights(event), wait)


def pickup_flights(before: Controls | None, after: Controls | None) -> list[Flight]:
    """The card that moves when a move is begun or undone."""
    if not (before and after) or (PILE in before.picked) == (PILE in after.picked):
        return []
    return [(PILE, HAND) if after.holds_the_top or before.is_refusing else (HAND, PILE)]


def game_values(game: WebGame) -> dict[str, Any]:
    """All that `game.html.j2` needs."""
    rules, hole, ends = game.rules, _last_hole(game.shown), game.finished
    scene, commentary = _scene_at_rest(game, hole), Commentary(rules, game.names)
    last_turn = max((at for at, event in enumerate(hole) if _is_your_turn(event)), default=0)
    is_reviewed = scene.picture.is_over and game.is_coach_ready
    number = len(ends) + (0 if scene.picture.is_over else 1)
    length = f" of {rules.holes}" if rules.play_to == "off" else f", until a total passes {rules.play_to:,}"
    return {
        "game": game,
        "scene": _scene_of_a_retry(game, game.retry) if game.retry else scene,
        "heading": f"{sentence(rules.form.title)}, hole {number}{length}",
        "score_card": score_card(ends, game.names, rules),
        "moves": [
            commentary.of(event) for event in reversed(hole[min(last_turn, max(len(hole) - _FEWEST_LISTED, 0)) :])
        ],
        "workings": [
            (end.hole, workings(end, game.names, rules), list(score_notes(end, game.names, rules))) for end in ends
        ],
        "is_scored": scene.picture.is_over,
        "hint": game.hint,
        "graph": HoleGraph(game.session.review(number), game.names, can_retry=True) if is_reviewed else None,
        "summary": game.session.review_up_to(number) if is_reviewed and game.is_over else None,
        "has_a_review": bool(ends) and game.is_coach_ready,
        "seed": game.session.game.seed if game.is_over else None,
        "rules": describe(rules, [len(game.names)]),
        "coaching": coaching,
    }


def _is_your_turn(event: events.Event) -> bool:
    is_a_turn = isinstance(event, events.Placed | events.Refused | events.FailedMatch | events.Knocked | events.Flipped)
    return is_a_turn and _mover(event) == YOU


def _last_hole(shown: Sequence[events.Event]) -> Sequence[events.Event]:
    deal = next(index for index in reversed(range(len(shown))) if isinstance(shown[index], events.HoleStarted))
    return shown[deal:]


def _scene_after(game: WebGame, hole: Sequence[events.Event]) -> Scene:
    last_move = next(filter(None, map(_touched, reversed(hole))), [])
    picture = TablePicture(Tableau.after(game.rules, hole), game.names, _mover(hole[-1]), {"last": last_move})
    return Scene(picture, Commentary(game.rules, game.names).of(hole[-1]))


def _scene_at_rest(game: WebGame, hole: Sequence[events.Event]) -> Scene:
    if isinstance(hole[-1], events.HoleEnded | events.GameEnded):
        return _scene_of_the_end(game, hole, game.finished[-1])
    scene = _scene_after(game, hole)
    peeked = {place_of(*place): card for place, card in hole[-1].peeked_by(YOU).items()}
    if game.pause:
        picture = replace(scene.picture, mover=YOU, glimpsed=peeked, marks={"picked": peeked})
        return Scene(picture, scene.last_move, "Remember what you see. It goes face down again.", {CONTINUE: "Got it"})
    if not (controls := game.controls):
        return replace(scene, prompt="An opponent's strategy failed, so this game cannot go on. The terminal says why.")
    marks = {
        **scene.picture.marks,
        "picked": controls.picked,
        "hinted": hinted_targets(game.hint.moves, controls) if game.hint else [],
    }
    tableau, glimpsed = (
        _with_the_pickup(scene.picture.tableau, controls),
        peeked if controls.view.phase == "deciding" else {},
    )
    picture = TablePicture(tableau, game.names, YOU, marks, glimpsed, () if game.stopped else controls.targets)
    if game.stopped:
        choices = {RETHINK: "Think again", INSIST: "Play it anyway"}
        return Scene(picture, scene.last_move, f"Tutor: {game.warning}", choices, "warning")
    asking = Scene(picture, scene.last_move, prompt(controls), buttons(controls), can_hint=game.can_hint)
    if game.hint:
        return replace(asking, hint=f"{game.hint.lines[0].move}: {game.hint.lines[0].why}. {game.hint.for_the_game}")
    return replace(asking, passes_itself=controls.view.phase == "snapping")


def _scene_of_a_retry(game: WebGame, retry: Retry) -> Scene:
    leave, picture = {LEAVE: "Back to the game"}, TablePicture.of_view(retry.view, game.names)
    if not (controls := game.controls):
        assert retry.tried
        picture = replace(picture, marks={"played": places_of(retry.tried, YOU)})
        return Scene(picture, retry.title, retry.verdict(retry.tried), {RETHINK: "Try another"} | leave, "retry")
    tableau = _with_the_pickup(picture.tableau, controls)
    picture = replace(picture, tableau=tableau, marks={"picked": controls.picked}, clickable=controls.targets)
    return Scene(picture, retry.title, prompt(controls), buttons(controls) | leave, "retry")


def _scene_of_the_end(game: WebGame, hole: Sequence[events.Event], end: events.HoleEnded) -> Scene:
    """Every card face up, under the hole's last move and its result."""
    scene = _scene_after(game, hole[: hole.index(end)])
    picture = replace(scene.picture, tableau=Tableau.after(game.rules, hole), mover=None, is_over=True)
    result = [f"You score {signed(end.scores[YOU])} for hole {end.hole}.", *score_notes(end, game.names, game.rules)]
    if game.pause:
        return Scene(picture, scene.last_move, " ".join(result), {CONTINUE: "Next hole"})
    winners = Commentary(game.rules, game.names).of(hole[-1])
    return Scene(picture, scene.last_move, " ".join([*result, f"The game is over. {winners}"]), mood="over")


def _with_the_pickup(tableau: Tableau, controls: Controls) -> Tableau:
    """The table with a card that the person has moved, but may still put back."""
    if controls.holds_the_top:
        return replace(tableau, pile=tableau.pile[:-1], holder=YOU, held=tableau.pile[-1])
    if controls.is_refusing and tableau.held:
        return replace(tableau, pile=[*tableau.pile, tableau.held], holder=None, held=None)
    return tableau


def _flights(event: events.Event) -> list[Flight]:
    match event:
        case events.Drew():
            return [(STOCK, HAND)]
        case events.Refused():
            return [(HAND, PILE)]
        case events.Placed(player, source, slot=slot):
            origin = PILE if source == "pile" and player != YOU else HAND
            return [(origin, place_of(player, slot)), (place_of(player, slot), PILE)]
        case events.FailedMatch(player, kept_in=slot):
            return [(HAND, place_of(player, slot) if slot else PILE)]
        case events.ColumnRemoved(player, slots):
            return [(place_of(player, slots[0]), PILE)]
        case events.Swapped(player, slot, opponent, their_slot):
            own, theirs = place_of(player, slot), place_of(opponent, their_slot)
            return [(own, theirs), (theirs, own)]
        case events.Gave(player, slot, opponent, their_slot):
            return [(place_of(player, slot), place_of(opponent, their_slot))]
        case events.Snapped(player, owner, slot, _, right, penalty):
            return [(place_of(owner, slot), PILE)] if right else [(STOCK, place_of(player, each)) for each in penalty]
    return []


def _touched(event: events.Event) -> list[str]:
    """The places to mark as the last move."""
    match event:
        case events.Flipped(player, slot) | events.Placed(player, slot=slot):
            return [place_of(player, slot)]
        case events.Looked(cards=cards):
            return [place_of(*place) for place in cards]
    return [*_shown_to_all(event), *(place for _, place in _flights(event))]


def _shown_to_all(event: events.Event) -> Mapping[str, Card | None]:
    """The cards that everybody sees for a moment, before they lie face down."""
    match event:
        case events.Placed(player, "pile", card, slot=slot):
            return {place_of(player, slot): card}
        case events.FailedMatch(player, shown=shown):
            return {place_of(player, slot): card for slot, card in shown.items()}
        case events.Snapped(_, owner, slot, card, right=False):
            return {place_of(owner, slot): card}
    return {}


def _mover(event: events.Event) -> int | None:
    return getattr(event, "player", None)


def _milliseconds(event: events.Event, is_last: bool) -> int:
    """How long the event stays on the table before the next, or before the person may click."""
    is_a_match = isinstance(event, events.FailedMatch) or (isinstance(event, events.Placed) and event.shed)
    if is_a_match or (isinstance(event, events.Snapped) and not event.right):
        return _LONG
    is_slight = isinstance(event, events.Drew | events.HoleStarted | events.Flipped) or _mover(event) == YOU
    return _BRIEF if is_slight or is_last else _USUAL
