"""Draws a subject, in its place's colours."""

from collections.abc import Callable
from functools import partial

from pippish.backgammon.plays import Play
from pippish.render import alt_text, board_png

from .message import Picture
from .subject import Subject

_HIDDEN_PICTURE = "A picture of the answer, under a spoiler."


async def board_picture(
    subject: Subject, *, show_pips: bool = True, flipped: bool = False, play: Play | None = None
) -> Picture:
    return await subject.context.in_thread(
        partial(draw_board, subject, show_pips=show_pips, flipped=flipped, play=play)
    )


def draw_board(
    subject: Subject, *, show_pips: bool = True, flipped: bool = False, play: Play | None = None
) -> Picture:
    """Leaves the pips out where the verdict is withheld. Keep it off the event loop."""
    show_pips, settings = show_pips and not subject.disclosure.withheld, subject.disclosure.settings
    png = board_png(
        subject.position,
        theme=settings.theme,
        home_on_left=settings.home_on_left,
        flipped=flipped != subject.is_flipped,
        show_pips=show_pips,
        play=play,
        players=subject.players,
    )
    return Picture(png, alt_text(subject.position, show_pips=show_pips), subject.spoilered)


async def answer_picture(subject: Subject, draw: Callable[[], bytes], description: str) -> Picture:
    """Draws a picture that gives the answer away."""
    png = await subject.context.in_thread(draw)
    return Picture(
        png, _HIDDEN_PICTURE if subject.hidden else description, subject.spoilered or subject.hidden
    )
