import pytest

from bot import VERSION
from bot.cli import main


def test_the_version_is_printed_without_reading_the_settings(monkeypatch, capsys):
    monkeypatch.setenv("ALLEYS_LOG_LEVEL", "loud")
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert (stopped.value.code, *capsys.readouterr()) == (0, f"alleys {VERSION}\n", "")
