import pytest

from bot.local.environment import AppCredentials, credentials_path, load_credentials, save_credentials
from bot.model.errors import UserError

SAVED = AppCredentials("7", "saved key", "saved secret", "https://github.example/api/v3")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in ("APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_FILE", "WEBHOOK_SECRET", "API_URL"):
        monkeypatch.delenv(f"GITHUB_{name}", raising=False)
    monkeypatch.delenv("RELNOTE_CREDENTIALS", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


def test_saved_credentials_are_found_and_private():
    path = save_credentials(SAVED)
    assert load_credentials() == SAVED
    assert path.stat().st_mode & 0o077 == 0
    assert "saved" not in repr(SAVED)


def test_a_save_that_fails_leaves_no_key_behind():
    credentials_path().mkdir(parents=True)
    with pytest.raises(UserError, match="cannot write"):
        save_credentials(SAVED)
    assert list(credentials_path().parent.iterdir()) == [credentials_path()]


def test_a_variable_wins_over_the_file(monkeypatch):
    save_credentials(SAVED)
    monkeypatch.setenv("GITHUB_WEBHOOK_SECRET", "rotated\n")
    assert load_credentials() == AppCredentials("7", "saved key", "rotated", SAVED.api_url)


def test_another_app_borrows_nothing_from_the_file(monkeypatch):
    save_credentials(SAVED)
    monkeypatch.setenv("GITHUB_APP_ID", "8")
    with pytest.raises(UserError, match=r"Not set: GITHUB_PRIVATE_KEY .*, GITHUB_WEBHOOK_SECRET\."):
        load_credentials()


def test_a_key_may_be_on_one_line_or_in_a_file(monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_APP_ID", "8")
    monkeypatch.setenv("GITHUB_PRIVATE_KEY_FILE", str(tmp_path / "app.pem"))
    with pytest.raises(UserError, match=r"app\.pem: No such file"):
        load_credentials(need_secret=False)
    (tmp_path / "app.pem").write_text("\ufeffone\ntwo")
    assert load_credentials(need_secret=False).private_key == "one\ntwo"
    monkeypatch.setenv("GITHUB_PRIVATE_KEY", r'"three\nfour"')
    assert load_credentials(need_secret=False).private_key == "three\nfour"


@pytest.mark.parametrize("text", ["", "[]", "{"])
def test_a_damaged_file_is_named(text):
    save_credentials(SAVED)
    credentials_path().write_text(text)
    with pytest.raises(UserError, match=r"credentials\.json: not the JSON"):
        load_credentials()
