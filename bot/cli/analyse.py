"""`pippish analyse`: the answer that chat gives, with no token."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from pippish.backgammon import Analysis, Found, Position, PositionError
from pippish.backgammon.files.format import LARGEST_FILE
from pippish.backgammon.files.reader import read_position_file
from pippish.backgammon.ids.finder import words_around
from pippish.backgammon.json import as_json, pasted_json, pips_json, request_json
from pippish.backgammon.match import OPENING
from pippish.backgammon.pasted import PastedAnalysis
from pippish.backgammon.pasted_text import find_with_analysis
from pippish.backgammon.solution import PLAYS_SHOWN
from pippish.backgammon.typed.follow_up import Request, is_about_an_opening, read_follow_up, read_posts_words
from pippish.backgammon.typed.positions import PipCounts, read_typed, split_typed
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import Change, WhatIf
from pippish.backgammon.why.comparison import plays_to_compare
from pippish.backgammon.why.flips import can_flip
from pippish.render import board_png
from pippish.render.words.answer import answer, answer_in_depth
from pippish.render.words.asked_figures import needs_a_verdict, of_the_board, of_the_verdict
from pippish.render.words.blocks import GAP, Block, Prose
from pippish.render.words.contact import blots_next_turn, dice_odds, plays_worth_a_look
from pippish.render.words.describe import heading
from pippish.render.words.flips import flips_in_words
from pippish.render.words.guidance import FOLLOW_UPS, NO_ID
from pippish.render.words.terminal import plain_text
from pippish.render.words.what_if import change_note, unused_note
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
    is_a_post: bool = False  # The words around a position are read too.

    async def run(self, text: str) -> int:
        """Prints an answer for each ID, and returns the exit status. Raises SetupError if it cannot save a picture."""
        everything = list(find_with_analysis(text))
        try:
            given, words = (
                split_typed(text) if self.is_a_post and not everything else (text, words_around(text))
            )
            typed = None if everything else read_typed(given)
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
        if not everything and not typed and is_about_an_opening(text):
            return await replace(self, said=text)._answer_each([Found(text, OPENING)])
        command = replace(self, said=words) if self.is_a_post else self
        return await command._answer_each([Found(text, typed)] if typed else everything)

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
        what_if = await analyst.apply(Change() if request.unused else request.change, position, OPERATOR)
        analysis = await self._analyse(analyst, what_if, request)
        pasted = pasted if what_if.after == position else None
        if self.as_lines_of_json:
            fields = as_json(analysis) | (request_json(request, what_if) if self.said is not None else {})
            print(json.dumps(fields | ({"pasted": pasted_json(pasted)} if pasted else {})))
        else:
            blocks = [heading(analysis.position), *await _in_words(analyst, analysis, request, pasted)]
            if (
                self.said
                and request.asks not in (Asks.HELP, Asks.CHAT)
                and (request != Request(Asks.VERDICT) or not self.is_a_post)
            ):
                blocks.insert(0, change_note(what_if, request.asks, request.chosen))
            print(plain_text(blocks if number == 1 else [GAP, *blocks]))
        self._draw(analysis, number)

    def _request(self, position: Position) -> Request:
        if self.said is not None:
            return (read_posts_words if self.is_a_post else read_follow_up)(self.said, position)
        if self.typed_play and position.dice:
            return Request(Asks.VERDICT, Change().with_play(self.typed_play, position, is_made=False))
        return Request(Asks.VERDICT)

    async def _analyse(self, analyst: Analyst, what_if: WhatIf, request: Request) -> Analysis:
        position = what_if.after
        is_asked_for = (
            request.asks in (Asks.WHY, Asks.FLIPS, Asks.PLAYS)
            or request.chosen
            or needs_a_verdict(request.figures)
        )
        asks_the_engine = (
            self.use_engine
            or self.typed_play
            or what_if.plays
            or (is_asked_for and not self.as_lines_of_json)
        )
        judge = analyst.analyse if asks_the_engine else analyst.analyse_without_engine
        if what_if.plays:
            analysis = await analyst.analyse(position, OPERATOR, what_if.plays)
        else:
            analysis = await judge(position, OPERATOR)
        if self.as_lines_of_json and position.dice:  # In JSON, `solver` is always before the roll.
            before_roll = await judge(replace(position, dice=None), OPERATOR)
            return replace(analysis, solution=before_roll.solution)
        return analysis

    def _draw(self, analysis: Analysis, number: int) -> None:
        if self.image:
            path = self.image if number == 1 else self.image.with_stem(f"{self.image.stem}-{number}")
            _save(path, board_png(analysis.position))

    def _show_fault(self, text: str, fault: str) -> None:
        if self.as_lines_of_json:
            print(json.dumps({"input": text, "error": fault}))
        else:
            print(f"{text[:80]}: {plain_text([Prose(fault)])}", file=sys.stderr)


async def _in_words(
    analyst: Analyst, analysis: Analysis, request: Request, pasted: PastedAnalysis | None
) -> list[Block]:
    position, asks = analysis.position, request.asks
    figures = [*of_the_board(position, request.figures), *of_the_verdict(analysis, request.figures)]
    if asks is Asks.HELP:
        return [Prose(f"{unused_note(request.unused)}. {FOLLOW_UPS}" if request.unused else FOLLOW_UPS)]
    if asks is Asks.COUNTS:
        return figures
    if asks is Asks.WHY and analysis.has_verdict:
        return [*await _why(analyst, analysis), *figures]
    if asks is Asks.FLIPS and can_flip(position):
        return flips_in_words(await analyst.find_flips(analysis, OPERATOR))
    if asks is Asks.PLAYS:
        return answer_in_depth(analysis)
    if asks is Asks.NEXT and analysis.contact:
        return blots_next_turn(position, plays_worth_a_look(analysis))
    blocks = [*answer(analysis, chosen=request.chosen, pasted=pasted), *figures]
    if analysis.contact:
        blocks += [GAP, *dice_odds(position, analysis.contact, plays=PLAYS_SHOWN)]
    if analysis.counts:
        blocks += [GAP, *working(analysis.counts)]
    return blocks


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
