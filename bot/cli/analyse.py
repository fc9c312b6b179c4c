"""`pippish analyse`: the answer that chat gives, with no token."""

import json
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from pippish.backgammon import Analysis, Position, PositionError, analyse, find_positions
from pippish.backgammon.formats.json import as_json
from pippish.backgammon.formats.notation import read_play
from pippish.backgammon.plays import Play
from pippish.render import board_png
from pippish.render.words.answer import answer, play_cost_lines
from pippish.render.words.formula import working_lines
from pippish.render.words.guidance import NO_ID

from ..config import SetupError
from ..work.engine import EngineError, EnginePool


@dataclass(frozen=True)
class AnalyseCommand:
    as_lines_of_json: bool
    use_engine: bool
    image: Path | None
    typed_play: str | None
    engine: EnginePool = field(default_factory=EnginePool)

    async def run(self, text: str) -> int:
        """Prints an answer for each ID, and returns the exit status."""
        answered = faults = 0
        try:
            for found in find_positions(text):
                try:
                    if not found.position:
                        raise PositionError(found.fault)
                    await self._answer(found.position, answered + 1)
                    answered += 1
                except (PositionError, EngineError) as fault:
                    faults += 1
                    self._print_fault(found.text, str(fault))
        finally:
            await self.engine.close()
        if not answered and not faults:
            print(_plain(NO_ID), file=sys.stderr)
        return int(faults > 0 or not answered)

    async def _answer(self, position: Position, number: int) -> None:
        play = (
            read_play(self.typed_play, position, position.dice) if self.typed_play and position.dice else None
        )
        analysis = await self._analyse(position, play)
        if self.as_lines_of_json:
            if position.dice:  # `solver` is always the position before the roll.
                before_roll = await self._analyse(replace(position, dice=None), None)
                analysis = replace(analysis, solution=before_roll.solution)
            print(json.dumps(as_json(analysis)))
        else:
            reply = (
                play_cost_lines(analysis, play)
                if play and analysis.ranking
                else [answer(analysis).markdown()]
            )
            working = ["", *working_lines(position, analysis.counts)] if analysis.counts else []
            print("\n" * (number > 1) + _plain("\n".join(reply + working)))
        if self.image:
            _save(
                self.image if number == 1 else self.image.with_stem(f"{self.image.stem}-{number}"),
                board_png(position),
            )

    async def _analyse(self, position: Position, play: Play | None) -> Analysis:
        if position.contact and (self.use_engine or self.typed_play):
            return await self.engine.analyse(position, including=play)
        return analyse(position, including=play)

    def _print_fault(self, text: str, fault: str) -> None:
        if self.as_lines_of_json:
            print(json.dumps({"input": text, "error": fault}))
        else:
            print(f"{text[:80]}: {_plain(fault)}", file=sys.stderr)


def _plain(markdown: str) -> str:
    return markdown.replace("**", "").replace("`", "")


def _save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
