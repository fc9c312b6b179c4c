"""A position that is about to be shown somewhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol, Self, TypeVar

from pippish.backgammon import Analysis, Play, Position
from pippish.bot.disclosure import Disclosure, what_may_be_shown
from pippish.bot.errors import RefusalError
from pippish.bot.jobs.long_jobs import Progress
from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.bot.settings import Home, Replies
from pippish.bot.work.analyst import LONG_PATIENCE
from pippish.bot.work.queue import Lane, Requester
from pippish.render import alt_text, board_png
from pippish.render.words.blocks import Block, Folded, Spoiler
from pippish.render.words.markdown import markdown

from .button import Button, Link
from .message import Picture

T = TypeVar("T")

_HIDDEN_PICTURE = "A picture of the answer, under a spoiler."


class Origin(Protocol):
    """A page with its own view of a position. Panels that are opened from it share that view, and lead back."""

    def to_panel(self, panel: str) -> Button: ...

    def to_share(self, panel: str) -> Button: ...

    def back(self) -> Link: ...


@dataclass(frozen=True, slots=True)
class Subject:
    services: Services
    place: Place
    requester: Requester
    position: Position
    disclosure: Disclosure
    spoilered: bool = False
    hidden: bool = False  # Its answer is going into a channel, under a spoiler.
    plays: tuple[Play, ...] = ()  # A member named these, or made them.
    judged: Analysis | None = None  # This verdict stands in place of a new one, as a review's does.
    players: tuple[str, str] | None = None  # These are White's and Black's names.
    origin: Origin | None = None
    progress: Progress = lambda _: None
    patience: float = LONG_PATIENCE  # Its answer waits this many seconds for the engine.

    @classmethod
    async def at(
        cls,
        services: Services,
        place: Place,
        position: Position,
        *,
        spoilered: bool = False,
        plays: tuple[Play, ...] = (),
        lane: Lane = Lane.ASKED,
        stale_at: float | None = None,
    ) -> Self:
        disclosure = await what_may_be_shown(services.store, place, position)
        requester = Requester.at(place, lane, stale_at)
        return cls(services, place, requester, position, disclosure, spoilered, plays=plays)

    def hides_verdict(self, replies: Replies) -> bool:
        return self.spoilered or replies is not Replies.OPEN

    @property
    def can_be_judged(self) -> bool:
        return not self.position.finished and self.services.analyst.can_judge(self.position)

    def text(self, blocks: Sequence[Block]) -> str:
        return markdown([Spoiler(blocks)] if self.hidden else blocks)

    def prose(self, blocks: Sequence[Block]) -> str:
        """Writes sentences, whose lengths would give the answer away if each had its own spoiler."""
        return markdown([Folded(blocks)] if self.hidden else blocks)

    async def picture(self, draw: Callable[[], bytes], description: str) -> Picture:
        """Draws a picture that gives the answer away."""
        png = await self.in_thread(draw)
        return Picture(png, _HIDDEN_PICTURE if self.hidden else description, self.spoilered or self.hidden)

    @property
    def home_on_left(self) -> bool:
        return self.disclosure.settings.home is Home.LEFT

    async def in_thread(self, job: Callable[[], T]) -> T:
        return await self.services.threads.run(job, self.requester)

    def in_a_long_job(self, progress: Progress) -> Self:
        return replace(self, requester=self.requester.unmetered, progress=progress)

    def require_open(self) -> None:
        """Raises RefusalError where no verdict may be given."""
        if self.disclosure.withheld:
            raise RefusalError(self.disclosure.withheld.sentence)

    async def analyse(self) -> Analysis:
        """Raises RefusalError where no verdict may be given, and whatever the analyst raises."""
        self.require_open()
        return self.judged or await self.services.analyst.analyse(self.position, self.requester, self.plays)

    async def analyse_promptly(self) -> Analysis:
        """Gives the engine's verdict only if that can be had in time, unless there is a play to cost."""
        if self.judged or self.plays:
            return await self.analyse()
        self.require_open()
        analyst = self.services.analyst
        return await analyst.analyse_promptly(self.position, self.requester, patience=self.patience)

    def awaits_verdict(self, analysis: Analysis) -> bool:
        """Says whether this analysis lacks a verdict that a more patient one would have."""
        is_coming = self.services.analyst.expects_verdict(self.position)
        return not analysis.has_verdict and is_coming and self.patience < LONG_PATIENCE

    async def board(
        self, *, show_pips: bool = True, flipped: bool = False, play: Play | None = None
    ) -> Picture:
        return await self.in_thread(partial(self._board, show_pips=show_pips, flipped=flipped, play=play))

    async def board_and_verdict(self) -> tuple[Picture, Analysis]:
        """Gives what `board` and `analyse_promptly` do, for one turn in the queue."""
        if self.judged or self.plays:
            return await self.board(), await self.analyse()
        self.require_open()
        analyst = self.services.analyst
        first_look, board = await analyst.analyse_beside(self._board, self.position, self.requester)
        return board, await analyst.with_verdict(first_look, self.requester, patience=self.patience)

    def _board(self, *, show_pips: bool = True, flipped: bool = False, play: Play | None = None) -> Picture:
        """Draws the board in this place's colours, with no pips where the verdict is withheld."""
        show_pips = show_pips and not self.disclosure.withheld
        png = board_png(
            self.position,
            theme=self.disclosure.settings.theme,
            home_on_left=self.home_on_left,
            flipped=flipped,
            show_pips=show_pips,
            play=play,
            players=self.players,
        )
        return Picture(png, alt_text(self.position, show_pips=show_pips), self.spoilered)
