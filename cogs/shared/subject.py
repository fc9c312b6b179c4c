"""A position that is about to be shown somewhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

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
from pippish.render.words.blocks import Block, Spoiler
from pippish.render.words.markdown import markdown

from .message import Picture

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Subject:
    services: Services
    requester: Requester
    position: Position
    disclosure: Disclosure
    spoilered: bool = False
    is_shared: bool = False  # A member is posting its answer to the channel.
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
        lane: Lane = Lane.ASKED,
        stale_at: float | None = None,
    ) -> Self:
        disclosure = await what_may_be_shown(services.store, place, position)
        return cls(services, Requester.at(place, lane, stale_at), position, disclosure, spoilered)

    def hides_verdict(self, replies: Replies) -> bool:
        return self.spoilered or replies is not Replies.OPEN

    @property
    def can_be_judged(self) -> bool:
        return not self.position.finished and self.services.analyst.can_judge(self.position)

    def text(self, blocks: Sequence[Block]) -> str:
        """Writes an answer, which stays under a spoiler when a spoilered position is shared."""
        return markdown([Spoiler(blocks)] if self.spoilered and self.is_shared else blocks)

    async def in_thread(self, job: Callable[[], T]) -> T:
        return await self.services.threads.run(job, self.requester)

    def require_open(self) -> None:
        """Raises RefusalError where no verdict may be given."""
        if self.disclosure.withheld:
            raise RefusalError(self.disclosure.withheld.sentence)

    async def analyse(self, including: Play | None = None) -> Analysis:
        """Raises RefusalError where no verdict may be given, and whatever the analyst raises."""
        self.require_open()
        return await self.services.analyst.analyse(self.position, self.requester, including)

    async def analyse_promptly(self) -> Analysis:
        """Gives the engine's verdict only if that can be had in time."""
        self.require_open()
        analyst = self.services.analyst
        return await analyst.analyse_promptly(self.position, self.requester, patience=self.patience)

    def awaits_verdict(self, analysis: Analysis) -> bool:
        """Says whether this analysis lacks a verdict that a more patient one would have."""
        is_coming = self.services.analyst.expects_verdict(self.position)
        return not analysis.has_verdict and is_coming and self.patience < LONG_PATIENCE

    async def board(
        self,
        *,
        show_pips: bool = True,
        flipped: bool = False,
        play: Play | None = None,
        instead_of: Play | None = None,
    ) -> Picture:
        """Draws the board in this place's colours, with no pips where the verdict is withheld."""
        settings, show_pips = self.disclosure.settings, show_pips and not self.disclosure.withheld
        draw = partial(
            board_png,
            self.position,
            theme=settings.theme,
            home_on_left=settings.home is Home.LEFT,
            flipped=flipped,
            show_pips=show_pips,
            play=play,
            instead_of=instead_of,
        )
        return Picture(
            await self.in_thread(draw), alt_text(self.position, show_pips=show_pips), self.spoilered
        )
