"""Find the combinations of rules that mean nothing, so that each is refused by name."""

from collections.abc import Iterator

from golfstat.rules import cards
from golfstat.rules.keys import KEYS, RuleFields


def problems_with(rules: RuleFields) -> Iterator[str]:
    form = rules.form
    for name, field in type(rules).model_fields.items():
        if not KEYS[name].applies_to(rules.game) and getattr(rules, name) != field.default:
            yield f"{name} means nothing in {form.title}."
    yield from _of_hidden_cards(rules) if form.hidden else _of_open_cards(rules)
    if rules.pairs == "lines" and form.rows != 3:
        yield f"pairs=lines needs the three rows of game=nine, not game={rules.game}."
    for key, bonus in (("four_of_a_kind", rules.four_of_a_kind), ("square", rules.square)):
        if bonus != "off" and form.rows != 2:
            yield f"{key} needs a layout of two rows, and game={rules.game} has {form.rows}."
        if bonus != "off" and rules.pairs != "column":
            yield f"{key} needs pairs=column, not pairs={rules.pairs}."
    if (rules.closer_tie, rules.closer_wins_ties) == ("beaten", "yes"):
        yield "closer_tie=beaten contradicts closer_wins_ties=yes. Add closer_wins_ties=no."
    if rules.holes == rules.play_to == "off":
        yield "With holes and play_to both off, a game never ends. Set one of them."


def _of_open_cards(rules: RuleFields) -> Iterator[str]:
    form = rules.form
    if rules.opening_flips >= form.slots:
        yield f"opening_flips={rules.opening_flips} hides no card: {form.title} allows 0 to {form.slots - 1}."


def _of_hidden_cards(rules: RuleFields) -> Iterator[str]:
    form = rules.form
    if rules.ending == "sudden":
        yield f"ending=sudden means nothing in {form.title}: after a {form.call}, the others always get one more turn."
    if rules.call == "off":
        yield f"call=off means nothing in {form.title}, where only a {form.call} ends a hole."
    if rules.opening_flips > form.slots:
        yield f"opening_flips={rules.opening_flips} is more cards than {form.title} deals: it allows 0 to {form.slots}."
    if rules.pairs != "none" and (rules.shedding != "none" or form.deck is cards.CAMBIO):
        yield f"pairs={rules.pairs} needs shedding=none, and a deck with one kind of king."
