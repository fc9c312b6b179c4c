import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.bot.config import Config
from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.cogs.positions.forms import FORMS
from pippish.cogs.positions.panels import PANELS
from pippish.cogs.positions.rows import BOARD_PANELS, LABELS, panels_for
from pippish.cogs.shared.custom_ids import PanelName
from pippish.cogs.shared.subject import Subject
from tests.positions import boards, games, races


async def every_card(position):
    services = await Services.open(Config.from_environment())
    try:
        subject = await Subject.at(services, Place(1, 1), position)
        names = {PanelName.REVEAL, PanelName.MORE, *panels_for(position), *BOARD_PANELS}
        if position.contact:
            names -= {PanelName.BEST_PLAY, PanelName.ROLLS, PanelName.SCORES}  # These need the engine.
        return [await PANELS[name].show(subject) for name in names & PANELS.keys()]
    finally:
        await services.close()


@given(games(st.one_of(boards(), races(), races(6, 2))))
@settings(max_examples=40)
def test_every_panel_of_any_position_fits_in_a_message(position):
    for card in asyncio.run(every_card(position)):
        assert 0 < len(card.text) <= 1900
        assert all(len(picture.alt_text) <= 1024 for picture in (card.picture, card.chart) if picture)


def test_every_panel_name_has_a_panel():
    assert {*PANELS, *FORMS, PanelName.DEEPER} == set(LABELS) == set(PanelName)
