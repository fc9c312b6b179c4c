"""The Why panel: the reasons for a play or for a cube action, with their picture."""

from functools import partial

from pippish.backgammon import Analysis
from pippish.backgammon.why.comparison import plays_to_compare
from pippish.render.charts.comparison import comparison_png
from pippish.render.charts.grids import rolls_png
from pippish.render.words.briefs import why_in_brief
from pippish.render.words.markdown import markdown
from pippish.render.words.surveys import rolls_alt_text
from pippish.render.words.why_cube import why_cube
from pippish.render.words.why_play import comparison_alt_text, why_forced, why_play

from ..shared.boards import answer_picture, board_picture
from ..shared.message import Card
from ..shared.spoilers import as_prose
from ..shared.subject import Subject
from ..shared.verdicts import full_verdict
from .buttons import links, offered


async def why_card(subject: Subject) -> Card:
    analysis = await full_verdict(subject)
    if not analysis.ranking:
        return await _of_the_cube(subject, analysis)
    if len(plays_to_compare(analysis)) == 1:
        return Card(as_prose(subject, why_forced(analysis)), await board_picture(subject))
    comparison = await subject.context.analyst.compare_plays(analysis, subject.context.requester)
    theme = subject.disclosure.settings.theme
    draw = partial(
        comparison_png, comparison, theme=theme, home_on_left=subject.disclosure.settings.home_on_left
    )
    picture = await answer_picture(subject, draw, comparison_alt_text(comparison))
    return Card(as_prose(subject, why_play(comparison, analysis)), picture, links(subject, "try", "flips"))


async def why_brief(subject: Subject) -> Card:
    analysis, comparison = await full_verdict(subject), None
    if analysis.ranking and len(plays_to_compare(analysis)) > 1:
        comparison = await subject.context.analyst.compare_plays(analysis, subject.context.requester)
    return Card(markdown(why_in_brief(analysis, comparison)))


async def _of_the_cube(subject: Subject, analysis: Analysis) -> Card:
    survey = await subject.context.analyst.survey_rolls(subject.position, subject.context.requester)
    chart = await answer_picture(subject, partial(rolls_png, survey), rolls_alt_text(survey))
    onward = links(
        subject,
        "working" if subject.position.is_race else "by-roll",
        *(["flips"] if "flips" in offered(subject) else []),
    )
    return Card(as_prose(subject, why_cube(analysis, survey)), buttons=onward, chart=chart)
