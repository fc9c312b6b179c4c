"""The buttons that lead into a set of puzzles, from its results and from the lessons. `sets` says what they do."""

from discord import ButtonStyle

from pippish.backgammon.puzzles import Level
from pippish.backgammon.puzzles.puzzle import Kind
from pippish.bot.models.sets import Drill, PuzzleSet

from ..shared.button import Button, Link


class StartDrill(Button, word="next"):
    kind: Kind
    level: str
    show_pips: int
    unranked: str = ""

    @property
    def drill(self) -> Drill:
        level = None if self.level == "any" else Level(self.level)
        return Drill(self.kind, level, bool(self.show_pips), bool(self.unranked))


class StartPastDailies(Button, word="past-dailies"):
    pass


class CarryOn(Button, word="set"):
    set_id: int


def drill_link(drill: Drill, label: str) -> Link:
    button = StartDrill(drill.kind, drill.level or "any", int(drill.show_pips), "1" if drill.unranked else "")
    return button.link(label, ButtonStyle.success)


def onward(played: PuzzleSet | None) -> list[Link]:
    if not played:
        return []
    return [CarryOn(played.id).link("Summary" if played.finished else "Next", ButtonStyle.success)]
