// Plays the tally with the installed package. The same file runs in Node and in a browser.

import { connect, join } from "skald-client";

export async function play({ url, code, count, WebSocket }) {
  const seat = await join({ url, code });
  const game = await connect({ url, game: seat.game, token: seat.token, WebSocket });
  const [heard, shown, statuses] = [[], [], new Set()];
  game.on("status", (status) => statuses.add(status));
  const hasHeardAll = new Promise((resolve) =>
    game.on("event", ({ data }) => heard.push(data.number) === count && resolve()),
  );
  const add = (number) => game.send({ type: "add", number }).then(() => shown.push(game.state.numbers[number]));
  await Promise.all([hasHeardAll, ...Array.from({ length: count }, (_, number) => add(number))]);
  game.close();
  return { numbers: game.state.numbers, heard, shown, statuses: [...statuses].sort(), receipt: game.receipt };
}
