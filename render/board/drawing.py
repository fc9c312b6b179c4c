"""The board as a PNG."""

from functools import cache

from PIL import Image

from pippish.backgammon.dice import roll_name
from pippish.backgammon.phrases import counted
from pippish.backgammon.plays import Play
from pippish.backgammon.position import BAR, OFF, Colour, Offer, Owner, Position, Side

from ..png import png
from ..words.figures import without_accents
from . import sprites
from .arrows import with_arrows
from .layout import BOTTOM, HALF, HEIGHT, MARGIN, MIDDLE, TOP, WIDTH, Layout
from .sprites import COLUMN, CUBE, DIE, LINE, POINT, TRAY
from .themes import THEMES, Theme, ThemeName

_LONGEST_NAME = 12
_OFFER_WORDS = {Offer.DOUBLE: "doubles", Offer.BEAVER: "was beavered", Offer.RACCOON: "raccoons"}


def board_png(
    position: Position,
    *,
    theme: ThemeName | str = ThemeName.CLASSIC,
    home_on_left: bool = False,
    flipped: bool = False,
    show_pips: bool = True,
    play: Play | None = None,
    instead_of: Play | None = None,
    players: tuple[str, str] | None = None,
) -> bytes:
    """Draws the position with the roller at the bottom or, if `flipped`, as the opponent sees it.

    `play` is drawn as arrows, and `instead_of` as dashed ones. `players` are White's name and Black's.
    The same arguments always give the same bytes. Raises KeyError for an unknown theme.
    """
    colours, layout = THEMES[theme], Layout(home_on_left)
    image = board_image(position, colours, layout, flipped=flipped, show_pips=show_pips, players=players)
    if play or instead_of:
        image = with_arrows(image, colours, layout, position, solid=play, dashed=instead_of, flipped=flipped)
    return png(image)


def table_png(
    position: Position,
    at_bottom: Colour,
    players: tuple[str, str],
    arrows: tuple[Position, Play] | None,
    *,
    theme: ThemeName,
    home_on_left: bool,
) -> bytes:
    """Draws a running game. `arrows` has a play that led to it, and the position before that play."""
    colours, layout = THEMES[theme], Layout(home_on_left)
    image = board_image(position, colours, layout, flipped=position.colour is not at_bottom, players=players)
    if arrows:
        before, play = arrows
        image = with_arrows(
            image, colours, layout, before, solid=play, dashed=None, flipped=before.colour is not at_bottom
        )
    return png(image)


def board_image(
    position: Position,
    colours: Theme,
    layout: Layout,
    *,
    flipped: bool = False,
    show_pips: bool = True,
    players: tuple[str, str] | None = None,
) -> Image.Image:
    from_bottom = position.turned() if flipped else position
    image = board_with_checkers(colours, layout, from_bottom.colour, *from_bottom.sides)
    draw_cube_and_dice(image, colours, layout, position, flipped)
    for seat, at_bottom in enumerate((not flipped, flipped)):
        colour = position.colour.other if seat else position.colour
        name = drawable_name(players[colour is Colour.BLACK]) if players else ""
        player = _player_line(position, seat, name or colour.value, show_pips)
        aside = rules_line(position) if seat else _turn_line(position)
        write_line(image, colours, colour, player, aside, at_bottom=at_bottom, for_roller=not seat)
    return image


def _place(image: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2))


@cache
def _empty_board(theme: Theme, layout: Layout) -> Image.Image:
    image = sprites.in_palette(Image.new("RGB", (WIDTH, HEIGHT), theme.frame), theme)
    felt = sprites.in_palette(Image.new("RGB", (HALF, BOTTOM - TOP), theme.felt), theme)
    for x in (layout.outer_half, layout.home_half):
        _place(image, felt, x, MIDDLE)
    for number in range(1, BAR):
        y = TOP - LINE // 2 if number > 12 else BOTTOM + LINE // 2
        _place(image, sprites.word(theme, str(number), theme.label, 38), layout.point(number), y)
    return image


def board_with_checkers(theme: Theme, layout: Layout, colour: Colour, near: Side, far: Side) -> Image.Image:
    """`near` are the checkers of the player at the bottom, who has this colour."""
    image = _empty_board(theme, layout).copy()
    for number in range(1, BAR):
        ours, theirs, top = near[number], far[BAR - number], number > 12
        owner = colour.other if theirs else colour
        sprite = sprites.point(theme, number % 2 == 1, top, owner, ours + theirs)
        _place(image, sprite, layout.point(number), TOP + COLUMN // 2 if top else BOTTOM - COLUMN // 2)
    for checkers, owner, down in ((near, colour, 1), (far, colour.other, -1)):
        if checkers[BAR]:  # It is drawn beside the board that it must enter.
            _place(image, sprites.on_bar(theme, owner, checkers[BAR]), layout.bar, MIDDLE - down * 2 * POINT)
        tray_y = MIDDLE + down * (BOTTOM - MIDDLE - TRAY[1] // 2)
        _place(image, sprites.tray(theme, owner, max(checkers[OFF], 0)), layout.side_strip, tray_y)
    return image


def draw_cube_and_dice(
    image: Image.Image, theme: Theme, layout: Layout, position: Position, flipped: bool
) -> None:
    if position.offer:
        offered = sprites.cube(theme, position.cube * position.offer.raises_cube_by, theme.felt)
        _place(image, offered, layout.outer_half, MIDDLE)
    elif not position.crawford:
        down = {Owner.ROLLER: 1, Owner.CENTRE: 0, Owner.OPPONENT: -1}[position.owner] * (-1 if flipped else 1)
        y = MIDDLE + down * (BOTTOM - MIDDLE - TRAY[1] - CUBE // 2 - 12)
        _place(image, sprites.cube(theme, position.cube, theme.frame), layout.side_strip, y)
    for number, offset in zip(sorted(position.dice or (), reverse=True), (-1, 1), strict=False):
        _place(
            image,
            sprites.die(theme, position.colour, number),
            layout.home_half + offset * (DIE // 2 + 6),
            MIDDLE,
        )


def drawable_name(name: str) -> str:
    """Returns a name without its accents, or nothing if it needs letters that the font lacks."""
    plain = without_accents(name)
    if not plain.isascii() or not plain.isprintable():
        return ""
    return plain if len(plain) <= _LONGEST_NAME else f"{plain[: _LONGEST_NAME - 1]}."


def _player_line(position: Position, seat: int, name: str, show_pips: bool) -> str:
    parts = [name]
    if show_pips:
        parts.append(counted(position.pips[seat], "pip"))
    if position.away:
        parts.append(f"score {position.score[seat]} ({position.away[seat]}-away)")
    elif any(position.score):
        parts.append(f"score {position.score[seat]}")
    return "  ".join(parts)


def _turn_line(position: Position) -> str:
    if position.finished:
        return "game over"
    roller = position.names[0]
    if position.offer:
        return f"{roller} {_OFFER_WORDS[position.offer]}"
    return f"{roller} to play {roll_name(position.dice)}" if position.dice else f"{roller} on roll"


def rules_line(position: Position) -> str:
    rules = [f"Match to {position.match_length}" if position.match_length else "Money"]
    if position.crawford:
        rules.append("Crawford")
    if position.jacoby:
        rules.append("Jacoby")
    if position.beavers:
        rules.append("beavers")
    return ", ".join(rules)


def write_line(
    image: Image.Image,
    theme: Theme,
    colour: Colour,
    left: str,
    right: str,
    *,
    at_bottom: bool,
    for_roller: bool,
) -> None:
    """Writes a text at each end of a player's line, as large as fits. The roller's line ends in a badge."""
    y = HEIGHT - 8 - LINE // 2 if at_bottom else 8 + LINE // 2
    _place(image, sprites.swatch(theme, colour), MARGIN + LINE // 2, y)
    start, end = MARGIN + LINE + 4, WIDTH - MARGIN - 4
    ink = theme.accent if for_roller else theme.label
    for size in (37, 31, 26, 20):
        lefts = [sprites.word(theme, word, ink, size) for word in left.split(" ")]
        if for_roller:
            rights = [sprites.badge(theme, right, size)]
        else:
            rights = [sprites.word(theme, word, ink, size) for word in right.split(" ")]
        space = size // 5
        left_width, right_width = (sum(word.width + space for word in words) for words in (lefts, rights))
        if left_width + right_width + size <= end - start:
            break
    for x, words in ((start, lefts), (end - right_width + space, rights)):
        for word in words:
            image.paste(word, (x, y - LINE // 2))
            x += word.width + space
