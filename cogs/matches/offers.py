"""The reply to a post that holds matches, before anyone has asked for their review."""

from discord import ButtonStyle

from pippish.bot.context import Context
from pippish.bot.matches import library
from pippish.bot.matches.library import Upload
from pippish.bot.place import NO_SERVER
from pippish.render.words import review as words
from pippish.render.words.blocks import Line
from pippish.render.words.markdown import markdown
from pippish.render.words.record import files_left_out

from ..shared.feature import now
from ..shared.message import Card
from .buttons import ReportResult, StartReview
from .summaries import batch_notes

_MOST_NOTES = 2


def why_none(upload: Upload) -> str:
    return markdown(files_left_out(upload.faults)) if upload.faults[1:] else upload.faults[0][1]


async def offer_card(context: Context, upload: Upload) -> Card:
    """Names what was brought, and offers to review it."""
    first, *others = upload.matches
    blocks = words.introduction(first.heading, others=len(others))
    if not others:
        blocks += words.notes(first.heading, _MOST_NOTES)
    if not first.has_decisions:
        return Card(markdown([*blocks, Line("It has no plays to review.")]))
    batch_id, batch = await library.keep_batch(context, upload, now())
    start = StartReview(batch_id).link("Review", ButtonStyle.primary)
    is_a_result = (
        not others
        and context.place.server != NO_SERVER
        and 0 < first.heading.length <= max(first.heading.score)
    )
    report = [ReportResult(batch.reviews[0]).link("Report as a club result")] if is_a_result else []
    return Card(markdown([*blocks, *batch_notes(batch)]), buttons=[start, *report])
