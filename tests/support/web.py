"""A web table that is served in this process, and a client that plays at it."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import httpx

from golfstat.commands.play import read_seating
from golfstat.web.server import ANY_PORT, listen, serving
from golfstat.web.state import TableState
from tests.support import referee
from tests.support.hidden_referee import HiddenBook, HiddenHole
from tests.support.processes import wait_for


class Client:
    def __init__(self, address, http, state=None):
        self.address, self.http, self.state = address, http, state
        self.failures, self.replies = [], []
        http.event_hooks = {"response": [lambda reply: self.replies.append(reply.read().decode())]}
        self.home = http.get(address).text

    @property
    def status(self):
        """How often this is asked for varies from run to run, so its reply is not kept."""
        self.http.get("/status")
        return json.loads(self.replies.pop())

    def look(self):
        wait_for(lambda: not self.status["busy"])
        self.view = self.http.get("/view").json()
        return self.view

    def deal(self, tutor=False, **answers):
        reply = self.http.post("/new", json={"state_id": self.status["state_id"], "answers": answers, "tutor": tutor})
        assert reply.status_code == 200, reply.text
        return self.look()

    def send(self, target):
        return self.http.post("/click", json={"state_id": self.view["state_id"], "target": target})

    def click(self, *targets):
        for target in targets:
            reply = self.send(target)
            assert reply.status_code == 200, reply.text
            self.view = reply.json()
        return self.view

    @property
    def targets(self):
        return re.findall(r'data-target="(?!hint|tutor|retry)(.*?)"', self.view["html"])

    @property
    def words(self):
        return " ".join(re.sub("<.*?>", " ", self.view["html"]).split())

    def play(self, rng, until=lambda: False):
        while self.targets and not until():
            self.click(any_of(self.targets, rng))


def any_of(targets, rng):
    """A random target. Snapping or calling at every chance would leave most of a game unplayed."""
    if "skip" in targets and rng.random() < 0.6:
        return "skip"
    if "confirm" in targets and rng.random() < 0.5:
        return "confirm"
    return rng.choices(targets, [0.3 if each in ("knock", "back") else 1 for each in targets])[0]


@contextmanager
def served(save=None, tutor=False, **options):
    failures = []
    state = TableState(read_seating(save=save and Path(save), **options), tutor, failures.append)
    with (
        listen(ANY_PORT) as listener,
        serving(state, listener) as address,
        httpx.Client(base_url=address, trust_env=False, timeout=60, verify=False) as http,
    ):
        client = Client(address, http, state)
        client.failures = failures
        yield client
    assert not failures


def refereed_totals(file, game, **rules):
    """The totals that the referee arrives at, from the moves in a saved game."""
    holes = json.loads(Path(file).read_text())["holes"]
    for hole in holes:
        if game in referee.SHAPES:
            referee.judge(referee.Book(game=game, **rules), hole, first_dealt=2 if hole["hole"] == 1 else None)
        else:
            scores = HiddenHole(HiddenBook(game, **rules), hole).scores()
            assert hole["scores"] == [scores[player] for player in sorted(scores)]
    return [sum(scores) for scores in zip(*(hole["scores"] for hole in holes), strict=True)]
