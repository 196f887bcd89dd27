"""How each event is shown: which cards move, which show for a moment, and for how long."""

from collections.abc import Mapping

from golfstat.game import events
from golfstat.game.card import Card
from golfstat.game.session import YOU
from golfstat.report.table_picture import HAND, PILE, STOCK, place_of

Flight = tuple[str, str]  # the place that a card leaves, and the place that it reaches

_BRIEF, _USUAL, _LONG = 450, 1100, 2200  # milliseconds


def flights(event: events.Event) -> list[Flight]:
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


def touched(event: events.Event) -> list[str]:
    """The places to mark as the last move."""
    match event:
        case events.Flipped(player, slot) | events.Placed(player, slot=slot):
            return [place_of(player, slot)]
        case events.Looked(cards=cards):
            return [place_of(*place) for place in cards]
    return [*shown_to_all(event), *(place for _, place in flights(event))]


def shown_to_all(event: events.Event) -> Mapping[str, Card | None]:
    """The cards that everybody sees for a moment, before they lie face down."""
    match event:
        case events.Placed(player, "pile", card, slot=slot):
            return {place_of(player, slot): card}
        case events.FailedMatch(player, shown=shown):
            return {place_of(player, slot): card for slot, card in shown.items()}
        case events.Snapped(_, owner, slot, card, right=False):
            return {place_of(owner, slot): card}
    return {}


def mover(event: events.Event) -> int | None:
    return getattr(event, "player", None)


def milliseconds(event: events.Event, is_last: bool) -> int:
    """How long the event stays on the table before the next, or before the person may click."""
    if isinstance(event, events.FailedMatch) or (isinstance(event, events.Snapped) and not event.right):
        return _LONG
    is_slight = isinstance(event, events.Drew | events.HoleStarted | events.Flipped) or mover(event) == YOU
    return _BRIEF if is_slight or is_last else _USUAL
