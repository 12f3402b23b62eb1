"""Catches the product changing a party's rows outside a write, in whichever test it does so."""

import re
import sys
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

from tables.services.writing import write_in_progress

CHANGING_SQL = re.compile(r'\s*(?P<verb>INSERT|UPDATE|DELETE)[A-Z ]* "?(?P<db_table>[a-z_]+)')
PRODUCT = ("bunco_night", "awards", "scoring", "tables")
# A group's own rows. No night is read from them, and they are under the group's lock.
OF_A_GROUP = ("Group", "Member", "Invitation", "Reply", "CarriedNight")
ALLOWED = {
    ("INSERT", "tables_party"): "There is nothing to lock until the row exists",
    ("UPDATE", "scoring_clock", "tick_clocks"): "A running clock's checkpoint shows on no page",
    ("UPDATE", "tables_party", "_bring_out"): "Nobody has seen the night, and no card changes",
    ("UPDATE", "tables_guest", "_bring_out"): "Nobody has seen the night, and no card changes",
}


def _party_tables():
    return {
        model._meta.db_table
        for app in PRODUCT[1:]
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model.__name__ not in OF_A_GROUP and not _hangs_on_a_group_alone(model)
    }


def _hangs_on_a_group_alone(model):
    parents = {field.related_model.__name__ for field in model._meta.fields if field.is_relation}
    return model.__name__ != "Party" and parents <= {*OF_A_GROUP, "User"}


def _product_function():
    """Ours that ran the statement. None if a test or a migration did."""
    frame = sys._getframe()
    while frame := frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if (module.startswith("tests.") or ".migrations." in module) and module != __name__:
            return None
        if module.partition(".")[0] in PRODUCT and frame.f_code.co_name != "watch":
            return frame.f_code.co_name
    return None


@contextmanager
def bypasses():
    found, party_tables = [], _party_tables()

    def watch(execute, sql, params, many, context):
        answer = execute(sql, params, many, context)
        changing = not write_in_progress() and CHANGING_SQL.match(sql)
        if changing and changing["db_table"] in party_tables:
            what, function = changing.groups(), _product_function()
            hit_a_row = changing["verb"] == "INSERT" or context["cursor"].rowcount
            if function and hit_a_row and not {what, (*what, function)} & ALLOWED.keys():
                found.append(f"{function} ran {' on '.join(what)}")
        return answer

    with connection.execute_wrapper(watch):
        yield found
