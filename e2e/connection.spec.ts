import { Api, Connection } from "@parlor/client";
import { WebSocket } from "ws";
import { expect, test } from "./harness";

test("an action over a lowered message-bytes fails with the limit, and play goes on", async ({ server }) => {
  await server.kill();
  await server.start("--limit", "message-bytes=400");
  const url = server.directUrl;
  const { token } = await new Api({ url }).createGuest("Ada");
  const [api, connection] = [new Api({ url, token }), new Connection({ url, token, WebSocket })];
  try {
    const { id } = await api.createRoom({ game: "rps" });
    await api.addBot(id);
    await api.start(id);
    const room = connection.subscribe(id, { onUpdate() {} });
    const action = { type: "throw", hand: "rock" };
    const errors: unknown[] = [];
    room.act({ ...action, note: "x".repeat(20_000) }).catch((error) => errors.push(error));
    await expect.poll(() => errors).toHaveLength(1);
    expect(errors[0]).toMatchObject({ code: "too_large", message: "A message may have at most 400 bytes." });
    expect(await room.act(action, null)).toBeGreaterThan(0);
  } finally {
    connection.close();
  }
});
