import pytest

from pisti_matchmaking.challenges.rules import Challenge, require_not_pestering
from pisti_platform.refusals import Limited


def challenge(to, at_seconds, status="expired", met_at=None):
    at_ms = at_seconds * 1000
    terms = ("classic", 101, at_ms, at_ms + 120_000)
    return Challenge("id", "ada", None, to, "", met_at, *terms, status, is_delivered=True)


def refusal(new, earlier):
    try:
        require_not_pestering(new, earlier)
    except Limited as limited:
        return limited.code, limited.facts["retry_after_seconds"]
    return None


@pytest.mark.parametrize(("met_at", "span"), [(None, 600), ("table", 86_400)])
def test_three_that_are_not_accepted_spare_a_friend_ten_minutes_and_a_stranger_a_day(met_at, span):
    earlier = [challenge("can", 0), challenge("can", 10, "declined"), challenge("can", 20)]

    assert refusal(challenge("can", 30, met_at=met_at), earlier[1:]) is None
    too_soon = challenge("can", span - 5, met_at=met_at)
    assert refusal(too_soon, earlier) == ("challenged_too_often", 5)
    assert refusal(challenge("can", span, met_at=met_at), earlier) is None
    assert refusal(challenge("ece", 30, met_at=met_at), earlier) is None


def test_an_acceptance_starts_the_count_again():
    earlier = [challenge("can", 0), challenge("can", 1), challenge("can", 2, "accepted")]
    assert (
        refusal(challenge("can", 5), [*earlier, challenge("can", 3), challenge("can", 4)]) is None
    )


def test_a_sixth_waits_for_the_first_to_expire_unless_it_replaces_one():
    earlier = [challenge(name, at, "waiting") for at, name in enumerate("abcde")]

    assert refusal(challenge("f", 20), earlier) == ("too_many_challenges", 100)
    assert refusal(challenge("f", 120), earlier) is None
    assert refusal(challenge("e", 20), earlier) is None


def test_sixty_an_hour_is_the_most():
    earlier = [challenge(str(at), at, "withdrawn") for at in range(60)]

    assert refusal(challenge("can", 600), earlier) == ("too_many_challenges", 3000)
    assert refusal(challenge("can", 600), earlier[1:]) is None


def test_a_clock_that_was_set_back_bars_nobody():
    earlier = [challenge("can", 9000 + at, "waiting") for at in range(3)]

    assert refusal(challenge("can", 0), earlier) is None
    assert not earlier[0].waits_at(0)
