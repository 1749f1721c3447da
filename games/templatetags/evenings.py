"""Times, lengths of time and the colours of pages."""

from datetime import datetime

from django import forms, template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from games.language import gettext as _
from games.rules._programme import Colour

register = template.Library()


@register.filter
def local_time(moment: datetime, parts: str = "date") -> str:
    """In the site's zone, until js/clocks.js puts it in the viewer's. `parts` can be "time"."""
    shown = date(timezone.localtime(moment), "H:i T" if parts == "time" else _("j M Y, H:i") + " T")
    markup = '<local-time data-parts="{}"><time datetime="{}">{}</time></local-time>'
    return format_html(markup, parts, moment.isoformat(timespec="seconds"), shown)


@register.filter
def hours_and_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours and rest:
        return _("%(hours)s h %(minutes)s min", hours=hours, minutes=rest)
    return _("%(hours)s h", hours=hours) if hours else _("%(minutes)s min", minutes=rest)


@register.filter
def as_clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def colour_style(colour: Colour) -> str:
    return f"--page: {colour.fill}; --on-page: {colour.ink}"


@register.filter
def field_for(form: forms.Form, name: object) -> forms.BoundField:
    return form[str(name)]
