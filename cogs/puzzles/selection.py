"""Chooses, makes and stores the puzzle that a member or a channel gets next."""

import secrets
from functools import partial
from typing import Any, NamedTuple

from pippish.backgammon import Analysis, analyse
from pippish.backgammon.puzzles import Kind, Level, Puzzle, make_puzzle, puzzle_from
from pippish.bot.disclosure import NO_SERVER, Place
from pippish.bot.services import Services
from pippish.bot.store.records import Mode, Served
from pippish.render.words import puzzles as words

from ..shared.errors import require_open
from ..shared.feature import now


class Drill(NamedTuple):
    """What a member asked /quiz for. It rides in the buttons, so that Next gives more of the same."""

    kind: Kind = Kind.CUBE
    level: Level | None = None
    show_pips: bool = False

    def __str__(self) -> str:
        return f"{self.kind}:{self.level or 'any'}:{self.show_pips:d}"

    @classmethod
    def read(cls, text: str) -> "Drill":
        kind, level, show_pips = text.split(":")
        return cls(Kind(kind), None if level == "any" else Level(level), show_pips == "1")


DRILL = r"[a-z]+:[a-z]+:[01]"


def generated(seed: bytes, kind: Kind, level: Level | None) -> dict[str, Any]:
    """The fields of a Served that take working out. Run it on a worker."""
    puzzle = make_puzzle(seed, kind, level)
    return _with_solution(puzzle, analyse(puzzle.position))


def given(analysis: Analysis) -> dict[str, Any]:
    """The same for a position that someone has chosen."""
    return _with_solution(puzzle_from(analysis), analysis)


def _with_solution(puzzle: Puzzle, analysis: Analysis) -> dict[str, Any]:
    solution, working = words.solution(puzzle, analysis)
    return {"puzzle": puzzle, "solution": solution, "working": working}


async def fresh(drill: Drill, place: Place, services: Services) -> dict[str, Any]:
    return await services.workers.run(
        partial(generated, secrets.token_bytes(16), drill.kind, drill.level), server=place.server
    )


async def next_for_member(drill: Drill, place: Place, services: Services) -> Served:
    """A ranked puzzle left unanswered, or else a review that is due, or else a new puzzle."""
    assert place.member
    await require_open(services, place)
    puzzles, ranked = services.store.puzzles, drill == Drill() and place.server != NO_SERVER
    if ranked and (waiting := await puzzles.waiting_ranked(place.server, place.member)):
        return waiting
    if review := await puzzles.take_review(place.server, place.member, drill.kind, now()):
        return review
    made = await fresh(drill, place, services)
    return await puzzles.add(
        Served(
            server=place.server,
            mode=Mode.RANKED if ranked else Mode.PRACTICE,
            member=place.member,
            show_pips=drill.show_pips,
            served_at=now(),
            **made,
        )
    )
