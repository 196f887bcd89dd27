"""How much an expert practises on first use. It depends on the table alone, so every machine gets the same player."""

from golfstat.rules.model import Rules
from golfstat.rules.options import rule_arguments
from golfstat.strategies.neural.weights import BEYOND_A_HOLE

MOST_HOLES = 400_000

# The seconds of first practice, as `seconds_a_hole` counts them, by a layout's most slots. The first gives 250,000
# holes at a table of four, as the shipped experts had. Twelve slots, as in Skyjo, repay practice for far longer.
_SECONDS = {6: 97.3, 10: 150, 12: 625}
_SECONDS_IN_A_STAGE = 0.225


def seconds_a_hole(rules: Rules, players: int) -> float:
    """How long a very slow core takes over a hole of practice. More slots mean more turns and more moves.

    It decides what an expert learns, and the samples of advice and guides, so a faster kernel must leave it as it is.
    """
    if rules.form.hidden:
        return 1e-4 * players**2
    return _seconds_with_no_stake(rules, players) * (1.4 if rules.closer_has_a_stake else 1)


def _seconds_with_no_stake(rules: Rules, players: int) -> float:
    return 2.7e-6 * players * rules.form.slots**2 * (3.5 if rules.reach else 1)


def first_practice(rules: Rules, players: int) -> int:
    """The holes that an expert plays when it is first used. Most house rules leave it as it is."""
    if rules.form.hidden:
        return MOST_HOLES // players // 1000 * 1000
    seconds = next(seconds for slots, seconds in _SECONDS.items() if rules.form.slots <= slots)
    return min(MOST_HOLES, int(seconds / _seconds_with_no_stake(rules, players)) // 1000 * 1000)


def holes_in_a_stage(rules: Rules, players: int) -> int:
    """Practice is in stages. Between them the learning rate falls, and Ctrl-C can stop it."""
    return int(_SECONDS_IN_A_STAGE / seconds_a_hole(rules, players))


def rules_of_a_hole(rules: Rules) -> Rules:
    """These rules, with the game's defaults for those that do not bear on the play of a hole."""
    return Rules(**{key: value for key, value in rules.settings.items() if key not in BEYOND_A_HOLE})


def train_command(rules: Rules, players: int, length: str, seed: int) -> str:
    return " ".join(["golfstat train", *rule_arguments(rules.settings), f"--players {players} {length} --seed {seed}"])
