"""The buttons of a table. Each holds the table's step, so that one from an earlier turn can do nothing."""

from ..shared.button import Button


class AtTable(Button, word="at-table"):
    table: int
    step: int


class MakeChoice(AtTable, word="act"):
    code: str = ""  # A menu has none, since its choice has the code.


class Insist(AtTable, word="insist"):
    """Makes a choice that the tutor has stopped."""

    code: str


class AskTutor(AtTable, word="tutor"):
    code: str


class MoveChecker(AtTable, word="checker"):
    code: str  # These are the moves so far.


class UndoMove(MoveChecker, word="undo"):
    pass


class TypeTurn(AtTable, word="type-turn"):
    pass


class AskToResign(AtTable, word="resign"):
    pass


class GiveUp(Button, word="give-up"):
    table: int


class ShowTable(Button, word="table"):
    table: int
    occasion: str = ""  # It tells one post from another, when either has to be found again.


class AnswerChallenge(Button, word="challenge"):
    table: int
    accepts: int


class ReviewTable(Button, word="review-table"):
    table: int


class PlayAgain(Button, word="again"):
    table: int
