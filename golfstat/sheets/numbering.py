"""Numbering a game's holes from 1, and deciding whether unnumbered rows are holes or whole games."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from golfstat.common.errors import InputError
from golfstat.common.text import counted, quoted
from golfstat.rules.model import Rules
from golfstat.sheets.entries import Entry
from golfstat.sheets.game_keys import by_game
from golfstat.sheets.group import Group, grouped
from golfstat.sheets.headings import Role, is_a_name, is_an_id
from golfstat.sheets.repeats import split_where_repeated
from golfstat.sheets.shapes.column import Shape
from golfstat.sheets.words import strokes_in

_FEWEST_HOLES_TO_JUDGE = 6  # in a shorter game, totals and holes' scores look too much alike


def numbered_games(entries: list[Entry], shape: Shape, rules: Rules, each: str | None) -> list[Group]:
    """A table's games, in which every score has a hole. The totals of a game with no holes count as hole 1."""
    planned = None if rules.holes == "off" else rules.holes
    has_hole_rows = bool(shape.having(Role.HOLE))
    if all(entry.hole is None for entry in entries):
        groups, has_hole_rows = _unnumbered(_without_a_grand_total(entries, shape), shape, rules, each), False
    else:
        groups = by_game(entries, shape)
        if has_hole_rows and _is_numbered_otherwise(groups, shape, planned):
            groups = list(map(_renumbered, groups))
    return [game for group in groups for game in split_where_repeated(group, planned, has_hole_rows)]


def adds_up(earlier: Sequence[Entry], line: Sequence[Entry], share: float = 0.5) -> bool:
    """Whether a line is the sum of the earlier scores, for at least this share of its players. Anybody can slip."""
    sums = Counter[str]()
    for entry in earlier:
        sums[entry.player] += strokes_in(entry.cell.text) or 0
    return sum(sums[entry.player] == strokes_in(entry.cell.text) for entry in line) >= share * len(line)


def _is_numbered_otherwise(groups: list[Group], shape: Shape, planned: int | None) -> bool:
    """Whether the holes have ids, count from 0, or run on from one game to the next."""
    holes = [group.holes for group in groups if group.holes]
    if is_an_id(shape.having(Role.HOLE)[0].title):
        return True
    are_unbroken = all(len(each) == max(each) - min(each) + 1 for each in holes)
    run_on = len(holes) > 1 and len(set().union(*holes)) == sum(map(len, holes))
    are_games = bool(shape.having(Role.GAME)) or all(len(each) == planned for each in holes[:-1])
    return are_unbroken and (all(0 in each for each in holes) or (run_on and are_games))


def _renumbered(group: Group) -> Group:
    numbers: dict[int | None, int] = {old: new for new, old in enumerate(sorted(group.holes), start=1)}
    return group.with_entries([entry._replace(hole=numbers.get(entry.hole)) for entry in group.entries])


def _without_a_grand_total(entries: list[Entry], shape: Shape) -> list[Entry]:
    """Leave out the last rows, if they have no date or number and the first of them adds up all the games."""
    lines = list(grouped(entries, lambda entry: entry.row).values())
    labelled = [at for at, line in enumerate(lines) if line[0].label.text]
    for start in (max(labelled, default=0) + 1, len(lines) - 1):
        if shape.names_are_headings and shape.has_keys and 2 <= start < len(lines):
            rest, label = [entry for line in lines[:start] for entry in line], lines[start][0].label.text
            is_past_the_labels = len(labelled) == start and not label
            scores = [entry for entry in rest if entry.role is Role.SCORE]
            if (not label or is_a_name(label)) and adds_up(scores, lines[start], 0.5 if is_past_the_labels else 1):
                return rest
    return entries


def _unnumbered(entries: list[Entry], shape: Shape, rules: Rules, each: str | None) -> list[Group]:
    groups = by_game(entries, shape)
    has_titles = bool(shape.having(Role.GAME)) or any(column.game for column in shape.having(Role.SCORE))
    if shape.names_are_headings and not shape.has_keys and each != "game":
        return [_as_holes(group, rules, is_a_guess=not each) for group in groups]
    if not has_titles and max(group.length for group in groups) == 1 and each != "game":
        days = by_game(entries, shape, whole_days=True)  # each hole may have a time of its own
        if len(days) < len(groups) and (each or _what_each_is(days, rules, by_default="game")) == "hole":
            return [_as_holes(group, rules) for group in days]
    if max(group.length for group in groups) == 1 and each != "hole":
        totals = list(map(_as_totals, groups))
        totals[0].warnings += [] if each else _doubts_about_totals(entries, shape, rules)
        return totals
    have_several_rows = 2 * sum(group.length > 1 for group in groups) >= len(groups)
    if (each or ("hole" if has_titles and have_several_rows else _what_each_is(groups, rules))) == "hole":
        return [_as_holes(group, rules) for group in groups]
    return list(map(_as_totals, groups))


def _what_each_is(groups: list[Group], rules: Rules, by_default: str = "") -> str:
    """Whether several rows of one date are holes or games, judged by how many there are and how large."""
    if _mean([entry for group in groups for entry in group.scores]) > _high_hole_score(rules):
        return "game"
    none_is_longer = rules.holes == "off" or all(group.length <= rules.holes + 1 for group in groups)  # 1 for a total
    if none_is_longer and 2 * sum(_is_as_long_as_a_game(group, rules) for group in groups) >= len(groups):
        return "hole"
    if by_default:
        return by_default
    longest = max(groups, key=lambda group: group.length)
    raise InputError(
        f"A player has {counted(longest.length, 'score')} from {longest.scores[0].cell.name} on, with no number for "
        "a hole or a game. Add --each hole if they are the holes of one game, or --each game if they are totals."
    )


def _is_as_long_as_a_game(group: Group, rules: Rules) -> bool:
    if rules.holes != "off":
        return group.length == rules.holes or _as_holes(group, rules).length == rules.holes
    totals = (sum(_numbers(scores)) for scores in grouped(group.scores, lambda entry: entry.player).values())
    return max(totals, default=0) > int(rules.play_to)


def _doubts_about_totals(entries: list[Entry], shape: Shape, rules: Rules) -> list[str]:
    is_long = rules.holes == "off" or rules.holes >= _FEWEST_HOLES_TO_JUDGE
    if not is_long or _mean([entry for entry in entries if entry.role is Role.SCORE]) > _high_hole_score(rules) / 2:
        return []
    hints = [f" If each row is a hole, add --column {quoted(f'{key.title}=hole')}." for key in shape.having(Role.GAME)]
    remedy = "".join(hints[:1]) or " If they are no scores, choose the tabs of a workbook with --tab."
    return ["These are read as the totals of whole games, and are very low for that." + remedy]


def _as_totals(group: Group) -> Group:
    totals = group.with_entries([each._replace(hole=1) if each.role is Role.SCORE else each for each in group.entries])
    totals.are_totals = True
    return totals


def _as_holes(group: Group, rules: Rules, is_a_guess: bool = False) -> Group:
    """Number each player's scores in their order. A last row with no label may be their total."""
    lines = list(grouped(group.scores, lambda entry: entry.row).values())
    last = lines[-1] if len(lines) > 2 and len(lines[-1]) > 1 and not lines[-1][0].label.text else []
    is_doubtful = len(lines) == rules.holes
    has_a_total = bool(last) and adds_up(group.scores[: -len(last)], last, 0.5 if is_a_guess and not is_doubtful else 1)
    totals = last if has_a_total and (is_a_guess or not is_doubtful) else []
    played, entries = Counter[str](), []
    for entry in group.entries:
        if entry in totals:
            entry = entry._replace(role=Role.SUM, label=entry.label._replace(text="total"))
        elif entry.role is Role.SCORE:
            played[entry.player] += 1
            entry = entry._replace(hole=played[entry.player])
        entries.append(entry)
    numbered = group.with_entries(entries)
    if is_a_guess and lines:
        guess = f"The holes are not numbered, so the {counted(len(lines) - bool(totals), 'line')} from "
        guess += f"{lines[0][0].cell.name} are taken for holes"
        numbered.warnings += [guess + (f", and the one from {totals[0].cell.name} for their total." if totals else ".")]
    return numbered


def _high_hole_score(rules: Rules) -> float:
    """Half the highest that a layout can score. No table averages that much."""
    return rules.form.slots * max(rules.card_values) / 2


def _numbers(entries: list[Entry]) -> list[int]:
    return [number for entry in entries if (number := strokes_in(entry.cell.text)) is not None]


def _mean(entries: list[Entry]) -> float:
    return fmean(_numbers(entries) or [0])
