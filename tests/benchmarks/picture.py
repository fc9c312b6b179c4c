"""The board, beside AnkiGammon's SVG board drawn through CairoSVG (which needs the system's Cairo)."""

import io
from statistics import median

import cairosvg
from ankigammon.renderer.svg_board_renderer import SVGBoardRenderer
from ankigammon.utils.xgid import parse_xgid
from PIL import Image

from pippish.backgammon import Position
from pippish.render import board_png

from .common import pasted, timed


def main():
    ids, renderer = pasted(300), SVGBoardRenderer()

    def ours(xgid):
        return board_png(Position.from_xgid(xgid))

    def theirs(xgid):
        # CairoSVG reads the style sheet's automatic height as none, and would draw an empty picture.
        svg = renderer.render_svg(parse_xgid(xgid)[0]).replace("height: auto;", "")
        return cairosvg.svg2png(svg.encode("utf-8"))

    # Turn about, from cold, so that Pippish pays for drawing its sprites.
    times = [(timed(ours, xgid), timed(theirs, xgid)) for xgid in ids]
    medians = [median(column) for column in zip(*times, strict=True)]
    for name, draw, middle in zip(("Pippish", "AnkiGammon"), (ours, theirs), medians, strict=True):
        pictures = [draw(xgid) for xgid in ids]
        width = Image.open(io.BytesIO(pictures[0])).width
        print(
            f"{name}: median {middle:.1f} ms, {width} px wide, at most {max(map(len, pictures)) / 1000:.1f} KB"
        )
    print(f"Pippish is {median(slow / fast for fast, slow in times):.1f} times as fast, as a median ratio")
