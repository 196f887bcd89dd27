"""A reader's names for strategies, arms and tables: `novices`, `with two jokers`, `at a table of four`."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from golfstat.common.text import assignments, listed, sentence, signed, spelled
from golfstat.rules.cards import TWO
from golfstat.rules.games import Form
from golfstat.rules.key_types import Value
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules
from golfstat.rules.settings import flat_settings
from golfstat.runs.plan import BASE, Arm, Plan, Table
from golfstat.strategies.catalog import PARAMETERS, STRATEGIES
from golfstat.strategies.spec import Spec

_MOST_PHRASES = 2  # in one name; anything longer goes by what was typed
_MOST_KINDS_NAMED = 3
_TAKEN_FOR_GRANTED = ("Golf", "six-card Golf", "six-card Golf with the sudden ending")
_PART_OF_THE_GAME = ("game", "edition", "ending", "holes")  # these are no house rules


def changed_parameters(spec: Spec) -> list[str]:
    """The parameters of a built-in strategy that its spec names."""
    typed = "" if spec.source else spec.label.partition(":")[2]
    return [name for name, _ in assignments(typed) if name in PARAMETERS] if typed else []


def habits(spec: Spec) -> str:
    """What was changed in a built-in strategy, such as `opening one column`. Empty if that is too much to say."""
    phrases = [PARAMETERS[name].phrase(spec.parameters[name]) for name in changed_parameters(spec)]
    return listed(phrases) if 0 < len(phrases) <= _MOST_PHRASES else ""


def players(spec: Spec, count: int = 2) -> str:
    """Players of a strategy in words: `ordinary players`, `novices`, or `ordinary players opening one column`."""
    changed, strategy = habits(spec), STRATEGIES.get(spec.name)
    is_named_plainly = strategy and (changed or spec.label == spec.name)
    noun = (strategy.noun or f"{spec.name} player") if strategy and is_named_plainly else f"{spec.label} player"
    return f"{noun}{'' if count == 1 else 's'} {changed}".strip()


def one_player(spec: Spec) -> str:
    """One player of a strategy in words: `an expert`, or `the strategy mybot.py:MyBot`."""
    if spec.source:
        return f"the strategy {spec.label}"
    noun = players(spec, 1)
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def summary(spec: Spec, form: Form) -> str:
    """How a strategy plays this game, in its own description's words."""
    if spec.source:
        return spec.source.summary
    strategy = STRATEGIES.get(spec.name)
    return strategy.summary_in(form) if strategy else ""


def kind(plan: Plan, among: str | None) -> str:
    """The players at the tables that have this value of `among`."""
    for each in plan.among:
        if each.name == among:
            return players(each.strategy)
    counts = Counter(plan.arms[0].strategies[1:] if plan.arms[0].duel else plan.arms[0].strategies)
    if len(counts) == 1:
        return players(next(iter(counts)))
    if len(counts) > _MOST_KINDS_NAMED:
        return "players of several strategies"
    return listed(f"{spelled(count)} {players(spec, count)}" for spec, count in counts.items())


def everybody(plan: Plan) -> str:
    """All the kinds of player in a run."""
    if len(plan.kinds) > _MOST_KINDS_NAMED:
        return f"{spelled(len(plan.kinds))} kinds of player"
    return listed(kind(plan, among) for among in plan.kinds)


def at_tables(sizes: Iterable[int]) -> str:
    """Table sizes in words: `at a table of four`, or `at tables of two and five to eight`."""
    ordered, parts = sorted(set(sizes)), []
    for _, pairs in itertools.groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [spelled(size) for _, size in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"at {'a table' if len(ordered) == 1 else 'tables'} of {listed(parts)}"


def size_label(size: int) -> str:
    return f"{size} players"


def kind_label(plan: Plan, among: str | None) -> str:
    return f"Among {kind(plan, among)}"


def table_label(plan: Plan, table: Table) -> str:
    return size_label(table.players) + (f", among {kind(plan, table.among)}" if table.among else "")


def setting(rules: Sequence[Rules]) -> str:
    """What these rules have in common, in a few words: `nine-card Golf with a final round and two jokers`."""
    shared = dict(set.intersection(*(set(_departures(each).items()) for each in rules)))
    if "game" not in shared or len({each.form.title for each in rules}) > 1:
        return "Golf"
    endings = {each.ending for each in rules}
    goes_without_saying = endings == {rules[0].form.defaults.get("ending")}
    extras = [KEYS["ending"].phrase(*endings)] if len(endings) == 1 and not goes_without_saying else []
    if house_rules := _house_rules(rules, shared):
        extras = [*(extras if "ending" in shared else []), *house_rules]
    return f"{rules[0].form.title} with {listed(extras)}" if extras else rules[0].form.title


def whole_game(rules: Rules) -> str:
    """A game with every house rule, and its length: `six-card Golf with a final round over five holes`."""
    departures, length = _departures(rules), ("holes", "play_to")
    in_the_title = ("game", "columns") if rules.form.is_named_for_its_size else ("game",)
    phrases = [_phrase(rules, key, value) for key, value in departures.items() if key not in (*in_the_title, *length)]
    phrases += [_twos(rules)] if rules.jokers_changed_the_twos else []
    played = f" played to {rules.play_to}" if rules.holes == "off" else f" over {KEYS['holes'].phrase(rules.holes)}"
    house_rules = f" with {listed(phrases)}" if phrases else ""
    return rules.form.title + house_rules + (played if departures.keys() & length else "")


def in_setting(plan: Plan, statement: str) -> str:
    """A statement that names the game, unless that is plain six-card Golf or differs from arm to arm."""
    game = setting([arm.rules for arm in plan.arms])
    return statement if game in _TAKEN_FOR_GRANTED else f"in {game}, {statement}"


def _house_rules(rules: Sequence[Rules], shared: dict[str, Value]) -> list[str]:
    """Each by name, unless there are many. What jokers have done to the twos is always said."""
    in_the_title = (*_PART_OF_THE_GAME, "columns") if rules[0].form.is_named_for_its_size else _PART_OF_THE_GAME
    named = [_phrase(rules[0], key, value) for key, value in shared.items() if key not in in_the_title]
    twos = [_twos(rules[0])] if all(each.jokers_changed_the_twos for each in rules) else []
    return [*(named if len(named) <= _MOST_PHRASES else ["house rules"]), *twos]


def _twos(rules: Rules) -> str:
    return KEYS["two_value"].phrase(rules.card_values[TWO])


class ArmName(NamedTuple):
    phrase: str  # in a sentence: `with a final round`
    label: str  # in a chart: `Final round`


def arm_names(plan: Plan) -> dict[str, ArmName]:
    """A name for each arm of a comparison, from the rules in which it differs from the baseline."""
    return _names_of(plan.arms)


@functools.lru_cache(maxsize=4)
def _names_of(arms: tuple[Arm, ...]) -> dict[str, ArmName]:
    baseline, *others = arms
    found = {arm.name: _arm_name(arm, others if arm == baseline else [baseline]) for arm in arms}
    counts = Counter(found.values())
    return {name: each if counts[each] == 1 else _as_typed(name) for name, each in found.items()}


def baseline_phrase(plan: Plan, rival: Arm) -> str:
    """The baseline's name, by only the rules in which one rival differs from it."""
    return _arm_name(plan.arms[0], [rival]).phrase


def varied_key(plan: Plan) -> str:
    """The one rule key in which the arms differ. Empty if they differ in several."""
    key, *others = sorted({key for settings in _differences_by_arm(plan.arms).values() for key in settings}) or [""]
    return "" if others else key


def varied_rule(plan: Plan) -> str:
    """That key in words, such as `joker value`."""
    if varied_key(plan) == "call":
        return f"{plan.form.call}ing"
    return varied_key(plan).replace("closer_", plan.form.say("the {closer}'s ")).replace("_", " ").replace(".", " of ")


def swept_values(plan: Plan) -> dict[str, int]:
    """Each arm's value of that rule, if it is a number in every arm. Otherwise empty."""
    values = {name: value for name, settings in _differences_by_arm(plan.arms).items() for value in settings.values()}
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    return numbers if varied_rule(plan) and len(numbers) == len(plan.arms) else {}


def _arm_name(arm: Arm, rivals: Sequence[Arm]) -> ArmName:
    if arm.name == BASE:
        return ArmName("under the unchanged rules", "Unchanged rules")
    settings, besides = _differing_settings(arm, rivals), _side_effects(arm, rivals)
    game = arm.rules.form.title if settings.pop("game", None) else ""
    phrases = [_phrase(arm.rules, key, value) for key, value in settings.items()]
    if _is_a_file(arm.name) or len(phrases) > _MOST_PHRASES or not (phrases or game):
        typed = f"in {arm.name}" if _is_a_file(arm.name) else arm.name
        return ArmName(f"under the rules {typed}" + (f" (with {listed(besides)})" if besides else ""), arm.name)
    phrases += besides
    if game:
        noun = f"{game} with {listed(phrases)}" if phrases else game
        return ArmName(f"in {noun}", sentence(noun))
    return ArmName(f"with {listed(phrases)}", sentence(listed(phrases).removeprefix("a ").removeprefix("the ")))


def _as_typed(name: str) -> ArmName:
    return ArmName(f"under the rules {name}", name)


def _is_a_file(name: str) -> bool:
    is_a_word = KEYS["ending"].word(name) or KEYS["game"].word(name)
    return name.lower().endswith(".toml") or not ("=" in name or is_a_word)


@functools.lru_cache(maxsize=4)
def _differences_by_arm(arms: tuple[Arm, ...]) -> dict[str, dict[str, Value]]:
    """The settings in which each arm differs from the others. It is cached because it compares every pair of arms."""
    return {arm.name: _differing_settings(arm, arms) for arm in arms}


def _differing_settings(arm: Arm, rivals: Sequence[Arm]) -> dict[str, Value]:
    """The arm's own value of each rule that it or a rival sets otherwise. Another game's defaults do not count."""
    own, everything = _departures(arm.rules), flat_settings(arm.rules.model_dump())
    differing: set[str] = set()
    for rival in rivals:
        theirs = _departures(rival.rules)
        named = own.keys() | (theirs.keys() if rival.rules.game == arm.rules.game else set())
        differing |= {key for key in named if own.get(key) != theirs.get(key)}
    return {key: value for key, value in everything.items() if key in differing}


@functools.lru_cache(maxsize=256)
def _departures(rules: Rules) -> dict[str, Value]:
    """The rules that depart from the game's defaults. A penalty of 0 is only another way to write `none`."""
    settings = flat_settings(rules.settings)
    is_idle = rules.closer_penalty == 0 and "closer_penalty" not in rules.form.defaults
    return {key: value for key, value in settings.items() if not (is_idle and key == "closer_penalty")}


def _side_effects(arm: Arm, rivals: Sequence[Arm]) -> list[str]:
    """What else an arm's rules have changed. A name that left it out would credit those rules with its effect.

    Of two arms, the one that has the unusual twos or more packs says so. The unchanged rules never do.
    """
    rules, effects = arm.rules, []
    for rival in rivals:
        theirs, rival_is_base = rival.rules, rival.name == BASE
        if (theirs.game, theirs.cards) != (rules.game, rules.cards):
            continue
        twos_differ = rules.twos_follow_the_jokers and theirs.card_values[TWO] != rules.card_values[TWO]
        if twos_differ and theirs.twos_follow_the_jokers and (rules.jokers_changed_the_twos or rival_is_base):
            effects.append(_twos(rules))
        extra_packs = sum(rules.packs_for(size) - theirs.packs_for(size) for size in arm.players)
        if rules.packs == theirs.packs == "auto" and (extra_packs > 0 or (extra_packs and rival_is_base)):
            effects.append("more packs" if extra_packs > 0 else "fewer packs")
    return list(dict.fromkeys(effects))


def _phrase(rules: Rules, key: str, value: Value) -> str:
    name, _, rank = key.partition(".")
    if name == "cards" and rank:
        return f"{spelled(int(value))} of the card {signed(int(rank))}"
    kinds = rules.deck.kinds(rank) if rank else []
    cards = "kings" if len(kinds) > 1 else rules.deck.spoken(kinds[0], plural=True) if kinds else ""
    return KEYS[name].phrase(value, cards=cards)
