from typing import Any

from django import template

from games.forms.printing import PrintSetForm, idle_choices
from games.models import CardSet
from games.services import printing

register = template.Library()


@register.simple_tag(takes_context=True)
def print_form_of(context: template.Context, card_set: CardSet) -> PrintSetForm:
    """With the choices in the page's address, so that coming back from the sheet keeps them."""
    request = context.get("request")
    form = PrintSetForm(card_set, request.GET.dict() if request else {})
    return form if form.is_valid() else PrintSetForm(card_set, {})


@register.inclusion_tag("printing/_preview.html")
def first_page(form: PrintSetForm) -> dict[str, Any]:
    """The first page of what a valid form asks for."""
    job = form.job()
    cards = printing.cards_of(form.card_set, printing.first_pages(job, 1))
    return {
        **printing.first_page(job, cards, form.card_set),
        "idle_choices": idle_choices(job.printed),
        "card_count": len(job.numbers),
        "page_count": len(printing.pages_of(job)),
    }
