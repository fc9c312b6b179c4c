"""Says where a decision flips."""

from pippish.backgammon import Analysis
from pippish.backgammon.cube import action_name
from pippish.backgammon.why.comparison import plays_to_compare
from pippish.backgammon.why.flips import Flip, Flips

from .blocks import Block, Bold, Code, Line, Note, Text
from .chances import source_of
from .cube import is_close
from .figures import capitalised


def flips_in_words(found: Flips) -> list[Block]:
    analysis, position = found.analysis, found.analysis.position
    judged = analysis.ranking or analysis.solution
    assert judged
    blocks: list[Block] = [Line(_as_it_stands(analysis))]
    for number, flip in enumerate(found.flips, start=1):
        blocks.append(Line((Bold(str(number)), " ", flip_line(flip).text)))
        if flip.edits:
            ours, theirs = flip.analysis.position.pips
            blocks.append(Note(f"{'; '.join(map(str, flip.edits))}: {ours} v {theirs} pips"))
    if not found.flips:
        tried = "another score or cube" if position.dice else "one change to the board"
        blocks.append(
            Line(f"Nothing near it flips it: not up to {found.most_pips} pips either way, nor {tried}.")
        )
    return [*blocks, Note(capitalised(source_of(judged)))]


def flip_line(flip: Flip) -> Line:
    return Line((f"{flip.cause}: ", _outcome(flip.analysis)))


def _as_it_stands(analysis: Analysis) -> Text:
    if not analysis.ranking:
        return "As it stands: ", _outcome(analysis)
    better, worse = plays_to_compare(analysis)
    return (
        "As it stands, ",
        Code(str(better.play)),
        " beats ",
        Code(str(worse.play)),
        f" by {better.equity - worse.equity:.3f}.",
    )


def _outcome(analysis: Analysis) -> Text:
    if analysis.named:
        ahead, behind = analysis.named
        return Code(str(ahead.play)), f" is ahead by {ahead.equity - behind.equity:.3f}."
    assert analysis.solution
    position, action = analysis.solved_as, analysis.solution.action
    verdict = ("take" if action.takes else "pass") if position.offer else action_name(action, position)
    return Bold(verdict), ", but only just." if is_close(position, analysis.solution) else "."
