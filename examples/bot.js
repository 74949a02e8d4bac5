// Plays rock-paper-scissors against the server's own bot: node bot.js URL
import { Api, Connection } from "@parlor/client";

const url = process.argv[2];
const { token } = await new Api({ url }).createGuest("Ada");
const [api, connection] = [new Api({ url, token }), new Connection({ url, token })];
const { id, invite } = await api.createRoom({ game: "rps", options: { rounds: 5 } });
await api.addBot(id);
await api.start(id);
console.log(`Watch at ${url}/r/${id}#${invite}`);
const end = await connection.play(id, ({ legal }) => legal[Math.floor(Math.random() * legal.length)]);
console.log("Scores:", end.view.scores.join(" "));
connection.close();
