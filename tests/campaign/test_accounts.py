from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from campaign.accounts.models import Invitation
from tests.cast import browser
from tests.factories import PASSWORD, AdminFactory, InvitationFactory, UserFactory


def accept(client, invitation, name="Вера", password=PASSWORD):
    form = {"username": name, "password1": password, "password2": password}
    return client.post(f"/welcome/{invitation.token}", form)


def sign_in(name, password=PASSWORD, address="10.0.0.1", path="/login", client=None):
    return (client or browser()).post(path, {"username": name, "password": password}, REMOTE_ADDR=address).status_code


def test_the_first_link_makes_one_admin_and_only_by_post(stranger):
    invitation = Invitation.for_first_account()
    assert Invitation.for_first_account() == invitation
    assert stranger.get(f"/welcome/{invitation.token}").status_code == 200
    assert accept(stranger, invitation, password="123").status_code == 200
    assert accept(stranger, invitation).status_code == 302
    assert stranger.get("/admin/").status_code == 200
    assert accept(browser(), invitation, "Second").status_code == 404
    assert Invitation.for_first_account() is None


def test_the_first_link_dies_once_any_account_exists(stranger):
    invitation = Invitation.for_first_account()
    UserFactory()
    assert accept(stranger, invitation).status_code == 404


def test_an_invited_gm_opens_a_table_and_is_no_admin(stranger):
    accept(stranger, InvitationFactory())
    page = stranger.post("/tables/new", {"game": "road", "name": "Route 50"}, follow=True)
    assert b"Invite players" in page.content
    assert not User.objects.get().is_staff
    assert b"Table name:" in stranger.post("/tables/new", {"game": "road", "name": " "}).content
    stranger.post("/logout")
    assert stranger.get(page.request["PATH_INFO"]).status_code == 403


def test_an_expired_invitation_and_a_taken_name(stranger):
    assert accept(stranger, InvitationFactory(expires=timezone.now() - timedelta(seconds=1))).status_code == 404
    UserFactory(username="вера")
    assert b"already exists" in accept(stranger, InvitationFactory()).content


def test_an_admin_makes_invitations_and_has_no_way_into_tables(gm, stranger):
    sign_in(AdminFactory().username, client=stranger)
    form = {"note": "Oleg", "expires_0": "2099-01-01", "expires_1": "00:00"}
    listed = stranger.post("/admin/accounts/invitation/add/", form, follow=True)
    assert f"/welcome/{Invitation.objects.get().token}" in listed.content.decode()
    assert stranger.get(gm.base).status_code == 403


@pytest.mark.parametrize("path", ["/login", "/admin/login/"])
def test_logins_are_throttled_by_name_and_address_together(db, path):
    AdminFactory(username="Vera"), AdminFactory(username="Oleg")
    spellings = ["Vera", "vera", "VERA", "vEra", "veRa"]
    assert [sign_in(name, "wrong", path=path) for name in spellings] == [200, 200, 200, 200, 429]
    assert sign_in("Vera", path=path) == 429
    assert sign_in("oleg", path=path) == 302
    assert sign_in("Vera", address="10.0.0.2", path=path) == 302
