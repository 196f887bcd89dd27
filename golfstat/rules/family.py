"""The two families of game, and what the reports and experiments need to know of each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    name: str  # also its folder in `engine`, and the start of its kernels' file names in `strategies`
    endings: tuple[str, ...]  # those that its games can have
    jokers_change_twos: bool  # whether a two's usual value depends on the jokers
    levels: tuple[str, ...]  # the strategies that stand for its players, from the weakest
    # Templates for `Form.say`.
    summary: str
    how_a_hole_ends: str

    @property
    def has_an_expert(self) -> bool:
        return "expert" in self.levels


OPEN_CARDS = Family(
    "open",
    endings=("sudden", "final-round"),
    jokers_change_twos=True,
    levels=("novice", "ordinary", "expert"),
    summary="{rows} rows of {columns}, turned up as play goes on{numbers}.",
    how_a_hole_ends="To go out is to be the first with every card face up.",
)
HIDDEN_CARDS = Family(
    "hidden",
    endings=("final-round",),
    jokers_change_twos=False,
    levels=("novice", "ordinary"),
    summary="{slots} hidden cards and a {go_out}{powers}, for up to {most_players} players.",
    how_a_hole_ends="The player who {goes_out} ends the hole, after one more turn for each of the others.",
)
