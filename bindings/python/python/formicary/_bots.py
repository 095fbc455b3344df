"""Training a bot in Formicary's own arena."""

from collections.abc import Sequence
from dataclasses import dataclass

from ._native import Bot, Course
from ._output import folder_or_scratch, framed
from ._plain import Paths, Progress, Row, Settings, StrPath, listed


@dataclass(frozen=True, kw_only=True)
class Training:
    """A trained bot. A notebook shows the report on it."""

    bot: Bot
    generations: list[Row]
    """The rows of `generations.csv`."""
    test: Row
    """How it did on fields that training never saw."""
    _page: str

    def __repr__(self) -> str:
        reached, fields = self.test["reached"], self.test["fields"]
        return f"<Training of a bot that reaches {reached} of {fields} goals>"

    def _repr_html_(self) -> str:
        return framed(self._page)


def train_bot(
    maps: Paths = (),
    *,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int = 0,
    preset: str | None = None,
    settings: Settings | None = None,
    blocks: Sequence[str] = (),
    out: StrPath | None = None,
    resume: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Training:
    """Evolves a bot on `maps`, or else on random fields, as `formicary bot train` does.

    With `out` it also leaves the bot's file, a checkpoint and the report there.
    """
    course = Course(listed(maps), blocks, preset, settings)
    options = {
        "seconds": seconds,
        "steps": steps,
        "seed": seed,
        "resume": resume,
        "threads": threads,
        "progress": progress,
    }
    with folder_or_scratch(out, resume) as folder:
        bot, generations, test, report = course.train(options | {"out": folder})
        return Training(
            bot=bot, generations=generations, test=test, _page=report.read_text("utf-8")
        )
