from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client, RequestFactory
from django.utils import timezone

from games.models import CardSet, ThrottleCount, User
from games.services.throttling import Allowance, ThrottledError, spend
from games.views.throttling import GAMES, LOGINS, PASSWORD_CHECKS, SIGN_UPS, client_address
from tests.support.client import PASSWORD
from tests.support.rooms import fresh, make_room

pytestmark = pytest.mark.django_db

LOGIN_PAGES = ["/accounts/login/", "/admin/login/"]


def log_in(name, password, path="/accounts/login/", address="127.0.0.1"):
    return Client().post(path, {"username": name, "password": password}, REMOTE_ADDR=address)


def test_an_allowance_runs_out_for_one_client_and_comes_back():
    allowance = Allowance("tries", 2)
    spend(allowance, client="a", cost=2)
    with pytest.raises(ThrottledError) as raised:
        spend(allowance, client="a")
    assert timedelta(minutes=9) < raised.value.wait <= timedelta(minutes=10)
    spend(allowance, client="b")
    ThrottleCount.objects.update(resets_at=timezone.now())
    spend(allowance, client="a")
    assert ThrottleCount.objects.get(key="tries:a").spent == 1


def test_forty_pupils_behind_one_address_all_sign_up_log_in_and_make_cards():
    for number in range(40):
        pupil, name = Client(), f"pupil{number}"
        attempts = ["mistyped", PASSWORD] if number % 4 == 0 else [PASSWORD]
        for typed in attempts:
            fields = {"username": name, "password1": PASSWORD, "password2": typed}
            pupil.post("/accounts/signup/", fields)
        pupil.post("/accounts/logout/")
        for typed in attempts:
            pupil.post("/accounts/login/", {"username": name, "password": typed})
        pupil.post("/cards/new/", {"source": "75", "count": 2})
    assert len(set(CardSet.objects.exclude(owner=None).values_list("owner"))) == 40


@pytest.mark.parametrize("path", LOGIN_PAGES)
def test_five_wrong_passwords_lock_a_name_in_any_case_at_that_address(path, user, stranger):
    User.objects.update(is_staff=True)
    for name in ("ada", "Ada", "ADA", " aDa", "ａｄａ"):
        log_in(name, "wrong", path)
    locked = log_in("adA", PASSWORD, path)
    assert locked.status_code == 429
    assert "Too many wrong passwords" in locked.text
    assert locked["Retry-After"] == "300"
    assert log_in("grace", PASSWORD, path).status_code == 302
    assert log_in("ada", PASSWORD, path, address="127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert log_in("ada", PASSWORD, path).status_code == 302


def test_a_right_password_forgives_the_wrong_ones(user):
    for _ in range(2):
        assert [log_in("Ada", "wrong").status_code for _ in range(4)] == [200] * 4
        assert log_in("ADA", PASSWORD).status_code == 302


@pytest.mark.parametrize("path", LOGIN_PAGES)
def test_one_address_cannot_try_endless_names(path):
    spend(LOGINS, client="127.0.0.1", cost=LOGINS.limit - 1)
    assert log_in("one", "wrong", path).status_code == 200
    assert "Too many login attempts" in log_in("two", "wrong", path).text


def test_sign_ups_are_counted_by_address_though_each_logs_in(client):
    spend(SIGN_UPS, client="127.0.0.1", cost=SIGN_UPS.limit - 1)
    for name, status in (("one", 302), ("two", 429)):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert client.post("/accounts/signup/", fields).status_code == status
    assert User.objects.get().username == "one"


@pytest.mark.parametrize("path", ["/accounts/password/", "/accounts/email/", "/accounts/delete/"])
def test_a_password_cannot_be_guessed_from_inside_an_account(user_client, user, path):
    spend(PASSWORD_CHECKS, client=f"user {user.pk}", cost=PASSWORD_CHECKS.limit - 1)
    assert [user_client.post(path).status_code for _ in range(2)] == [200, 429]


def test_new_rounds_run_out_but_the_game_in_hand_goes_on(user_client, user):
    room = make_room(user)
    spend(GAMES, client=f"user {user.pk}", cost=GAMES.limit - 1)
    for move, status in (("new-round", 204), ("new-round", 429), ("call", 204)):
        response = user_client.post(f"/rooms/{room.code}/moves/{move}/", {"step": fresh(room).step})
        assert response.status_code == status
    assert [len(played.calls) for played in room.rounds.all()] == [0, 1]


@pytest.mark.parametrize(
    ("remote", "counted_as"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:aaaa::7", "2001:db8:1:2::"),
        ("fe80::1%eth0", "fe80::"),
        ("unknown", "0.0.0.0"),
    ],
)
def test_who_an_address_counts_as(remote, counted_as):
    assert client_address(RequestFactory().get("/", REMOTE_ADDR=remote)) == counted_as
