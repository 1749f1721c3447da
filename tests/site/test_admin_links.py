import re

from django.apps import apps
from django.contrib import admin
from django.urls import reverse


def test_every_view_on_site_link_opens_for_an_admin(admin_client, rows):
    links = []
    for model in filter(admin.site.is_registered, apps.get_app_config("games").get_models()):
        address = reverse(f"admin:games_{model._meta.model_name}_changelist")
        page = admin_client.get(f"{address}{model.objects.first().pk}/change/")
        links += re.findall(r'href="([^"]+)" class="viewsitelink"', page.text)
    assert links
    for link in links:
        assert admin_client.get(link, follow=True).status_code == 200, link
