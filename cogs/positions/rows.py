"""Which buttons go under a position. They depend on its question, and never on its answer."""

from collections.abc import Iterable
from dataclasses import replace

from discord import ButtonStyle

from pippish.backgammon import Owner, Position
from pippish.backgammon.cube import Question, question_of

from ..shared.button import Button, Link
from ..shared.custom_ids import PanelId, PanelName
from ..shared.subject import Subject

LABELS = {
    PanelName.REVEAL: "Answer",
    PanelName.WORKING: "Working",
    PanelName.BEST_PLAY: "Show play",
    PanelName.ROLLS: "Rolls",
    PanelName.SCORES: "Scores",
    PanelName.SWAP: "Swap sides",
    PanelName.COMPARE: "Compare methods",
    PanelName.SHOTS: "Shots",
    PanelName.ENGINE: "Engine",
    PanelName.TRY_A_PLAY: "Try a play",
    PanelName.IDS: "IDs",
    PanelName.FLIP: "Flip",
    PanelName.MORE: "More",
    PanelName.WHAT_IF: "What if",
    PanelName.DEEPER: "Deeper",
}
BOARD_PANELS = (PanelName.FLIP, PanelName.IDS)


def links(subject: Subject, panels: Iterable[PanelName]) -> list[Button]:
    return [link(subject, name, LABELS[name]) for name in panels]


def link(
    subject: Subject, panel: PanelName, label: str, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Link(PanelId(panel, subject.position, subject.spoilered), label, style)


def share_link(private: PanelId) -> Button:
    return Link(replace(private, share=True), "Share")


def main_row(subject: Subject, *, has_verdict: bool = True) -> list[Button]:
    """The two most wanted, and More."""
    if subject.disclosure.withheld or subject.position.finished:
        return links(subject, BOARD_PANELS)
    first = panels_for(subject.position)[0] if has_verdict else PanelName.ENGINE
    return links(subject, (first, _second(subject.position), PanelName.MORE))


def reveal_row(subject: Subject) -> list[Button]:
    reveal = link(subject, PanelName.REVEAL, "Reveal", ButtonStyle.primary)
    return [reveal, *links(subject, (_second(subject.position), PanelName.MORE))]


def _second(position: Position) -> PanelName:
    """A button's ID does not carry the doubt, so only the first reply can offer to swap sides."""
    return PanelName.SWAP if position.turn_in_doubt else PanelName.WHAT_IF


def menu(subject: Subject) -> list[Button]:
    if subject.disclosure.withheld or subject.position.finished:
        return links(subject, BOARD_PANELS)
    return links(subject, (PanelName.REVEAL, *panels_for(subject.position), PanelName.WHAT_IF, *BOARD_PANELS))


def panels_for(position: Position) -> list[PanelName]:
    """The helpful panels, most wanted first."""
    question = question_of(position)
    if question is Question.FINISHED:
        return []
    if question is Question.PLAY and position.contact:
        return [PanelName.BEST_PLAY, PanelName.TRY_A_PLAY, PanelName.DEEPER, PanelName.SHOTS]
    if question is Question.PLAY:
        return [PanelName.BEST_PLAY, PanelName.TRY_A_PLAY, PanelName.WORKING]

    if position.contact:
        panels = [PanelName.ROLLS, PanelName.SCORES, PanelName.DEEPER, PanelName.SHOTS]
    elif question is Question.NO_CUBE:
        panels = [PanelName.WORKING, PanelName.ROLLS, PanelName.SCORES]
    else:
        panels = [PanelName.WORKING, PanelName.COMPARE, PanelName.ROLLS, PanelName.SCORES]
    if position.offer and position.owner is Owner.CENTRE:
        panels.append(PanelName.SWAP)
    return panels
