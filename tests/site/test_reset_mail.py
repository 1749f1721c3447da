"""Password resets through a real mail server, and what happens when it refuses."""

import re
import shutil
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from bingosite import environment
from games.models import SiteValue, User
from tests.support.client import PASSWORD
from tests.support.mail import LOGIN, mail_server, make_certificate
from tests.support.staff import log_in_as_staff

pytestmark = pytest.mark.django_db

BOTH_KINDS_OF_TLS = pytest.mark.parametrize("mail", ["smtp+tls", "smtp+ssl"], indirect=True)
ADA, NOBODY = "ada@example.org", "nobody@example.org"
WARNING = "could not be sent"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("this needs openssl on PATH")
    return make_certificate(tmp_path_factory.mktemp("mail"))


@pytest.fixture
def mail(request, certificate, settings, monkeypatch, user):
    User.objects.filter(pk=user.pk).update(email=ADA)
    with mail_server(getattr(request, "param", "smtp+tls"), certificate) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setenv("EMAIL_URL", server.url)
        for name, value in {**environment.email(), "SENDS_EMAIL": True}.items():
            setattr(settings, name, value)
        yield server


def ask(address):
    """All that a visitor sees, but for the address and the form's token."""
    response = Client().post("/accounts/reset/", {"email": address}, follow=True)
    page = re.sub(r'value="[^"]*"', "", response.text)
    return f"{response.redirect_chain} {response.status_code} {page}"


@BOTH_KINDS_OF_TLS
def test_a_link_goes_over_tls_with_a_login(mail, client, admin_client):
    assert ask(ADA) == ask(NOBODY)
    (message,) = mail.messages
    assert message["To"] == ADA
    link = re.search(r"http://testserver(/\S+)", message.get_content())[1]
    assert "Choose a new password</h1>" in client.get(link, follow=True).text
    assert WARNING not in admin_client.get("/admin/").text


def test_the_trial_command_says_what_became_of_its_message(mail, settings, capsys):
    call_command("sendtestemail", ADA)
    assert "has taken the message" in capsys.readouterr().out
    with pytest.raises(CommandError, match="Nothing was sent: Invalid address"):
        call_command("sendtestemail", "ada@")
    mail.refusals["MAIL"] = "553 not your sender"
    with pytest.raises(CommandError, match="Nothing was sent: 553 not your sender"):
        call_command("sendtestemail", ADA)
    settings.SENDS_EMAIL = False
    with pytest.raises(CommandError, match="EMAIL_URL is not set"):
        call_command("sendtestemail", ADA)
    assert [message["To"] for message in mail.messages] == [ADA]


@BOTH_KINDS_OF_TLS
def test_a_server_that_cannot_prove_its_name_is_not_given_the_login(
    mail, monkeypatch, admin_client
):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "no link was sent" in ask(ADA)
    assert "AUTH" not in mail.heard
    assert "certificate verify failed" in admin_client.get("/admin/").text


@pytest.mark.parametrize(
    ("command", "refusal", "said"),
    [
        ("STARTTLS", "454 no TLS today", "no link was sent"),
        ("AUTH", "535 wrong login", "no link was sent"),
        ("MAIL", "553 not your sender", "If none comes"),
        ("RCPT", "550 <b>no</b> such inbox", "If none comes"),
        ("DATA", "421 closing down", "If none comes"),
    ],
)
def test_a_refusal_gives_everyone_one_next_step_and_the_admin_the_cause(
    mail, admin_client, user, caplog, command, refusal, said
):
    mail.refusals[command] = refusal
    page = ask(ADA)
    assert page == ask(NOBODY)
    assert said in page
    assert "ask an admin" in page
    assert refusal in caplog.text
    for path in ("/admin/", "/accounts/"):
        told = admin_client.get(path).text
        assert refusal.replace("<", "&lt;").replace(">", "&gt;") in told
        assert f"/admin/games/user/{user.pk}/password/" in told
        assert LOGIN[1] not in told + caplog.text


def test_tries_while_the_server_is_down_do_not_use_up_an_inbox(mail, admin_client):
    mail.refusals["AUTH"] = "454 try later"
    for _ in range(3):
        ask(ADA)
    mail.refusals.clear()
    assert "on its way" in ask(ADA)
    assert len(mail.messages) == 1
    assert WARNING not in admin_client.get("/admin/").text


def test_a_warning_lasts_until_its_user_is_helped(mail, admin_client, user, stranger):
    User.objects.filter(pk=stranger.pk).update(email="grace@example.org")
    mail.refusals["RCPT"] = f"550 {ADA.upper()} is full"
    ask(ADA)
    mail.refusals.clear()
    ask("grace@example.org")
    assert WARNING in admin_client.get("/admin/").text
    assert not SiteValue.objects.filter(value__icontains=ADA).exists()
    user.set_password(PASSWORD)
    user.save()
    assert WARNING not in admin_client.get("/admin/").text


def test_a_warning_is_for_admins_alone_and_for_a_week(mail, client, admin_client, monkeypatch):
    mail.refusals["AUTH"] = "535 wrong login"
    ask(NOBODY)
    log_in_as_staff(client, "change_user")
    assert WARNING not in client.get("/admin/").text + client.get("/accounts/").text
    assert WARNING in admin_client.get("/admin/").text
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert WARNING not in admin_client.get("/admin/").text
