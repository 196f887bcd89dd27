"""The routes, and how each kind of bad request is refused."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette import status
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from golfstat.common.errors import InputError
from golfstat.report.templates import rendered
from golfstat.web import pages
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
        """Answer in a thread, since an opponent may think for a while."""

        def run() -> Response:
            with state.lock:
                try:
                    return answer()
                except StaleError as error:
                    return JSONResponse(
                        pages.view(state) | {"notice": str(error), "is_stale": True}, status.HTTP_409_CONFLICT
                    )
                except InputError as error:
                    return PlainTextResponse(str(error), status.HTTP_400_BAD_REQUEST)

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
        return pages.status(state)

    def review(number: int | None = None) -> Response:
        return HTMLResponse(pages.review(state, number))

    def review_to_save(number: int | None = None) -> Response:
        return HTMLResponse(pages.review(state, number), headers=_REVIEW_AS_A_FILE)

    routes = [
        get("/", lambda: HTMLResponse(pages.home(state))),
        get("/new", lambda: HTMLResponse(pages.setup(state))),
        get("/status", lambda: JSONResponse(pages.status(state))),
        get("/view", lambda: JSONResponse(pages.view(state))),
        *(get(path, review) for path in ("/review", "/review-{number:int}")),
        *(get(path, review_to_save) for path in ("/review.html", "/review-{number:int}.html")),
        get("/table.js", lambda: Response(rendered("play/table.js"), media_type="text/javascript")),
        post("/click", Click, lambda body: pages.click(state, body.state_id, body.target)),
        post("/form", Draft, lambda body: {"html": pages.form(state, body.answers, body.tutor)}),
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
        raise HTTPException(status.HTTP_400_BAD_REQUEST, f"The request must be a JSON object of: {fields}.") from error
