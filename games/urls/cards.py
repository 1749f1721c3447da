from django.urls import path
from django.views.generic import TemplateView

from games.views import cards

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("sets/<slug:token>/", cards.set_page, name="set"),
]
