from django.contrib.auth.forms import BaseUserCreationForm, UsernameField

from games.models import User


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": "Shown on the leaderboards. Letters, digits and @ . + - _"}
