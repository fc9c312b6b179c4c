"""A board that is being checked or set up, with some of its points marked."""

from collections.abc import Collection

from PIL import Image

from pippish.backgammon.draft import Draft
from pippish.backgammon.phrases import counted
from pippish.backgammon.position import BAR, Colour, pips

from ..pen import Pen
from ..png import png
from .drawing import board_with_checkers, draw_cube_and_dice, rules_line, write_line
from .layout import BOTTOM, HEIGHT, MIDDLE, TOP, WIDTH, Layout
from .sprites import COLUMN, POINT, in_palette
from .themes import THEMES, Theme, ThemeName


def draft_png(
    draft: Draft,
    *,
    theme: ThemeName,
    bottom: Colour,
    home_on_left: bool,
    show_pips: bool,
    doubtful: Collection[int] = (),
    chosen: int | None = None,
) -> bytes:
    """Frames the chosen point, and queries each doubtful one. Both are numbered for the side at the bottom."""
    colours, layout = THEMES[theme], Layout(home_on_left)
    image = board_with_checkers(colours, layout, bottom, draft.checkers(bottom), draft.checkers(bottom.other))
    conditions = draft.with_turn(bottom).conditions
    draw_cube_and_dice(image, colours, layout, conditions, flipped=False)
    for colour, aside in ((bottom, ""), (bottom.other, rules_line(conditions))):
        player = (
            f"{colour.value}  {counted(pips(draft.checkers(colour)), 'pip')}" if show_pips else colour.value
        )
        write_line(image, colours, colour, player, aside, at_bottom=colour is bottom, for_roller=False)
    if doubtful or chosen:
        image = _marked(image, colours, layout, doubtful, chosen)
    return png(image)


def _marked(
    board: Image.Image, theme: Theme, layout: Layout, doubtful: Collection[int], chosen: int | None
) -> Image.Image:
    ink, letters = (Pen(WIDTH, HEIGHT, 0, scale=2, mode="L") for _ in range(2))
    for point in {*doubtful, chosen or 0} - {0}:
        x = layout.bar if point == BAR else layout.point(point)
        top, bottom, tip = _reach(point)
        box = (x - POINT / 2 - 2, top, x + POINT / 2 + 2, bottom)
        ink.box(box, 0, radius=10, outline=255, width=9 if point == chosen else 4)
        if point in doubtful:
            ink.disc((x, tip), 24, 255)
            letters.text((x, tip), "?", 40, 255, bold=True)
    image = board.convert("RGB")
    image.paste(theme.arrow, mask=ink.finish())
    image.paste(theme.felt, mask=letters.finish())
    return in_palette(image, theme)


def _reach(point: int) -> tuple[int, int, int]:
    """Returns the top and the bottom of a point's frame, and the height at which a mark hides no checker."""
    if point == BAR:
        return MIDDLE - 3 * POINT, MIDDLE + 3 * POINT, MIDDLE
    if point > 12:
        return TOP - 4, TOP + COLUMN + 8, TOP + COLUMN + 14
    return BOTTOM - COLUMN - 8, BOTTOM + 4, BOTTOM - COLUMN - 14
