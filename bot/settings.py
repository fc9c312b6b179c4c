"""What servers, channels and members can choose."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Self

from pippish.render import ThemeName


class Replies(StrEnum):
    """How an automatic reply gives its verdict."""

    OPEN = "open"
    SPOILER = "spoiler"
    REVEAL = "reveal"
    OFF = "off"


class Home(StrEnum):
    """The side of the picture that checkers are borne off to."""

    RIGHT = "right"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Overrides:
    """What one server, channel or member has chosen. None inherits."""

    replies: Replies | None = None
    live_match: bool | None = None
    theme: ThemeName | None = None
    home: Home | None = None
    pictures: bool | None = None

    @classmethod
    def read(
        cls,
        replies: str | None = None,
        live_match: int | None = None,
        theme: str | None = None,
        home: str | None = None,
        pictures: int | None = None,
    ) -> Self:
        """Reads a command's options or a stored row. Raises ValueError for an unknown value."""
        return cls(
            Replies(replies) if replies else None,
            None if live_match is None else bool(live_match),
            ThemeName(theme) if theme else None,
            Home(home) if home else None,
            None if pictures is None else bool(pictures),
        )

    def __bool__(self) -> bool:
        return self != Overrides()


@dataclass(frozen=True, slots=True)
class Settings:
    """What is in force somewhere."""

    replies: Replies = Replies.SPOILER
    live_match: bool = False
    theme: ThemeName = ThemeName.CLASSIC
    home: Home = Home.RIGHT
    pictures: bool = False  # Pictures are read without being asked for.

    @property
    def home_on_left(self) -> bool:
        return self.home is Home.LEFT

    def overridden_by(self, overrides: Overrides) -> Self:
        chosen = {field.name: getattr(overrides, field.name) for field in fields(overrides)}
        return replace(self, **{name: value for name, value in chosen.items() if value is not None})
