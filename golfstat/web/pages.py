"""What each request is answered with. The caller holds the state's lock."""

from collections.abc import Mapping
from typing import Any

from golfstat.common.errors import InputError
from golfstat.report.templates import rendered
from golfstat.rules.prose import describe
from golfstat.rules.unused_rules import surprises_in
from golfstat.web.state import TableState


def home(state: TableState) -> str:
    """The game, or the form if none has been asked for."""
    return rendered("play/page.html.j2", **view(state)) if state.progress else setup(state)


def setup(state: TableState) -> str:
    return rendered(
        "play/page.html.j2", **(status(state) | {"busy": None, "notice": "", "html": form(state, {}, state.tutor)})
    )


def form(state: TableState, answers: Mapping[str, str], tutor: bool) -> str:
    """The form with these answers, beside the rules that they come to, or why they come to none."""
    filled, rules, warnings = state.form(answers), {}, []
    try:
        table = filled.table()
        rules, warnings = describe(table.arm.rules, [table.players]), surprises_in(table.arm.rules)
    except InputError as error:
        warnings = [str(error)]
    return rendered("play/setup.html.j2", form=filled, rules=rules, warnings=warnings, tutor=tutor, state=state)


def status(state: TableState) -> dict[str, Any]:
    """Enough for a page to tell whether it is out of date, and to move its progress bar."""
    return {"state_id": state.id, "busy": state.progress.status if state.progress else None}


def view(state: TableState) -> dict[str, Any]:
    now = status(state)  # read first, so that a page never waits for work that finished while it was drawn
    if state.game:
        from golfstat.web.scenes import game_values  # it loads numba

        html = rendered(
            "play/game.html.j2", busy=now["busy"], earlier=len(state.earlier_games), **game_values(state.game)
        )
    else:
        html = rendered("play/waiting.html.j2", busy=now["busy"])
    return now | {"html": html, "notice": state.notice}


def click(state: TableState, state_id: str, target: str) -> dict[str, Any]:
    """Make a click, and return the new view with the animation that leads to it."""
    game = state.game
    shown, controls = (len(game.shown), game.controls) if game else (0, None)
    state.click(state_id, target)
    assert game
    from golfstat.web.scenes import frames, pickup_flights

    steps = [frame._asdict() for frame in frames(game, shown)]
    return view(state) | {"frames": steps, "flights": [] if steps else pickup_flights(controls, game.controls)}


def review(state: TableState, number: int | None) -> str:
    """The review of the holes that the person has seen finish, in this game or in an earlier one of that number."""
    game = state.game if number is None else dict(enumerate(state.earlier_games, start=1)).get(number)
    if not (game and game.can_be_reviewed and (game.is_coach_ready or number)):
        raise InputError("There is no review yet. One follows each hole of a game with face-up cards.")
    from golfstat.report.review_page import render_review

    seed = game.session.game.seed if game.is_over else None
    return render_review(game.rules, game.names, game.session.review_up_to(len(game.finished)), game.is_over, seed)
