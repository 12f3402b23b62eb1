from tests.released.compare import report

RELEASED = {"night 1": {"results": {"cards": {"Ann": {"wins": 3}}, "pot": None}}}


def night(cards, **more):
    return {"night 1": {"results": {"cards": cards, "pot": None, **more}}}


def test_a_comparison_lists_a_new_key_and_fails_on_a_lost_or_changed_one(capsys):
    assert report(RELEASED, night({"Ann": {"wins": 3}}, money=None))
    assert "new results.money, in 1" in capsys.readouterr().out
    assert not report(RELEASED, night({"Ann": {"wins": 4}}))
    assert "changed results.cards.*.wins, in 1. In night 1: 3 is now 4" in capsys.readouterr().out
    assert not report(RELEASED, night({"Ann": {}}))
    assert not report(RELEASED, night({"Ann": {"wins": 3}, "Bea": {"wins": 0}}))
    assert not report(RELEASED, {"night 1": {"refused": "No."}})
