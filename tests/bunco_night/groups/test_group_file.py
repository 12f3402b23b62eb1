import io
import json
from datetime import date
from decimal import Decimal
from random import Random
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from bunco_night.groups.customs import customs_as_data, customs_of
from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import import_group
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.group_file.rivals import disputed
from bunco_night.groups.kitty import add_kitty_line, load_kitty, remove_kitty_line
from bunco_night.groups.past.reading import read_results
from bunco_night.groups.past.records import add_old_record
from bunco_night.groups.past.storing import add_results
from bunco_night.groups.planning import cancel_night, plan_night
from scoring.rules.typed_cards import Covers, TypedCard
from scoring.services.paper_cards import finish_on_cards, type_cards
from tables.models import Change, Group, Invitation, Party
from tables.rules.members import Membership
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.members import add_members, change_member, delete_member, merge_members
from tables.services.rota import host_sooner, rota
from tables.services.writing import update_party
from tests.bunco_night.groups.conftest import APRIL, EIGHT, MARCH, MAY
from tests.evening import Evening, load
from tests.factories import HostFactory
from tests.seasons import GROUP, night_file


def take_in(file, group=None):
    return import_group(read_group_file(io.BytesIO(file.encode())), group, HostFactory())


def hand(giver, taker=None):
    return take_in(export_group(giver), taker).group


def upload(client, url, text):
    return client.post(url, {"file": SimpleUploadedFile("file.json", text.encode())}, follow=True)


def play(group, wins, day=APRIL):
    party = group.parties.get(date=day)
    type_cards(party, {party.guests.get(name="Ann").pk: TypedCard(wins)})
    finish_on_cards(party)


def anns_wins(group):
    return [Evening(party).card("Ann").wins for party in group.parties.filter(date=APRIL)]


@pytest.fixture
def away(club):
    """Another host's copy, with April planned."""
    club.plan()
    club.reply("Ann", coming=True)
    club.reply("Bea", sub="Wendy")
    return hand(club.group)


def test_a_new_laptop_gets_everything_but_the_secrets(club):
    def whole(group):
        night = Invitation.objects.get(party__group=group)
        return (
            list(group.members.values_list("name", "membership", "address")),
            [member.name for member in rota(group)],
            customs_as_data(customs_of(group)),
            (night.hostess.name, night.place, night.starts, night.sets_customs),
            set(night.replies.values_list("member__name", "coming", "substitute__name")),
            [Evening(party).exported for party in group.parties.in_order_of_play()],
            [row[:3] for row in load_kitty(group).rows],
            list(group.old_records.values_list("member__name", "figure", "year")),
        )

    change_member(club.member("Ann"), "Ann", address="12 Elm Street")
    update_party(club.plan().party, wifi_password="open sesame")
    club.reply("Bea", sub="Wendy")
    host_sooner(club.member("Dee"))
    add_kitty_line(club.group, MARCH, "New dice", Decimal("-4.50"), uuid4())
    add_old_record(club.group, "most wins in a night", 17, "Dot", 2009)
    file = export_group(club.group)
    copy = take_in(file).group
    take_in(file, copy)
    assert whole(copy) == whole(club.group)
    links = [party.token(role) for party in club.group.parties.all() for role in Role]
    for secret in (*links, club.invitation.token, club.group.season_token, "open sesame"):
        assert secret not in file


def test_the_rounds_that_a_card_covers_travel_with_it(club, away):
    party, card = away.parties.get(date=APRIL), TypedCard(2, 1, covers=Covers(4, 6))
    type_cards(party, {party.guests.get(name="Ann").pk: card})
    finish_on_cards(party)
    night = Evening(hand(away, club.group).parties.get(date=APRIL)).night
    assert list(night.typed.values()) == [card]


def test_the_played_night_replaces_the_planned_one_and_its_links_still_work(club, away, client):
    party, old_file = club.invitation.party, export_group(club.group)
    console = reverse("console", args=[party.host_token])
    assert client.get(console).status_code == 200
    club.reply("Cleo", coming=True)
    play(away, 4)
    hand(away, club.group)
    take_in(old_file, club.group)
    assert anns_wins(club.group) == [4]
    assert Party.objects.get(pk=party.pk).finished
    for url in (console, reverse("rsvp", args=[club.invitation.token])):
        assert client.get(url).status_code == 200


@pytest.mark.parametrize(("choice", "wins"), [("mine", [2]), ("theirs", [4]), ("both", [2, 4])])
def test_a_night_played_differently_waits_for_a_choice(club, away, host_client, choice, wins):
    play(club.group, 2)
    play(away, 4)
    page = upload(host_client, reverse("upload-group"), export_group(away))
    assert "Won 4, lost 2" in page.text
    assert anns_wins(club.group) == [2]
    assert "Choose which" in host_client.get(reverse("group", args=[club.group.pk])).text
    answer = {"night": disputed(club.group).get().pk, "choice": choice}
    for _ in range(2):
        host_client.post(reverse("choose-nights", args=[club.group.pk]), answer)
    hand(away, club.group)
    hand(club.group, away)
    assert sorted(anns_wins(club.group)) == sorted(anns_wins(away)) == wins
    assert not disputed(club.group)
    assert not disputed(away)


def test_a_deleted_member_does_not_come_back_even_on_a_new_night(club, away):
    play(away, 4)
    change_member(away.members.get(name="Ann"), "Annabel", address="12 Elm Street")
    delete_member(club.member("Ann"))
    hand(away, club.group)
    assert club.standings()["Former member"].nights == 2
    assert not Change.objects.filter(party__group=club.group, text__contains="Ann")
    for group in (club.group, hand(club.group, away)):
        assert "Ann" not in export_group(group)
        assert "Elm" not in export_group(group)


def test_a_kitty_line_that_was_removed_names_nobody_in_either_copy(club):
    add_kitty_line(club.group, MARCH, "Flowers for Zelda", Decimal(-20), uuid4())
    copy = hand(club.group)
    remove_kitty_line(club.group.kitty_lines.get())
    assert "Zelda" not in export_group(hand(club.group, copy)) + export_group(club.group)


def test_a_file_whose_final_has_no_finalists_is_refused(club):
    club.plan()
    content = json.loads(export_group(club.group))
    content["customs"]["awards"][0] |= {"category": "final", "finalists": 0}
    with pytest.raises(Refusal, match="customs: A final has from 2"):
        take_in(json.dumps(content))


def test_a_rename_here_and_an_address_there_both_stand(club, away):
    change_member(club.member("Cleo"), "Cleopatra")
    change_member(away.members.get(name="Cleo"), "Cleo", address="3 Oak Lane")
    hand(away, club.group)
    assert club.member("Cleopatra").address == "3 Oak Lane"


def test_a_cancelled_night_stays_cancelled_and_a_deleted_one_is_asked_about(club, away):
    cancel_night(club.invitation)
    club.march.party.delete()
    hand(away, club.group)
    assert not club.group.parties.exists()
    assert disputed(club.group).count() == 1
    assert [party.day for party in hand(club.group, away).parties.all()] == [MARCH]


def test_a_night_that_both_planned_is_one_night(club, away):
    club.plan(MAY)
    club.reply("Ann", coming=True)
    plan_night(away, MAY)
    hand(club.group, away)
    assert away.parties.get(date=MAY).guests.get().name == "Ann"


@pytest.mark.parametrize("keeper_first", [True, False])
def test_results_entered_beside_the_plan_are_the_night_that_the_other_played(
    club, away, keeper_first
):
    sheet = f"Date,Name,Wins,Losses,Buncos\n{APRIL},Ann,2,4,0"
    add_results(club.group, read_results(io.BytesIO(sheet.encode())))
    play(away, 4)
    giver, taker = (club.group, away) if keeper_first else (away, club.group)
    for group in (hand(giver, taker), hand(taker, giver), hand(giver, taker)):
        assert group.parties.filter(date=APRIL, finished=True).count() == 1
        assert disputed(group).count() == 1


def test_two_who_were_merged_here_and_both_played_there_are_two_again(club, away):
    newcomer = add_members(club.group, ["Annie"], Membership.SUBSTITUTE)[0]
    hand(club.group, away)
    merge_members(newcomer, club.member("Ann"))
    load(night_file(["Ann", "Annie", "Bea", "Cleo"], MAY, Random(1)), away.owner)
    hand(away, club.group)
    assert (club.standings()["Ann"].nights, club.standings()["Annie"].nights) == (2, 1)


def test_an_upload_never_reaches_another_hosts_group(club, away, client):
    play(away, 4)
    before, stranger = export_group(club.group), HostFactory()
    client.force_login(stranger, "django.contrib.auth.backends.ModelBackend")
    for _ in range(2):
        upload(client, reverse("upload-group"), export_group(away))
    assert anns_wins(Group.objects.get(owner=stranger)) == [4]
    assert export_group(club.group) == before


def test_the_commands_carry_a_group_and_say_what_they_left(club, away, tmp_path, capsys):
    path = str(tmp_path / "group.json")
    play(club.group, 2)
    play(away, 4)
    call_command("export_group", GROUP, "--id", str(away.pk), "--output", path)
    with pytest.raises(CommandError, match="Add --id"):
        call_command("import_group", path)
    call_command("import_group", path, "--id", str(club.group.pk))
    assert "April Bunco, 2021-04-08 was played differently" in capsys.readouterr().err
    assert anns_wins(club.group) == [2]
    call_command("import_group", path, "--id", str(club.group.pk), "--keep", "theirs")
    assert anns_wins(club.group) == [4]
    with pytest.raises(CommandError, match="whole group's file"):
        call_command("import_party", path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(format="bunco-night/1"), "one party&#x27;s file"),
        (lambda file: file.update(nights=[{}] * 2601), "over the limit of 2,600"),
        (lambda file: file.update(weekday=9), "at weekday"),
        (lambda file: file.update(time_zone="Mars"), "not a time zone"),
        (lambda file: file["customs"]["rules"].update(games=99), "customs: The rule games"),
        (lambda file: file["members"].pop(0), "nights 1: No member has the key"),
        (lambda file: file["members"][1].update(name=""), "members 2: A name cannot be empty"),
        (lambda file: file["nights"][1]["party"].update(date="soon"), "nights 2: date:"),
    ],
)
def test_a_damaged_file_is_refused_by_its_place(club, away, host_client, spoil, cause):
    file = json.loads(export_group(away))
    spoil(file)
    assert cause in upload(host_client, reverse("upload-group"), json.dumps(file)).text
    assert Party.objects.count() == 4


@pytest.mark.parametrize(("use", "rounds"), [("replace", [3]), ("discard", [2]), ("both", [2, 3])])
def test_uploading_a_night_that_the_group_has_asks_first(club, host_client, use, rounds):
    def lengths():
        return sorted(party.rounds.count() for party in club.group.parties.all())

    file = json.dumps(night_file(EIGHT, date(2021, 3, 11), Random(1), rounds=3))
    page = upload(host_client, reverse("admin:upload_party"), file)
    assert "already has March Bunco" in page.text
    assert lengths() == [2]
    for _ in range(2):
        host_client.post(page.redirect_chain[-1][0], {"use": use})
    assert lengths() == rounds
    assert Party.objects.count() == len(rounds)
    assert club.standings()["Ann"].card.rounds_played == sum(rounds)
