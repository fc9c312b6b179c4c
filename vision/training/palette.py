"""A board's colours, from the families that apps and diagrams use."""

from dataclasses import dataclass

from .paint import BLACK, WHITE, Chance, Rgb, distance, mixed


@dataclass(frozen=True, slots=True)
class Palette:
    field: Rgb
    frame: Rgb
    points: tuple[Rgb, Rgb]
    checkers: tuple[Rgb, Rgb]
    ink: Rgb | None = None  # A line diagram outlines everything in this.
    roughness: float = 0


def any_palette(chance: Chance) -> Palette:
    return chance.pick({_diagram: 0.2, _wooden: 0.22, _one_hue: 0.2, _motley: 0.38})(chance)


def _diagram(chance: Chance) -> Palette:
    paper, ink = (chance.light(), chance.dark()) if chance.often(0.8) else (chance.dark(), chance.light())
    shaded = mixed(paper, ink if chance.often(0.7) else chance.tint(), chance.uniform(0.12, 0.7))
    frame = chance.choice([paper, paper, shaded, ink])
    solid = chance.choice([ink, ink, mixed(ink, paper, 0.35), chance.unlike(paper)])
    return Palette(paper, frame, (paper, shaded), (paper, solid), ink)


def _wooden(chance: Chance) -> Palette:
    field = chance.wood() if chance.often(0.7) else chance.tint(value=(0.2, 0.7))
    points = (_showing_on(chance, field, chance.wood()), _showing_on(chance, field, chance.colour()))
    return Palette(field, chance.wood(), points, _checkers(chance), roughness=chance.uniform(3, 16))


def _one_hue(chance: Chance) -> Palette:
    field = chance.colour()
    lighter, darker = (mixed(field, end, chance.uniform(0.1, 0.5)) for end in (WHITE, BLACK))
    points = (_showing_on(chance, field, lighter), _showing_on(chance, field, darker))
    checkers = _checkers(chance)
    if chance.often(0.4):
        akin = mixed(field, chance.choice([WHITE, BLACK]), chance.uniform(0.1, 0.6))
        checkers = (akin, chance.unlike(akin))
    return Palette(field, chance.choice([field, lighter, darker]), points, checkers)


def _motley(chance: Chance) -> Palette:
    field, checkers = chance.colour(), _checkers(chance)
    first, second = checkers if chance.often(0.2) else (chance.colour(), chance.colour())
    points = (_showing_on(chance, field, first), _showing_on(chance, field, second))
    return Palette(field, chance.colour(), points, checkers, roughness=chance.choice([0, 0, 4, 10]))


def _checkers(chance: Chance) -> tuple[Rgb, Rgb]:
    first = chance.light() if chance.often(0.65) else chance.colour()
    return first, chance.unlike(first, least=60)


def _showing_on(chance: Chance, field: Rgb, colour: Rgb) -> Rgb:
    return colour if distance(field, colour) > 12 else chance.unlike(field, least=30)
