from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Card, CardSet, SiteValue, ThrottleCount
from games.models.keepers import Keeper
from games.rules.cards import Game
from games.services.cards import create_set, draft_set
from games.services.expiry import expire_if_due

pytestmark = pytest.mark.django_db

VISITOR = Keeper(visitor_key="a-visitor")


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def set_last_used(days, keeper=VISITOR):
    draft = draft_set(game=Game("75"), keeper=keeper)
    draft.last_used_at = days_ago(days)
    return create_set(draft, count=2)


def test_only_a_visitors_set_expires_and_only_after_90_days(user):
    set_last_used(91)
    kept = {set_last_used(89), set_last_used(900, Keeper(user)), set_last_used(900, Keeper())}
    expire_if_due()
    assert set(CardSet.objects.all()) == kept
    assert Card.objects.count() == 6


def test_opening_a_set_puts_off_its_expiry(client):
    card_set = set_last_used(91)
    client.get(card_set.get_absolute_url())
    expire_if_due()
    assert CardSet.objects.exists()


@pytest.mark.parametrize("visited", ["set", "room", "my sets"])
def test_a_visitor_who_comes_back_stays_the_owner_past_90_days(clock, client, visited):
    set_url = client.post("/cards/new/", {"source": "75", "count": 2}).url
    urls = {"set": set_url, "room": client.post(f"{set_url}rooms/").url, "my sets": "/sets/"}
    clock.now += timedelta(days=80)
    assert "sessionid" in client.get(urls[visited]).cookies
    assert "sessionid" not in client.get(urls[visited]).cookies
    clock.now += timedelta(days=80)
    assert set_url in client.get("/sets/").text


def test_it_does_nothing_until_it_is_due_again():
    expire_if_due()
    set_last_used(91)
    expire_if_due()
    assert CardSet.objects.exists()
    SiteValue.objects.filter(name="next expiry").update(value=days_ago(1).isoformat())
    expire_if_due()
    assert not CardSet.objects.exists()


def test_old_sessions_counts_and_login_attempts_go():
    for name, moment in {"old": days_ago(1), "new": days_ago(-1)}.items():
        Session.objects.create(session_key=name, expire_date=moment)
        ThrottleCount.objects.create(key=name, resets_at=moment)
        AccessAttempt.objects.create(username=name, failures_since_start=1)
    AccessAttempt.objects.filter(username="old").update(attempt_time=days_ago(1))
    expire_if_due()
    assert Session.objects.get().pk == ThrottleCount.objects.get().pk == "new"
    assert AccessAttempt.objects.get().username == "new"
