import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from bingosite import environment

READERS = {
    "BINGOSITE_DATA_DIR": lambda _: environment.data_dir(),
    "BINGOSITE_DEBUG": lambda _: environment.debug(),
    "BINGOSITE_EMAIL_FROM": lambda _: environment.email_sender("localhost"),
    "BINGOSITE_FONT_DIRS": lambda _: environment.font_dirs(),
    "BINGOSITE_SECRET_KEY": environment.secret_key,
    "BINGOSITE_SIGNUPS": lambda _: environment.signups_open(),
    "BINGOSITE_TIME_ZONE": lambda _: environment.time_zone(),
    "BINGOSITE_URL": lambda _: environment.site_url(),
    "DATABASE_URL": environment.database,
    "EMAIL_URL": lambda _: environment.email(),
}
WRONG = {
    "BINGOSITE_DATA_DIR": [__file__, f"{__file__}/below"],
    "BINGOSITE_DEBUG": ["perhaps"],
    "BINGOSITE_EMAIL_FROM": ["bingo", "a@b\nBcc: c@d"],
    "BINGOSITE_FONT_DIRS": ["/no/such/folder", __file__, "~nobody-at-all/fonts"],
    "BINGOSITE_SECRET_KEY": ["hunter2"],
    "BINGOSITE_SIGNUPS": ["shut"],
    "BINGOSITE_TIME_ZONE": ["Mars/Olympus", "../etc", "Europe"],
    "BINGOSITE_URL": [
        "bingo.example.org",
        "ftp://example.org",
        "https://",
        "https://example.org/bingo",
        "https://example.org:port",
        "https://two words",
        "https://[::1",
    ],
    "DATABASE_URL": [
        "bingo",
        "mysql://u:hunter2@localhost/bingo",
        "postgres://u:hunter2@localhost:port/bingo",
        "postgres://u:hunter2@localhost/",
        "sqlite:///",
    ],
    "EMAIL_URL": ["mail.example.org", "smtp://", "smtp://u:hunter2@localhost:port"],
}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name](tmp_path)

    return read


@pytest.mark.parametrize(("name", "value"), [(n, v) for n in READERS for v in WRONG[n]])
def test_a_wrong_value_is_named_and_no_secret_is_shown(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        read(name, value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "value", "meaning"),
    [
        ("BINGOSITE_DEBUG", "", False),
        ("BINGOSITE_DEBUG", "On", True),
        ("BINGOSITE_SIGNUPS", "", True),
        ("BINGOSITE_SIGNUPS", "closed", False),
        ("BINGOSITE_TIME_ZONE", "Asia/Tokyo", "Asia/Tokyo"),
        ("BINGOSITE_SECRET_KEY", "$" + "k" * 50, "$" + "k" * 50),
        ("BINGOSITE_URL", "HTTPS://Bingo.Example.org:443/", "https://bingo.example.org"),
        ("BINGOSITE_URL", "http://[::1]:8000", "http://[::1]:8000"),
        ("BINGOSITE_URL", "https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_what_a_value_means(read, name, value, meaning):
    assert read(name, value) == meaning


def test_a_mail_server_gets_its_usual_port_and_a_decoded_login(read):
    config = read("EMAIL_URL", "smtp+ssl://me%40example.org:p%2Fw@mail.example.org")
    assert config["EMAIL_PORT"] == 465
    assert (config["EMAIL_HOST_USER"], config["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")


def test_starts_that_race_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert os.name == "nt" or (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600
