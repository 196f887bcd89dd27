"""The forms of Golf, and the names that they go by."""

from dataclasses import dataclass

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_PACKS = 8
MAX_HOLES = 999  # a game played to a score stops here


@dataclass(frozen=True)
class Form:
    title: str
    rows: int
    columns: int
    opening_flips: int
    fewest_packs: int
    players_for_each_pack: int = MAX_PLAYERS
    folk_names: tuple[str, ...] = ()

    @property
    def slots(self) -> int:
        return self.rows * self.columns


FORMS = {
    "six": Form(
        "six-card Golf",
        rows=2,
        columns=3,
        opening_flips=2,
        fewest_packs=1,
        players_for_each_pack=4,
        folk_names=("hara-kiri",),
    ),
    "eight": Form("eight-card Golf", rows=2, columns=4, opening_flips=2, fewest_packs=2),
    "nine": Form("nine-card Golf", rows=3, columns=3, opening_flips=3, fewest_packs=2, folk_names=("crazy-nines",)),
    "ten": Form("ten-card Golf", rows=2, columns=5, opening_flips=2, fewest_packs=2),
}

GAME_ALIASES = {
    f"{stem}{card}{golf}": name
    for name, form in FORMS.items()
    for stem in (name, str(form.slots))
    for card in ("", "-card", "-cards", "card")
    for golf in ("", "-golf")
} | {folk_name: name for name, form in FORMS.items() for folk_name in form.folk_names}
