"""The reasons for a move with hidden cards. They take the player to remember all that they were shown."""

from collections.abc import Iterator

from golfstat.coach.reasons.shared import Fault, change_of_score, covering, mean_of, risk_of_a_penalty, unseen_cards
from golfstat.common.text import signed, spelled
from golfstat.game.move import Card, Layout, Move, Played
from golfstat.game.view import View
from golfstat.game.wording import place_in_words, slots_in_words, spoken
from golfstat.rules.games import MAX_HAND
from golfstat.rules.prose import POWER_EFFECTS

Place = tuple[int, int]  # a player, and a slot

_PASSING = {"calling": "plays on", "power": "uses no power", "deciding": "leaves both cards where they are"}


def clauses(view: View, move: Move) -> Iterator[str]:
    card, own, theirs = view.drawn or view.top, _own(view, move), _theirs(move)
    if move.kind == "draw":
        yield f"the unseen cards average {signed(mean_of(unseen_cards(view)))}"
    elif move.kind == "refuse" and card:
        yield f"lets you {POWER_EFFECTS[card.power]}" if card.power in POWER_EFFECTS else "keeps your cards as they are"
        yield from _snap_after(view, card, view.layout)
    elif move.kind in ("take", "place") and card and move.slot:
        yield from _of_a_claim(view, card, move) if move.also else _of_placing(view, card, move.slot)
    elif move.kind == "knock":
        yield from _of_knocking(view)
    elif move.kind == "skip":
        yield _PASSING.get(view.phase) or _of_passing_a_snap(view)
    elif move.kind in ("peek", "spy", "look"):
        yield from (_of_looking(view, place) for place in (own, theirs) if place)
    elif move.kind == "snap" and theirs:
        yield _of_a_snap(view, theirs)
    elif own:
        yield from _of_handing_over(view, own, theirs)


def forgotten(view: View, move: Move) -> list[Place]:
    """The places of the remembered cards that make a move plainly wrong, so that the player may have forgotten them."""
    card, own, theirs = view.drawn or view.top, _own(view, move), _theirs(move)
    places = [place for place in (own, theirs) if place]
    if move.kind == "skip":
        places = matches_seen(view) if view.phase == "snapping" else []
    elif move.also:
        places = [(view.player, slot) for slot in (move.slot or 0, *move.also)]
        places = places if len({seen.rank for place in places if (seen := _card_at(view, place))}) > 1 else []
    elif move.kind in ("take", "place", "swap") and own:
        old, new = _card_at(view, own), _card_at(view, theirs) if theirs else card
        places = places if old and new and new.value > old.value and view.phase != "deciding" else []
    elif not (move.kind in ("peek", "spy") or (move.kind == "snap" and theirs not in matches_seen(view))):
        places = []
    return [
        (player, slot) for player, slot in places if view.layouts[player][slot] and slot not in view.face_up[player]
    ]


def where(view: View, place: Place) -> str:
    return f"slot {place[1]}" if place[0] == view.player else place_in_words(*place)


def _own(view: View, move: Move) -> Place | None:
    return (view.player, move.slot) if move.slot else None


def _theirs(move: Move) -> Place | None:
    return (move.player, move.their_slot) if move.player and move.their_slot else None


def _card_at(view: View, place: Place) -> Card | None:
    return view.layouts[place[0]][place[1]]


def _of_placing(view: View, card: Card, slot: int) -> Iterator[str]:
    old, after = view.layout[slot], {**view.layout, slot: card}
    yield f"replaces your {spoken(old, view.rules)}" if old else covering(card, unseen_cards(view))
    yield change_of_score(view.score(after) - view.score(view.layout)) if old else "leaves you knowing that slot"
    yield from _snap_after(view, old, after)
    if slot in view.matched(after) - view.matched(view.layout):
        yield f"pairs your {spoken(card, view.rules)}"
    elif view.rules.shedding != "none" and sum(bool(each and each.rank == card.rank) for each in after.values()) > 1:
        yield f"gives your {spoken(card, view.rules)} a twin to be shed with"


def _snap_after(view: View, discard: Card | None, layout: Layout) -> Iterator[str]:
    if (
        view.rules.shedding == "snap"
        and discard
        and any(card and card.rank == discard.rank for card in layout.values())
    ):
        yield f"offers a snap of your {spoken(discard, view.rules)}"


def _of_a_claim(view: View, card: Card, move: Move) -> Iterator[str]:
    cards = [view.layout[slot] for slot in (move.slot or 0, *move.also)]
    known = list(filter(None, cards))
    if len({each.rank for each in known}) > 1:
        yield Fault("claims a match of cards that you have seen to differ")
    elif None in cards:
        yield Fault("claims a match with a card that you have not seen")
    else:
        yield f"sheds your {spelled(len(known))} {spoken(known[0], view.rules, plural=True)}"
        yield change_of_score(card.value - sum(each.value for each in known))


def _of_knocking(view: View) -> Iterator[str]:
    unknown, score = list(view.layout.values()).count(None), view.score(view.layout)
    clause = f"{view.rules.form.call}s on {signed(score)}"
    yield (
        Fault(f"{clause} and {spelled(unknown)} card{'s' * (unknown > 1)} that you have not seen")
        if unknown
        else clause
    )
    yield from risk_of_a_penalty(view, score, is_certain=not unknown)
    inferences = (clause for player in view.opponents for clause in _inference(view, player))
    yield from list(inferences)[:1]


def matches_seen(view: View) -> list[Place]:
    """The cards that the player may snap, and has seen to match the pile."""
    rank, allowed = view.top and view.top.rank, filter(None, map(_theirs, view.moves))
    return [place for place in allowed if (card := _card_at(view, place)) and card.rank == rank]


def _of_passing_a_snap(view: View) -> str:
    seen = matches_seen(view)
    return Fault(f"passes up the match that you saw in {where(view, seen[0])}") if seen else "you know of no match"


def _of_a_snap(view: View, place: Place) -> str:
    card = _card_at(view, place)
    if not card:
        return Fault("risks a penalty card on one that you have not seen")
    if place not in matches_seen(view):
        return Fault(f"throws the {spoken(card, view.rules)} that you saw there, which does not match")
    gift = "" if place[0] == view.player else ", and lets you give them a card"
    return f"throws the {spoken(card, view.rules)} that you saw there{gift}"


def _of_looking(view: View, place: Place) -> str:
    if card := _card_at(view, place):
        return Fault(f"shows the {spoken(card, view.rules)} that you have already seen in {where(view, place)}")
    return f"shows {where(view, place)}, which you have not seen"


def _of_handing_over(view: View, own: Place, theirs: Place | None) -> Iterator[str]:
    given, got = _card_at(view, own), theirs and _card_at(view, theirs)
    clause = f"gives away your {spoken(given, view.rules)}" if given else "gives away a card that you have not seen"
    clause += f" for their {spoken(got, view.rules)}" if got else ""
    is_low = given and given.value < (got.value if got else mean_of(unseen_cards(view)))
    yield Fault(clause) if is_low else clause
    if theirs and not got:
        player, slot = theirs
        if slot in view.seen_by_owner[player]:
            yield from _inference(view, player, slot)
        else:
            yield f"P{player} has not seen theirs either"


def _inference(view: View, player: int, only: int | None = None) -> Iterator[str]:
    """What a player's refusals say of the cards that they know and the viewer does not. The lowest refusal says most.

    A card with a power says nothing, since it may have been refused for that.
    """
    slots = {slot for slot in view.seen_by_owner[player] if not view.layouts[player][slot] and only in (None, slot)}
    mean, found = mean_of(unseen_cards(view)), []
    for played in reversed(view.history):
        slots -= _touched(played, player)
        card = played.top_after
        if slots and played[:2] == (player, Move.refuse()) and card and card.power == "none" and card.value < mean:
            found.append((card.value, -len(slots), card, sorted(slots)))
    if found:
        *_, card, kept = min(found)
        they_are = "they are" if len(kept) > 1 else "it is"
        yield f"P{player} kept {slots_in_words(kept)} over the {spoken(card, view.rules)}, so {they_are} probably low"


def _touched(played: Played, player: int) -> set[int]:
    """The slots of a player whose cards this move may have changed, or first shown to them."""
    move = played.move
    own = {move.slot or 0, *move.also} if played.player == player else set()
    if (played.player == player and (move.also or move.kind == "snap")) or move.kind == "give":
        return set(range(1, 1 + MAX_HAND))  # a card may have come to any empty slot
    return own | ({move.their_slot or 0} if move.player == player and move.kind != "spy" else set())
