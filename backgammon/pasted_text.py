"""Reads the analysis in XG's copied text. Its labels are translated, so this goes by the shape of each line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from .ids.finder import Found, find_positions
from .pasted import ROLLOUT, UNKNOWN_LEVEL, PastedAnalysis, PastedPlay
from .position import Position, PositionError
from .typed.notation import read_play

_MOST_LINES, _LONGEST_LINE = 400, 200
_FIGURE = r"[+\-−]\d[.,]\d{3,4}"
_PLAY = re.compile(
    rf"\s*\d{{1,2}}\.\s+(?P<level>\S.*?)\s+(?P<play>(?:[^\W\d]+|\d{{1,2}})/.*?)\s+\w{{1,3}}\s?:\s*(?P<equity>{_FIGURE})"
)
_CUBE_EQUITY = re.compile(rf"[^=\d]+[:\N{{FULLWIDTH COLON}}]\s*(?P<equity>{_FIGURE})(?:\s*\({_FIGURE}\))?\s*")
_PLIES = re.compile(r"\b([1-7])[ -]?(?:pl[iy]|Zug|Züge)", re.IGNORECASE)
_ROLLER = re.compile(r"XG ?Roller(\+{0,2})", re.IGNORECASE)
_BAR_OR_OFF = re.compile(r"(?P<bar>[^\W\d]+(?=/))|(?<=/)[^\W\d]+")


def find_with_analysis(text: str) -> Iterator[Found]:
    """Yields what `find_positions` does. An ID that heads XG's analysis has that analysis with it."""
    analyses = {}
    for section in re.split(r"(?=XGID=)", text)[1:]:
        heading, _, rest = section.partition("\n")
        if rest.count("\n") > 1:
            for found in find_positions(heading):
                if found.position and (analysis := _analysis_in(rest, found.position)):
                    analyses[found.position] = analysis
    for found in find_positions(text):
        yield replace(found, analysis=analyses.get(found.position)) if found.position else found


def _analysis_in(text: str, position: Position) -> PastedAnalysis | None:
    lines = [line[:_LONGEST_LINE] for line in text.splitlines()[:_MOST_LINES]]
    if not position.dice:
        return _cube_in(lines)
    plays = []
    for listed in filter(None, map(_PLAY.match, lines)):
        notation = _BAR_OR_OFF.sub(lambda word: "bar" if word["bar"] else "off", listed["play"])
        with suppress(PositionError):  # The ID may have been changed since the analysis was made.
            play = read_play(notation, position, position.dice)
            plays.append(PastedPlay(play, _number(listed["equity"]), _level_in(listed["level"])))
    return PastedAnalysis(plays[0].level, plays=tuple(plays)) if plays else None


def _cube_in(lines: list[str]) -> PastedAnalysis | None:
    """The three equities come in the order no double, take, pass, and a pass is always 1."""
    figures = [_number(found["equity"]) for found in map(_CUBE_EQUITY.fullmatch, lines) if found]
    if len(figures) < 3 or figures[2] != 1:
        return None
    no_double, double_take = figures[:2]
    if any("/beaver" in line.casefold() for line in lines) and double_take < 0:
        double_take /= 2  # XG gives the equity after the beaver.
    # XG names a rollout only in a footnote, where it also names the searches that the rollout used.
    levels = [_level_in(line) for line in lines]
    level = (
        ROLLOUT
        if ROLLOUT in levels
        else next((each for each in levels if each != UNKNOWN_LEVEL), UNKNOWN_LEVEL)
    )
    return PastedAnalysis(level, no_double, double_take)


def _level_in(text: str) -> str:
    """Returns one of a few names of our own, since the member's text must not be echoed."""
    if "rollout" in text.casefold():
        return ROLLOUT
    if roller := _ROLLER.search(text):
        return f"XG Roller{roller[1]}"
    if plies := _PLIES.search(text):
        return f"{plies[1]}-ply"
    return "book" if re.search("book|buch|livre", text, re.IGNORECASE) else UNKNOWN_LEVEL


def _number(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-"))
