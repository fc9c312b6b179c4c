import asyncio
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from pippish.bot.config import Config, EngineUse
from pippish.bot.context import Context
from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.cogs.positions.buttons import PANELS, offered
from pippish.cogs.shared.subject import Subject
from tests.positions import boards, games, races


async def every_card(position):
    services = await Services.open(replace(Config.from_environment(), engine=EngineUse.OFF))
    try:
        subject = await Subject.at(Context.at(services, Place(1, 1, member=1)), position)
        panels = [PANELS[word] for word in (*offered(subject), "more")]
        return [await panel.show(subject) for panel in panels if panel.show and not panel.press]
    finally:
        await services.close()


@given(games(st.one_of(boards(), races(), races(6, 2))))
@settings(max_examples=40)
def test_with_no_engine_every_panel_that_is_offered_works_and_fits_in_a_message(position):
    for card in asyncio.run(every_card(position)):
        assert 0 < len(card.text) <= 1900
        assert all(len(picture.alt_text) <= 1024 for picture in (card.picture, card.chart) if picture)
