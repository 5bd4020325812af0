"""A Gymnasium environment over the pipe. It needs `gymnasium`, and `twenty48-plain` on the PATH.

Import it, then call `gymnasium.make("Twenty48-v0")` or `gymnasium.make_vec`. Run it to check it,
and to see how many steps it makes a second.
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
    """It observes the tiles, and rewards the points.

    `info["action_mask"]` is 1 for each move that changes the board, and `info["legal"]` names
    those. An episode is truncated after `max_blocked` other moves in a row.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 8}

    def __init__(self, render_mode: str | None = None, max_blocked: int = 100) -> None:
        self.action_space = gym.spaces.Discrete(len(MOVES))
        self.observation_space = gym.spaces.Box(0, 2**17, (4, 4), np.int64)
        self.render_mode, self.max_blocked, self.blocked = render_mode, max_blocked, 0
        command = ["twenty48-plain", "--format", "json"]
        self.game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.state: Any = self.ask("")  # the opening state comes unasked

    def ask(self, line: str) -> Any:
        assert self.game.stdin and self.game.stdout
        self.game.stdin.write(line.encode())
        self.game.stdin.flush()
        return json.loads(self.game.stdout.readline())

    def observe(self, command: str) -> tuple[Board, dict[str, Any]]:
        self.state = self.ask(command + "\n")
        if self.render_mode == "human":
            self.render()
        legal: list[str] = self.state["legal"]
        mask = np.array([move in legal for move in MOVES], np.int8)
        return np.array(self.state["board"], np.int64), {"legal": legal, "action_mask": mask}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        super().reset(seed=seed)
        self.blocked = 0
        return self.observe(f"new {self.np_random.integers(2**63)}")

    def step(self, action: np.int64) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        board, info = self.observe(MOVES[action])
        self.blocked = 0 if self.state["moved"] else self.blocked + 1
        is_stuck = self.blocked >= self.max_blocked
        return board, float(self.state["gained"]), self.state["over"], is_stuck, info

    def render(self) -> Any:
        rows = ("".join(f"{tile or '.':>7}" for tile in row) for row in self.state["board"])
        text = "\n".join([*rows, f"Score {self.state['score']}\n"])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        # Closing the pipe is not enough: a process that was forked since holds it open too.
        if self.game.returncode is None:
            self.game.communicate(b"quit\n")


gym.register("Twenty48-v0", entry_point=f"{__name__}:Twenty48")


def check() -> None:
    with gym.make("Twenty48-v0", render_mode="ansi") as env:
        check_env(env.unwrapped)
        env.reset(seed=0)
        assert any(env.step(np.int64(0))[3] for _ in range(1000)), "a stuck agent plays for ever"
    for mode in ("sync", "async"):
        with Twenty48() as older:
            envs = gym.make_vec("Twenty48-v0", num_envs=3, vectorization_mode=mode)
            info, ends = envs.reset(seed=0)[1], 0
            for _ in range(1000):
                _, _, over, stuck, info = envs.step(info["action_mask"].argmax(axis=1))
                ends += over.sum()
                assert not stuck.any()
            assert ends > 0
            older.close()
            envs.close()


if __name__ == "__main__":
    check()
    with Twenty48() as timed:
        actions, start = np.random.default_rng(0).integers(4, size=50_000), time.perf_counter()
        for action in actions:
            if timed.step(action)[2]:
                timed.reset()
        print(f"{len(actions) / (time.perf_counter() - start):.0f} steps a second")
