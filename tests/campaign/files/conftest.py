import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Seat
from tests.cast import Person, browser
from tests.factories import UserFactory


def exported(gm):
    return b"".join(gm.client.get(f"{gm.base}export").streaming_content)


def upload(client, path, data):
    return client.post(path, {"file": SimpleUploadedFile("file.json", data)}, headers={"accept": "application/json"})


@pytest.fixture
def account(db):
    client = browser()
    client.force_login(UserFactory(), "campaign.accounts.backend.AnyCaseBackend")
    return client


@pytest.fixture
def bring(account):
    """Imports a table on the home page, and gives its GM."""

    def send(data):
        answer = upload(account, "/tables/import", data)
        assert answer.status_code == 302, answer.json()
        table_id, number = answer["Location"].split("/")[2:4]
        return Person(Seat.objects.get(table_id=table_id, number=number))

    return send
