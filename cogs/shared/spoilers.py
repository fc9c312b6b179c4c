"""Writes about a subject, under spoilers where its answer is to be hidden."""

from collections.abc import Sequence

from pippish.bot.settings import Replies
from pippish.render.words.blocks import Block, Folded, Spoiler
from pippish.render.words.markdown import markdown

from .subject import Subject


def hides_verdict(subject: Subject, replies: Replies) -> bool:
    return subject.spoilered or replies is not Replies.OPEN


def as_lines(subject: Subject, blocks: Sequence[Block]) -> str:
    return markdown([Spoiler(blocks)] if subject.hidden else blocks)


def as_prose(subject: Subject, blocks: Sequence[Block]) -> str:
    """Writes sentences, whose lengths would give the answer away if each had its own spoiler."""
    return markdown([Folded(blocks)] if subject.hidden else blocks)
