from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import RedirectURLMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.generic import FormView

from games.forms.accounts import SignUpForm
from games.rules.errors import RefusalError
from games.services.first_admin import is_first_admin_token, save_first_admin

_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignUpView(RedirectURLMixin, FormView):
    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        user = form.save()
        login(self.request, user, _BACKEND)
        messages.success(self.request, f"Welcome, {user.username}.")
        return super().form_valid(form)


def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not is_first_admin_token(token):
        raise Http404
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        try:
            save_first_admin(user, token=token)
        except RefusalError as error:
            raise Http404 from error
        login(request, user, _BACKEND)
        return redirect("admin:index")
    return render(request, "accounts/first_admin.html", {"form": form})
