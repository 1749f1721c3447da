from django.urls import path

from games.printing.jobs import Kind
from games.views import printing, themes

urlpatterns = [
    path("sets/<slug:token>/print/", printing.sheet, name="sheet"),
    path("sets/<slug:token>/print/preview/", printing.preview, name="print-preview"),
    path("sets/<slug:token>/print/themes/", themes.of_set, name="set-themes"),
    path("cards/new/themes/", themes.of_new_set, name="new-set-themes"),
]
for kind in Kind:
    urlpatterns += [
        path(f"sets/<slug:token>/{kind}.pdf", printing.pdf, {"kind": kind}, name=f"{kind}-pdf"),
        path(
            f"sets/<slug:token>/{kind}.pdf/progress/",
            printing.progress,
            {"kind": kind},
            name=f"{kind}-progress",
        ),
    ]
