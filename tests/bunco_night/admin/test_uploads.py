import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tables.models import Party
from tests.bunco_night.admin.party_page import PartyPage
from tests.bunco_night.admin.upload_page import Upload
from tests.evening import Evening
from tests.factories import PartyFactory
from tests.party_files import party_file

pytestmark = pytest.mark.usefixtures("host")


def send(client, url, text, **fields):
    return client.post(url, {"file": SimpleUploadedFile("upload", text.encode()), **fields})


@pytest.fixture
def upload(client, host):
    return Upload(client, PartyFactory(owner=host, guests=["Ann", "Sue", "Tess"]))


def test_a_new_party_can_go_straight_to_its_guest_list(client):
    page = PartyPage(client).fill(_upload_guests="yes")
    assert "Nobody is added until" in client.post(page.url, page.values, follow=True).text


def test_a_list_is_previewed_then_added_once_however_often_add_is_clicked(upload):
    text = "Name\nAnn\n<b>Bea\nCleo\nTotal"
    shown = upload.preview(text).text
    assert "<li>Ann (2)</li>" in shown
    assert "<li>&lt;b&gt;Bea</li>" in shown
    assert "(a total)" in shown
    assert len(upload.names) == 3
    assert "/console/" in upload.preview(text, add="yes")["HX-Redirect"]
    assert "HX-Redirect" not in upload.preview(text, add="yes")
    assert upload.names[3:] == ["Ann (2)", "<b>Bea", "Cleo"]


def test_the_host_picks_the_column_where_it_is_unclear(upload):
    text, names_in_b = "Name,Guest\nBea,Cleo", {"column-1-B": "name"}
    upload.preview(text)
    assert "Choose it below" in upload.preview(text, add="yes").text
    assert upload.preview(text, **names_in_b).context["names"] == ["Cleo"]
    assert upload.preview("Name,Email\nDee,d@example.org", **names_in_b).context["names"] == ["Dee"]
    upload.preview(text)
    upload.preview(text, add="yes", **names_in_b)
    assert upload.names[3:] == ["Cleo"]


def test_a_newer_export_leaves_out_refunds_and_those_already_added_until_unticked(upload):
    text = "Name,Status,Qty\nAnn,,1\nSue,,1\nBea,Refunded,1\nCleo,,2"
    assert upload.preview(text).context["names"] == ["Cleo"]
    upload.held["status"].append("Refunded")
    upload.preview(text)
    assert upload.preview(text, each_ticket="on").context["names"] == [
        "Bea",
        "Cleo",
        "Cleo's guest",
    ]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "is empty"), ("A\n" * 3_000_000, "limit of 5 MB")], ids=range(2)
)
def test_a_list_that_cannot_be_read_says_why_and_adds_nobody(upload, text, cause):
    upload.preview(text)
    assert cause in upload.preview(text, add="yes").text
    assert len(upload.names) == 3


def test_a_downloaded_party_uploads_as_the_same_night_with_new_links(client, host):
    evening = Evening.of(["Zoë", "王芳", "=Dee"], owner=host, name='Zoë\'s "big" night')
    evening.play_round()
    downloaded = client.get(reverse("admin:download_party", args=[evening.party.pk]))
    assert downloaded["Content-Disposition"].endswith("zo%C3%ABs-big-night.json")
    send(client, reverse("admin:upload_party"), downloaded.text)
    copy = Party.objects.exclude(pk=evening.party.pk).get(owner=host)
    assert Evening(copy).exported == evening.exported
    assert copy.host_token != evening.party.host_token


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Ann\nBea", "JSON"),
        (json.dumps(party_file(4, format="bunco-night/9")), "format"),
        (json.dumps(party_file(["Ann", "ann"])), "ann"),
    ],
    ids=range(4),
)
def test_a_bad_party_file_is_refused_beside_the_file_box(client, text, cause):
    response = send(client, reverse("admin:upload_party"), text)
    assert cause in response.context["form"].errors["file"][0]
    assert not Party.objects.exists()


def test_each_status_has_its_count_and_a_tick(upload):
    text = "Name,Status\nBea,Going\nCleo,Going\nDee,On the fence\nEve,Can't Go"
    assert "Going (2)" in upload.preview(text).text
    upload.preview(text, status=["Going"], add="yes")
    assert upload.names[3:] == ["Bea", "Cleo"]


def test_a_skipped_row_is_put_back_with_a_tick(upload):
    text = "Bunco Queens\nBea"
    assert 'value="1-Bunco Queens"' in upload.preview(text).text
    upload.preview(text, put_back="1-Bunco Queens", add="yes")
    assert upload.names[3:] == ["Bunco Queens", "Bea"]


@pytest.mark.parametrize(("ticks", "left"), [({"use": "only-new"}, 3), ({}, 2)])
def test_a_guest_refunded_since_is_pointed_out_and_can_be_taken_off(upload, ticks, left):
    text = "Name,Status\nAnn,Paid\nSue,Paid\nTess,Refunded"
    assert "Tess <small>Refunded, taken off the list" in upload.preview(text).text
    upload.preview(text, add="yes", **ticks)
    assert upload.names == ["Ann", "Sue", "Tess"][:left]


def test_the_preview_shows_and_keeps_tables_and_payments(upload):
    text = "Name,Table,Amount\nBea,Table 3,30"
    assert "Table 3, paid $30.00" in upload.preview(text).text
    upload.preview(text, add="yes")
    assert upload.party.guests.values_list("table", "paid", "amount").last() == ("3", True, 30)


def test_a_newer_export_with_nobody_new_still_marks_who_has_paid_since(upload):
    text = "Name,Paid\nAnn,yes\nSue,no\nTess,no"
    assert "Ann <small>paid</small>" in upload.preview(text).text
    upload.preview(text, add="yes")
    assert [guest.paid for guest in upload.party.guests.all()] == [True, False, False]
