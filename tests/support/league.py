"""A seeded league of players of known skill, rated by the real model."""

from dataclasses import dataclass, field
from random import Random
from statistics import correlation

from klondike_server.records.rating_model import Balances, Racer, Skill, book_race, duels, form_of


@dataclass(eq=False)
class Member:
    id: str
    true_skill: float = 0
    skill: Skill = field(default_factory=Skill)
    balances: Balances = field(default_factory=Balances)

    def won(self, time_ms):
        return Racer(self.id, "", time_ms, time_ms, has_raced=True)

    def stuck(self, cards, has_raced=True):
        return Racer(self.id, "", 10**14 - cards, None, has_raced)

    def left(self):
        return self.stuck(0, has_raced=False)


def rate(results):
    """``results`` has a Racer for each Member. Return each one's change."""
    forms = {member.id: form_of(member.skill, member.balances) for member in results}
    found, changes = duels(list(results.values()), forms), []
    for member, racer in results.items():
        before = member.skill.points
        book_race(member.skill, member.balances, found.get(member.id, {}), racer.time_ms is not None)
        changes.append(member.skill.points - before)
    return changes


class League:
    """A game is skill plus luck of the same spread. The better half win, and the rest often tie on cards."""

    def __init__(self, seed, players=500):
        self.random = Random(seed)
        self.members = [Member(f"player {number}", self.random.gauss(0, 1)) for number in range(players)]
        self.ties = 0
        self.leavers = 0

    def _play(self, member, deal):
        if self.random.random() < 0.05:
            self.leavers += 1
            return member.left()
        form = member.true_skill + self.random.gauss(0, 1) + deal
        return member.won(int(300_000 * 0.8**form)) if form > 0 else member.stuck(max(round(8 + 2 * form), 0))

    def race(self, members):
        deal = self.random.gauss(0, 0.7)
        results = {member: self._play(member, deal) for member in members}
        self.ties += len({racer.sort_key for racer in results.values()}) < len(results)
        rate(results)

    def play_round(self):
        """Everyone races once, in rooms of two to six."""
        waiting = self.random.sample(self.members, len(self.members))
        while waiting:
            size = self.random.randint(2, 6)
            size += len(waiting) == size + 1
            self.race(waiting[:size])
            waiting = waiting[size:]

    def rank_correlation(self):
        by_skill, by_rating = (
            sorted(self.members, key=key)
            for key in (lambda each: each.true_skill, lambda each: each.skill.points)
        )
        return correlation(range(len(by_skill)), [by_rating.index(member) for member in by_skill])

    def share_above(self, member):
        return sum(other.skill.rating > member.skill.rating for other in self.members) / len(self.members)


def farm_one_friend(farmer):
    friend = _proven("friend")
    for _ in range(200):
        rate({farmer: farmer.won(60_000), friend: friend.stuck(12)})


def farm_throwaways(farmer):
    for number in range(200):
        throwaways = [Member(f"throwaway {number} {seat}") for seat in range(5)]
        rate({farmer: farmer.won(60_000)} | {each: each.stuck(12) for each in throwaways})


def farm_a_ring(farmer):
    """Ten throwaways that meet often enough to settle, but win no deal."""
    ring = [Member(f"ring {number}") for number in range(10)]
    for turn in range(200):
        rate(
            {farmer: farmer.won(60_000)}
            | {each: each.stuck(12 + (turn + n) % 10) for n, each in enumerate(ring)}
        )


def farm_every_way(farmer):
    for farm in (farm_one_friend, farm_throwaways, farm_a_ring):
        farm(farmer)


FARMS = farm_one_friend, farm_throwaways, farm_a_ring, farm_every_way


def _proven(name):
    return Member(name, skill=Skill(races=30, rivals=list("abcde"), deals_won=10))


def simulate(seed, rounds=30):
    """Return the league, and the share of it that stays above each farmer of median skill."""
    league, shares = League(seed), {}
    farmers = [[Member(f"{farm.__name__} {when}") for when in ("only", "first", "last")] for farm in FARMS]
    for farm, (only, first, last) in zip(FARMS, farmers, strict=True):
        farm(only)
        farm(first)
        league.members += first, last
    for _ in range(rounds):
        league.play_round()
    for farm, (only, first, last) in zip(FARMS, farmers, strict=True):
        farm(last)
        league.members.remove(first)
        league.members.remove(last)
        shares |= {each.id: each for each in (only, first, last)}
    return league, {name: league.share_above(farmer) for name, farmer in shares.items()}


if __name__ == "__main__":
    runs = [simulate(seed) for seed in range(10)]
    correlations = [league.rank_correlation() for league, _ in runs]
    print(f"| Rank correlation of rating with skill | {min(correlations):.3f} to {max(correlations):.3f} |")
    for farm in FARMS:
        best = min(
            share for _, shares in runs for name, share in shares.items() if name.startswith(farm.__name__)
        )
        print(
            f"| Least share of players above one who would {farm.__name__.replace('_', ' ')} | {best:.0%} |"
        )
