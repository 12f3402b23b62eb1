from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from awards.rules.categories import Category
from awards.rules.plans import check_plans, standard_plan
from awards.rules.pot import PotTerms, Prize, PrizeKind, percent_prize
from awards.rules.prize_list import prize_list
from tables.rules.refusal import Refusal
from tests.nights import night_of

REST, GIFT = Prize(PrizeKind.REST), Prize(PrizeKind.GIFT, gift="Wine")
# All four have paid.
NIGHT = night_of("1:bunco")


def amount(text):
    return Prize(PrizeKind.AMOUNT, Decimal(text))


def percent(text):
    return percent_prize(Decimal(text))


def terms(*amounts):
    return PotTerms(*map(Decimal, amounts))


def plans(*prizes_and_winner_counts):
    return [
        replace(standard_plan(Category.CUSTOM), prize=prize, chosen=tuple(range(1, winners + 1)))
        for prize, winners in prizes_and_winner_counts
    ]


def each(prizes):
    return [None if payout.each is None else str(payout.each) for _, payout in prizes.awards]


def test_the_pot_is_the_buy_ins_less_what_is_held_back_and_never_negative():
    assert terms("5", "2.50").total(4) == Decimal("17.50")
    assert terms("5", "50").total(4) == 0


def test_percents_and_shares_round_down_and_the_rest_takes_what_remains():
    awards = plans((percent("33"), 1), (amount("5.25"), 2), (REST, 3), (GIFT, 1))
    prizes = prize_list(NIGHT, awards, terms("10", "0", "0.50"))
    assert each(prizes) == ["13.00", "2.50", "7.00", None]
    assert (prizes.pot, prizes.left_over) == (40, Decimal("1.00"))


def test_an_unwon_prize_is_left_over_and_does_not_swell_the_rest():
    prizes = prize_list(NIGHT, plans((amount("15"), 0), (REST, 1)), terms("10"))
    assert (each(prizes), prizes.left_over) == ([None, "25.00"], 15)


def test_prizes_beyond_the_pot_are_a_shortfall():
    prizes = prize_list(NIGHT, plans((amount("50"), 1), (REST, 1)), terms("10"))
    assert (each(prizes), prizes.left_over, prizes.shortfall) == (["50.00", "0.00"], -10, 10)
    assert prizes.money(prizes.left_over) == "-$10.00"


def test_an_amount_is_paid_with_no_pot_and_a_gift_is_not_money():
    cash = prize_list(NIGHT, plans((amount("10"), 3)), None)
    assert (each(cash), cash.pot, cash.has_money) == (["3.33"], None, True)
    assert not prize_list(NIGHT, plans((GIFT, 1)), None).has_money


def test_a_third_written_as_a_float_still_pays_a_third():
    assert each(prize_list(NIGHT, plans((percent(str(100 / 3)), 1)), terms("15"))) == ["20.00"]


@pytest.mark.parametrize("text", ["-1", "1.005", "NaN", "Infinity", "1e30"])
def test_money_is_whole_cents_within_bounds(text):
    with pytest.raises(Refusal, match="whole cents"):
        amount(text)


def test_only_one_award_takes_the_rest():
    with pytest.raises(Refusal, match="Only one"):
        check_plans(plans((REST, 1), (REST, 1)))


MONEY = st.decimals(0, 500, places=2)
PRIZES = MONEY.map(amount) | st.decimals(0, 100, places=3).map(percent) | st.just(GIFT)
WINNERS = st.integers(0, 4)


@given(
    MONEY,
    MONEY,
    st.sampled_from(["0.01", "0.25", "1", "5"]),
    st.lists(st.tuples(PRIZES, WINNERS), max_size=6),
    WINNERS,
)
def test_envelopes_and_the_left_over_add_up_to_the_pot(buy_in, held, step, awards, last_winners):
    prizes = prize_list(NIGHT, plans(*awards, (REST, last_winners)), terms(buy_in, held, step))
    envelopes = [p.each for verdict, p in prizes.awards for _ in verdict.winners if p.each]
    assert sum(envelopes) + prizes.left_over == max(4 * buy_in - held, 0)
    assert all(envelope % Decimal(step) == 0 for envelope in envelopes)
    assert prizes.left_over >= -prizes.shortfall
    for verdict, payout in prizes.awards:
        if payout.each is not None:
            assert 0 <= payout.prize - payout.paid < Decimal(step) * len(verdict.winners)
