import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.cogs.shared.custom_ids import CustomId, NumberedId, PanelId, PanelName
from tests.club import answer_to_old_button
from tests.positions import RACE, boards, games

KINDS = [kind for base in (CustomId, NumberedId) for kind in base.__subclasses__() if kind is not NumberedId]


def kinds_matching(text):
    return [kind for kind in KINDS if re.fullmatch(kind.PATTERN, text)]


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data())
@settings(max_examples=30)
def test_no_kind_swallows_anothers_ids(kind, data):
    assert kinds_matching(data.draw(st.from_regex(kind.PATTERN, fullmatch=True))) == [kind]


def test_a_new_word_is_free_for_a_new_kind():
    assert not kinds_matching(f"pippish:edit:0:{RACE.removeprefix('XGID=')}")


@given(st.sampled_from(PanelName), games(boards()), st.booleans(), st.booleans())
def test_a_panels_id_fits_and_is_read_back(panel, position, spoilered, share):
    written = PanelId(panel, position, spoilered, share)
    assert len(str(written)) <= 100
    assert PanelId.read(str(written)) == written


async def test_a_fault_in_an_id_reaches_the_error_handler(club):
    assert "4 characters" in (await answer_to_old_button(club, "pippish:working:0:-EDB:0")).content
