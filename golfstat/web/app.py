"""The routes, what each request is answered with, and how each kind of bad request is refused."""

from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from golfstat.common.errors import InputError
from golfstat.report.templates import rendered
from golfstat.rules.prose import describe
from golfstat.web.guard import Guard
from golfstat.web.state import StaleError, TableState

MOST_BYTES = 4096  # in a request's body

_REVIEW_AS_A_FILE = {"Content-Disposition": 'attachment; filename="golf-review.html"'}


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Click(_Body):
    state_id: str  # of the state that the page showed
    target: str


class Draft(_Body):
    answers: dict[str, str]
    tutor: bool = False


class NewGame(Draft):
    state_id: str


Body = TypeVar("Body", bound=_Body)


def application(state: TableState, port: int, secret: str) -> Starlette:
    def locked(answer: Callable[[], Response]) -> Awaitable[Response]:
        """Answer under the state's lock, and in a thread, since an opponent may think for a while."""

        def run() -> Response:
            with state.lock:
                try:
                    return answer()
                except StaleError as error:
                    return JSONResponse(view(state) | {"notice": str(error), "is_stale": True}, HTTPStatus.CONFLICT)
                except InputError as error:
                    return PlainTextResponse(str(error), HTTPStatus.BAD_REQUEST)

        return run_in_threadpool(run)

    def get(path: str, answer: Callable[..., Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await locked(lambda: answer(**request.path_params))

        return Route(path, endpoint)

    def post(path: str, model: type[Body], answer: Callable[[Body], object]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await _read(request, model)
            return await locked(lambda: JSONResponse(answer(body)))

        return Route(path, endpoint, methods=["POST"], max_body_size=MOST_BYTES)

    def start(body: NewGame) -> object:
        state.new_game(body.state_id, body.answers, body.tutor)
        return status(state)

    def review_to_read(number: int | None = None) -> Response:
        return HTMLResponse(review(state, number))

    def review_to_save(number: int | None = None) -> Response:
        return HTMLResponse(review(state, number), headers=_REVIEW_AS_A_FILE)

    routes = [
        get("/", lambda: HTMLResponse(home(state))),
        get("/new", lambda: HTMLResponse(setup(state))),
        get("/status", lambda: JSONResponse(status(state))),
        get("/view", lambda: JSONResponse(view(state))),
        *(get(path, review_to_read) for path in ("/review", "/review-{number:int}")),
        *(get(path, review_to_save) for path in ("/review.html", "/review-{number:int}.html")),
        get("/table.js", lambda: Response(rendered("play/table.js"), media_type="text/javascript")),
        post("/click", Click, lambda body: click(state, body.state_id, body.target)),
        post("/form", Draft, lambda body: {"html": form(state, body.answers, body.tutor)}),
        post("/new", NewGame, start),
    ]
    return Starlette(
        routes=[Mount(f"/{secret}", routes=routes)], middleware=[Middleware(Guard, port=port, secret=secret)]
    )


async def _read(request: Request, model: type[Body]) -> Body:
    try:
        return model.model_validate_json(await request.body())
    except (ValidationError, ClientDisconnect) as error:
        fields = ", ".join(model.model_fields)
        raise HTTPException(HTTPStatus.BAD_REQUEST, f"The request must be a JSON object of: {fields}.") from error


def home(state: TableState) -> str:
    """The game, or the form if none has been asked for."""
    return rendered("play/page.html.j2", **view(state)) if state.progress else setup(state)


def setup(state: TableState) -> str:
    return rendered(
        "play/page.html.j2", **(status(state) | {"busy": None, "notice": "", "html": form(state, {}, state.tutor)})
    )


def form(state: TableState, answers: Mapping[str, str], tutor: bool) -> str:
    """The form with these answers, beside the rules that they come to."""
    filled = state.form(answers)
    table = filled.table()
    rules = describe(table.arm.rules, [table.players])
    return rendered("play/setup.html.j2", form=filled, rules=rules, tutor=tutor, state=state)


def status(state: TableState) -> dict[str, Any]:
    """Enough for a page to tell whether it is out of date, and to move its progress bar."""
    return {"state_id": state.id, "deals": state.deals, "busy": state.progress.status if state.progress else None}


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
        raise InputError("There is no review yet. One follows each hole.")
    from golfstat.web.review_page import render_review

    seed = game.session.game.seed if game.is_over else None
    return render_review(game.rules, game.names, game.session.review_up_to(len(game.finished)), game.is_over, seed)
