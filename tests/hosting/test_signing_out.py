import pytest
from websockets.exceptions import ConnectionClosed

from campaign.live.hub import UNSEATED

SIGN_IN = """
from django.test import Client
client, user = Client(), User.objects.create(username="Oleg")
Seat.objects.update(user=user)
client.force_login(user, "campaign.accounts.backend.AnyCaseBackend")
print(client.session.session_key)
"""


def test_signing_out_at_one_server_closes_a_socket_at_another(club):
    here, there = club(), club()
    for server in (here, there):
        server.environment["SHIRMA_SECRET_KEY"] = "one key for both servers, so that they share sessions"
        server.start()
    gm, csrf = here.new_table(), "a" * 32
    cookie = f"sessionid={here.shell(SIGN_IN)}; csrftoken={csrf}"
    with gm.through(there).socket("seat=1", cookie=cookie) as socket:
        socket.recv(30)
        assert here.request("/logout", b"", {"Cookie": cookie, "X-CSRFToken": csrf})[0] == 200
        gm.do("note.write", text="zebra")
        heard = []
        with pytest.raises(ConnectionClosed) as closed:
            heard.extend(socket.recv(30) for _ in range(10))
    assert (closed.value.rcvd.code, "zebra" in "".join(heard)) == (UNSEATED, False)
