"""Any game as a PettingZoo environment. It needs `pip install "dasapada[pettingzoo]"`."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._arguments import GameName
from ._native import Error
from .env import Env


class GameEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """One game of `Env`, whose seats are the agents `player_0`, `player_1` and so on."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dasapada_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, game: GameName, *, max_plies: int = 1000, render_mode: str | None = None
    ) -> None:
        AECEnv.__init__(self)
        EzPickle.__init__(self, game, max_plies=max_plies, render_mode=render_mode)
        if render_mode not in (None, "ansi", "human"):
            raise Error(f'render_mode: expected "ansi" or "human", not {render_mode!r}')
        self.render_mode = render_mode
        self._env = Env(game, max_plies=max_plies, auto_reset=False)
        self._seeds = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(self._env.num_players)]
        count, shape = self._env.num_actions, self._env.observation_shape
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, shape, np.uint8),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._state = self._env.reset(int(self._seeds.integers(2**63)))
        self._publish()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._state = self._env.step(np.array([action]))
        self._cumulative_rewards[agent] = 0.0
        self._publish()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _publish(self) -> None:
        state = self._state
        self.agent_selection: str = self.possible_agents[state.current_player[0]]
        self.rewards = dict(zip(self.agents, state.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(state.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(state.truncated[0]))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = self._state.legal_action_mask[0] & (agent == self.agent_selection)
        return {
            "observation": self._state.observation[0].copy(),
            "action_mask": mask.astype(np.int8),
        }

    def render(self) -> str | None:
        diagram = str(self._env.position())
        if self.render_mode == "human":
            print(diagram)
        return diagram if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing but memory."""


def env(game: GameName, *, max_plies: int = 1000, render_mode: str | None = None) -> AECEnv:
    """The environment, with PettingZoo's check that its methods are called in order."""
    return OrderEnforcingWrapper(GameEnv(game, max_plies=max_plies, render_mode=render_mode))
