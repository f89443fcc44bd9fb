"""The rating rules, and a simulated league under them."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_server.records.rating_model import (
    MOST_FROM_A_RIVAL,
    MOST_FROM_THROWAWAYS,
    Skill,
    Stop,
    outcomes,
)
from tests.support.league import Member, farm_a_ring, farm_one_friend, farm_throwaways, rate, simulate


@pytest.mark.parametrize("seed", range(2))
def test_in_a_league_of_500_ratings_follow_skill_and_no_farmer_reaches_the_top_tenth(seed):
    league, shares_above = simulate(seed)
    assert league.ties > 500 and league.leavers > 500
    assert league.rank_correlation() >= 0.9
    assert min(shares_above.values()) > 0.1


@pytest.mark.parametrize(
    ("farm", "most"),
    [
        (farm_one_friend, MOST_FROM_A_RIVAL),
        (farm_throwaways, MOST_FROM_THROWAWAYS),
        (farm_a_ring, MOST_FROM_THROWAWAYS),
    ],
)
def test_farming_soon_earns_nothing(farm, most):
    farm(farmer := Member("farmer"))
    assert 1000 < farmer.skill.rating <= 1000 + most


@given(
    st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=2, max_size=8),
    st.booleans(),
    st.integers(0, 70),
)
def test_among_equals_a_better_place_never_earns_less(results, is_proven, farmed):
    members = [Member(str(number)) for number in range(len(results))]
    for member in members:
        member.skill = Skill(rivals=list("abcde"), deals_won=5) if is_proven else Skill()
        member.balances.doubtful = farmed
    changes = rate({member: member.stuck(*result) for member, result in zip(members, results, strict=True)})
    for ((worse, _), less), ((better, _), more) in combinations(
        sorted(zip(results, changes, strict=True)), 2
    ):
        assert more >= less - 1e-9 if better > worse else more == pytest.approx(less)


def test_a_rating_settles_on_five_rivals_who_really_raced():
    ada = Member("Ada")
    for number in range(10):
        assert ada.skill.is_provisional
        rival = Member(str(number))
        rate({ada: ada.won(60_000), rival: rival.stuck(3, has_raced=number % 2 == 1)})
    assert not ada.skill.is_provisional


HOST, WINNER, AHEAD, BEHIND, IDLE = map(Member, ("host", "winner", "ahead", "behind", "idle"))


def beaten(*racers):
    return {
        one: [other for other, how in against.items() if how == 1]
        for one, against in outcomes(racers).items()
    }


def test_ending_a_race_keeps_what_was_decided_and_gives_way_to_those_still_racing():
    stop = Stop("host", 90_000)
    stopped = [replace(racer, stop=stop) for racer in (AHEAD.stuck(30), BEHIND.stuck(5), IDLE.left())]
    assert beaten(HOST.stuck(20), WINNER.won(60_000), *stopped) == {
        "host": [],
        "winner": ["host", "ahead", "behind", "idle"],
        "ahead": ["host"],
        "behind": ["host"],
        "idle": [],
    }


def test_removing_a_racer_earns_the_host_nothing_and_costs_the_racer_nothing():
    removed = replace(AHEAD.stuck(30), stop=Stop("host", 50_000))
    assert beaten(HOST.won(70_000), WINNER.won(60_000), removed) == {
        "host": [],
        "winner": ["host"],
        "ahead": ["host"],
    }
