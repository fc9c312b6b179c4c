"""`pippish analyse`: the answer that chat gives, with no token."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from pippish.backgammon import Analysis, Position, PositionError, find_positions
from pippish.backgammon.json import as_json
from pippish.backgammon.solution import PLAYS_SHOWN
from pippish.backgammon.typed.notation import read_play
from pippish.render import board_png
from pippish.render.words.answer import answer
from pippish.render.words.blocks import GAP, Prose
from pippish.render.words.contact import dice_odds
from pippish.render.words.describe import heading
from pippish.render.words.guidance import NO_ID
from pippish.render.words.terminal import plain_text
from pippish.render.words.working import working

from ..errors import EngineError, SetupError
from ..work.analyst import Analyst, lone_analyst
from ..work.queue import OPERATOR


@dataclass(frozen=True)
class AnalyseCommand:
    as_lines_of_json: bool
    use_engine: bool
    image: Path | None
    typed_play: str | None

    async def run(self, text: str) -> int:
        """Prints an answer for each ID, and returns the exit status. Raises SetupError if it cannot save a picture."""
        answered = faults = 0
        async with lone_analyst() as analyst:
            for found in find_positions(text):
                try:
                    if not found.position:
                        raise PositionError(found.fault)
                    self._show(await self._analyse(analyst, found.position), answered + 1)
                    answered += 1
                except (PositionError, EngineError) as fault:
                    faults += 1
                    self._show_fault(found.text, str(fault))
        if not answered and not faults:
            print(NO_ID, file=sys.stderr)
        return 0 if answered and not faults else 1

    async def _analyse(self, analyst: Analyst, position: Position) -> Analysis:
        judge = analyst.analyse if self.use_engine or self.typed_play else analyst.analyse_without_engine
        if self.typed_play and position.dice:
            play = read_play(self.typed_play, position, position.dice)
            analysis = await analyst.analyse(position, OPERATOR, play)
        else:
            analysis = await judge(position, OPERATOR)
        if self.as_lines_of_json and position.dice:  # In JSON, `solver` is always before the roll.
            before_roll = await judge(replace(position, dice=None), OPERATOR)
            return replace(analysis, solution=before_roll.solution)
        return analysis

    def _show(self, analysis: Analysis, number: int) -> None:
        if self.as_lines_of_json:
            print(json.dumps(as_json(analysis)))
        else:
            blocks = [heading(analysis.position), *answer(analysis)]
            if analysis.contact:
                blocks += [GAP, *dice_odds(analysis.position, analysis.contact, plays=PLAYS_SHOWN)]
            if analysis.counts:
                blocks += [GAP, *working(analysis.counts)]
            print(plain_text(blocks if number == 1 else [GAP, *blocks]))
        if self.image:
            path = self.image if number == 1 else self.image.with_stem(f"{self.image.stem}-{number}")
            _save(path, board_png(analysis.position))

    def _show_fault(self, text: str, fault: str) -> None:
        if self.as_lines_of_json:
            print(json.dumps({"input": text, "error": fault}))
        else:
            print(f"{text[:80]}: {plain_text([Prose(fault)])}", file=sys.stderr)


def _save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
