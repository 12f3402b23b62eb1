"""Every box for money or a date, and what a form says when it cannot take one."""

from datetime import date
from decimal import Decimal

import pytest
from django import forms
from django.conf import settings
from django.urls import get_resolver

from awards.queries import load_plans, load_purse
from bunco_night.web.fields import MoneyField, TypedDateField
from bunco_night.web.plain_words import InPlainWords
from tests.bunco_night.admin.party_page import PartyPage

pytestmark = pytest.mark.usefixtures("host")


def our_forms(kind=forms.BaseForm):
    assert get_resolver().url_patterns
    for form in kind.__subclasses__():
        if form.__module__.startswith("bunco_night.") and hasattr(form, "base_fields"):
            yield form
        yield from our_forms(form)


def test_the_party_form_reads_money_and_dates_as_typed(client):
    page = PartyPage(client).fill(buy_in="$5 each", held_back="5,50", date="5 March 2027")
    party = page.award(0, prize_kind="amount", worth="€7,50").save()
    purse = load_purse(party)
    assert (purse.buy_in, purse.held_back, party.date) == (5, Decimal("5.50"), date(2027, 3, 5))
    assert load_plans(party)[0].prize.value == Decimal("7.50")


def test_what_cannot_be_read_is_refused_by_name_in_plain_words(client):
    said = PartyPage(client).fill(buy_in="five", date="3/4/2027", name=" ", games=0).refusals()
    assert "'five' is not an amount" in said
    assert "'3/4/2027' could be more than one day" in said
    assert "Fill this in" in said
    assert "The least is 1" in said


def test_no_form_has_a_stock_box_for_money_or_a_date_or_stock_complaints():
    for form in our_forms():
        assert issubclass(form, InPlainWords), form
        for name, field in form.base_fields.items():
            if isinstance(field, forms.DecimalField | forms.DateField):
                assert isinstance(field, MoneyField | TypedDateField), (form, name)


def test_no_page_asks_for_cents_in_a_number_box():
    pages = settings.TEMPLATES[0]["DIRS"][0].rglob("*.html")
    assert [page.name for page in pages if 'step="0.01"' in page.read_text()] == []


def test_a_wrong_password_is_not_blamed_on_a_staff_account(client):
    client.logout()
    page = client.post("/admin/login/", {"username": "ann", "password": "wrong"}).text
    assert "That name and password do not match" in page
