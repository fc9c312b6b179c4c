import pytest

from tests.discord_rules import faults_in

from .rest import TOKEN
from .world import loopback


@pytest.fixture
async def world(request, tmp_path):
    async with loopback(tmp_path, **getattr(request, "param", {})) as made:
        yield made
        if made.bot:
            assert TOKEN not in made.log
            assert "Traceback" not in made.log, made.log
        assert not [
            fault for each in made.rest.requests for fault in faults_in(each.method, each.path, each.body)
        ]
