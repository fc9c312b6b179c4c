"""Backgammon positions and their analysis. Nothing here depends on Discord or draws pictures."""

from .analysis import Analysis, FormulaError, analyse
from .contact import ContactCounts
from .counts import Counts, SideCount
from .cube import CubeAction
from .ids.finder import Found, find_positions
from .methods.estimates import Estimate
from .methods.pippish import PippishCheck
from .methods.verdict import MethodName, Verdict
from .plays import Move, Play
from .position import Colour, Dice, Offer, Owner, Position, PositionError, Side
from .solution import Basis, Chances, RankedPlay, Ranking, Solution

__all__ = [
    "Analysis",
    "Basis",
    "Chances",
    "Colour",
    "ContactCounts",
    "Counts",
    "CubeAction",
    "Dice",
    "Estimate",
    "FormulaError",
    "Found",
    "MethodName",
    "Move",
    "Offer",
    "Owner",
    "PippishCheck",
    "Play",
    "Position",
    "PositionError",
    "RankedPlay",
    "Ranking",
    "Side",
    "SideCount",
    "Solution",
    "Verdict",
    "analyse",
    "find_positions",
]
