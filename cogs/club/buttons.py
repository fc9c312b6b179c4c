"""The buttons that lead from one of the club's pages to another. Each page says what its own buttons do."""

from ..shared.button import Button


class ShowLadder(Button, word="ladder"):
    page: int
    occasion: str = ""  # It tells one post from another, when either has to be found again.


class ShowFixtures(Button, word="fixtures"):
    occasion: str = ""


class ShowCompetition(Button, word="competition"):
    competition: int
    division: int


class ShowFinalTable(ShowCompetition, word="final-table"):
    occasion: str


class Enter(Button, word="enter"):
    competition: int


class AskToWithdraw(Button, word="withdraw"):
    competition: int


class ShowAdmin(Button, word="club-admin"):
    pass


class SettleResult(Button, word="settle"):
    result: int


class Organise(Button, word="organise"):
    competition: int
