"""For what Django holds from import until it is shown, such as a field's label."""

from django.utils.functional import lazy

from games import language

gettext_lazy = lazy(language.gettext, str)
pgettext_lazy = lazy(language.pgettext, str)
ngettext_lazy = lazy(language.ngettext, str)
