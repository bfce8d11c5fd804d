"""What the long calls return. A figure is None where the games can't tell."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

Table: TypeAlias = list[dict[str, Any]]
"""A list of rows, which `pandas.DataFrame` and `polars.DataFrame` take as it is."""


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


def _estimate(keys: dict[str, Any] | None) -> Estimate | None:
    if keys is None:
        return None
    # JSON has no infinity, and leaves an open end null.
    ends = {"value": math.nan, "low": -math.inf, "high": math.inf}
    return Estimate(*(end if keys[key] is None else keys[key] for key, end in ends.items()))


def _columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    names = [name, f"{name} low", f"{name} high"]
    return dict(zip(names, estimate or [None] * 3, strict=True))


class _Result:
    def __init__(self, figures: str, tables: str, summary: str, page: Path | None) -> None:
        self._figures, self._summary = figures, summary
        self.tables: dict[str, Table] = json.loads(tables)
        self._read(self.to_dict(), Path(page or "").absolute())

    def _read(self, keys: dict[str, Any], page: Path) -> None:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """Every figure, as the command's JSON has it."""
        keys: dict[str, Any] = json.loads(self._figures)
        return keys

    def __repr__(self) -> str:
        return self._summary


class Report(_Result):
    """What a campaign found."""

    def _read(self, keys: dict[str, Any], page: Path) -> None:
        headline = keys["headline"]
        self.page, self.folder = page, page.parent
        self.finding: str = keys["verdict"]["finding"]
        self.verdict: str = " ".join(keys["verdict"]["sentences"])
        self.warnings: list[str] = [warning["text"] for warning in keys["warnings"]]
        self.scores: list[Estimate | None] = [_estimate(score) for score in headline["scores"]]
        self.draws = _estimate(headline["draws"])
        self.proven: bool = headline["proven"]
        self.piece_values: dict[str, Estimate | None] = {
            letter: _estimate(value) for letter, value in keys["piece_values"]["in_play"].items()
        }

    def __fspath__(self) -> str:
        """A report stands for its campaign's folder."""
        return str(self.folder)


class Compared(NamedTuple):
    name: str
    score: Estimate | None
    """The first side's."""
    draws: Estimate | None
    folder: Path


class Comparison(_Result):
    """Variants side by side."""

    def _read(self, keys: dict[str, Any], page: Path) -> None:
        self.page = page
        self.verdict: str = " ".join(keys["verdict"])
        self.variants = [
            Compared(
                it["name"],
                _estimate(it["score"]),
                _estimate(it["draws"]),
                page.parent / it["folder"],
            )
            for it in keys["variants"]
        ]
        self.fairest: int | None = keys["fairest"]


class Proposal(NamedTuple):
    file: Path
    """A definition that stands alone."""
    changes: list[str]
    score: Estimate | None
    """The first side's."""
    fair: bool


class Balanced(_Result):
    """What a search for fair rules found."""

    def _read(self, keys: dict[str, Any], page: Path) -> None:
        self.page = page
        self.finding: str = keys["finding"]
        self.verdict: str = " ".join(keys["verdict"])
        self.original = _estimate(keys["original"])
        self.proposals = [
            Proposal(page.parent / it["file"], it["changes"], _estimate(it["score"]), it["fair"])
            for it in keys["proposals"]
        ]
        self.tables["proposals"] = [
            {"file": str(it.file), "changes": " ".join(it.changes), "fair": it.fair}
            | _columns("score", it.score)
            for it in self.proposals
        ]


class MatchResult(_Result):
    """The first player's figures in a match."""

    def _read(self, keys: dict[str, Any], page: Path) -> None:
        self.score, self.elo = _estimate(keys["score"]), _estimate(keys["elo"])
        self.wins: int = keys["wins"]
        self.draws: int = keys["draws"]
        self.losses: int = keys["losses"]
        counts = {name: keys[name] for name in ("games", "wins", "draws", "losses")}
        self.tables["match"] = [counts | _columns("score", self.score) | _columns("elo", self.elo)]
