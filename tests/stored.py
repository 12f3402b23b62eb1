"""For showing that something changed nothing."""

from contextlib import contextmanager

import pytest
from django.apps import apps

from tables.queries.raw_sql import rows
from tables.rules.refusal import Refusal


def every_row():
    """As stored, and so with deleted parties too."""
    return {
        model._meta.label: list(rows(f'SELECT * FROM "{model._meta.db_table}" ORDER BY 1'))
        for app in ("tables", "scoring", "awards")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
    }


@contextmanager
def nothing_changes():
    before = every_row()
    yield
    assert every_row() == before


@contextmanager
def refused(cause, error=Refusal):
    with nothing_changes(), pytest.raises(error, match=cause):
        yield
