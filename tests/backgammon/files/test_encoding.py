import pytest

from pippish.backgammon.files.encoding import as_text
from tests.positions import RACE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [RACE, RACE.replace("--", "—"), f"Café “problem”\r\n{RACE}\r\n"])
def test_text_is_read_however_it_was_saved(text, encoding):
    assert as_text(text.encode(encoding)) == text


def test_a_byte_that_no_usual_encoding_has_costs_only_itself():
    assert RACE in as_text(b"\x81\x9d " + RACE.encode("ascii"))
    assert as_text(b"") == ""
