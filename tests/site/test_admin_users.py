import pytest

from games.models import User
from tests.support.staff import log_in_as_staff

pytestmark = pytest.mark.django_db
USERS = "/admin/games/user/"


def test_a_moderator_looks_after_members_but_hands_out_no_powers(client):
    log_in_as_staff(client, "change_user")
    member = User.objects.create(username="member")
    ticked = dict.fromkeys(["barred_from_boards", "is_staff", "is_superuser"], "on")
    client.post(f"{USERS}{member.pk}/change/", {"username": "member", **ticked})
    member.refresh_from_db()
    assert (member.barred_from_boards, member.is_staff, member.is_superuser) == (True, False, False)


@pytest.mark.parametrize("page", ["change", "password", "delete"])
def test_only_a_superuser_changes_a_staff_account(client, admin_client, page):
    log_in_as_staff(client, "change_user", "delete_user")
    address = f"{USERS}{User.objects.create(username='curator', is_staff=True).pk}/{page}/"
    assert client.post(address).status_code == 403
    assert admin_client.post(address).status_code == 200
