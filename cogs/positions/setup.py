"""A board that a member is checking or setting up, as it is drawn and as its buttons carry it."""

from dataclasses import dataclass, replace
from enum import IntFlag, auto
from functools import partial
from string import ascii_lowercase
from typing import Self

import discord

from pippish.backgammon import Colour
from pippish.backgammon.draft import Draft
from pippish.backgammon.position import BAR, HOME, OFF
from pippish.backgammon.typed.what_if import Change
from pippish.bot.context import Context
from pippish.bot.place import Place
from pippish.render.board.draft import draft_png
from pippish.render.words.blocks import Block
from pippish.render.words.drafts import draft_alt_text, summary

from ..shared.button import Button
from ..shared.feature import place_of
from ..shared.message import Picture
from ..shared.responses import acknowledge_in_place, acknowledge_to_replace
from .reading import Pictured

# A button's ID has room for only so many doubts, and for the last six digits of the member's own ID.
_MOST_DOUBTS = 6
_ASKERS = 10**6
_MIRRORED = (OFF, *range(12, 0, -1), *range(24, 12, -1), BAR)
_REVERSED = (OFF, *range(24, 0, -1), BAR)


class Flags(IntFlag):
    BLACK_AT_THE_BOTTOM = auto()
    HOME_ON_LEFT = auto()
    KNOWS_THE_TURN = auto()
    SPOILERED = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    """Points are numbered as they are drawn: for the side at the bottom, with 25 for the bar."""

    draft: Draft
    flags: Flags
    asker: int
    point: int = HOME  # The editor is at this point.
    doubtful: tuple[int, ...] = ()

    @classmethod
    async def at(cls, context: Context, draft: Draft, flags: Flags | None = None) -> Self:
        """Draws the board as an answer here would be drawn."""
        flags = flags or Flags(0)
        if (await context.disclosure()).settings.home_on_left:
            flags |= Flags.HOME_ON_LEFT
        if draft.conditions.colour is Colour.BLACK:
            flags |= Flags.BLACK_AT_THE_BOTTOM
        return cls(draft, flags, _asker(context.place))

    @classmethod
    def as_pictured(cls, place: Place, pictured: Pictured) -> Self:
        """Draws the board the way round that the picture has it, so that the two are easy to compare."""
        seen = pictured.seen
        states = {
            Flags.BLACK_AT_THE_BOTTOM: seen.bottom is Colour.BLACK,
            Flags.HOME_ON_LEFT: seen.home_on_left,
            Flags.KNOWS_THE_TURN: seen.thrower is not None,
            Flags.SPOILERED: pictured.spoilered,
        }
        flags = Flags(sum(flag for flag, is_set in states.items() if is_set))
        draft, doubtful = (
            seen.draft.with_turn(seen.thrower or seen.bottom, seen.dice),
            seen.doubtful[:_MOST_DOUBTS],
        )
        return cls(draft, flags, _asker(place), next(iter(doubtful), HOME), doubtful)

    @property
    def bottom(self) -> Colour:
        return Colour.BLACK if Flags.BLACK_AT_THE_BOTTOM in self.flags else Colour.WHITE

    @property
    def home_on_left(self) -> bool:
        return Flags.HOME_ON_LEFT in self.flags

    def count(self, colour: Colour, point: int) -> int:
        return self.draft.checkers(colour)[self._own_number(colour, point)]

    def with_count(self, colour: Colour, count: int) -> Self:
        """Sets the checkers on the editor's point, which is then no longer in doubt."""
        draft = self.draft.with_checkers(colour, self._own_number(colour, self.point), count)
        return replace(
            self, draft=draft, doubtful=tuple(each for each in self.doubtful if each != self.point)
        )

    def with_stakes(self, change: Change) -> Self:
        """The score is from the side of the player at the bottom. Raises PositionError."""
        before = self.draft.conditions
        after = change.applied_to(self.draft.with_turn(self.bottom).conditions).after
        return replace(
            self, draft=replace(self.draft, conditions=after).with_turn(before.colour, before.dice)
        )

    def with_board_of(self, other: Draft) -> Self:
        return replace(self, draft=self.draft.with_board_of(other), doubtful=())

    def with_home_on_the_other_side(self) -> Self:
        return replace(
            self,
            draft=self.draft.renumbered(_MIRRORED),
            flags=self.flags ^ Flags.HOME_ON_LEFT,
            point=_MIRRORED[self.point],
            doubtful=tuple(_MIRRORED[point] for point in self.doubtful),
        )

    def with_homes_swapped(self) -> Self:
        return replace(
            self, draft=self.draft.renumbered(_REVERSED), flags=self.flags ^ Flags.BLACK_AT_THE_BOTTOM
        )

    def _own_number(self, colour: Colour, point: int) -> int:
        return point if colour is self.bottom else _REVERSED[point]

    async def shown(
        self, context: Context, title: str, *, marks_the_point: bool = False
    ) -> tuple[list[Block], Picture]:
        """Returns the heading and the board. They have no pips where an answer would have none."""
        disclosure = await context.disclosure(None if self.draft.fault else self.draft.position())
        show_pips = not self.draft.fault and not disclosure.withheld
        draw = partial(
            draft_png,
            self.draft,
            theme=disclosure.settings.theme,
            bottom=self.bottom,
            home_on_left=self.home_on_left,
            show_pips=show_pips,
            doubtful=self.doubtful,
            chosen=self.point if marks_the_point else None,
        )
        png = await context.in_thread(draw)
        heading = summary(title, self.draft, self.bottom, home_on_left=self.home_on_left, show_pips=show_pips)
        return heading, Picture(png, draft_alt_text(self.draft), Flags.SPOILERED in self.flags)


class SetupButton(Button, word="setup"):
    """Every button under a board that is being set up has these fields."""

    asker: int
    flags: int
    points: str  # The editor's point and then the doubtful ones each have a letter, with `b` for the 1 point.
    xgid: str

    @classmethod
    def of(cls, setup: Setup) -> Self:
        points = "".join(ascii_lowercase[point] for point in (setup.point, *setup.doubtful))
        return cls(setup.asker, int(setup.flags), points, setup.draft.to_xgid())

    @property
    def setup(self) -> Setup:
        point, *doubtful = map(ascii_lowercase.index, self.points)
        return Setup(Draft.from_xgid(self.xgid), Flags(self.flags), self.asker, point, tuple(doubtful))

    async def acknowledge(self, interaction: discord.Interaction) -> bool:
        """The member who asked changes the message itself, and anyone else gets a copy. Says if that is private."""
        assert interaction.message
        if self.asker != _asker(place_of(interaction)):
            await acknowledge_in_place(interaction)
            return True
        await acknowledge_to_replace(interaction)
        return interaction.message.flags.ephemeral


class FinishEditing(SetupButton, word="edited"):
    pass


def _asker(place: Place) -> int:
    return (place.member or 0) % _ASKERS
