"""Prizes that follow who came: the turnout, ties settled on the spot, and guests who have left."""

import os
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from awards.rules.cash import count_cash
from awards.rules.categories import Category, Ties
from awards.rules.judging import draws_due, judge
from awards.rules.plans import AwardPlan
from awards.rules.pot import PotTerms, Prize, PrizeKind, prize_money
from awards.rules.prize_list import prize_list
from awards.rules.suggestions import suggested_amounts
from awards.services import choose_winners, draw_again, reveal_awards
from bunco_night.play.made_up_names import made_up_names
from scoring.rules.night import Night, Player
from scoring.rules.typed_cards import TypedCard
from scoring.services.seats import set_playing
from tables.rules.house_rules import HouseRules
from tables.rules.options import Scoring
from tests.awards.pages import page, press
from tests.evening import Evening, load
from tests.paper_nights import paper_file
from tests.stored import refused

NIGHTS = int(os.environ.get("BUNCO_PRIZE_NIGHTS", "300"))
FOR_TWELVE = {"buy_in": "6.00", "held_back": "0.00", "round_to": "1.00", "for_guests": 12}
FOUR_PRIZES = [{"category": "draw", "prize": {"amount": n}} for n in (25, 20, 15, 12)]
CARDS = {"Ann": (6, 0, 2), "Bea": (5, 1, 2), "Cleo": (4, 2), "Dee": (3, 3), "Eve": (0, 6)}


def paid_night(count, **content):
    file = paper_file(dict.fromkeys(made_up_names(count), (3, 3)), **content)
    return Evening(load(file | {"guests": [guest | {"paid": True} for guest in file["guests"]]}))


def without(leavers, *awards, **content):
    file = paper_file(CARDS, awards=awards, **content)
    for guest in file["guests"]:
        guest["playing"] = guest["name"] not in leavers
    return Evening(load(file))


def award(evening, position=1):
    return evening.results["awards"][position - 1]


def award_id(evening):
    return evening.party.awards.first().pk


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("count", "amounts"),
    [(10, [20, 16, 12, 10]), (12, [25, 20, 15, 12]), (14, [29, 23, 17, 14])],
)
def test_prizes_for_twelve_follow_the_turnout(client, count, amounts):
    evening = paid_night(count, pot=FOR_TWELVE, awards=FOUR_PRIZES)
    for each in (evening, Evening(load(evening.exported))):
        assert [Decimal(award["each"]) for award in each.results["awards"]] == amounts
        assert each.exported["pot"] == FOR_TWELVE
    assert "more than the pot" not in page(client, evening)
    assert "$25.00 if 12 pay" in page(client, evening, "print/rules/")


@pytest.mark.django_db
def test_fixed_prizes_that_outrun_a_short_night_lead_to_the_turnout(client):
    evening = paid_night(10, pot={"buy_in": "6"}, awards=FOUR_PRIZES)
    assert "say how many players the amounts are for" in page(client, evening)


@pytest.mark.django_db
@pytest.mark.parametrize("count", [0, -1, 100_000, 1.5])
def test_prizes_for_no_real_number_of_guests_are_refused(count):
    with refused("for_guests"):
        paid_night(4, pot={"buy_in": "6", "for_guests": count})


def test_a_percent_gives_way_where_only_rounding_made_the_full_prizes_fit():
    terms = PotTerms(Decimal(6), round_to=Decimal(1), for_guests=12)
    prizes = [Prize(PrizeKind.AMOUNT, Decimal(65)), Prize(PrizeKind.PERCENT, Decimal(10))]
    assert prize_money(terms, terms.total(12), prizes) == [65, 7]
    assert prize_money(terms, terms.total(120), prizes) == [650, 70]


def random_night(rng):
    names = made_up_names(rng.randint(2, 30))
    players = [Player(name, rng.random() < 0.8, rng.random() < 0.9) for name in names]
    guests = dict(enumerate(players, 1))
    cards = {g: TypedCard(wins := rng.randint(2, 4), 6 - wins, rng.randint(0, 2)) for g in guests}
    rules = HouseRules(scoring=Scoring.CARDS, one_prize_each=rng.random() < 0.5)
    return Night(rules, guests, ended=True, typed=cards)


def random_plans(rng, full_pot):
    kinds = [Category.MOST_WINS, Category.MOST_BUNCOS, Category.DRAW, Category.FINAL]
    plans = []
    for number in range(1, rng.randint(2, 7)):
        cents = Decimal(rng.randint(0, int(full_pot * 35) + 1)) / 100
        percent = Prize(PrizeKind.PERCENT, Decimal(rng.randint(1, 30)))
        prize = rng.choice([Prize(PrizeKind.AMOUNT, cents)] * 3 + [percent])
        plan = AwardPlan(rng.choice(kinds), "Prize", rng.choice(list(Ties)), prize, award_id=number)
        plans.append(replace(plan, present=rng.random() < 0.5))
    return plans


def settled(night, plans, rng):
    """Each tie is shared or rolled off in turn, and then the draws are made."""
    while owed := next((verdict for verdict in judge(night, plans) if verdict.tied), None):
        chosen = rng.choice([owed.tied, (rng.choice(owed.tied),)])
        plans[owed.plan.award_id - 1] = replace(owed.plan, chosen=chosen, among=owed.tied)
    for number, guest in draws_due(night, judge(night, plans), rng).items():
        plans[number - 1] = replace(plans[number - 1], chosen=(guest,))
    return plans


def test_any_turnout_ties_and_leavers_share_out_exactly_the_pot():
    fitted = 0
    for seed in range(NIGHTS):
        rng = Random(seed)
        money = (["5", "6", "6.35"], ["0", "0", "7.50"], ["0.01", "0.25", "1", "5"])
        terms = PotTerms(*(Decimal(rng.choice(each)) for each in money), rng.randint(4, 24))
        buy_in, held, step = map(Fraction, (terms.buy_in, terms.held_back, terms.round_to))
        night = random_night(rng)
        pot = max(buy_in * sum(player.paid for player in night.guests.values()) - held, 0)
        full = buy_in * terms.for_guests - held
        prizes = prize_list(night, settled(night, random_plans(rng, full), rng), terms)

        envelopes = as_written = 0
        for verdict, payout in prizes.awards:
            worth, is_amount = (
                Fraction(verdict.plan.prize.value),
                verdict.plan.prize.kind == "amount",
            )
            as_written += worth if is_amount else full * worth / 100 // step * step
            assert not is_amount or Fraction(payout.prize) == worth * pot / full // step * step, (
                seed
            )
            envelopes += Fraction(payout.each or 0) * len(verdict.winners)
            assert not verdict.plan.present or set(verdict.winners) <= set(night.playing), seed
        cash = count_cash(night, prizes)
        assert envelopes + Fraction(cash.left_over) + Fraction(cash.set_aside) == pot, seed
        if as_written <= full:
            fitted += 1
            assert envelopes <= prizes.promised <= pot, seed
    assert NIGHTS / 2 < fitted < NIGHTS


@pytest.mark.django_db
def test_those_who_owe_a_roll_off_can_share_it_instead(client):
    evening = without([], {"category": "most-buncos", "ties": "roll-off", "prize": {"amount": 9}})
    assert "They share it" in page(client, evening)
    assert press(client, evening, "share-award", award=award_id(evening), tied=3).status_code == 409
    press(client, evening, "share-award", award=award_id(evening), tied=2)
    for each in (evening, Evening(load(evening.exported))):
        assert (award(each)["winners"], award(each)["each"]) == (["Ann", "Bea"], "4.50")
        assert "Ann and Bea chose to share it." in page(client, each, "print/awards/")


@pytest.mark.django_db
@pytest.mark.parametrize("ties", ["share", "countback"])
def test_those_who_would_share_can_roll_off_instead_and_change_their_minds(client, ties):
    evening = without([], {"category": "most-buncos", "ties": ties})
    assert "Settle it with a roll-off" in page(client, evening, "awards/")
    evening.do(choose_winners, award_id(evening), [evening.id("Bea")])
    for each in (evening, Evening(load(evening.exported))):
        assert award(each)["winners"] == ["Bea"]
        assert "Won a roll-off among Ann and Bea." in page(client, each, "print/awards/")

    press(client, evening, "share-award", award=award_id(evening), tied=2)
    assert award(evening)["winners"] == ["Ann", "Bea"]


@pytest.mark.django_db
def test_door_prizes_pass_over_guests_who_have_gone_home():
    evening = without(["Ann", "Bea", "Cleo"], *[{"category": "draw", "present": True}] * 3)
    drawn = [name for each in evening.results["awards"] for name in each["winners"]]
    assert sorted(drawn) == ["Dee", "Eve"]
    assert all(each["present"] for each in evening.exported["awards"])
    with refused("nobody else"):
        evening.do(draw_again, award_id(evening), evening.id(drawn[0]))


@pytest.mark.django_db
@pytest.mark.parametrize(("present", "tied"), [(True, ["Bea", "Cleo"]), (False, ["Ann", "Bea"])])
def test_a_leaver_gives_up_a_place_in_a_final_that_must_be_won_in_person(present, tied):
    evening = without(["Ann"], {"category": "final", "finalists": 2, "present": present})
    assert award(evening)["tied"] == tied
    assert ("Ann had left." in award(evening)["reason"]) == present


@pytest.mark.django_db
@pytest.mark.parametrize("leaver", ["Ann", "Bea"])
def test_a_final_stands_when_a_finalist_goes_home_after_it(leaver):
    evening = without([], {"category": "final", "finalists": 2, "present": True})
    evening.do(choose_winners, award_id(evening), [evening.id("Bea")])
    evening.do(set_playing, evening.id(leaver), playing=False)
    assert award(evening)["winners"] == award(Evening(load(evening.exported)))["winners"] == ["Bea"]


@pytest.mark.django_db
@pytest.mark.parametrize("seen", [True, False])
def test_a_drawn_guest_who_leaves_keeps_the_prize_only_if_the_room_has_seen_it(seen):
    evening = without([], {"category": "draw", "present": True}, ceremony_waits=True)
    (lucky,) = award(evening)["winners"]
    if seen:
        evening.do(reveal_awards)
    evening.do(set_playing, evening.id(lucky), playing=False)
    for each in (evening, Evening(load(evening.exported))):
        (winner,) = award(each)["winners"]
        assert (winner == lucky) == seen


def test_sixty_dollars_is_suggested_as_the_usual_split():
    awards = ["most-buncos", "most-wins", "most-losses", "fifty-fifty", "traveler", "draw"]
    assert suggested_amounts(Decimal(60), [*map(Category, awards)]) == [20, 15, 12, 4, 6, 3]


@pytest.mark.parametrize("pot", ["0", "3", "10", "55.50", "72", "240", "4800"])
@pytest.mark.parametrize("count", [1, 7, 14])
def test_suggested_prizes_are_whole_bills_that_use_the_pot(pot, count):
    amounts = suggested_amounts(Decimal(pot), list(Category)[:count])
    assert sum(amounts) == int(Decimal(pot))
    assert all(amounts) or Decimal(pot) < 2 * count
