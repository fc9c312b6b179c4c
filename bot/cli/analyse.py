"""`pippish analyse`: the answer that chat gives, with no token."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from pippish.backgammon import Analysis, Found, Position, PositionError
from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import read_position_file
from pippish.backgammon.json import as_json, pasted_json, pips_json, request_json
from pippish.backgammon.pasted import PastedAnalysis
from pippish.backgammon.pasted_text import find_with_analysis
from pippish.backgammon.solution import PLAYS_SHOWN
from pippish.backgammon.typed.follow_up import Request, read_follow_up
from pippish.backgammon.typed.positions import PipCounts, read_typed
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import Change, WhatIf
from pippish.backgammon.why.comparison import plays_to_compare
from pippish.render import board_png
from pippish.render.words.answer import answer
from pippish.render.words.blocks import GAP, Block, Prose
from pippish.render.words.contact import dice_odds
from pippish.render.words.describe import heading
from pippish.render.words.guidance import FOLLOW_UPS, NO_ID
from pippish.render.words.terminal import plain_text
from pippish.render.words.what_if import change_note
from pippish.render.words.why_cube import why_cube
from pippish.render.words.why_play import why_forced, why_play
from pippish.render.words.working import working, working_from_pips

from ..errors import EngineError, SetupError
from ..work.analyst import Analyst, lone_analyst
from ..work.queue import OPERATOR


@dataclass(frozen=True)
class AnalyseCommand:
    as_lines_of_json: bool
    use_engine: bool
    image: Path | None
    typed_play: str | None
    said: str | None = None  # This is read as a reply in chat would be.

    async def run(self, text: str) -> int:
        """Prints an answer for each ID, and returns the exit status. Raises SetupError if it cannot save a picture."""
        everything = list(find_with_analysis(text))
        try:
            typed = None if everything else read_typed(text)
        except PositionError as fault:
            self._show_fault(text, str(fault))
            return 1
        if isinstance(typed, PipCounts):
            print(
                json.dumps(pips_json(typed))
                if self.as_lines_of_json
                else plain_text(working_from_pips(typed))
            )
            return 0
        return await self._answer_each([Found(text, typed)] if typed else everything)

    async def run_on_file(self, path: Path) -> int:
        try:
            with path.open("rb") as file:
                contents = file.read(LARGEST_FILE + 1)
        except OSError as error:
            self._show_fault(str(path), f"It cannot be read: {error.strerror}.")
            return 1
        return await self._answer_each(read_position_file(path.name, contents))

    async def _answer_each(self, everything: list[Found]) -> int:
        answered = faults = 0
        async with lone_analyst() as analyst:
            for found in everything:
                try:
                    if not found.position:
                        raise PositionError(found.fault)
                    await self._answer(analyst, found.position, found.analysis, answered + 1)
                    answered += 1
                except (PositionError, EngineError) as fault:
                    faults += 1
                    self._show_fault(found.text, str(fault))
        if not answered and not faults:
            print(plain_text([Prose(NO_ID)]), file=sys.stderr)
        return 0 if answered and not faults else 1

    async def _answer(
        self, analyst: Analyst, position: Position, pasted: PastedAnalysis | None, number: int
    ) -> None:
        request = self._request(position)
        what_if = await analyst.apply(request.change, position, OPERATOR)
        analysis = await self._analyse(analyst, what_if, request.asks)
        if self.as_lines_of_json:
            fields = as_json(analysis) | (request_json(request, what_if) if self.said else {})
            if pasted and what_if.after == position:
                fields["pasted"] = pasted_json(pasted)
            print(json.dumps(fields))
        else:
            blocks = [heading(analysis.position), *await self._in_words(analyst, analysis, request.asks)]
            if self.said and request.asks not in (Asks.HELP, Asks.CHAT):
                blocks.insert(0, change_note(what_if, request.asks))
            print(plain_text(blocks if number == 1 else [GAP, *blocks]))
        self._draw(analysis, number)

    def _request(self, position: Position) -> Request:
        if self.said:
            return read_follow_up(self.said, position)
        if self.typed_play and position.dice:
            return Request(Asks.VERDICT, Change(play=self.typed_play, makes_play=False))
        return Request(Asks.VERDICT)

    async def _analyse(self, analyst: Analyst, what_if: WhatIf, asks: Asks) -> Analysis:
        position = what_if.after
        needs_a_verdict = asks is Asks.WHY and not self.as_lines_of_json
        asks_the_engine = self.use_engine or self.typed_play or what_if.plays or needs_a_verdict
        judge = analyst.analyse if asks_the_engine else analyst.analyse_without_engine
        if what_if.plays:
            analysis = await analyst.analyse(position, OPERATOR, what_if.plays)
        else:
            analysis = await judge(position, OPERATOR)
        if self.as_lines_of_json and position.dice:  # In JSON, `solver` is always before the roll.
            before_roll = await judge(replace(position, dice=None), OPERATOR)
            return replace(analysis, solution=before_roll.solution)
        return analysis

    async def _in_words(self, analyst: Analyst, analysis: Analysis, asks: Asks) -> list[Block]:
        if asks is Asks.HELP:
            return [Prose(FOLLOW_UPS)]
        if asks is Asks.WHY and analysis.has_verdict:
            return await _why(analyst, analysis)
        blocks = answer(analysis)
        if analysis.contact:
            blocks += [GAP, *dice_odds(analysis.position, analysis.contact, plays=PLAYS_SHOWN)]
        if analysis.counts:
            blocks += [GAP, *working(analysis.counts)]
        return blocks

    def _draw(self, analysis: Analysis, number: int) -> None:
        if self.image:
            path = self.image if number == 1 else self.image.with_stem(f"{self.image.stem}-{number}")
            _save(path, board_png(analysis.position))

    def _show_fault(self, text: str, fault: str) -> None:
        if self.as_lines_of_json:
            print(json.dumps({"input": text, "error": fault}))
        else:
            print(f"{text[:80]}: {plain_text([Prose(fault)])}", file=sys.stderr)


async def _why(analyst: Analyst, analysis: Analysis) -> list[Block]:
    if not analysis.ranking:
        return why_cube(analysis, await analyst.survey_rolls(analysis.position, OPERATOR))
    if len(plays_to_compare(analysis)) == 1:
        return why_forced(analysis)
    return why_play(await analyst.compare_plays(analysis, OPERATOR), analysis)


def _save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
