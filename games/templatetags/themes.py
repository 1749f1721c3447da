from django import template
from django.forms.utils import flatatt

from games.models import CardSet
from games.printing.fonts import can_set
from games.printing.themes import THEMES, screen_colours
from games.rules.pictures import Size
from games.rules.themes import ThemeName
from games.services._addresses import picture_address

register = template.Library()


@register.simple_tag
def theme_attributes(card_set: CardSet) -> str:
    """For <html>, where css/themes.css reads them. The classic theme is the site's own look."""
    if card_set.theme is ThemeName.CLASSIC:
        return ""
    theme = THEMES[card_set.theme]
    properties = screen_colours(theme)
    # A browser would mix fonts within a word, so a font is used only if it has every letter.
    entries = card_set.pool.entries if card_set.pool else ()
    if can_set(theme.body_type.family, "".join(entry.text + entry.clue for entry in entries)):
        properties["theme-font"] = f"'{theme.body_type.family}'"
    if can_set(theme.title_type.family, str(card_set)):
        properties["theme-title"] = f"'{theme.title_type.family}'"
        properties["theme-title-size"] = str(theme.title_type.scale)
    if theme.badge:
        properties["theme-badge"] = f"url({picture_address(theme.badge, Size.SMALL)})"
    style = "; ".join(f"--{name}: {value}" for name, value in properties.items())
    return flatatt({"data-theme": card_set.theme, "data-badge": bool(theme.badge), "style": style})


@register.filter
def has_badge(card_set: CardSet) -> bool:
    return bool(THEMES[card_set.theme].badge)
