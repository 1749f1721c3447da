import re
from dataclasses import replace

import pytest
from django.template import Context, Template
from django.urls import reverse

from games.models import CardSet
from games.rules.themes import ThemeName
from games.services.set_plans import plan_set
from tests.support.lists import plain_pool, words

pytestmark = pytest.mark.django_db


def test_a_list_suggests_a_theme_and_the_maker_decides():
    pool = replace(plain_pool(8), theme="winter")
    assert plan_set(pool=pool, count=1).draft.theme == "winter"
    assert plan_set(pool=pool, count=1, print_choices={"theme": "classic"}).draft.theme == "classic"
    assert plan_set(pool=plain_pool(8), count=1).draft.theme == "classic"


def test_the_first_form_shows_the_users_card_in_every_theme_and_keeps_the_choice(client):
    fields = {"source": "paste", "text": "\n".join(words(9)), "title": "Mine", "count": 2}
    thumbnails = client.post(reverse("new-set-themes"), fields).text
    assert re.findall(r'id="thumbnail-(.*?)"', thumbnails) == list(ThemeName)
    assert thumbnails.count('aria-label="Mine"') == len(ThemeName)
    page = client.post(reverse("new-set"), {**fields, "theme": "spooky"}, follow=True).text
    card_set = CardSet.objects.get()
    assert card_set.theme == "spooky"
    assert re.search(r'value="spooky"[^>]* checked', page)
    refusal = client.get(card_set.get_absolute_url() + "cards.pdf?theme=gothic")
    assert refusal.status_code == 400
    assert "Theme must be classic, playroom" in refusal.text


def test_screens_take_a_themes_font_only_if_it_has_every_letter(client):
    def attributes(texts, theme):
        draft = plan_set(pool=plain_pool(texts), count=1, print_choices={"theme": theme}).draft
        return Template("{% load themes %}{% theme_attributes set %}").render(
            Context({"set": draft})
        )

    assert attributes(8, "classic") == ""
    assert "ABeeZee" in attributes(8, "playroom")
    greek = attributes([*words(7), "γάτα"], "playroom")
    assert 'data-theme="playroom"' in greek
    assert "ABeeZee" not in greek


def test_a_sets_page_lets_the_number_a_page_follow_the_theme_until_it_is_chosen(client):
    def by_theme(**choices):
        page = client.post(reverse("new-set"), {"source": "75", "count": 1, **choices}, follow=True)
        return re.findall(r'data-by-theme="(.*?)"', page.text)

    assert "&quot;large-print&quot;: 1" in by_theme()[0]
    assert not by_theme(per_page=4)
