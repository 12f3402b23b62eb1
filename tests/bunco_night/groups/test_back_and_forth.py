"""A group goes back and forth between two databases, while both go on using it."""

import os
from contextlib import closing
from random import Random

import pytest

from awards.rules.season import Span
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.rivals import disputed
from bunco_night.groups.seasons import load_season
from bunco_night.groups.timetable import planned_nights
from tables.models import Invitation, Member
from tables.services.rota import rota
from tests.bunco_night.groups.two_hosts import Hosts, week_of
from tests.laptops import Laptop

SEEDS = range(int(os.environ.get("BUNCO_HAND_OVERS", 4)))
STEPS = 30


def as_it_stands(group):
    season = load_season(group, Span())
    return {
        "played": [week_of(night.day) for night in season.nights],
        "planned": [
            (
                *(night.party.day, night.starts, str(night.hostess), night.place),
                set(night.replies.values_list("member__name", "coming")),
                set(night.party.guests.values_list("name", flat=True)),
            )
            for night in planned_nights(group)
        ],
        "standings": {s.person.name: (s.nights, s.card, s.winnings) for s in season.standings},
        "members": sorted(group.members.values_list("name", "membership", "address")),
        "rota": [member.name for member in rota(group)],
        "starts": group.starts,
    }


def dropped_unsaid(hosts):
    """The last change to each detail, where this copy lacks it and no host was told."""
    directory = Directory(hosts.group)
    nights = {week_of(each.party.day): each for each in Invitation.objects.all()}
    # Merging and deleting are themselves later changes to all that is theirs.
    gone = set(map(directory.find, hosts.merged | hosts.deleted))
    latest = {(what, week, directory.find(key)): value for what, week, key, value in hosts.changes}
    for (what, week, member), value in latest.items():
        night = nights.get(week)
        if value is None or week in hosts.named or member in gone:
            continue
        if what == "reply":
            listed = night.party.guests.filter(member=member).exists()
            stands = night.closed or night.replies.get(member=member).coming == listed == value
        elif what == "hostess":
            stands = directory.find(value) in {night.hostess, *gone}
        elif what == "day":
            stands = night.party.day == value
        else:
            stands = getattr(night or member or hosts.group, what) == value
            stands |= what == "place" and night.hostess.is_former
        if not stands:
            yield what, week, member, value


@pytest.mark.django_db
@pytest.mark.parametrize("seed", SEEDS)
def test_two_copies_of_a_group_end_alike_with_every_night_once_and_no_change_dropped_unsaid(seed):
    rng = Random(seed)
    hosts = Hosts(rng)

    def hand_over(*routes, answering=True):
        """Files that go both ways at once cross in the post."""
        files = []
        for giver, _ in routes:
            with giver.in_use():
                files.append(hosts.download())
        for file, (_, taker) in zip(files, routes, strict=True):
            with taker.in_use():
                changes = hosts.upload(file)
                if answering:
                    hosts.answer_questions()
        return changes

    with closing(Laptop()) as keeper, closing(Laptop()) as other:
        there, back = (keeper, other), (other, keeper)
        with keeper.in_use():
            hosts.play_with_dice()
            hosts.play_with_dice()
            hosts.plan()
        hand_over(there)
        for _ in range(STEPS):
            with rng.choice(there).in_use():
                hosts.do_something()
            if rng.random() < 0.12:
                routes = rng.choice([[there], [back], [there, back]])
                hand_over(*routes, answering=rng.random() < 0.6)
        for route in (back, there, back):
            hand_over(route)
        ends = []
        for laptop in there:
            with laptop.in_use():
                ends.append(as_it_stands(hosts.group))
                assert list(dropped_unsaid(hosts)) == []
                assert not Member.objects.filter(key__in=hosts.deleted)
                assert not disputed(hosts.group)
        assert ends[0] == ends[1]
        assert ends[0]["played"] == sorted(hosts.played)
        again = hand_over(there)
        assert again.added == again.updated == again.details == []
