from decimal import Decimal

import pytest

from awards.rules.amounts import read_amount
from tables.rules.refusal import Refusal

READINGS = {
    "12": ["12", "$12", "$ 12.", "12.00", "12 dollars", "US$12", "12€", "¥12", "12 USD"],
    "5.50": ["5,50", "5.5", "£5.50", "5,50 €"],
    "0.25": [".25", "$.25", "0,25"],
    "1234.50": ["1,234.50", "1.234,50", "1 234,50", "1\N{NO-BREAK SPACE}234.5", "1234.50"],
    "1000": ["1,000", "$1,000"],
}


@pytest.mark.parametrize("amount", READINGS)
def test_an_amount_is_read_however_it_is_typed(amount):
    assert {read_amount(typed) for typed in READINGS[amount]} == {Decimal(amount)}


def test_only_a_price_may_say_each():
    for typed in ("5 each", "$5 a head", "5 per person", "$5/player", "5pp"):
        assert read_amount(typed, a_head=True) == 5
    with pytest.raises(Refusal, match="'5 each' is not an amount"):
        read_amount("5 each")


@pytest.mark.parametrize(
    "typed", ["1.234", "0,500", "5,5,0", "5 or 10", "-5", "1e3", "NaN", "$", ".", "5 50", "9" * 41]
)
def test_what_could_be_two_amounts_or_none_is_refused(typed):
    with pytest.raises(Refusal, match="is not an amount"):
        read_amount(typed, a_head=True)
