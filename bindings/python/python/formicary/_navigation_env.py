"""The bots' arena, as a Gymnasium environment."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from ._native import Course, Error
from ._plain import Paths, Settings, listed
from ._rendering import checked_mode, pixels

Floats: TypeAlias = NDArray[np.float32]

FINAL_REWARD = {"reached": 1.0, "crashed": -1.0}


class NavigationEnv(gymnasium.Env[Floats, Floats]):
    """Steers a body to a goal among walls, with a bot's senses, on a new field each episode.

    The arguments are those of `train_bot`. An action is a turn and a speed, each from -1 to 1 over
    what the body can do. A step lasts until a bot would decide again.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012

    def __init__(
        self,
        maps: Paths = (),
        *,
        preset: str | None = None,
        settings: Settings | None = None,
        blocks: Sequence[str] = (),
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_mode(render_mode)
        self._course = Course(listed(maps), blocks, preset, settings)
        body, sensors = self._course.settings["body"], self._course.settings["sensors"]
        self._sensors: int = len(sensors["angles"])
        self._range: float = sensors["range"]
        self._sharpest_turn = math.radians(body["turn"])
        self._middle_speed: float = (body["speed"] - body["reverse"]) / 2
        self._speed_span: float = (body["speed"] + body["reverse"]) / 2
        self.action_space = Box(-1, 1, (2,), np.float32)
        self.observation_space = Box(-1, 1, (self._sensors + 3,), np.float32)

    def action(self, turn: float, speed: float) -> Floats:
        """The action for a turn in radians and a speed in map units, as `Bot.act` gives them."""
        shares = turn / self._sharpest_turn, (speed - self._middle_speed) / self._speed_span
        return np.clip(shares, -1, 1).astype(np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        fields, maps = self.np_random.integers([2**62, max(len(self._course.maps), 1)])
        self._trip = self._course.trip(int(fields), int(maps))
        observation, info = self._observe(None)
        self._first_distance = self._distance or 1.0
        return observation, info

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        if len(action) != 2 or not all(map(math.isfinite, action)):
            raise Error(f"the action must be a finite turn and speed, but is {action}")
        turn, speed = map(float, action)
        before = self._distance
        ending = self._trip.advance(
            turn * self._sharpest_turn, self._middle_speed + speed * self._speed_span
        )
        observation, info = self._observe(ending)
        reward = (before - self._distance) / self._first_distance + FINAL_REWARD.get(
            ending or "", 0
        )
        return observation, reward, ending in FINAL_REWARD, ending == "timed_out", info

    def render(self) -> Any:
        return pixels(self._trip) if self.render_mode else None

    def _observe(self, ending: str | None) -> tuple[Floats, dict[str, Any]]:
        readings, reach = self._trip.readings, self._range
        ahead, aside = readings[self._sensors : self._sensors + 2]
        self._distance = math.hypot(ahead, aside)
        bearing = math.atan2(aside, ahead)
        numbers = [free / reach if free < reach else 1.0 for free in readings[: self._sensors]]
        numbers += math.cos(bearing), math.sin(bearing), reach / (reach + self._distance)
        info = {"readings": np.array(readings, np.float32), "is_success": ending == "reached"}
        return np.array(numbers, np.float32), info
