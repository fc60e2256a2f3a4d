import factory
from django.contrib.auth.models import User

from campaign.accounts.models import Invitation
from rules.catalog.models import Revision
from rules.catalog.rows import KINDS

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


def lengthen(kind, like, count):
    """The catalog gets that many copies of one row."""
    model = KINDS[kind].model
    values = model.objects.values().get(pk=like)
    model.objects.bulk_create(model(**values | {"id": f"x-{one}", "name_ru": f"Ёлка {one}"}) for one in range(count))
    Revision.renew()
