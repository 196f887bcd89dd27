"""The reasons for a move in the open forms."""

from collections import Counter
from collections.abc import Iterator

from golfstat.coach.reasons.shared import Fault, change_of_score, covering, mean_of, risk_of_a_penalty, unseen_cards
from golfstat.common.text import signed, spelled
from golfstat.game.move import Card, Layout, Move
from golfstat.game.view import View
from golfstat.game.wording import spoken


def clauses(view: View, move: Move) -> Iterator[str]:
    for part in (_for_the_ending, _for_your_cards, _for_the_next_player):
        yield from part(view, move)


def _for_your_cards(view: View, move: Move) -> Iterator[str]:
    card = view.drawn or view.top
    if move.kind == "draw":
        yield _of_the_stock(view)
    elif move.kind == "flip" and move.slot:
        yield f"turns up a card {_where(view, move.slot)}"
    elif move.slot and card:
        yield from _of_placing(view, card, move.slot)
    elif move.kind != "knock":
        yield "plays on" if move.kind == "skip" else f"leaves you {_face_down(view.layout)}"


def _of_the_stock(view: View) -> str:
    stock = Counter(view.known_stock) if view.reshuffled else unseen_cards(view)
    if not view.stock_size:
        return "the stock is empty"
    matching = sum(count for card, count in stock.items() if _match_gain(view, view.layout, card) is not None)
    chance = f", and {matching} of the {stock.total()} unseen cards would make a match" if matching else ""
    return f"a draw averages {signed(mean_of(stock))}{'' if view.reshuffled else chance}"


def _where(view: View, slot: int) -> str:
    shown = [card for other in _column_of(view, slot) if (card := view.layout[other])]
    return f"in the column of your {spoken(shown[0], view.rules)}" if shown else "in a new column"


def _of_placing(view: View, card: Card, slot: int) -> Iterator[str]:
    before, old = view.layout, view.layout[slot]
    after = {**before, slot: card}
    if card == old:
        yield Fault("changes nothing")
        return
    if old and len(view.matched(before) - view.matched(after)) > 1:
        yield Fault(f"breaks up your {spoken(old, view.rules, plural=True)}")
    if _makes_a_match(view, before, after, slot):
        match = _of_a_match(view, card)
        yield Fault(f"{match}, and so wastes their minus") if _cancels_a_minus(view, card) else match
    elif view.rules.pairs in ("column", "lines") and [after[each] for each in _column_of(view, slot)].count(card) > 1:
        yield f"puts two {spoken(card, view.rules, plural=True)} in a column"
    elif not old:
        yield covering(card, unseen_cards(view) - Counter(view.known_stock), f" {_where(view, slot)}")
        has_more_turns = not view.closer and list(before.values()).count(None) > 1
        if has_more_turns and view.rules.pairs != "none" and card.value > 0 and (twins := unseen_cards(view)[card]):
            yield f"{spelled(twins)} more {spoken(card, view.rules, plural=twins > 1)} may yet match it"
    if old:
        change = view.score(after) - view.score(before)
        yield change_of_score(change)
        if abs(change) <= 1 and view.rules.pairs != "none" and slot not in view.matched(before) | view.matched(after):
            yield from _of_the_chances(view, card, old)


def _of_the_chances(view: View, card: Card, old: Card) -> Iterator[str]:
    """Between two cards that score alike, the one with more unseen twins is easier to match."""
    unseen = unseen_cards(view)
    if unseen[card] != unseen[old]:
        new, former = (
            f"{spelled(unseen[each])} {spoken(each, view.rules, plural=unseen[each] != 1)}" for each in (card, old)
        )
        yield f"{new} still unseen, against {former}"


def _cancels_a_minus(view: View, card: Card) -> bool:
    return card.value < 0 and view.rules.cancels(view.rules.deck.names.index(card.name))


def _face_down(layout: Layout) -> str:
    count = list(layout.values()).count(None)
    return f"{spelled(count)} card{'' if count == 1 else 's'} face down"


def _of_a_match(view: View, card: Card) -> str:
    if view.rules.removes_columns:
        return f"clears a column of {spoken(card, view.rules, plural=True)}"
    if view.rules.form.rows == 2:
        return f"pairs your {spoken(card, view.rules)}"
    return f"makes {spelled(view.rules.form.rows)} {spoken(card, view.rules, plural=True)}"


def _for_the_ending(view: View, move: Move) -> Iterator[str]:
    if not _closes(view, move):
        return
    placed = {move.slot or 0: view.drawn or view.top} if move.kind in ("take", "place") else {}
    own, lowest = view.score({**view.layout, **placed}), min(view.score(view.layouts[each]) for each in view.opponents)
    rival = f"their {signed(lowest)}" if len(view.opponents) == 1 else f"{signed(lowest)} at best"
    how = f"knocks with {_face_down(view.layout)} and" if move.kind == "knock" else "goes out with"
    clause = f"{how} {signed(own)} showing, against {rival}"
    yield Fault(clause) if own > lowest else clause
    yield from risk_of_a_penalty(view, own, is_certain=bool(placed))


def _for_the_next_player(view: View, move: Move) -> Iterator[str]:
    """Whether the move leaves on the pile, or keeps off it, a card that would make a match for the next player."""
    following, offered = view.opponents[0], view.drawn or view.top
    if _is_the_last_move(view, move) or view.phase == "opening" or move.kind == "draw":
        return
    who, left = "them" if len(view.opponents) == 1 else f"P{following}", _left_on_the_pile(view, move)
    if left and _needs(view, following, left):
        yield Fault(f"would hand {who} the {spoken(left, view.rules)} that they need")
    elif offered and left != offered and move.kind != "flip" and _needs(view, following, offered):
        yield f"keeps from {who} the {spoken(offered, view.rules)} that they need"


def _is_the_last_move(view: View, move: Move) -> bool:
    finished = view.turn if view.phase == "calling" else view.turn + 1
    meets_the_limit = finished >= view.rules.turn_limit * len(view.totals)
    return (
        view.opponents[0] == view.closer or meets_the_limit or (_closes(view, move) and view.rules.ending == "sudden")
    )


def _left_on_the_pile(view: View, move: Move) -> Card | None:
    """The pile's top card after a move, or None if that depends on a face-down card."""
    card, slot = view.drawn or view.top, move.slot
    if not slot:
        return card
    others = {view.layout[each] for each in _column_of(view, slot) if each != slot}
    clears_with = others.pop() if view.rules.removes_columns and len(others) == 1 else None
    if move.kind == "flip":
        return None if clears_with else card
    return card if card == clears_with else view.layout[slot]


def _closes(view: View, move: Move) -> bool:
    face_down = [slot for slot, card in view.layout.items() if not card]
    return move.kind == "knock" or (face_down == [move.slot] and not view.closer)


def _needs(view: View, player: int, card: Card) -> bool:
    return (_match_gain(view, view.layouts[player], card) or 0) > 0


def _match_gain(view: View, layout: Layout, card: Card) -> int | None:
    """The most that a card could take off the score that a layout shows, by making a match. None if it makes none."""
    trials = ((slot, {**layout, slot: card}) for slot in layout if card in layout.values())
    scores = [view.score(after) for slot, after in trials if _makes_a_match(view, layout, after, slot)]
    return view.score(layout) - min(scores) if scores else None


def _makes_a_match(view: View, before: Layout, after: Layout, slot: int) -> bool:
    """Whether more cards of the kind that is now in `slot` are matched than before."""

    def count(layout: Layout) -> int:
        return sum(layout[each] == after[slot] for each in view.matched(layout))

    return count(after) > count(before)


def _column_of(view: View, slot: int) -> tuple[int, ...]:
    return next(column for column in view.columns if slot in column)
