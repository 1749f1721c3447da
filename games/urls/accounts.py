from django.contrib.auth import views as auth
from django.urls import path

from games.views import accounts

urlpatterns = [
    path("accounts/signup/", accounts.SignUpView.as_view(), name="signup"),
    path(
        "accounts/login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"
    ),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/first-admin/<slug:token>/", accounts.first_admin, name="first-admin"),
]
