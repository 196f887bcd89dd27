"""`Standings`: each player's strokes a hole against their tables, and whether the players really differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.estimate import Estimate, critical_t
from golfstat.analysis.odds import Totals, share
from golfstat.sheets.game import WrittenGame

# A player's place is provisional with fewer games than both of these.
QUALIFYING_GAMES = 10
QUALIFYING_SHARE = 1 / 4  # of the games of the second most regular player

_MANY_DEGREES = 1_000  # of freedom; Student's t is then as good as the normal distribution
_DEGREES_OF_THE_MODEL = 4  # what the simulated spread is worth as evidence of the real players' spread

ROUNDING = 1e-9


@dataclass(frozen=True)
class Lead:
    leaders: list[str]
    margin: float  # on the next best
    by_luck: Estimate  # how often equal players give a margin as large


class _Model:
    """Simulated games of equal players at one table, as each player's strokes above the table's mean."""

    def __init__(self, totals: Totals) -> None:
        gaps = (totals - totals.mean(axis=1, keepdims=True)).T
        self.variance = max(float((gaps**2).mean()), ROUNDING)
        self._gaps = gaps - gaps.mean(axis=1, keepdims=True)  # or a sampling error would add up over a long season
        self._is_used = False

    def draw(self, rng: np.random.Generator) -> NDArray[np.float64]:
        """A game for each simulated season. They are shuffled each time that they are used again."""
        order = rng.permutation(self._gaps.shape[1]) if self._is_used else slice(None)
        self._is_used = True
        return np.asarray(self._gaps[:, order])


class Standings:
    """Sets a real season among simulated ones, in which equal players sit down to the same games."""

    def __init__(
        self, games: Sequence[WrittenGame], simulated: Sequence[Totals], holes: Sequence[int], seed: int
    ) -> None:
        """`simulated` and `holes` have an entry for each game. Games at one table share their array of totals."""
        spellings: dict[str, str] = {}
        self.results = pl.DataFrame(
            [
                (number, spellings.setdefault(name.casefold(), name), _wins(game, name), length, total)
                for number, (game, length) in enumerate(zip(games, holes, strict=True), start=1)
                for name, total in (game.totals if game.is_finished else game.gross).items()
            ],
            schema=["game", "name", "wins", "holes", "strokes"],
            orient="row",
        ).with_columns(gap=pl.col("strokes") - pl.col("strokes").mean().over("game"))
        self.names = list(spellings.values())
        rows = {name: row for row, name in enumerate(spellings)}
        models = {id(totals): _Model(totals) for totals in {id(each): each for each in simulated}.values()}
        rng, self._lucky = np.random.default_rng(seed), np.zeros((len(rows), len(simulated[0])))
        for game, totals in zip(games, simulated, strict=True):
            self._lucky[[rows[name.casefold()] for name in game.totals]] += models[id(totals)].draw(rng)
        variances = pl.Series([models[id(totals)].variance for totals in simulated])
        self.results = self.results.with_columns(variance=variances.gather(self.results["game"] - 1))
        self._players = self._by_player()
        self._spread = self._real_spread()

    @property
    def table(self) -> pl.DataFrame:
        """A row for each player: the best first, and the provisional ones last."""
        reach, value = critical_t(_MANY_DEGREES) * self._spread * pl.col("error"), pl.col("against_table")
        place = pl.struct("provisional", "against_table").rank("min").alias("rank")
        columns = ("name", "games", "wins", "holes", "strokes", "strokes_a_hole", "against_table")
        return self._players.select(
            place, *columns, low=value - reach, high=value + reach, provisional="provisional"
        ).sort("rank", maintain_order=True)

    @property
    def lead(self) -> Lead:
        """The lead among the qualified players, with how often two equal players end up as far apart.

        That is asked for each rival, since one who has played less is harder to tell from the leader, and the largest
        chance counts. The test is two-sided, which allows for the leader's not being named beforehand.
        """
        is_qualified = ~self._players["provisional"].to_numpy()
        players = self._players.filter(is_qualified)
        real = players["against_table"].to_numpy()
        lucky = self._spread * self._lucky[is_qualified] / players["holes"].to_numpy()[:, None]
        best, *rivals = np.argsort(real)
        as_far_apart = (abs(lucky[rival] - lucky[best]) > real[rival] - real[best] - ROUNDING for rival in rivals)
        leaders = players.filter(real < real[best] + ROUNDING)["name"].to_list()
        return Lead(leaders, round(float(real[rivals[0]] - real[best]), 9), share(max(as_far_apart, key=np.sum)))

    @property
    def differences_by_luck(self) -> Estimate:
        """How often equal players' standings spread as widely, by the sum of their squared standard scores."""
        variances = self._players["variance"].to_numpy()
        observed = (self._players["gap"].to_numpy() ** 2 / variances).sum() / self._spread**2
        lucky = (self._lucky**2 / variances[:, None]).sum(axis=0)
        return share(np.append(lucky > observed - ROUNDING, True))  # the real season counts as one, so p is never 0

    def _by_player(self) -> pl.DataFrame:
        games = pl.col("games")
        enough = pl.min_horizontal(QUALIFYING_GAMES, games.top_k(2).min() * QUALIFYING_SHARE)
        return (
            self.results.group_by("name", maintain_order=True)
            .agg(pl.len().alias("games"), pl.exclude("game").sum())
            .with_columns(
                strokes_a_hole=pl.col("strokes") / pl.col("holes"),
                against_table=(pl.col("gap") / pl.col("holes")).round(9) + 0.0,
                error=pl.col("variance").sqrt() / pl.col("holes"),
                provisional=games < enough,
            )
        )

    def _real_spread(self) -> float:
        """How many times more than the simulated players the real ones vary from game to game. It is at least 1."""
        games, players = self.results["game"].n_unique(), len(self.names)
        repeats = self.results.height - players
        if not repeats:
            return 1.0
        usual = (pl.col("gap").sum() / pl.col("holes").sum()).over("name") * pl.col("holes")
        ratio = self.results.select(((pl.col("gap") - usual) ** 2 / pl.col("variance")).sum()).item() / repeats
        degrees = min(max(repeats - games + 1, 1) + _DEGREES_OF_THE_MODEL, _MANY_DEGREES)
        return max(1.0, float(ratio**0.5) * critical_t(degrees) / critical_t(_MANY_DEGREES))


def _wins(game: WrittenGame, name: str) -> float:
    """A player's share of a game's win. Only a finished game counts as won."""
    return 1 / len(game.winners) if game.is_finished and name in game.winners else 0.0
