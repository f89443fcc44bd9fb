"""Where the cards lie, and how one move changes that."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, TypedDict, TypeVar

from klondike_engine import scoring
from klondike_engine.cards import HOLDS, KING, KINGS, RANK, SUIT, Card, card_of
from klondike_engine.deal import shuffled_deck
from klondike_engine.errors import IllegalMoveError
from klondike_engine.moves import COLUMNS, DRAW, FOUNDATION, Move, card_move
from klondike_engine.rules import DEFAULT_RULES, Rules
from klondike_words import Text

Pile: TypeAlias = tuple[Card, ...]
_T = TypeVar("_T")

WASTE = 8
_ALL_HOME = (KING, KING, KING, KING)
_new = tuple.__new__  # twice as fast as a named tuple's own constructor


class ColumnView(TypedDict):
    down: int
    up: Pile


class BoardView(TypedDict):
    tableau: list[ColumnView]
    foundations: dict[str, int]
    stock: int
    waste: Pile
    passes_left: int | None


class Position(NamedTuple):
    """An immutable position, hidden cards included. Every pile lists its top card last."""

    rules: Rules
    down: tuple[Pile, ...]
    up: tuple[Pile, ...]
    foundations: tuple[int, ...]
    stock: Pile
    waste: Pile = ()
    recycles: int = 0
    points: int = 0

    @staticmethod
    def deal(seed: str | int, rules: Rules = DEFAULT_RULES) -> "Position":
        """Lay out a seed's deck, row by row."""
        cards = iter(shuffled_deck(seed))
        columns: list[list[Card]] = [[] for _ in COLUMNS]
        for row in COLUMNS:
            for column in columns[row:]:
                column.append(next(cards))
        return Position(
            rules,
            down=tuple(tuple(column[:-1]) for column in columns),
            up=tuple((column[-1],) for column in columns),
            foundations=(0, 0, 0, 0),
            stock=tuple(cards)[::-1],
            points=scoring.TARIFFS[rules.scoring].opening,
        )

    @property
    def score(self) -> int:
        return scoring.shown(self.points, self.rules)

    @property
    def foundation_cards(self) -> int:
        return sum(self.foundations)

    @property
    def face_down_cards(self) -> int:
        return sum(map(len, self.down))

    @property
    def won(self) -> bool:
        return self.foundations == _ALL_HOME

    @property
    def passes_left(self) -> int | None:
        """How many more recycles are allowed, or ``None`` for any number."""
        passes = self.rules.passes
        return None if passes is None else passes - 1 - self.recycles

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self.waste and self.passes_left != 0))

    @property
    def stock_seen(self) -> bool:
        """Whether every card of the stock has been face up before."""
        return self.recycles > 0 or not self.stock

    def view(self) -> BoardView:
        """Return what the player sees. It is built from face-up cards and counts alone."""
        clubs, diamonds, hearts, spades = self.foundations
        down, up = self.down, self.up
        return {
            "tableau": [{"down": len(down[column]), "up": up[column]} for column in COLUMNS],
            "foundations": {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
            "stock": len(self.stock),
            "waste": self.waste,
            "passes_left": self.passes_left,
        }

    def legal_moves(self) -> list[Move]:
        """List ``draw`` and every card move in full, pointless ones included."""
        moves = [DRAW] if self.can_draw else []
        for card, source in self._movable_cards():
            if self._goes_up(card, source):
                moves.append(card_move(card, FOUNDATION))
            moves.extend(card_move(card, column) for column in self.columns_for(card))
        return moves

    def columns_for(self, card: Card) -> list[int]:
        """List the columns that would take a card."""
        return [column for column, run in enumerate(self.up) if card in takes(run)]

    def resolve(self, move: Move | str) -> Move:
        """Spell out an auto-move: the foundation if it fits, else the most useful column."""
        move = Move.parse(move)
        card = move.card
        if card is None or move.target is not None:
            return move
        source = self.source_of(card)
        if self._goes_up(card, source):
            return card_move(card, FOUNDATION)
        if card in KINGS and source in COLUMNS and not self.down[source]:
            raise IllegalMoveError(Text("{card} already heads a column of its own.", card=card))
        columns = self.columns_for(card)
        if not columns:
            raise IllegalMoveError(Text("{card} has nowhere to go.", card=card))
        return card_move(card, min(columns, key=self._cost_of_covering))

    def play(self, move: Move | str) -> "Position":
        """Return the position after a draw or a card move, or raise :class:`IllegalMoveError`."""
        if move is DRAW:
            return self._draw()
        move = self.resolve(move)
        if move.card is not None and move.target is not None:
            return self._move_card(move.card, move.target)
        if move.text == "draw":
            return self._draw()
        raise IllegalMoveError(f"{move} needs a Game: a position has no history.")

    def source_of(self, card: Card) -> int:
        """Find the pile from which a card can be picked up."""
        for column, run in enumerate(self.up):
            if card in run:
                return column
        if self.waste and self.waste[-1] == card:
            return WASTE
        height = self.foundations[SUIT[card]]
        if RANK[card] == height:
            return FOUNDATION
        if RANK[card] < height or card in self.waste:
            raise IllegalMoveError(Text("{card} is covered by another card.", card=card))
        # One answer for the stock and for every face-down card, or asking would be a peek.
        raise IllegalMoveError(Text("That card is not face up."))

    def _movable_cards(self) -> Iterator[tuple[Card, int]]:
        if self.waste:
            yield self.waste[-1], WASTE
        for column, run in enumerate(self.up):
            for card in run:
                yield card, column
        for suit, height in enumerate(self.foundations):
            if height:
                yield card_of(height, suit), FOUNDATION

    def _goes_up(self, card: Card, source: int) -> bool:
        is_next = RANK[card] == self.foundations[SUIT[card]] + 1
        return is_next and (source == WASTE or self.up[source][-1] == card)

    def _cost_of_covering(self, column: int) -> int:
        """Of two columns, spare the one whose top card will be wanted on its foundation sooner."""
        run = self.up[column]
        return self.foundations[SUIT[run[-1]]] if run else 0

    def _draw(self) -> "Position":
        rules, down, up, foundations, stock, waste, recycles, points = self
        if stock:
            waste += stock[: -rules.draw - 1 : -1]
            stock = stock[: -rules.draw]
        elif not waste:
            raise IllegalMoveError(Text("The stock and the waste are both empty."))
        elif self.passes_left == 0:
            raise IllegalMoveError(Text("No pass through the stock is left."))
        else:
            stock, waste, recycles = waste[::-1], (), recycles + 1
            points = scoring.after_recycle(points, rules, recycles)
        return _new(Position, (rules, down, up, foundations, stock, waste, recycles, points))

    def _check_target(self, card: Card, source: int, target: int) -> None:
        if target == FOUNDATION:
            if RANK[card] != self.foundations[SUIT[card]] + 1:
                raise IllegalMoveError(Text("{card} is not the next card for its foundation.", card=card))
            if not self._goes_up(card, source):
                raise IllegalMoveError(Text("{card} is covered by another card.", card=card))
        elif card not in takes(run := self.up[target]):
            if run:
                raise IllegalMoveError(
                    Text(
                        "{card} cannot go on {other}: build down, in the other colour.",
                        card=card,
                        other=run[-1],
                    )
                )
            raise IllegalMoveError(Text("Only a King can fill an empty column."))

    def _move_card(self, card: Card, target: int) -> "Position":
        source = self.source_of(card)
        self._check_target(card, source, target)
        rules, down, up, foundations, stock, waste, recycles, points = self
        tariff = scoring.TARIFFS[rules.scoring]

        lifted: Pile = (card,)
        if source == WASTE:
            waste = waste[:-1]
            points += 0 if target == FOUNDATION else tariff.waste_to_column
        elif source == FOUNDATION:
            foundations = _with(foundations, SUIT[card], RANK[card] - 1)
            points += tariff.off_foundation
        else:
            cut = up[source].index(card)
            left, lifted = up[source][:cut], up[source][cut:]
            if not left and down[source]:
                left = down[source][-1:]
                down = _with(down, source, down[source][:-1])
                points += tariff.turn_over
            up = _with(up, source, left)

        if target == FOUNDATION:
            foundations = _with(foundations, SUIT[card], RANK[card])
            points += tariff.to_foundation
        else:
            up = _with(up, target, up[target] + lifted)
        return _new(Position, (rules, down, up, foundations, stock, waste, recycles, points))


def takes(run: Pile) -> frozenset[Card]:
    """Return the cards that a column with these face-up cards would take."""
    return HOLDS[run[-1]] if run else KINGS


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
