"""Pictures as files."""

import io

from PIL import Image, ImageDraw


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def opened(contents):
    return Image.open(io.BytesIO(contents)).convert("RGB")


def not_a_board():
    """Returns a bar chart with twelve bars."""
    chart = Image.new("RGB", (640, 480), "white")
    for number in range(12):
        left = 30 + 48 * number
        box = (left, 60 + number * 97 % 300, left + 36, 440)
        ImageDraw.Draw(chart).rectangle(box, "navy" if number % 2 else "orange")
    return saved(chart, "PNG")
