"""What a member has asked to practise."""

from typing import NamedTuple, Self

from pippish.backgammon.puzzles import Kind, Level


class Drill(NamedTuple):
    """With nothing chosen, it is the one fixed mix that is ranked."""

    kind: Kind = Kind.CUBE
    level: Level | None = None
    show_pips: bool = False

    @classmethod
    def chosen(cls, kind: Kind, level: Level | None = None, *, show_pips: bool) -> Self:
        """The pips stay hidden where they would be the answer."""
        return cls(kind, level, show_pips and kind is not Kind.PIPS)

    @classmethod
    def after_lesson(cls, kind: Kind) -> Self:
        """It shows the pips where a formula starts from them, to practise that and not the counting."""
        return cls(kind, show_pips=kind is Kind.WINS or not kind.is_counting)

    @property
    def is_ranked_mix(self) -> bool:
        return self == Drill()
