"""Puzzles as messages, and the buttons that answer them."""

import re
from functools import partial
from typing import Any, Self

import discord

from pippish.bot.disclosure import Place, what_may_be_shown
from pippish.bot.services import Services
from pippish.bot.store.puzzles import Outcome
from pippish.bot.store.records import Mode, Served
from pippish.bot.work.queue import Lane
from pippish.render.words import puzzles as words

from ..positions.buttons import buttons, panels_for
from ..positions.panels import Subject
from ..shared.errors import RefusalError, guarded
from ..shared.feature import now, place_of, services_of
from ..shared.message import Button, Card, acknowledge, deliver
from .selection import DRILL, Drill, next_for_member

_TITLES = {
    Mode.RANKED: "Ranked",
    Mode.PRACTICE: "Practice, unranked",
    Mode.REVIEW: "Review of one you missed, unranked",
    Mode.PUBLIC: "Quiz for everyone, unranked",
    Mode.DAILY: "Daily puzzle",
}
_REFUSALS = {
    Outcome.SPENT: "You have already answered this puzzle, and that answer was deleted.",
    Outcome.CLOSED: "This puzzle has closed.",
    Outcome.GONE: "I no longer have that puzzle. `/quiz` will give you a new one.",
}
_MOST_NAMED = 25


def _question(served: Served, status: str = "") -> str:
    return f"-# {_TITLES[served.mode]}{status}\n{words.question(served.puzzle, show_pips=served.show_pips)}"


async def question_card(
    served: Served, services: Services, place: Place, *, drill: Drill | None = None, lane: Lane = Lane.ASKED
) -> Card:
    subject = Subject(served.puzzle.position, await what_may_be_shown(services, place))
    picture = await services.workers.run(
        partial(subject.board, show_pips=served.show_pips), server=place.server, lane=lane
    )
    closes = f" · closes <t:{served.closes_at:.0f}:R>" if served.closes_at else ""
    choices = [
        AnswerButton(served.id, index, drill, each.label) for index, each in enumerate(served.puzzle.choices)
    ]
    return Card(_question(served, closes), picture, choices)


async def closed_card(served: Served, services: Services, place: Place) -> Card:
    """What a shared puzzle's post becomes. The post keeps its picture."""
    position, choices = served.puzzle.position, served.puzzle.choices
    showing = await what_may_be_shown(services, place, position)
    if showing.withheld:
        return Card(
            f"{_question(served, ' · closed')}\n{showing.withheld}", buttons=[ResultButton(served.id)]
        )
    votes = await services.store.puzzles.votes(served.id)
    counts = [sum(choice == index for _, choice in votes) for index in range(len(choices))]
    right = [f"<@{member}>" for member, choice in votes if choices[choice].right]
    others = f" and {len(right) - _MOST_NAMED:,} more" * (len(right) > _MOST_NAMED)
    lines = [
        _question(served, " · closed"),
        served.solution,
        "",
        *words.vote_lines(served.puzzle, counts),
        f"Right: {', '.join(right[:_MOST_NAMED])}{others}"
        if right
        else "Nobody got it."
        if votes
        else "Nobody answered.",
        f"`{position.to_xgid()}`",
    ]
    more = buttons(Subject(position, showing), panels_for(position))
    return Card("\n".join(lines), buttons=[ResultButton(served.id), *more])


async def _result(interaction: discord.Interaction, puzzle: int) -> str:
    services, place = services_of(interaction), place_of(interaction)
    served = await services.store.puzzles.get(place.server, puzzle)
    answer = await services.store.puzzles.answer_of(puzzle, interaction.user.id)
    if not served or not answer:
        raise RefusalError("I have no answer from you to that puzzle.")
    chosen = served.puzzle.choices[answer.choice]
    if served.mode is Mode.DAILY and served.is_open:
        return f"🔒 **{chosen.label}** is locked in. It is marked when the puzzle closes, <t:{served.closes_at:.0f}:R>."
    if withheld := (await what_may_be_shown(services, place, served.puzzle.position)).withheld:
        return f"🔒 **{chosen.label}** is recorded. {withheld}"
    taken = words.duration(answer.answered_at - served.served_at)
    lines = [words.mark(served.puzzle, chosen), served.solution, "", served.working]
    return "\n".join([*lines, f"`{served.puzzle.position.to_xgid()}`", f"-# Answered in {taken}"])


class AnswerButton(
    Button, template=rf"pippish:answer:(?P<puzzle>\d+):(?P<choice>\d)(?::(?P<drill>{DRILL}))?"
):
    def __init__(self, puzzle: int, choice: int, drill: Drill | None = None, label: str = "") -> None:
        self.puzzle, self.choice, self.drill = puzzle, choice, drill
        custom_id = f"pippish:answer:{puzzle}:{choice}" + f":{drill}" * bool(drill)
        super().__init__(
            discord.ui.Button(label=label, style=discord.ButtonStyle.primary, custom_id=custom_id)
        )

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(
            int(match["puzzle"]), int(match["choice"]), Drill.read(match["drill"]) if match["drill"] else None
        )

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        clicked_at = now()
        await acknowledge(interaction, private=True)
        puzzles, server = services_of(interaction).store.puzzles, place_of(interaction).server
        outcome = await puzzles.answer(server, self.puzzle, interaction.user.id, self.choice, clicked_at)
        if outcome in _REFUSALS:
            raise RefusalError(_REFUSALS[outcome])
        again = "Your first answer stands.\n" * (outcome is Outcome.ALREADY_ANSWERED)
        following = [NextButton(self.drill)] if self.drill else []
        await deliver(interaction, Card(again + await _result(interaction, self.puzzle), buttons=following))


class ResultButton(Button, template=r"pippish:result:(?P<puzzle>\d+)"):
    def __init__(self, puzzle: int) -> None:
        self.puzzle = puzzle
        super().__init__(
            discord.ui.Button(
                label="My result", style=discord.ButtonStyle.primary, custom_id=f"pippish:result:{puzzle}"
            )
        )

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(int(match["puzzle"]))

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await deliver(interaction, Card(await _result(interaction, self.puzzle)))


class NextButton(Button, template=rf"pippish:next:(?P<drill>{DRILL})"):
    def __init__(self, drill: Drill, label: str = "Next") -> None:
        self.drill = drill
        super().__init__(
            discord.ui.Button(
                label=label, style=discord.ButtonStyle.success, custom_id=f"pippish:next:{drill}"
            )
        )

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(Drill.read(match["drill"]))

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await ask_member(interaction, self.drill)


async def ask_member(interaction: discord.Interaction, drill: Drill) -> None:
    await acknowledge(interaction, private=True)
    services, place = services_of(interaction), place_of(interaction)
    served = await next_for_member(drill, place, services)
    await deliver(interaction, await question_card(served, services, place, drill=drill))
