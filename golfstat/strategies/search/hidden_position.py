"""A typed position with hidden cards: its view, and the moves that are worth telling apart."""

from collections.abc import Iterator, Sequence

from golfstat.engine import actions
from golfstat.engine.hidden import view as hidden
from golfstat.engine.jit.compiler import Record, new_record
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE, rulebook
from golfstat.rules.effects import same_slots
from golfstat.rules.layouts import Position
from golfstat.rules.model import Rules


def view_of(rules: Rules, position: Position) -> Record:
    """The first layout is to move. A card that the player knows is taken to be known to its owner, and to no other."""
    view, (layouts, pile, drawn, turn, knocked) = new_record(hidden.VIEW), position
    view["rules"], view["faces"], view["sighting"] = rulebook(rules, len(layouts)), DOWN, hidden.NEVER_SEEN
    for seat, cards in enumerate(layouts):
        known = [slot for slot, card in enumerate(cards) if card is not None]
        view["faces"][seat, known], view["seen_by"][seat, known] = [cards[slot] for slot in known], 1 | 1 << seat
        now = turn * len(layouts) * hidden.SIGHTINGS_A_TURN + seat * LAYOUT_SIZE
        view["sighting"][seat, known] = [now + slot for slot in known]
        view["filled"][seat], view["owner_knows"][seat] = (1 << len(cards)) - 1, sum(1 << slot for slot in known)
    view["width"], view["turns"], view["turn"] = max(map(len, layouts)), turn, turn * len(layouts)
    view["closer"], view["last_turns"] = knocked or actions.NOBODY, knocked - 1
    view["buried"][: len(pile) - 1], view["buried_size"], view["top"] = pile[:-1], len(pile) - 1, pile[-1]
    view["phase"], view["held"] = (actions.CHOOSING, DOWN) if drawn is None else (actions.HOLDING, drawn)
    view["stock_size"] = view["rules"]["deck_size"] - sum(map(len, layouts)) - len(pile) - (drawn is not None)
    return view


def twins_in(rules: Rules, position: Position) -> dict[int, int]:
    """Each action to weigh, and the first that makes the same move. A use of a power stands for refusing the card."""
    own, verb = position.layouts[0], actions.TAKE if position.drawn is None else actions.PLACE
    first = same_slots(rules, own)
    twins = {verb + slot: verb + first[slot] for slot in range(len(own))}
    others = [verb + match for match in _matches(rules, own)]
    if position.drawn is not None:
        others += [actions.REFUSE, *_uses(rules, position, rules.card_powers[position.drawn])]
    else:
        others += [actions.DRAW, *([actions.CALL] if rules.call != "after-turn" and not position.knocked else [])]
    return twins | {action: action for action in others}


def _matches(rules: Rules, own: Sequence[int | None]) -> Iterator[int]:
    ranks = [None if card is None else rules.deck.ranks[card] for card in own]
    for rank in dict.fromkeys(ranks) if rules.shedding == "match" else ():
        first, *others = (slot for slot, each in enumerate(ranks) if each == rank)
        if others and rank is not None:
            yield first + (sum(1 << slot for slot in others) << hidden.ALSO_AT)


def _uses(rules: Rules, position: Position, power: str) -> list[int]:
    """Of slots that are alike, only the first is named."""
    layouts, locked = position.layouts, position.knocked if rules.closer_locked == "yes" else 0
    own = sorted(set(same_slots(rules, layouts[0])))
    targets = {
        (seat << hidden.THEIR_SEAT_AT) + (slot << hidden.THEIR_SLOT_AT): cards[slot]
        for seat, cards in enumerate(layouts)
        for slot in sorted(set(same_slots(rules, cards)))
        if seat not in (0, locked)
    }
    return {
        "peek": [hidden.PEEK + slot for slot in own if layouts[0][slot] is None],
        "spy": [hidden.SPY + target for target, card in targets.items() if card is None],
        "swap": [hidden.SWAP + slot + target for slot in own for target in targets],
        "look-swap": [hidden.LOOK + slot + target for slot in own for target in targets],
    }.get(power, [])
