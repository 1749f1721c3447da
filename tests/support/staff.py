from django.contrib.auth.models import Permission

from games.models import User


def log_in_as_staff(client, *permissions):
    user = User.objects.create(username="deputy", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user)
    return user
