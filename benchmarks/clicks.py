"""How long the web table takes to answer, once it is warm."""

import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from random import Random
from typing import Any
from urllib.request import ProxyHandler, build_opener


def click_times(options: list[str]) -> dict[str, list[float]]:
    """The seconds that each click and each hint took, in a game of three holes that is played at random."""
    command = [sys.executable, "-m", "golfstat", "play", "--web", "--no-open", "--seed", "1", "--holes", "3", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            return _play(server.stdout.readline().strip())
        finally:
            server.terminate()


def _play(address: str) -> dict[str, list[float]]:
    opener = build_opener(ProxyHandler({}))

    def ask(path: str, **body: object) -> Any:
        with opener.open(address + path, json.dumps(body).encode() if body else None) as reply:
            return json.load(reply)

    ask("new", state_id=ask("status")["state_id"], answers={})
    while ask("status")["busy"]:
        time.sleep(0.2)
    view, rng, seconds = ask("view"), Random(1), defaultdict(list)
    while targets := set(re.findall(r'data-target="(?!retry)(.*?)"', view["html"])) - {"tutor", "back"}:
        moves = sorted(targets - {"hint"})
        for target in [*(targets & {"hint"}), "skip" if "skip" in moves else rng.choice(moves)]:
            started = time.perf_counter()
            view = ask("click", state_id=view["state_id"], target=target)
            seconds["a hint" if target == "hint" else "a click"].append(time.perf_counter() - started)
    return seconds
