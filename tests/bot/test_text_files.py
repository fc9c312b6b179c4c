import pytest

from pippish.bot.text_files import as_text
from tests.positions import RACE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [RACE, RACE.replace("--", "—"), f"Café “problem”\r\n{RACE}\r\n"])
def test_text_is_read_however_it_was_saved(text, encoding):
    assert as_text(text.encode(encoding)) == text


def test_what_is_not_text_is_empty():
    assert as_text(bytes(range(255))) == as_text(b"") == ""
