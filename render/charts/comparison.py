"""Pictures that compare two plays: both boards after the play, with the replies or the position itself."""

from collections.abc import Sequence

from PIL import Image

from pippish.backgammon import Play, Position
from pippish.backgammon.dice import roll_name
from pippish.backgammon.why.comparison import Comparison
from pippish.backgammon.why.replies import ReplySwings

from ..board.drawing import board_image
from ..board.layout import WIDTH, Layout
from ..board.pair import Shown, pair_image
from ..board.themes import THEMES, ThemeName
from ..colours import FAINT, INK, PAPER, ink_on, temperature
from ..pen import Pen
from ..png import png

_ACROSS, _DOWN = 7, 3
_HEADING, _CELL_HEIGHT, _MARGIN = 66, 104, 8
_SMALL_SWING = 0.02  # Below this, a figure needs a third decimal place.


def comparison_png(comparison: Comparison, *, theme: ThemeName, home_on_left: bool) -> bytes:
    pair = [Shown(comparison.better.play, ""), Shown(comparison.worse.play, f"{-comparison.gap:z.3f}")]
    images = [pair_image(comparison.position, pair, THEMES[theme], Layout(home_on_left))]
    if comparison.replies:
        full_scale = max(
            *map(abs, comparison.replies.swings.values()), comparison.ranking.error, _SMALL_SWING / 4
        )
        images.append(_replies(comparison.position.names[1], comparison.replies, full_scale))
    return _stacked(images)


def error_png(
    position: Position,
    best: Play,
    made: Play,
    players: tuple[str, str],
    *,
    theme: ThemeName,
    home_on_left: bool,
    flipped: bool = False,
) -> bytes:
    """Draws a reviewed position, over the boards after the best play and after the play that was made."""
    colours, layout = THEMES[theme], Layout(home_on_left)
    pair = pair_image(
        position, [Shown(best, "best"), Shown(made, "played")], colours, layout, flipped=flipped
    )
    return _stacked([board_image(position, colours, layout, flipped=flipped, players=players), pair])


def _replies(opponent: str, replies: ReplySwings, full_scale: float) -> Image.Image:
    """Colours each reply as the caption of the play that does better against it. A minus says the same in words."""
    pen = Pen(WIDTH, _HEADING + _DOWN * _CELL_HEIGHT + _MARGIN, PAPER, scale=2)
    pen.text((WIDTH / 2, _HEADING / 2), f"What the left play gains against each {opponent} reply", 38, INK)
    width, places = (WIDTH - 2 * _MARGIN) / _ACROSS, 3 if full_scale < 5 * _SMALL_SWING else 2
    for index, (roll, swing) in enumerate(replies.swings.items()):
        row, column = divmod(index, _ACROSS)
        left, top = _MARGIN + column * width, _HEADING + row * _CELL_HEIGHT
        fill = temperature(-swing / full_scale)
        pen.box(
            (left + 3, top + 3, left + width - 3, top + _CELL_HEIGHT - 3),
            fill,
            radius=10,
            outline=FAINT,
            width=1,
        )
        pen.text((left + width / 2, top + 32), roll_name(roll), 42, ink_on(fill), bold=True)
        pen.text((left + width / 2, top + 74), f"{swing:+z.{places}f}", 35, ink_on(fill))
    return pen.finish()


def _stacked(images: Sequence[Image.Image]) -> bytes:
    """Joins images into one picture, because a phone crops two."""
    whole = Image.new("RGB", (WIDTH, sum(image.height for image in images)))
    top = 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    return png(whole)
