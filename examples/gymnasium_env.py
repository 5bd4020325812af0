"""A Gymnasium environment over the pipe. It needs `gymnasium`, and `twenty48-plain` on the PATH.

Import it, then call `gymnasium.make("Twenty48-v0")` or `gymnasium.make_vec`. Run it to check it,
and to see how many steps it makes a second.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Board = NDArray[np.int64]
MOVES: list[str] = ["up", "right", "down", "left"]


class Twenty48(gym.Env[Board, np.int64]):
    """2048 on 4x4. An observation is the tiles, and a reward is the points that a move scored.

    A move is legal if it changes the board. `info["legal"]` names the legal moves, and
    `info["action_mask"]` is 1 for each of them. `action_masks()` gives the same mask as booleans,
    which is how sb3-contrib's `MaskablePPO` asks for it. An episode is truncated after
    `max_blocked` illegal moves in a row.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 8}

    def __init__(self, render_mode: str | None = None, max_blocked: int = 100) -> None:
        self.action_space = gym.spaces.Discrete(len(MOVES))
        self.observation_space = gym.spaces.Box(0, 2**17, (4, 4), np.int64)
        self.render_mode = render_mode
        self.max_blocked = max_blocked
        self.blocked = 0
        self.start_game()

    def start_game(self) -> None:
        # Ctrl-C goes to a whole process group. The game gets a group of its own, so that it is
        # still there for a program that catches the interrupt. It ends when its pipe closes.
        self.game = subprocess.Popen(
            ["twenty48-plain", "--format", "json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.state: Any = self.ask("")  # The game sends its opening state unasked.

    def ask(self, line: str) -> Any:
        assert self.game.stdin and self.game.stdout
        self.is_reply_unread = True
        self.game.stdin.write(line.encode())
        self.game.stdin.flush()
        reply = json.loads(self.game.stdout.readline())
        self.is_reply_unread = False
        return reply

    def observe(self, command: str) -> tuple[Board, dict[str, Any]]:
        self.state = self.ask(command + "\n")
        if self.render_mode == "human":
            self.render()
        info = {"legal": self.state["legal"], "action_mask": self.action_masks().astype(np.int8)}
        return np.array(self.state["board"], np.int64), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns, for each action, whether it is legal now."""
        return np.array([move in self.state["legal"] for move in MOVES])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        super().reset(seed=seed)
        self.blocked = 0
        # An interrupt in `ask` leaves a reply in the pipe, which would answer the wrong command.
        if self.is_reply_unread:
            self.close()
            self.start_game()
        return self.observe(f"new {self.np_random.integers(2**63)}")

    def step(self, action: np.int64) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        if self.is_reply_unread:
            raise gym.error.ResetNeeded("the last step was interrupted: call reset")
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
        # Closing the pipe would not end the game, as a process forked since then holds it open
        # too. Killing it loses nothing, because a game on a pipe is not saved.
        self.game.kill()
        self.game.wait()
        assert self.game.stdin and self.game.stdout
        self.game.stdout.close()
        # If the game had died, a command may still be waiting in the buffer.
        with contextlib.suppress(OSError):
            self.game.stdin.close()


gym.register("Twenty48-v0", entry_point=f"{__name__}:Twenty48")


def check_single() -> None:
    """Checks Gymnasium's own rules, and that an agent which repeats one move is stopped."""
    with gym.make("Twenty48-v0", render_mode="ansi") as env:
        check_env(env.unwrapped)
        env.reset(seed=0)
        assert any(env.step(np.int64(0))[3] for _ in range(1000)), "a stuck agent plays for ever"


def check_action_masks() -> None:
    """Checks, through one random game, that the mask says which moves change the board."""
    with gym.make("Twenty48-v0") as env:
        action_masks = env.get_wrapper_attr("action_masks")
        board, info = env.reset(seed=0)
        env.action_space.seed(0)
        over = False
        while not over:
            mask = action_masks()
            assert mask.dtype == bool and np.array_equal(mask, info["action_mask"])
            action = env.action_space.sample()
            before = board
            board, _, over, _, info = env.step(action)
            assert mask[action] == (board != before).any()
        assert not action_masks().any()


def check_vectors() -> None:
    """Checks that both kinds of vector play whole games with legal moves."""
    for mode in ("sync", "async"):
        with Twenty48() as older:
            envs = gym.make_vec("Twenty48-v0", num_envs=3, vectorization_mode=mode)
            _, info = envs.reset(seed=0)
            ends = 0
            for _ in range(1000):
                _, _, over, stuck, info = envs.step(info["action_mask"].argmax(axis=1))
                ends += over.sum()
                assert not stuck.any()
            assert ends > 0
            # This must return although the vector's processes have inherited its pipe.
            older.close()
            envs.close()


def check_close() -> None:
    """Checks that `close` works twice, and after the game's process has died."""
    for steps_after_death in (0, 1):
        env = Twenty48()
        env.game.kill()
        assert env.game.stdout and env.game.stdout.read() == b""
        for _ in range(steps_after_death):
            with contextlib.suppress(OSError, json.JSONDecodeError):
                env.step(np.int64(0))
        env.close()
        env.close()
        assert env.game.returncode is not None and env.game.stdout.closed


def check_interrupt() -> None:
    """Checks that Ctrl-C does not reach the game, and that `reset` works after one in mid-step."""
    if sys.platform == "win32":
        return
    with Twenty48() as env:
        assert os.getpgid(env.game.pid) != os.getpgrp()
        expected, _ = env.reset(seed=0)
        # The stopped game cannot reply, so the interrupt comes while the step waits.
        env.game.send_signal(signal.SIGSTOP)
        os.waitpid(env.game.pid, os.WUNTRACED)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            env.step(np.int64(0))
        env.game.send_signal(signal.SIGCONT)
        assert np.array_equal(env.reset(seed=0)[0], expected) and "seed" in env.state


def print_speed() -> None:
    with Twenty48() as env:
        actions = np.random.default_rng(0).integers(4, size=50_000)
        start = time.perf_counter()
        for action in actions:
            _, _, over, _, _ = env.step(action)
            if over:
                env.reset()
        print(f"{len(actions) / (time.perf_counter() - start):.0f} steps a second")


if __name__ == "__main__":
    check_single()
    check_action_masks()
    check_vectors()
    check_close()
    check_interrupt()
    print_speed()
