import logging
import os
from pathlib import Path

import pytest

from bot.model.outbox import Shards
from bot.settings import BadSetting, Settings, read_settings

TOKEN = "MTIz.Gab-c_D.efg"
PLAIN = f"# my bot\nDISCORD_TOKEN={TOKEN}\n\nALLEYS_DATABASE=spiele/übung.db\n"
EXAMPLE = Path(__file__).parents[1] / ".env.example"
NOT_ON_WINDOWS = pytest.mark.skipif(os.name == "nt", reason="it is a good path there")


@pytest.fixture(autouse=True)
def empty_folder_and_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("ALLEYS_", "DISCORD_")):
            monkeypatch.delenv(name)


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return read_settings()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_the_file_as_editors_save_it(mark, encoding, newline):
    settings = read(mark + PLAIN.replace("\n", newline), encoding)
    assert (settings.token, settings.database) == (TOKEN, "spiele/übung.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN=\t{}\xa0",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN=" bot  {} "',
        "DISCORD_TOKEN={} # reset in May",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "OTHER_PROGRAM=1\nDISCORD_TOKEN={}",
    ],
)
def test_the_token_as_people_type_it(line):
    assert read(line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize(
    "value", ["games#1.db", "postgresql://me:a${b}c#d@db/alleys", "my games/host.db"]
)
@pytest.mark.parametrize("quote", ["", "'"])
def test_a_database_is_taken_as_written(value, quote):
    assert read(f"ALLEYS_DATABASE={quote}{value}{quote}").database == value


def test_an_accent_in_windows_1252_does_no_harm_outside_our_values():
    text = f"# café\nOTHER=é\nDISCORD_TOKEN={TOKEN} # für uns…\nALLEYS_DATABASE='a.db' # é\n"
    assert read(text, "cp1252") == read(text)


@pytest.mark.parametrize("line", ["ALLEYS_DATABASE=hunter2é.db", "\xa0ALLEYS_DATABASE=a.db"])
def test_a_byte_that_cannot_be_decoded_is_named(line):
    with pytest.raises(BadSetting, match=r"Line 2 .* not UTF-8.*ALLEYS_DATABASE") as refusal:
        read(f"# café\n{line}", "cp1252")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("database", ["my games/a.db", "postgresql://me:a$b%23@db/alleys"])
@pytest.mark.parametrize(
    "form",
    ["{} # the club", "{}\t#see\thttps://a.example", '"{}" # ann\'s', "'{}'#club", "{}# the club"],
)
def test_a_comment_that_comes_with_the_environment_is_dropped(monkeypatch, form, database):
    values = {
        "DISCORD_TOKEN": TOKEN,
        "ALLEYS_DATABASE": database,
        "ALLEYS_LOG_LEVEL": "debug",
        "ALLEYS_SHARDS": "0-3/8",
        "ALLEYS_PRIVACY_URL": "https://example.org/#privacy",
    }
    for name, value in values.items():
        monkeypatch.setenv(name, form.format(value))
    assert read_settings() == Settings(
        TOKEN, database, logging.DEBUG, Shards(0, 3, 8), "https://example.org/#privacy"
    )


def test_a_comment_alone_is_no_value(monkeypatch):
    monkeypatch.setenv("ALLEYS_DATABASE", " # the default")
    assert read(PLAIN).database == "spiele/übung.db"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (r"%APPDATA%\alleys.db", "variable"),
        ("%APPDATA%alleys.db", "variable"),  # systemd eats the backslash
        ("%h/alleys.db", "variable"),
        ("$HOME/alleys.db", "variable"),
        ("data/${CLUB}.db # ours", "variable"),
        ("$(pwd)/alleys.db", "variable"),
        ("~no-such-user/alleys.db", "variable"),
        ("alleys.db#club", "comment"),
        ("alleys.db ; the club", "comment"),
        ("club #1/alleys.db", "comment"),
        ('"alleys.db', "quote"),
        pytest.param(r"C:\new\alleys.db", "Windows path", marks=NOT_ON_WINDOWS),
    ],
)
def test_an_odd_name_begins_no_database_but_keeps_one_that_exists(monkeypatch, value, cause):
    monkeypatch.setenv("ALLEYS_DATABASE", value)
    with pytest.raises(BadSetting, match=f"ALLEYS_DATABASE.*{cause}"):
        read_settings()

    Path(value).parent.mkdir(exist_ok=True)
    Path(value).touch()
    assert read_settings().database == value


def test_a_database_named_with_its_comment_is_never_passed_over(monkeypatch):
    monkeypatch.setenv("ALLEYS_DATABASE", "alleys.db # the club")
    Path("alleys.db # the club").touch()
    assert read_settings().database == "alleys.db # the club"

    Path("alleys.db").touch()
    with pytest.raises(BadSetting, match=r"“alleys\.db” or “alleys\.db # the club”"):
        read_settings()

    Path("alleys.db # the club").unlink()
    assert read_settings().database == "alleys.db"


def test_the_example_gives_the_defaults_and_its_suggestions_are_valid():
    defaults = read_settings()
    assert (defaults.token, defaults.log_level, defaults.shards) == ("", logging.INFO, None)
    assert Path(defaults.database).is_absolute()
    assert read(EXAMPLE.read_text()) == defaults
    assert read(EXAMPLE.read_text().replace("# ALLEYS_", "ALLEYS_")).shards == Shards(0, 3, 8)


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("ALLEYS_DATABASE", '"~/other.db"')
    monkeypatch.setenv("ALLEYS_SERVICE_PORT", "80")  # as Kubernetes adds
    settings = read(PLAIN)
    assert (settings.token, settings.database) == (TOKEN, str(Path.home() / "other.db"))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("ALLEYS_LOG_LEVEL=loud", "ALLEYS_LOG_LEVEL"),
        ("ALLEYS_SHARDS=8", "ALLEYS_SHARDS"),
        ("ALLEYS_SHARDS=0-8/8", "ALLEYS_SHARDS"),
        ("ALLEYS_SHARDS=3-1/8", "ALLEYS_SHARDS"),
        ("ALLEYS_DATABSE=hunter2.db", "ALLEYS_DATABSE"),
        ("ALLEYS_DATABASE=mysql://me:hunter2@db/alleys", "ALLEYS_DATABASE"),
        ("ALLEYS_DATABASE=postgresql:/me:hunter2@db/alleys", "ALLEYS_DATABASE"),
        ("ALLEYS_DATABASE=host=db password=hunter2", "ALLEYS_DATABASE"),
        (r'ALLEYS_DATABASE="C:\new\alleys.db"', "ALLEYS_DATABASE.*single quotes"),
        ("ALLEYS_DATABASE=${HOME}/alleys.db", "ALLEYS_DATABASE.*variable"),
        ("\u200bALLEYS_DATABASE=a.db", "Line 3 of .env has an invisible"),
        ("DISCORD_TOKEN=<hunter2>", "DISCORD_TOKEN"),
        ("DISCORD_TOKEN: hunter2", "Line 3 of .env"),
        ('DISCORD_TOKEN="hunter2\nALLEYS_DATABASE="a.db"', "Line 3 of .env"),
        ("hunter2", "Line 3 of .env"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(line, named, caplog):
    with pytest.raises(BadSetting, match=named) as refusal:
        read(f"# my bot\n\n{line}\n")
    assert "hunter2" not in str(refusal.value)
    assert not caplog.records


def test_a_file_that_notepad_renamed_is_pointed_out():
    Path(".env.txt").write_text(PLAIN)
    with pytest.raises(BadSetting, match=r"\.env\.txt"):
        read_settings()


def test_settings_do_not_print_their_secrets():
    assert "hunter2" not in repr(
        read("DISCORD_TOKEN=hunter2\nALLEYS_DATABASE=postgres://a:hunter2@b")
    )
