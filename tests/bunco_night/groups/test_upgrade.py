import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from bunco_night.hosting.database import needs_migrating, prepare_database
from tables.models import Group
from tests.bunco_night.groups.conftest import Club

FIRST_RELEASE = [(app, "0001_initial") for app in ("tables", "scoring", "awards")]


@pytest.mark.django_db(transaction=True)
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
