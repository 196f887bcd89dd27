"""What a table's numbers are: the scores of holes, the totals so far, or the totals of games. Each gets a hole."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from golfstat.common.text import counted, quoted
from golfstat.rules.model import Rules
from golfstat.sheets import plausibility
from golfstat.sheets.columns import Shape
from golfstat.sheets.doubts import EACH_GAME, EACH_HOLE, NOT_RUNNING, OVERWHELMING, RUNNING, Doubt, Option, Reading
from golfstat.sheets.entries import Entry
from golfstat.sheets.grouping import Group, by_game, grouped, split_where_repeated
from golfstat.sheets.headings import Role, is_a_name, is_an_id, role_of
from golfstat.sheets.words import strokes_in

_PLAIN = 6.0  # the evidence from a layout that plainly suggests one reading
_SELDOM_RUNNING = -7.5  # the evidence for running totals, before a number is looked at


def numbered_games(entries: list[Entry], shape: Shape, reading: Reading) -> list[Group]:
    """A table's games, in which every score has a hole. The totals of a game with no holes count as hole 1."""
    planned = None if reading.rules.holes == "off" else reading.rules.holes
    has_hole_rows = bool(shape.having(Role.HOLE))
    if all(entry.hole is None for entry in entries):
        groups, has_hole_rows = _unnumbered(_without_a_grand_total(entries, shape), shape, reading), False
    else:
        groups = by_game(entries, shape)
        if has_hole_rows and _is_numbered_otherwise(groups, shape, planned):
            groups = list(map(_renumbered, groups))
    return [game for group in groups for game in split_where_repeated(group, planned, has_hole_rows)]


def are_running(groups: list[Group], shape: Shape, reading: Reading) -> bool:
    """Whether the numbers are totals so far. Where that changes a winner, only a written total can settle it."""
    if reading.hints.running is not None:
        return reading.hints.running
    groups = [group for group in groups if not group.are_totals]
    if not (series := _rising(groups)):
        return False
    start = int(any(1 not in group.holes for group in groups))  # a back nine starts from a total that is not here
    as_steps = [[own[0], *(after - before for before, after in pairwise(own))][start:] for own in series]
    as_written = [own[start:] for own in series]
    evidence = plausibility.of_table(as_steps, reading.rules) - plausibility.of_table(as_written, reading.rules)
    is_headed_total = any(role_of(each.title) is Role.SUM and not each.is_given for each in shape.having(Role.SCORE))
    proof = sum(_total_is_the_last(group, player) for group in groups for player in group.players)
    evidence += (0 if is_headed_total else _SELDOM_RUNNING) + _PLAIN * proof
    if evidence >= -OVERWHELMING and not (proof > 0 and evidence > OVERWHELMING):
        evidence = 1.0 if evidence > OVERWHELMING else -1.0  # either way the other reading is tried
    claim = f"The scores from {groups[0].scores[0].cell.name} on rise from hole to hole, and may be running totals"
    return reading.believes(Doubt(claim, RUNNING, NOT_RUNNING, evidence))


def _rising(groups: list[Group]) -> list[list[int]]:
    """Each player's numbers in each game, if far more of them rise than fall. Otherwise there are none."""
    players = (own for group in groups for own in grouped(group.scores, lambda entry: entry.player).values())
    series = [numbers for own in players if len(numbers := _numbers(own)) > 1]
    signs = Counter((after > before) - (after < before) for own in series for before, after in pairwise(own))
    return series if signs[1] > 2 * signs[-1] and 4 * signs[1] >= signs.total() else []


def _total_is_the_last(group: Group, player: str) -> int:
    """1 if a player's written total is their last number, -1 if it is the sum of them all, and 0 if both or neither."""
    numbers, said = (
        _numbers([each for each in group.entries if (each.player, each.role) == (player, role)])
        for role in (Role.SCORE, Role.SUM)
    )
    return (said[-1:] == numbers[-1:] != []) - (sum(numbers) in said)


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


def _unnumbered(entries: list[Entry], shape: Shape, reading: Reading) -> list[Group]:
    """Rows with no number for a hole: their layout suggests what they are, and their size may overrule it."""
    groups, rules, each = by_game(entries, shape), reading.rules, reading.hints.each
    has_titles = bool(shape.having(Role.GAME)) or any(column.game for column in shape.having(Role.SCORE))
    is_bare, has_one_row = shape.names_are_headings and not shape.has_keys, max(group.length for group in groups) == 1
    days = by_game(entries, shape, whole_days=True) if has_one_row and not has_titles else groups  # a hole has a time
    if not (each or is_bare) and max(day.length for day in days) == 1:
        _doubt_the_games_column(groups, shape, reading)
        each = "game"
    if not each:
        are_whole = is_bare or _are_as_long_as_games(days, rules)
        have_several_rows = has_titles and 2 * sum(group.length > 1 for group in groups) >= len(groups)
        evidence = -_PLAIN if are_whole or have_several_rows else _PLAIN if has_one_row else 0
        if not (are_whole and any(len(own) > 3 for own in _rising(days))):  # running totals are large too
            evidence += _evidence_for_totals(entries, rules)
        claim = f"The unnumbered scores from {entries[0].cell.name} on may be the totals of games, and not holes"
        is_plain = evidence > OVERWHELMING and not is_bare
        each = "game" if is_plain or reading.believes(Doubt(claim, EACH_GAME, EACH_HOLE, evidence)) else "hole"
    if each == "game":
        return list(map(_as_totals, groups))
    return [_as_holes(day, rules, reading.warnings if is_bare and not reading.hints.each else None) for day in days]


def _evidence_for_totals(entries: list[Entry], rules: Rules) -> float:
    numbers = _numbers([entry for entry in entries if entry.role is Role.SCORE]) or [0]
    level, highest = fmean(numbers), plausibility.possible_scores(rules)[-1]
    as_totals, as_holes = (plausibility.of_level(level, holes, rules) for holes in (plausibility.usual_holes(rules), 1))
    return as_totals - as_holes + (2 * _PLAIN if 5 * sum(number > highest for number in numbers) > len(numbers) else 0)


def _doubt_the_games_column(groups: list[Group], shape: Shape, reading: Reading) -> None:
    """Some people call a hole a game. That shows as just one game's worth of rows, with a hole's scores."""
    if len(groups) == reading.rules.holes and shape.names_are_headings:
        evidence = -_evidence_for_totals([entry for group in groups for entry in group.entries], reading.rules) - _PLAIN
        for column in (column for column in shape.having(Role.GAME)[:1] if not column.is_given):
            claim = f"{quoted(column.title)} may number the holes of one game, since the totals are so low"
            reading.believes(Doubt(claim, Option.column(column.title, Role.HOLE), EACH_GAME, min(evidence, 0)))


def _are_as_long_as_games(groups: list[Group], rules: Rules) -> bool:
    """Whether at least half are, and none is longer than a game and its total."""
    if rules.holes == "off":
        players = (grouped(group.scores, lambda entry: entry.player).values() for group in groups)
        return 2 * sum(any(sum(_numbers(own)) > int(rules.play_to) for own in each) for each in players) >= len(groups)
    whole = sum(rules.holes in (group.length, _as_holes(group, rules).length) for group in groups)
    return 2 * whole >= len(groups) and all(group.length <= rules.holes + 1 for group in groups)


def _as_totals(group: Group) -> Group:
    entries = [each._replace(hole=1) if each.role is Role.SCORE else each for each in group.entries]
    return replace(group, entries=entries, are_totals=True)


def _as_holes(group: Group, rules: Rules, guesses: list[str] | None = None) -> Group:
    """Number each player's scores in their order. A last row with no label may be their total.

    If nothing says that they are holes, that is added to `guesses`.
    """
    is_a_guess = guesses is not None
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
    if guesses is not None and lines:
        guess = f"The holes are not numbered, so the {counted(len(lines) - bool(totals), 'line')} from "
        guess += f"{lines[0][0].cell.name} are taken for holes"
        guesses += [guess + (f", and the one from {totals[0].cell.name} for their total." if totals else ".")]
    return group.with_entries(entries)


def _numbers(entries: list[Entry]) -> list[int]:
    """In the order of their holes."""
    in_order = sorted(entries, key=lambda entry: entry.hole or 0)
    return [number for entry in in_order if (number := strokes_in(entry.cell.text)) is not None]
