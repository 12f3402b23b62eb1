import pytest

from tests.factories import HostFactory


@pytest.fixture
def host(db, client):
    """A host who is signed in on `client`."""
    signed_in = HostFactory()
    client.force_login(signed_in)
    return signed_in
