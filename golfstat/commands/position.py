"""A position, as people type it."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from golfstat.coach.playouts import TypedLayout
from golfstat.coach.standings import Standings
from golfstat.common.errors import InputError, option, option_with
from golfstat.common.text import quoted, read_count, whole_number
from golfstat.rules.cards import REMOVED
from golfstat.rules.layouts import Cards, Position, as_text, read_cards, read_layout, refuse_impossible
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, as_list, chosen_rules

if TYPE_CHECKING:
    from golfstat.game.view import View


_USUAL_TURN, _LATEST_TURN = 2, 20
_LARGEST_TOTAL = 100_000


def position(
    layout: Cards, *, opponent: str | Sequence[str], pile: Cards, drawn: Cards = None, **options: Unpack[RuleOptions]
) -> "View":
    """The view of player 1, who is to move, in a position that is typed as for `advise`."""
    rules = chosen_rules(options)
    if rules.form.hidden:
        raise InputError(f"position() takes only the open forms. For {rules.form.title}, step a golfstat.Game.")
    typed = read_position(rules, layout, opponent, pile, drawn)
    from golfstat.game.view_context import typed_view  # it loads numba
    from golfstat.strategies.search.adviser import view_of

    return typed_view(rules, view_of(rules, typed))


def read_position(rules: Rules, layout: Cards, opponent: str | Sequence[str], pile: Cards, drawn: Cards) -> Position:
    if not opponent:
        unseen = " / ".join([" ".join("?" * rules.form.columns)] * rules.form.rows)
        example = option_with("opponent", f'"{unseen}"')
        raise InputError(f"Give at least one {option('opponent')}, as in {example}.")
    layouts = [read_layout(as_text(typed), rules) for typed in (layout, *as_list(opponent))]
    discards, held = _face_up(pile, rules, "pile"), [] if drawn is None else _face_up(drawn, rules, "drawn")
    if len(held) > 1:
        raise InputError(f"{option('drawn')} is one card, not {quoted(drawn)}.")
    if rules.removes_columns:
        discards = [card for layout in layouts for card in _remove_matched_columns(layout, rules)] + discards
    _refuse_impossible(rules, layouts, discards + held)
    return Position(layouts, discards, held[0] if held else None)


def with_turn_and_knock(
    position: Position, rules: Rules, turn: int | str | None, knocked: int | str | None
) -> Position:
    """The position with the turns played and who has knocked, which only the hidden-card games take."""
    if not rules.form.hidden:
        if turn is not None or knocked is not None:
            raise InputError(f"{option('knocked' if turn is None else 'turn')} is for the games with hidden cards.")
        return position
    latest = min(_LATEST_TURN, rules.turn_limit - 1)
    turns = min(_USUAL_TURN, latest) if turn is None else read_count(turn, 0, latest, "turn")
    if knocked is not None and len(position.layouts) == 2 and whole_number(knocked) != 1:
        raise InputError(f"{option('knocked')} counts your opponents, and you have one. Give {option('knocked', 1)}.")
    closer = 0 if knocked is None else read_count(knocked, 1, len(position.layouts) - 1, "knocked")
    if closer and not turns:
        raise InputError(f"A {rules.form.call} takes a turn, so {option('knocked')} needs {option('turn', 1)} or more.")
    return position._replace(turn=turns, knocked=closer)


def read_standings(
    rules: Rules, players: int, totals: str | Sequence[int] | None, hole: int | str | None
) -> Standings | None:
    if totals is None:
        if hole is not None:
            raise InputError(f"{option('hole')} needs {option('totals')}, as in {option('totals', '40,52')}.")
        return None
    typed = re.split(r"[,;\s]+", totals.strip(" ,")) if isinstance(totals, str) else as_list(totals)
    if len(typed) != players:
        raise InputError(f"{option('totals')} needs {players} numbers: yours, and then each opponent's.")
    highest = _LARGEST_TOTAL if rules.play_to == "off" else int(rules.play_to)
    read = [read_count(each, -_LARGEST_TOTAL, highest, "totals") for each in typed]
    if rules.holes == "off":
        return Standings(read, None)
    if hole is None and rules.holes > 1:
        raise InputError(
            f"{option('totals')} needs {option('hole')}: which of the {rules.holes} holes is being played."
        )
    return Standings(read, int(rules.holes) - read_count(1 if hole is None else hole, 1, int(rules.holes), "hole"))


def _face_up(typed: Cards, rules: Rules, name: str) -> list[int]:
    cards = read_cards(as_text(typed), rules.deck)
    if not cards or None in cards:
        raise InputError(f"{option(name)} needs a face-up card, such as {option(name, 9)}, not {quoted(typed)}.")
    return [card for card in cards if card is not None]


def _remove_matched_columns(layout: TypedLayout, rules: Rules) -> list[int]:
    """Take out any matched column that was typed as if it were still there. Returns its cards."""
    removed, columns = [], rules.form.columns
    for column in range(columns):
        card, *others = layout[column::columns]
        if card is not None and card != REMOVED and set(others) == {card}:
            removed += [card] * rules.form.rows
            layout[column::columns] = [REMOVED] * rules.form.rows
    return removed


def _refuse_impossible(rules: Rules, layouts: list[TypedLayout], loose: list[int]) -> None:
    cards = [card for layout in layouts for card in layout if card != REMOVED] + list(loose)
    refuse_impossible(cards, rules, len(layouts))
    if len(cards) > sum(rules.pack) * rules.packs_for(len(layouts)):
        raise InputError("The layouts and the pile hold more cards than the deck does.")
    if None not in layouts[0] and not rules.form.hidden:
        raise InputError("Your layout has no face-down card, so you have gone out and have no move. Write them as ?.")
    if rules.ending == "sudden" and any(None not in layout for layout in layouts):
        advice = f"For a last turn, add {option('ending', 'final-round')}."
        raise InputError(f"An opponent has gone out, so the hole is over. {advice}")
