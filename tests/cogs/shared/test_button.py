from hypothesis import given
from hypothesis import strategies as st

from pippish.cogs.positions.buttons import PANELS, OpenPanel, SharePanel, ShowPanel
from pippish.cogs.shared.button import read_button
from tests.club import answer_to_button_id
from tests.positions import boards, games


@given(st.sampled_from([ShowPanel, OpenPanel, SharePanel]), st.sampled_from(list(PANELS)), games(boards()))
def test_a_panels_id_fits_and_is_read_back(kind, panel, position):
    button = kind(panel, 1, position.to_xgid().removeprefix("XGID="))
    custom_id = button.link("Any").custom_id
    assert len(custom_id) <= 100
    assert read_button(custom_id) == button


async def test_a_fault_in_an_id_reaches_the_error_handler(club):
    assert "4 characters" in (await answer_to_button_id(club, "pippish:working:0:-EDB:0")).content


async def test_an_id_that_no_release_has_posted_is_refused(club):
    for custom_id in ("pippish:unheard-of", "pippish:error:1", "pippish:set:one"):
        assert "Paste the position again" in (await answer_to_button_id(club, custom_id)).content
