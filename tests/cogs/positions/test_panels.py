from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.bot.disclosure import Replies, Showing
from pippish.cogs.positions.buttons import BOARD_PANELS, PANELS, panels_for, share_button
from pippish.cogs.positions.panels import Subject
from tests.positions import boards, games, races


@given(games(st.one_of(boards(), races(), races(6, 2))))
@settings(max_examples=40)
def test_every_panel_of_any_position_fits_in_a_message(game):
    subject = Subject(game, Showing(Replies.OPEN, None, "classic", home_on_left=False))
    for name in ["reveal", *panels_for(game), *BOARD_PANELS]:
        assert len(share_button(subject, name).custom_id) <= 100
        if view := PANELS[name].view:
            card = view(subject)
            assert 0 < len(card.text) <= 1900
            assert not card.picture or len(card.picture.alt_text) <= 1024
