import factory
from django.contrib.auth.models import User

from campaign.accounts.models import Invitation

PASSWORD = "a-long-way-to-betio"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"gm{number}")
    password = factory.django.Password(PASSWORD)


class AdminFactory(UserFactory):
    is_staff = is_superuser = True


class InvitationFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Invitation
