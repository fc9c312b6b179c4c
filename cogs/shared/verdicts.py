"""Has a subject analysed. Each function raises RefusalError where no verdict may be given."""

from functools import partial

from pippish.backgammon import Analysis
from pippish.bot.work.analyst import LONG_PATIENCE
from pippish.render.words.asked_figures import needs_a_verdict

from .boards import board_picture, draw_board
from .message import Picture
from .subject import Subject


async def full_verdict(subject: Subject) -> Analysis:
    """Waits however long the engine takes, and raises whatever the analyst raises."""
    subject.require_open()
    context = subject.context
    return subject.judged or await context.analyst.analyse(subject.position, context.requester, subject.plays)


async def prompt_verdict(subject: Subject) -> Analysis:
    """Gives the engine's verdict only if that can be had in time, unless there is a play or an action to cost."""
    if _must_wait(subject):
        return await full_verdict(subject)
    subject.require_open()
    context = subject.context
    return await context.analyst.analyse_promptly(
        subject.position, context.requester, patience=subject.patience
    )


async def board_and_verdict(subject: Subject) -> tuple[Picture | None, Analysis]:
    """Gives what `board_picture` and `prompt_verdict` do, for one turn in the queue."""
    if subject.is_on_show:
        return None, await prompt_verdict(subject)
    if _must_wait(subject):
        return await board_picture(subject), await full_verdict(subject)
    subject.require_open()
    analyst, requester = subject.context.analyst, subject.context.requester
    first_look, board = await analyst.analyse_beside(
        partial(draw_board, subject), subject.position, requester
    )
    return board, await analyst.with_verdict(first_look, requester, patience=subject.patience)


def is_verdict_coming(subject: Subject, analysis: Analysis) -> bool:
    """Says whether this analysis lacks a verdict that a more patient one would have."""
    is_expected = subject.context.analyst.expects_verdict(subject.position)
    return not analysis.has_verdict and is_expected and subject.patience < LONG_PATIENCE


def _must_wait(subject: Subject) -> bool:
    return bool(
        subject.judged or subject.plays or subject.request.chosen or needs_a_verdict(subject.request.figures)
    )
