"""The page that sets the score and the cube of a board that has no verdict yet."""

import discord
from discord import ButtonStyle, SelectOption

from pippish.backgammon.position import Position
from pippish.backgammon.typed.edits import read_cube
from pippish.backgammon.typed.score import MONEY, MatchScore
from pippish.backgammon.typed.what_if import Change
from pippish.render.words.describe import cube_state
from pippish.render.words.figures import capitalised
from pippish.render.words.markdown import markdown

from ..shared.button import LONGEST_MENU, Link, chosen
from ..shared.feature import context_of
from ..shared.message import Card
from ..shared.responses import deliver
from .setup import FinishEditing, Setup, SetupButton

_USUAL_AWAY = 7  # The other side needs this many points, until it is chosen too.
_CUBE_VALUES = (2, 4, 8, 16)


def _as_drawn(setup: Setup) -> Position:
    return setup.draft.with_turn(setup.bottom).conditions


class SetStakes(SetupButton, word="stakes"):
    def change(self, interaction: discord.Interaction) -> Change:
        return Change()

    async def pressed(self, interaction: discord.Interaction) -> None:
        setup = self.setup.with_stakes(self.change(interaction))
        await self.acknowledge(interaction)
        blocks, picture = await setup.shown(context_of(interaction), "Score and cube")
        position, buttons = _as_drawn(setup), [FinishEditing.of(setup).link("Done", ButtonStyle.primary)]
        if position.away:
            buttons.append(SetStakes.of(setup.with_stakes(Change(score=MONEY))).link("Money"))
        if position.away and position.away.count(1) == 1:
            other = setup.with_stakes(Change(score=MatchScore(position.away, crawford=not position.crawford)))
            buttons.append(SetStakes.of(other).link("Post-Crawford" if position.crawford else "Crawford"))
        menus = [
            _away_menu(SetOwnScore.of(setup), 0),
            _away_menu(SetOtherScore.of(setup), 1),
            _cube_menu(setup),
        ]
        await deliver(interaction, Card(markdown(blocks), picture, menus=menus, second_row=buttons))


class SetOwnScore(SetStakes, word="near"):
    def change(self, interaction: discord.Interaction) -> Change:
        _, theirs = _as_drawn(self.setup).away or (0, _USUAL_AWAY)
        return _at(int(chosen(interaction)), theirs, _as_drawn(self.setup))


class SetOtherScore(SetStakes, word="far"):
    def change(self, interaction: discord.Interaction) -> Change:
        ours, _ = _as_drawn(self.setup).away or (_USUAL_AWAY, 0)
        return _at(ours, int(chosen(interaction)), _as_drawn(self.setup))


class SetCube(SetStakes, word="cube"):
    def change(self, interaction: discord.Interaction) -> Change:
        cube, away = read_cube(chosen(interaction)), _as_drawn(self.setup).away
        return Change(score=MatchScore(away) if away and cube.owner else None, cube=cube)


def _at(ours: int, theirs: int, position: Position) -> Change:
    """At 1-away it is the Crawford game, unless the cube has been turned."""
    is_crawford = (ours, theirs).count(1) == 1 and position.cube == 1
    return Change(score=MatchScore((ours, theirs), is_crawford, length=max(ours, theirs)))


def _away_menu(button: SetStakes, seat: int) -> Link:
    position = _as_drawn(button.setup)
    name, needed = position.names[seat], position.away[seat] if position.away else None
    options = [
        SelectOption(label=f"{name} needs {away}", value=str(away), default=away == needed)
        for away in range(1, LONGEST_MENU + 1)
    ]
    return button.menu(f"Points that {name} needs", options)


def _cube_menu(setup: Setup) -> Link:
    position = _as_drawn(setup)
    states = ["cube centred", *(f"{name} holds {value}" for name in position.names for value in _CUBE_VALUES)]
    options = [
        SelectOption(label=capitalised(state), value=state, default=state == cube_state(position))
        for state in states
    ]
    return SetCube.of(setup).menu("The cube", options)
