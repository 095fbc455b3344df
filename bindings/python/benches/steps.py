"""Steps a second of each Gymnasium environment, under random actions, resets included."""

import statistics
import time

import gymnasium

import formicary.envs  # noqa: F401

STEPS = 20_000
REPEATS = 5


def steps_a_second(name: str) -> float:
    env = gymnasium.make(name)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]
    began = time.process_time()
    env.reset(seed=0)
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return STEPS / (time.process_time() - began)


if __name__ == "__main__":
    for name in ["formicary/Lix-v0", "formicary/Tiles-v0", "formicary/Navigation-v0"]:
        print(f"{name:24} {statistics.median(steps_a_second(name) for _ in range(REPEATS)):8,.0f}")
