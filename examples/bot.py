"""A greedy bot. Run it as: python examples/bot.py http://127.0.0.1:8765/r/CODE"""

import asyncio
import sys

from klondike_client import Client, Game


def choose(game: Game) -> str | None:
    """Send a card up, turn one over, or play from the waste; failing those, draw."""
    legal = game.legal or []
    worth_moving = [column.up[0] for column in game.board.tableau if column.down] + game.board.waste[-1:]
    useful = [move for move in legal if move.endswith(" f") or move[:2] in worth_moving]
    return "finish" if game.can_finish else next(iter(useful), "draw" if "draw" in legal else None)


async def main(invitation: str) -> None:
    async with Client(invitation, name="Python bot", bot=True, legal_moves=True) as client:
        await client.join(invitation)
        game, idle_draws = await client.dealt(), 0
        while game.status == "playing" and idle_draws < 50 and (move := choose(game)):
            idle_draws = idle_draws + 1 if move == "draw" else 0
            game = (await client.move(move)).game
        if game.status == "playing":
            await client.resign()
        for standing in await client.race_over():
            print(standing.place, standing.player.name, standing.status, standing.foundation)


asyncio.run(main(sys.argv[1]))
