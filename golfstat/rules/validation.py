"""Find the combinations of rules that mean nothing, so that each is refused by name."""

from collections.abc import Iterator

from golfstat.common.text import counted, listed
from golfstat.rules import cards
from golfstat.rules.games import MAX_CARDS, MAX_SLOTS
from golfstat.rules.keys import COLUMNS_IN_A_SET, KEYS, RuleFields


def problems_with(rules: RuleFields) -> Iterator[str]:
    form = rules.form
    for name, field in type(rules).model_fields.items():
        if not KEYS[name].applies_to(rules.game) and getattr(rules, name) != field.default:
            yield f"{name} means nothing in {form.title}."
    yield from _of_hidden_cards(rules) if form.hidden else _of_open_cards(rules)
    if rules.pairs == "lines" and (form.rows, form.columns) != (3, 3):
        yield f"pairs=lines needs three rows of three, as in game=nine, and this layout has {_shape(rules)}."
    yield from _of_set_bonuses(rules)
    if (rules.closer_tie, rules.closer_wins_ties) == ("beaten", "yes"):
        yield "closer_tie=beaten contradicts closer_wins_ties=yes. Add closer_wins_ties=no."
    if rules.holes == rules.play_to == "off":
        yield "With holes and play_to both off, a game never ends. Set one of them."


def _of_open_cards(rules: RuleFields) -> Iterator[str]:
    form = rules.form
    if form.slots > MAX_SLOTS:
        yield f"rows={form.rows} and columns={form.columns} make {form.slots} slots, and the limit is {MAX_SLOTS}."
    if rules.opening_flips >= form.slots:
        yield f"opening_flips={rules.opening_flips} hides no card: {form.title} allows 0 to {form.slots - 1}."
    if form.deck.is_numbered:
        yield from _of_a_numbered_deck(rules)
    if rules.matched_columns == "removed":
        yield from _of_removed_columns(rules)
    if _is_a_house_rule(rules, "first_starter") and rules.first_starter != "rotates" and not rules.opening_flips:
        yield "first_starter=highest-showing needs a card to show, and opening_flips is 0."


def _of_a_numbered_deck(rules: RuleFields) -> Iterator[str]:
    kinds, size = len(rules.form.deck.names), sum(rules.form.deck.counts)
    if kinds > cards.MAX_KINDS:
        yield f"[cards] has {kinds} kinds of card, and the limit is {cards.MAX_KINDS}."
    packs = 1 if rules.packs == "auto" else rules.packs
    if size * packs > MAX_CARDS:
        yield f"That is a deck of {size * packs:,} cards, in {counted(packs, 'pack')}, and the limit is {MAX_CARDS}."
    for key in ("jokers", "joker_value", "two_value"):
        if _is_a_house_rule(rules, key):
            yield f"{key} needs cards=standard. Numbered cards have no jokers, and each scores its number."


def _of_removed_columns(rules: RuleFields) -> Iterator[str]:
    if rules.pairs != "column":
        yield f"matched_columns=removed needs pairs=column, not pairs={rules.pairs}."
    needed = [f"{key}=off" for key in rules.set_bonuses]
    needed += ["negative_pair=cancels"] if rules.negative_pair == "keeps" else []
    if needed:
        yield f"matched_columns=removed makes every matched column score 0, so it needs {','.join(needed)}."


def _of_set_bonuses(rules: RuleFields) -> Iterator[str]:
    form, bonuses = rules.form, rules.set_bonuses
    without = ",".join(f"{key}=off" for key in bonuses if not _is_a_house_rule(rules, key))
    advice = f" To do without the bonuses of {form.title}, add {without}." if without else ""
    for key in bonuses:
        if form.rows != 2:
            yield f"{key} needs a layout of two rows, and this one has {form.rows}.{advice}"
        if rules.pairs != "column":
            yield f"{key} needs pairs=column, not pairs={rules.pairs}.{advice}"
        if form.columns < COLUMNS_IN_A_SET[key] and _is_a_house_rule(rules, key):
            yield f"{key} needs {COLUMNS_IN_A_SET[key]} columns, and this layout has {form.columns}."
    if rules.kept_pair_bonus == "yes" and _is_a_house_rule(rules, "kept_pair_bonus") and not bonuses:
        yield f"kept_pair_bonus=yes needs a bonus to earn: set {listed(COLUMNS_IN_A_SET, 'or')}."


def _is_a_house_rule(rules: RuleFields, key: str) -> bool:
    """Whether a key departs from the game's own default."""
    return bool(getattr(rules, key) != rules.form.defaults.get(key, RuleFields.model_fields[key].default))


def _shape(rules: RuleFields) -> str:
    return f"{rules.form.rows} rows of {rules.form.columns}"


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
