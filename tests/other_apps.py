"""Boards as GNU Backgammon and AnkiGammon draw them. No network was trained on these designs."""

import re
import tempfile
from pathlib import Path

from pippish.backgammon import Colour

from .outside import gnubg

GNUBG_DESIGNS = Path("/usr/share/gnubg/boards.xml")


def gnubg_designs():
    designs = re.findall(r"<design>(.*?)</design>", GNUBG_DESIGNS.read_text(encoding="latin-1"), re.DOTALL)
    return [" ".join(design.split()) for design in designs]


def drawn_by_gnubg(position, design, *, size=4, clockwise=False):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "board.png"
        gnubg(
            [
                f"set appearance {design}",
                f"set clockwise {'on' if clockwise else 'off'}",
                f"set export png size {size}",
                f"set gnubgid {position.to_gnubg_id()}",
                f'export position png "{file}"',
            ]
        )
        return file.read_bytes()


def ankigammon_designs():
    from ankigammon.renderer.color_schemes import list_schemes

    return list_schemes()


def drawn_by_ankigammon(position, design, *, size=4, clockwise=False):
    import cairosvg
    from ankigammon.models import Player
    from ankigammon.renderer.color_schemes import get_scheme
    from ankigammon.renderer.svg_board_renderer import SVGBoardRenderer
    from ankigammon.utils.xgid import parse_xgid

    orientation = "clockwise" if clockwise else "counter-clockwise"
    renderer = SVGBoardRenderer(color_scheme=get_scheme(design), orientation=orientation)
    on_roll = Player.O if position.colour is Colour.WHITE else Player.X
    svg = renderer.render_svg(parse_xgid(position.to_xgid())[0], on_roll, position.dice)
    # CairoSVG reads the style sheet's automatic height as none, and would draw an empty picture.
    return cairosvg.svg2png(svg.replace("height: auto;", "").encode("utf-8"), output_width=180 * size)
