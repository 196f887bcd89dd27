"""The sentences of `choose`: one recommendation, and its warnings."""

from collections.abc import Iterator, Sequence

from golfstat.choosing.choice import Choice
from golfstat.choosing.profile import TRAITS, Profile
from golfstat.choosing.wishes import Wish
from golfstat.common.errors import option
from golfstat.common.text import counted, listed, sentence, spelled
from golfstat.report import names, numbers
from golfstat.report.statements import fullest, paragraph

_USUAL_TRAITS = ("minutes", "novice_wins")
_HABITS = {"racing_gain": "it pays to {go_out} at the first chance", "stalling_gain": "it pays never to {go_out}"}
# For each trait: a bound on it, and the goals of least and of most.
_WISHES = {
    "minutes": ("{bound} minute{s}", "the shortest game", "the longest game"),
    "novice_wins": (
        "a beginner winning {bound} game{s} in 100",
        "a beginner's worst chance",
        "a beginner's best chance",
    ),
    "comebacks": ("comebacks in {bound} game{s} in 100", "the fewest comebacks", "the most comebacks"),
    "idle_turns": ("{bound} idle turn{s} in 100", "the fewest idle turns", "the most idle turns"),
    "first_seat_edge": ("a first seat's edge of {bound}", "the worst first seat", "the best first seat"),
    "racing_gain": ("a racing gain of {bound}", "racing at its weakest", "racing at its strongest"),
    "stalling_gain": ("a stalling gain of {bound}", "stalling at its weakest", "stalling at its strongest"),
}
_MOST_WARNINGS = 3
_FEW_GAMES = 200


def game_of(profile: Profile) -> str:
    return names.whole_game(profile.candidate.rules)


def wish_in_words(wish: Wish) -> str:
    bound, least, most = _WISHES[wish.trait]
    if wish.limit is None:
        return most if wish.way > 0 else least
    limit = numbers.scale_of(TRAITS[wish.trait].metric) * wish.limit
    amount = f"{limit:g}".replace("-", "−")
    return bound.format(bound=f"at {'least' if wish.way > 0 else 'most'} {amount}", s=numbers.plural(amount))


def level(profile: Profile, trait: str) -> str:
    """A clause such as `a game takes about 18 minutes`."""
    value = profile.figures[trait].value
    if value is None:
        return f"{TRAITS[trait].title.lower()} cannot be measured"
    template = TRAITS[trait].level.replace("gains", "costs") if value < 0 else TRAITS[trait].level
    amount = numbers.amount([abs(value)], TRAITS[trait].metric)
    return template.format(amount=amount, s=numbers.plural(amount))


def habit_in(profile: Profile) -> str:
    return profile.candidate.rules.form.say(_HABITS[profile.pays[0]])


def table_of(choice: Choice) -> str:
    return f"{spelled(choice.players)} {names.players(choice.among)}"


def answer(choice: Choice) -> str:
    if not choice.wishes.each:
        return _survey(choice)
    if choice.first in choice.fitting:
        return _recommendation(choice)
    return _in_doubt(choice) if choice.fitting else _nearest(choice)


def _levels(profile: Profile, wishes: Sequence[Wish]) -> list[str]:
    """The figures that were asked about, and then the usual ones: three of them, then two, then one."""
    traits = list(dict.fromkeys([*(wish.trait for wish in wishes), *_USUAL_TRAITS]))
    return [listed(level(profile, trait) for trait in traits[:count]) for count in (3, 2, 1)]


def _recommendation(choice: Choice) -> str:
    first, wishes = choice.first, choice.wishes
    doubts = [f"that is too close to call for {wish_in_words(wish)}" for wish in choice.close_calls(first)[:1]]
    doubts += [f"but there {habit_in(first)}"] if first.pays else []
    asked = f"{table_of(choice)} who want {listed(map(wish_in_words, wishes.each))}"
    spoiled = next((each for each in choice.fitting if each in choice.broken and not first.pays), None)
    also = f"{game_of(spoiled)} would fit too, but there {habit_in(spoiled)}" if spoiled else ""
    return fullest(
        paragraph(f"for {who}, play {game_of(first)}", figures, *doubts, _ties(choice, by_name), last)
        for last in (also, "some that fit reward dull play" if spoiled else "", "")
        for by_name in (True, False)
        for figures in _levels(first, wishes.each[::-1] if len(wishes.each) > 2 else wishes.each)[:2]
        for who in (asked, f"{table_of(choice)} and your wishes")
    )


def _others(count: int) -> str:
    return "another" if count == 1 else f"{spelled(count)} others"


def _ties(choice: Choice, by_name: bool) -> str:
    peers = choice.level_with_the_first
    if not peers:
        return ""
    who = game_of(peers[0]) if by_name and len(peers) == 1 else _others(len(peers))
    if choice.wishes.goal:
        return f"{who} cannot be told from it"
    return f"{who} {'meets' if len(peers) == 1 else 'meet'} your wishes just as well"


def _in_doubt(choice: Choice) -> str:
    """The search's winner has missed a bound on fresh deals, and another candidate has not."""
    first, wish = choice.first, choice.wishes.missed_by(choice.first)[0]
    miss = "it is too close to call for" if wish.is_too_close(first) else "it misses"
    return paragraph(
        f"for {table_of(choice)}, {game_of(first)} led the search",
        f"but on fresh deals {level(first, wish.trait)}, so {miss} your wish",
        f"{game_of(choice.fitting[0])} fits",
    )


def _nearest(choice: Choice) -> str:
    first, missed, count = choice.first, choice.wishes.missed_by(choice.first), len(choice.profiles)
    those = "this candidate" if count == 1 else f"these {spelled(count)} candidates"
    if choice.impossible:
        wished = listed(map(wish_in_words, choice.impossible))
        opening = f"the wishes for {wished} are each" if choice.impossible[1:] else f"the wish for {wished} is"
        opening += f" impossible with {those}"
    elif any(all(wish.is_met(each, 1) for wish in choice.wishes.bounds) for each in choice.profiles):
        opening = "no candidate clearly fits, though some are too close to call"
    else:
        opening = f"no candidate meets every wish at once, and that for {wish_in_words(missed[0])} stands in the way"
    is_still_first = min(choice.profiles, key=choice.wishes.standing) is first
    nearest = f"{game_of(first)} {'comes nearest' if is_still_first else 'came nearest in the search'}"
    habit = f"there {habit_in(first)}" if first.pays else ""
    return fullest(
        paragraph(f"for {table_of(choice)}, {opening}", f"{nearest}: {figures}", habit)
        for figures in _levels(first, [*missed, *choice.wishes.each])
    )


def _survey(choice: Choice) -> str:
    """With no wishes, nothing ranks the sound candidates."""
    first, broken, count = choice.first, choice.broken, len(choice.profiles)
    if count == 1:
        habit = habit_in(first) if broken else "neither racing nor stalling clearly pays"
        return paragraph(f"among {table_of(choice)}, in {game_of(first)} {_levels(first, [])[0]}", habit)
    shortest = choice.best_for(Wish("", "minutes", -1))
    habits = f"in {spelled(len(broken))} of the {spelled(count)}, racing or stalling clearly pays"
    return fullest(
        paragraph(
            f"for {table_of(choice)} with no wishes, try {game_of(first)}: {_levels(first, [])[0]}",
            extra,
            habits if broken else "neither racing nor stalling clearly pays in any",
        )
        for extra in ("" if shortest is first else f"in {game_of(shortest)} {level(shortest, 'minutes')}", "")
    )


def warnings(choice: Choice) -> Iterator[str]:
    among, broken = names.players(choice.among), choice.broken
    for profile in broken[:_MOST_WARNINGS]:
        habit = profile.pays[0]
        gain = numbers.figure(profile.figures[habit], TRAITS[habit].metric)
        yield (
            f"In {game_of(profile)}, {habit_in(profile)}: {habit.removesuffix('_gain')} gains {gain} strokes a hole "
            f"among {among}."
        )
    if len(broken) > _MOST_WARNINGS:
        yield f"Racing or stalling clearly pays in {counted(len(broken) - _MOST_WARNINGS, 'other candidate')} too."
    if choice.games < _FEW_GAMES:
        yield f"This sample is too small to mean much. Raise {option('games')} before you quote it."


def left_out(choice: Choice) -> list[str]:
    undealt, twins = choice.field.undealt, choice.field.twins
    reasons = [f"{len(undealt):,} that cannot be dealt"] if undealt else []
    reasons += [f"{twins:,} that {'is' if twins == 1 else 'are'} the same game as another"] if twins else []
    return [sentence(f"left out: {listed(reasons)}.") + (f" In {undealt[0]}" if undealt else "")] if reasons else []
