"""A position that is about to be shown somewhere."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

from pippish.backgammon import Analysis, Play, Position
from pippish.backgammon.pasted import PastedAnalysis
from pippish.backgammon.position import Colour
from pippish.backgammon.typed.follow_up import Request
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.context import Context
from pippish.bot.disclosure import Disclosure
from pippish.bot.errors import RefusalError
from pippish.bot.jobs.long_jobs import Progress
from pippish.bot.work.analyst import LONG_PATIENCE

from .button import Button, Link


class Origin(Protocol):
    """A page with its own view of a position. Panels that are opened from it share that view, and lead back."""

    def to_panel(self, panel: str) -> Button: ...

    def to_share(self, panel: str) -> Button: ...

    def back(self) -> Link: ...


@dataclass(frozen=True, slots=True)
class Subject:
    """`boards` draws it, `verdicts` has it analysed, and `spoilers` writes about it."""

    context: Context
    position: Position
    disclosure: Disclosure
    spoilered: bool = False
    hidden: bool = False  # Its answer is going into a channel, under a spoiler.
    plays: tuple[Play, ...] = ()  # A member named these, or made them.
    request: Request = Request(Asks.VERDICT)  # noqa: RUF009 (a Request is frozen)
    pasted: PastedAnalysis | None = None  # Another program's analysis came with it.
    is_on_show: bool = False  # Its checkers are already drawn, in the message that is being answered.
    judged: Analysis | None = None  # This verdict stands in place of a new one, as a review's does.
    players: tuple[str, str] | None = None  # These are White's and Black's names.
    at_bottom: Colour | None = None  # This side is drawn at the bottom, and not the roller.
    origin: Origin | None = None
    progress: Progress = lambda _: None
    patience: float = LONG_PATIENCE  # Its answer waits this many seconds for the engine.

    @classmethod
    async def at(
        cls, context: Context, position: Position, *, spoilered: bool = False, plays: tuple[Play, ...] = ()
    ) -> Self:
        return cls(context, position, await context.disclosure(position), spoilered, plays=plays)

    @property
    def can_be_judged(self) -> bool:
        return not self.position.finished and self.context.analyst.can_judge(self.position)

    @property
    def is_flipped(self) -> bool:
        return self.at_bottom is self.position.colour.other

    def in_a_long_job(self, progress: Progress) -> Self:
        return replace(self, context=self.context.unmetered, progress=progress)

    def require_open(self) -> None:
        """Raises RefusalError where no verdict may be given."""
        if self.disclosure.withheld:
            raise RefusalError(self.disclosure.withheld.sentence)
