"""The buttons that lead from one page about matches back to another. Each page says what its own buttons do."""

from ..shared.button import Button


class StartReview(Button, word="batch"):
    batch: int


class StopReview(Button, word="stop-batch"):
    batch: int


class FinishReview(Button, word="review"):
    """Has one match reviewed again, because its review has gaps."""

    review: int


class OpenWhole(Button, word="whole-review"):
    review: int


class ShowOverview(Button, word="matches"):
    pass


class ReportResult(Button, word="report"):
    """Reports a posted match as a result in the club, which says what a press does."""

    review: int
