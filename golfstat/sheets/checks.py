"""What is worth pointing out on a sheet that can be read."""

from collections.abc import Iterator, Sequence

from golfstat.rules.model import Rules
from golfstat.rules.text import quoted, signed
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.scores import Written, WrittenSum
from golfstat.sheets.words import is_blank, strokes_in

_NINE = 9
_RUNNING = " If the sheet keeps running totals, add --running."


def remarks(game: WrittenGame, written: Written) -> Iterator[str]:
    yield from (f"{why}, and is left out." for why in written.left_out)
    for index, line in enumerate(written.sums):
        yield from _disagreements(game, written, line, _spans(written.sums, index, written.holes_listed))
    worst, name = max((max(scores), name) for name, scores in game.scores.items())
    if worst > _highest_score(game.rules):
        hole = game.scores[name].index(worst) + 1
        hint = "" if game.is_running else _RUNNING
        yield f"{name}'s {worst} for hole {hole} is more than any layout of {game.rules.form.title} scores.{hint}"


def _spans(sums: Sequence[WrittenSum], index: int, holes: int) -> list[slice]:
    """The holes that a written sum may stand for, the likeliest first."""
    line, earlier = sums[index], [each.after for each in sums[:index] if each.after < sums[index].after]
    middle = [each.after for each in sums if each.kind == "out" and 0 < each.after < holes]
    turn = middle[0] if middle else min(_NINE, holes)
    so_far, since_the_last = slice(line.after or holes), slice(max(earlier, default=0), line.after or holes)
    if line.kind in ("out", "in"):
        return [slice(turn)] if line.kind == "out" else [slice(turn, holes)]
    is_the_last_word = line.kind == "total" and index == len(sums) - 1
    return [so_far] if is_the_last_word else [so_far, since_the_last]


def _disagreements(game: WrittenGame, written: Written, line: WrittenSum, spans: list[slice]) -> Iterator[str]:
    for name, cell in line.cells.items():
        if is_blank(cell.text) or cell.text.startswith("="):
            continue
        totals, said = [0, *game.progress[name]], strokes_in(cell.text)
        sums = [totals[min(span.stop, game.holes)] - totals[min(span.start or 0, game.holes)] for span in spans]
        if said is None:
            yield f"Cannot read {quoted(cell.text)} in {cell.name}, {name}'s {line.label}. It should be {sums[0]}."
        elif said not in sums:
            hint = _RUNNING * (not game.is_running and said == written.numbers[name][-1])
            yield (
                f"{name}'s {line.label} in {cell.name} is written as {signed(said)}, "
                f"but the holes add up to {signed(sums[0])}, which is used.{hint}"
            )


def _highest_score(rules: Rules) -> int:
    """A bound, with room for any penalty."""
    layout = rules.most_cards * max(value for value, count in zip(rules.card_values, rules.pack, strict=True) if count)
    penalty = (
        rules.closer_penalty if isinstance(rules.closer_penalty, int) else layout * (rules.closer_penalty != "none")
    )
    fixed = (score for score in (rules.kamikaze, rules.closer_score, rules.lowest_score) if score != "off")
    return max([max(layout, 0) + max(penalty, -rules.closer_bonus, 0), *fixed])
