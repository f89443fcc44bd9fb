from random import Random
from statistics import median

import pytest

from klondike_engine import Position, Rules, Verdict, solve
from klondike_engine.cards import card_of
from klondike_engine.grading import _progress, casual_moves, grade
from klondike_engine.hints.knowledge import draws_to_reach
from klondike_engine.solver import any_win, judge, lines, par
from klondike_engine.solver.bits import ALL_HOME, BIT, CARD, at_home
from klondike_engine.solver.layout import Layout
from klondike_engine.solver.leaps import Leaps
from klondike_engine.solver.search import depth_first
from klondike_engine.solver.talon import CountedTalon
from tests.support.deals import DEALS, board


def wins(position, line):
    for move in line:
        position = position.play(move)
    return position.won


def small_position(random, rules):
    """The highest few cards of each suit, dealt into the first columns and the stock."""
    foundations = tuple(random.randint(8, 11) for _ in range(4))
    cards = [card_of(rank, suit) for suit, top in enumerate(foundations) for rank in range(top + 1, 14)]
    random.shuffle(cards)
    stock, cards = cards[: (cut := random.randint(0, 7))], cards[cut:]
    used = random.choice([2, 3, 7])
    columns = [cards[column::used] if column < used else [] for column in range(7)]
    down, up = tuple(tuple(c[:-1]) for c in columns), tuple(tuple(c[-1:]) for c in columns)
    return Position(rules, down, up, foundations, tuple(stock))


def unpruned(position, most=600):
    """Try every legal move. Return None if there are too many positions to try."""
    seen, pending = set(), [position]
    while pending and len(seen) < most:
        position = pending.pop()
        columns = tuple(sorted(zip(position.down, position.up, strict=True)))
        key = columns, position.stock, position.waste, position.passes_left
        if position.won:
            return True
        if key not in seen:
            seen.add(key)
            pending += sorted(map(position.play, position.legal_moves()), key=lambda p: p.foundation_cards)
    return None if pending else False


def exhaust(position):
    running = depth_first(Leaps(Layout(position)))
    while True:
        try:
            next(running)
        except StopIteration as done:
            return done.value


@pytest.mark.parametrize("passes", [None, 1, 2])
@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.slow
def test_pruning_agrees_with_an_unpruned_search(draw, passes):
    random, truths = Random(f"{draw} {passes}"), []
    rules = Rules(draw, passes)
    positions = [small_position(random, rules) for _ in range(100)]
    positions += [crowded(position) for position in positions]
    positions += [run_aground(Position.deal(seed, rules)) for seed in range(15)]
    for position in positions:
        truth = unpruned(position)
        if truth is not None:
            found = solve(position)
            assert found.verdict == (Verdict.WINNABLE if truth else Verdict.UNWINNABLE), position
            assert (exhaust(position) is not None) == truth, position
            assert not truth or wins(position, found.line)
            truths.append(truth)
    assert truths.count(True) >= 20 and truths.count(False) >= 3


def every_step(position, most=1500):
    """Like `unpruned`, but with draws left out, so that it reaches the middle of real games."""
    layout = Layout(position, CountedTalon(position) if position.rules != Rules() else None)
    steps = [sign * bit for bit in BIT.values() for sign in (1, -1)]
    seen, pending = {layout.start}, [layout.start]
    while pending and len(seen) < most:
        state = pending.pop()
        if state[2] == ALL_HOME:
            return True
        new = {layout.after(state, step) for step in steps if layout.allows(state, step)} - seen
        seen |= new
        pending += sorted(new, key=lambda state: (at_home(state[2]).bit_count(), state))
    return None if pending else False


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(1, 2), Rules(3, 3), Rules(3, 1)], ids=str)
@pytest.mark.slow
def test_pruning_agrees_with_trying_every_step_of_real_games(rules):
    truths = []
    for seed in range(16):
        position = Position.deal(seed, rules)
        random, line = Random(seed), any_win(position, 1000).line or ()
        for move in line[: len(line) * 2 // 5]:
            position = position.play(move)
        for number, move in enumerate(casual_moves(position, random)):
            position = position.play(move)
            if number % 10 == 9 and (truth := every_step(position, 400)) is not None:
                assert (exhaust(position) is not None) == truth, position
                assert judge(position, 100_000) == (Verdict.WINNABLE if truth else Verdict.UNWINNABLE)
                truths.append(truth)
    assert len(truths) >= 20 and False in truths
    assert True in truths or rules.passes == 1  # casual play wins no game of one pass


def run_aground(position):
    """Play on without thought, which leaves most deals lost with few moves to try."""
    for _ in range(150):
        moves = _progress(position) or ["draw"] * position.can_draw
        position = position.play(moves[-1]) if moves else position
    return position


def crowded(position):
    """Bury the lowest cards, by sorting each column with its highest card on top."""
    columns = [sorted(down + up, key=BIT.get) for down, up in zip(position.down, position.up, strict=True)]
    return position._replace(
        down=tuple(tuple(c[:-1]) for c in columns), up=tuple(tuple(c[-1:]) for c in columns)
    )


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['seed']}-{deal['draw']}")
def test_no_known_verdict_is_contradicted(deal):
    position = Position.deal(deal["seed"], Rules(deal["draw"]))
    if deal["verdict"] == "winnable":
        assert wins(position, solve(position).line)
    else:
        assert solve(position, 20_000).verdict != Verdict.WINNABLE


def test_a_spent_budget_is_unknown_not_unwinnable():
    assert solve(Position.deal("oracle-1", Rules(3)), 0).verdict == Verdict.UNKNOWN
    assert solve(Position.deal("oracle-2"), stop=lambda: True).verdict == Verdict.UNKNOWN


def test_detours_are_tidied_away():
    layout = Layout(position := board("AS", "2H", "3C | 3S", foundations=(2, 13, 1, 0)))
    ace, two = BIT["AS"], BIT["2H"]
    assert lines.tidy(layout, [two, -two, two, -ace, -two]) == [-two, -ace]
    assert list(map(str, lines.spell_out(position, [-ace, -two]))) == ["AS f", "2H f"]


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(1, 3), Rules(3, 3)], ids=str)
def test_lines_are_made_short_and_still_win(rules):
    deals = (Position.deal(seed, rules) for seed in range(12))
    known = [(deal, line) for deal in deals if (line := any_win(deal, 2000).line)]
    short = [solve(deal).line for deal, _ in known]
    assert all(
        wins(deal, line) and len(line) <= len(long) for (deal, long), line in zip(known, short, strict=True)
    )
    assert median(map(len, short)) < 135


def test_par_is_the_same_every_time_and_beats_the_quick_line():
    deal = Position.deal("42")
    line = par(deal).line
    assert wins(deal, line) and len(line) < len(solve(deal).line) and par(deal).line == line


@pytest.mark.parametrize("draw", [1, 3])
def test_the_draws_that_a_short_win_counts_are_those_that_it_takes(draw):
    position = Position.deal("42", Rules(draw))
    for _ in range(30):
        talon = CountedTalon(position)
        counted = {
            CARD[bit]: talon.draws(talon.start, left) for bit, left in talon.reach(talon.start).after.items()
        }
        assert counted == draws_to_reach(position)
        position = position.play("draw")


def test_deals_get_every_grade_and_keep_it():
    deals = [Position.deal(deal["seed"]) for deal in DEALS if deal["draw"] == 1 and deal["line"]]
    grades = [grade(position) for position in deals]
    assert set(grades) == {"easy", "medium", "hard"}
    assert grades[:3] == [grade(position) for position in deals[:3]]
