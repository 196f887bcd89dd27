"""Finding a game on a page that does not number its holes."""

from golfstat.common.text import counted
from golfstat.sheets.block import Block, adds_up, names_in, numbers_in
from golfstat.sheets.cells import Line, Page
from golfstat.sheets.words import sum_in


def unnumbered_blocks(page: Page) -> list[Block]:
    return _unnumbered(page.rows) or _unnumbered(page.columns)


def _unnumbered(lines: list[Line]) -> list[Block]:
    """Names, and under them nothing but scores. Were there any other labels, either side could be the players."""
    scored = [index for index, line in enumerate(lines) if numbers_in(line) > 1]
    margin = _margin_of([lines[index] for index in scored])
    lines = [line[margin:] for line in lines]
    headers = [at for at in range(min(scored, default=0)) if names_in(lines[at]) > 1 and not numbers_in(lines[at])]
    if not headers or not numbers_in([lines[index][0] for index in scored]):
        return []
    last = max(index for index, line in enumerate(lines) if numbers_in(line))
    header, *scores = lines[headers[-1] : last + 1]
    has_a_total = len(scores) > 2 and adds_up(scores[:-1], scores[-1], range(len(header)))
    holes = len(scores) - has_a_total
    guess = f"The holes are not numbered, so the {counted(holes, 'line')} from {scores[0][0].name} are taken for holes"
    guess += f", and the one from {scores[-1][0].name} for their total" if has_a_total else ""
    labels = [*map(str, range(1, holes + 1)), "Total"]
    labelled = [[line[0]._replace(text=label), *line] for label, line in zip(labels, scores, strict=False)]
    return [Block([header[0]._replace(text=""), *header], labelled, guess)]


def _margin_of(scores: list[Line]) -> int:
    """How many leading columns are no more than a title's: mostly empty, and naming no sum."""
    columns = ([cell.text for cell in column if cell.text] for column in zip(*scores, strict=True))
    return next((at for at, texts in enumerate(columns) if 2 * len(texts) > len(scores) or any(map(sum_in, texts))), 0)
