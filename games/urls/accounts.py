from django.contrib.auth.views import LogoutView
from django.urls import include, path

from games.views import accounts, passwords

_pages = [
    path("", accounts.account, name="account"),
    path("signup/", accounts.SignUpView.as_view(), name="signup"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("email/", accounts.change_email, name="account-email"),
    path("data.json", accounts.download_data, name="account-data"),
    path("delete/", accounts.delete, name="account-delete"),
    path("first-admin/<slug:token>/", accounts.first_admin, name="first-admin"),
    path("password/", passwords.ChangePasswordView.as_view(), name="password-change"),
    path("reset/", passwords.ResetPasswordView.as_view(), name="password-reset"),
    path(
        "reset/<slug:uidb64>/<slug:token>/",
        passwords.NewPasswordView.as_view(),
        name="password-new",
    ),
]

urlpatterns = [path("accounts/", include(_pages))]
