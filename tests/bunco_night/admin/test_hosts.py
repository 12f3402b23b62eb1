"""Each host has the admin to herself."""

import pytest
from django.urls import reverse

from awards.models import Award
from tables.models import Party
from tests.bunco_night.admin.party_page import PartyPage
from tests.evening import Evening
from tests.factories import HostFactory, PartyFactory

PAGES = ["tables_party_change", "tables_party_delete", "tables_party_history"]
PAGES += ["download_party", "upload_guests", "payouts"]


@pytest.fixture
def theirs(db):
    return Evening.of(["Hers1", "Hers2"], owner=HostFactory(), name="Hers", group="Hers too")


@pytest.mark.parametrize("superuser", [False, True])
def test_another_hosts_party_is_not_there(client, host, theirs, superuser):
    host.is_superuser = superuser
    host.save()
    before = theirs.exported
    for url in (reverse(f"admin:{page}", args=[theirs.party.pk]) for page in PAGES):
        for answer in (client.get(url, follow=True), client.post(url, {"post": "y"}, follow=True)):
            assert answer.status_code in (404, 405) or "doesn’t exist" in answer.text, url
            assert "Hers" not in answer.text
    assert theirs.exported == before


def test_no_list_or_drop_down_names_anything_of_another_hosts(client, host, theirs):
    mine = Evening.of(4, owner=host, name="Mine", group="Mine too").party
    parties = client.get(reverse("admin:tables_party_changelist")).text
    assert "Mine" in parties
    for text in (parties, PartyPage(client).text, PartyPage(client, mine).text):
        assert "Hers" not in text


def test_an_award_row_cannot_be_pointed_at_another_hosts_award(client, host, theirs):
    award = theirs.party.awards.first()
    page = PartyPage(client, PartyFactory(owner=host)).award(0, id=award.pk, title="Taken")
    client.post(page.url, page.values)
    assert Award.objects.get(pk=award.pk, party=theirs.party).title == "Lucky Duck"


def test_only_superusers_see_a_party_made_at_the_command_line_or_manage_hosts(client, host):
    PartyFactory(name="Ownerless")
    pages = reverse("admin:tables_party_changelist"), reverse("admin:auth_user_changelist")
    assert "Ownerless" not in client.get(pages[0]).text
    assert client.get(pages[1]).status_code == 403
    client.force_login(HostFactory(is_superuser=True))
    assert "Ownerless" in client.get(pages[0]).text
    assert client.get(pages[1]).status_code == 200


def test_somebody_who_is_not_signed_in_is_asked_to(client, theirs):
    urls = [reverse(f"admin:{page}", args=[theirs.party.pk]) for page in PAGES]
    for url in [*urls, reverse("admin:upload_party"), reverse("admin:practice")]:
        assert client.post(url).url.startswith(reverse("admin:login"))
    assert Party.objects.count() == 1
