"""A Gymnasium environment over the pipe. It needs `gymnasium`, and `twenty48-plain` on the PATH.

Run it to check it, and to see how many steps it makes a second.
"""

import json
import subprocess
import time
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Board = NDArray[np.int64]
MOVES: list[str] = ["up", "right", "down", "left"]


class Twenty48(gym.Env[Board, np.int64]):
    """It observes the tiles, and rewards the points. `info["legal"]` names the moves that count."""

    def __init__(self) -> None:
        self.action_space = gym.spaces.Discrete(len(MOVES))
        self.observation_space = gym.spaces.Box(0, 2**17, (4, 4), np.int64)
        command = ["twenty48-plain", "--format", "json"]
        self.game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ask("")  # the opening state comes unasked

    def ask(self, line: str) -> Any:
        assert self.game.stdin and self.game.stdout
        self.game.stdin.write(line.encode())
        self.game.stdin.flush()
        return json.loads(self.game.stdout.readline())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        super().reset(seed=seed)
        state = self.ask(f"new {self.np_random.integers(2**63)}\n")
        return np.array(state["board"], np.int64), {"legal": state["legal"]}

    def step(self, action: np.int64) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        state = self.ask(MOVES[action] + "\n")
        board = np.array(state["board"], np.int64)
        return board, float(state["gained"]), state["over"], False, {"legal": state["legal"]}

    def close(self) -> None:
        if self.game.returncode is None:
            self.game.communicate()


if __name__ == "__main__":
    with Twenty48() as env:
        check_env(env, skip_render_check=True)
        actions, start = np.random.default_rng(0).integers(4, size=50_000), time.perf_counter()
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        print(f"{len(actions) / (time.perf_counter() - start):.0f} steps a second")
