"""What is worth pointing out on a sheet that can be read."""

from collections.abc import Iterator, Sequence
from itertools import islice

from golfstat.common.text import counted, fold, quoted, sentence, signed
from golfstat.sheets.cells import Line
from golfstat.sheets.columns import Shape
from golfstat.sheets.doubts import Option
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.grouping import Group
from golfstat.sheets.headings import Role, is_a_handicap
from golfstat.sheets.plausibility import possible_scores
from golfstat.sheets.scores import Written, WrittenSum
from golfstat.sheets.words import is_blank, strokes_in

_NINE = 9


def remarks(game: WrittenGame, written: Written) -> Iterator[str]:
    yield from (f"{why}, and is left out." for why in written.left_out)
    yield from islice(_adjustments_left_out_of_the_total(game, written), 1)
    if game.totals_alone:
        for name in (name for name, total in game.gross.items() if not total and game.holes != 1):
            yield f"{name}'s total of 0 is counted. Leave it blank if they did not play."
        return
    for name in game.scores:
        yield from islice(_disagreements(game, written, name), 1)
    yield from _impossible_scores(game)
    yield from _suspicious_patterns(game)


def _adjustments_left_out_of_the_total(game: WrittenGame, written: Written) -> Iterator[str]:
    """A penalty that the written total lacks may be a note of what the holes' scores already include."""
    for name, amounts in game.adjustments.items():
        said = {strokes_in(line.cells[name].text) for line in written.sums if name in line.cells}
        for label in (label for label in amounts if not is_a_handicap(label)):
            if game.gross[name] in said and game.totals[name] not in said:
                yield (
                    f"{name}'s written total lacks the {quoted(label)}, which is added. "
                    f"If the holes' scores already include it, add {Option.column(label, Role.OTHER)}."
                )


def _impossible_scores(game: WrittenGame) -> Iterator[str]:
    """The first of each player's. A score that lands on the target may be written as the fall that it brings."""
    possible, rules = possible_scores(game.rules), game.rules
    for name, scores in game.scores.items():
        for hole, (score, total) in enumerate(zip(scores, game.progress[name], strict=True), start=1):
            fell = (
                rules.most_falls
                and rules.play_to != "off"
                and total == int(rules.play_to) // 2
                and int(rules.play_to) - total + score in possible
            )
            if score not in possible and not fell:
                yield f"{name}'s {signed(score)} for hole {hole} is beyond what {rules.form.title} can score."
                break


def _suspicious_patterns(game: WrittenGame) -> Iterator[str]:
    planned = game.rules.holes
    if planned != "off" and game.holes > planned and (planned, game.holes) != (_NINE, 2 * _NINE):
        yield f"The rules call for {counted(planned, 'hole')}, and all {game.holes} that are written are counted."
    zeros = [name for name, scores in game.scores.items() if len(scores) > 2 and not any(scores)]
    if zeros or (game.holes > 1 and not any(score for scores in game.scores.values() for score in scores[-2:])):
        whose = f"all of {zeros[0]}'s scores" if zeros else "everybody's last scores"
        yield f"{sentence(whose)} are 0, and are counted. Leave a hole blank if it was not played."


def _disagreements(game: WrittenGame, written: Written, name: str) -> Iterator[str]:
    """The written sums that differ from what a player's holes add up to."""
    lines, totals = [line for line in written.sums if name in line.cells], [0, *game.progress[name]]
    adjustments = game.adjustments.get(name, {})
    for index, line in enumerate(lines):
        cell = line.cells[name]
        if is_blank(cell.text) or cell.text.startswith("=") or line.after > game.holes == game.last_hole:
            continue
        spans, said = _spans(lines, index, written.holes_listed), strokes_in(cell.text)
        sums = [totals[min(span.stop, game.holes)] - totals[min(span.start or 0, game.holes)] for span in spans]
        if said is None:
            yield f"Cannot read {quoted(cell.text)} in {cell.name}, {name}'s {line.label}. It should be {sums[0]}."
        elif said not in (*sums, game.totals[name]) and not (adjustments and 0 < line.after < game.holes):
            yield (
                f"{name}'s {line.label} in {cell.name} is written as {signed(said)}, "
                f"but the holes add up to {signed(sums[0])}, which is used."
            )


def _spans(sums: Sequence[WrittenSum], index: int, holes: int) -> list[slice]:
    """The holes that one of a player's written sums may stand for, the likeliest first."""
    line, earlier = sums[index], [each.after for each in sums[:index] if each.after < sums[index].after]
    middle = [each.after for each in sums if each.kind == "out" and 0 < each.after < holes]
    turn = middle[0] if middle else min(_NINE, holes)
    so_far, since_the_last = slice(line.after or holes), slice(max(earlier, default=0), line.after or holes)
    if line.kind in ("out", "in"):
        return [slice(turn)] if line.kind == "out" else [slice(turn, holes)]
    is_the_last_word = line.kind == "total" and index == len(sums) - 1
    return [so_far] if is_the_last_word else [so_far, since_the_last]


def wrong_winners(lines: list[Line], groups: list[Group], shape: Shape) -> Iterator[str]:
    """A warning wherever a Winner column, beside a game's totals, names a player whose total is not the lowest."""
    if shape.having(Role.ADJUSTMENT):
        return
    for column in (each for each in shape.having(Role.OTHER) if fold(each.title) in ("winner", "won-by")):
        for group in (group for group in groups if group.are_totals and group.scores):
            totals = {each.player: total for each in group.scores if (total := strokes_in(each.cell.text)) is not None}
            said = lines[group.scores[0].row.number][column.at]
            if said.text.casefold() in totals and totals[said.text.casefold()] > min(totals.values()):
                yield f"{said.name} says that {said.text} won, but the totals disagree, and are used."
