// A greedy bot that needs nothing but a WebSocket: Node 22 or later, Deno or Bun.
// Run it as: node examples/bot.mjs http://127.0.0.1:8765/r/CODE

const [server, code] = process.argv[2].split("/r/");
const socket = new WebSocket(`${server.replace(/^http/, "ws")}/ws`);
const send = (message) => socket.send(JSON.stringify(message));
let idleDraws = 0;

// Send a card up, turn one over, or play from the waste; failing those, draw.
function choose({ board, legal, can_finish }) {
  if (can_finish) return "finish";
  const heads = board.tableau.filter((column) => column.down).map((column) => column.up[0]);
  const worthMoving = [...heads, board.waste.at(-1)];
  const useful = legal.find((move) => move.endsWith(" f") || worthMoving.includes(move.slice(0, 2)));
  return useful ?? legal.find((move) => move === "draw");
}

function play(game) {
  if (game?.status !== "playing") return;
  const move = choose(game);
  idleDraws = move === "draw" ? idleDraws + 1 : 0;
  send(move && idleDraws < 50 ? { type: "move", move, seq: game.seq } : { type: "resign" });
}

socket.onerror = () => console.error(`Cannot reach ${server}.`);
socket.onopen = () => {
  send({ type: "hello", protocol: 1, name: "JavaScript bot", bot: true, legal_moves: true });
  send({ type: "join", id: "join", code });
};
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  // A latecomer's game is in the reply to join; everyone else's comes with dealt.
  if (message.type === "error") console.error(message.message);
  else if (message.id === "join" || ["dealt", "moved"].includes(message.type)) play(message.game);
  for (const row of message.type === "race_ended" ? message.standings : []) {
    console.log(row.place, row.player.name, row.status, row.foundation);
  }
  if (["error", "race_ended"].includes(message.type)) socket.close();
};
