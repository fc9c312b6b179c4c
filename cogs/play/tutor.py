"""The tutor, which stops a blunder before it stands."""

from dataclasses import replace

from discord import ButtonStyle

from pippish.backgammon.matches.grades import loss_in
from pippish.backgammon.matches.review import BLUNDER
from pippish.backgammon.play.acts import Act
from pippish.bot.context import Context
from pippish.bot.disclosure import Withheld
from pippish.bot.models.tables import GameTable
from pippish.render.words.blocks import Bold, Code, Line
from pippish.render.words.markdown import markdown
from pippish.render.words.play import label_of

from ..positions.why import why_card
from ..shared.button import Link
from ..shared.message import Card
from ..shared.subject import Subject
from .buttons import AskTutor, Insist, ShowTable


async def objection(context: Context, table: GameTable, act: Act) -> Card | None:
    """A quick look finds a blunder, and the full search that Why will give must agree."""
    turn = table.referee.turn_of(act)
    if not turn or act.verb not in {choice.verb for choice in table.referee.choices}:
        return None
    context = context.unmetered
    if (
        await context.disclosure(turn.position)
    ).withheld is not Withheld.OWN_GAME or await _is_faced_elsewhere(context, table):
        return None
    if (await context.analyst.grade_at_once(turn, context.requester)).loss < BLUNDER:
        return None
    loss = loss_in(await context.analyst.analyse(turn.position, context.requester, turn.plays), turn)
    if loss < BLUNDER:
        return None
    text = markdown(
        [Line((Bold("Are you sure?"), " ", Code(label_of(act, turn.position)), f" loses {loss:.3f}."))]
    )
    return Card(text, buttons=[*_ways_on(table, act), AskTutor(table.id, table.step, act.code).link("Why")])


async def _is_faced_elsewhere(context: Context, table: GameTable) -> bool:
    """The tutor must not help with the same decision in another game."""
    position, faced = table.referee.game.position, await context.store.game_tables.faced(context.place)
    return (
        sum((each.position.sides, each.position.roll) == (position.sides, position.roll) for each in faced)
        > 1
    )


async def tutors_why(context: Context, table: GameTable, act: Act) -> Card:
    turn = table.referee.turn_of(act)
    assert turn
    subject = await Subject.at(context, turn.position, plays=turn.plays)
    if subject.disclosure.withheld is Withheld.OWN_GAME and not await _is_faced_elsewhere(context, table):
        subject = replace(subject, disclosure=replace(subject.disclosure, withheld=None))
    subject.require_open()
    return replace(await why_card(subject), buttons=_ways_on(table, act))


def _ways_on(table: GameTable, act: Act) -> list[Link]:
    return [
        ShowTable(table.id).link("Think again", ButtonStyle.primary),
        Insist(table.id, table.step, act.code).link("Play it anyway"),
    ]
