from datetime import date

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from bunco_night.groups.planning import cancel_night
from bunco_night.hosting.database import needs_migrating, prepare_database
from tables.models import Group, Invitation
from tables.services.rota import rota
from tests.bunco_night.groups.conftest import APRIL, MAY, Club
from tests.evening import Evening

FIRST_RELEASE = [(app, "0001_initial") for app in ("tables", "scoring", "awards")]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_database_at_the_first_migrations_opens_whole():
    clubs = [Club(), Club("Oak Street")]
    before = [(club.march.exported, club.cards) for club in clubs]
    MigrationExecutor(connection).migrate(FIRST_RELEASE)
    assert "tables_invitation" not in connection.introspection.table_names()
    prepare_database()
    assert not needs_migrating()
    assert [(club.march.exported, club.cards) for club in clubs] == before
    assert len({group.season_token for group in Group.objects.all()} - {""}) == 2
    assert clubs[0].plan().hostess.name == "Ann"


@pytest.mark.django_db(transaction=True)
def test_a_released_group_keeps_the_order_of_its_rota_and_its_rules():
    club = Club()
    april = Evening(club.plan(APRIL).party).exported
    club.plan(MAY)
    queue = ["Hope", "Cleo", "Ann", "Dee", "Eve", "Fay", "Gail", "Bea"]
    MigrationExecutor(connection).migrate([("tables", "0002_groups_and_replies")])
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE tables_member SET turn = %s WHERE name = %s", enumerate(queue))
    prepare_database()
    assert [member.name for member in rota(club.group)] == queue
    assert len({member.key for member in club.group.members.all()}) == 8
    cancel_night(Invitation.objects.get(party__date=MAY))
    june = club.plan(date(2021, 6, 10))
    assert june.hostess.name == "Bea"
    assert all(
        Evening(june.party).exported[key] == april[key] for key in ("rules", "pot", "awards")
    )
