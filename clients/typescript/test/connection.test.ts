import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Connection, type Liveness, type ParlorError, type Timing } from "../src";
import { backoffMs, DEFAULT_TIMING } from "../src/link";

type Frame = Record<string, unknown>;

/** The server's end of one socket, which a test speaks through. */
class Peer {
  frames: Frame[] = [];
  answersPings = true;

  constructor(readonly socket: WebSocket) {
    socket.on("message", (data: Buffer) => {
      const frame = JSON.parse(data.toString()) as Frame;
      if (frame.type === "ping" && this.answersPings) this.send({ type: "pong" });
      else this.frames.push(frame);
    });
  }

  next = () => until(() => this.frames.shift());
  send = (frame: Frame) => this.socket.send(JSON.stringify(frame));
  update = (seq: number, legal = [{}]) => this.send({ type: "update", room: "den", seq, events: [], legal });
  refuse = (status: number, about: Frame) =>
    this.send({ type: "error", status, error: { code: `code_${status}`, message: "No." }, ...about });
}

const until = <Value>(probe: () => Value) => vi.waitUntil(probe, { interval: 2, timeout: 4000 });

/** A client that is live in a room at record 5. */
async function liveRoom(timing: Partial<Timing> = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, path: "/api/v1/connect" });
  const peers: Peer[] = [];
  server.on("connection", (socket) => peers.push(new Peer(socket)));
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const connection = new Connection({
    url,
    token: "secret",
    WebSocket,
    timing: { firstRetryMs: 4, ...timing },
  });
  onTestFinished(() => {
    connection.close();
    server.close();
  });
  const heard = { seqs: [] as number[], liveness: [] as Liveness[], errors: [] as ParlorError[] };
  const room = connection.subscribe("den", {
    after: 2,
    onUpdate: ({ seq }) => heard.seqs.push(seq),
    onLiveness: (liveness) => heard.liveness.push(liveness),
    onError: (error) => heard.errors.push(error),
  });
  async function accept(after: number) {
    const peer = await until(() => peers.shift());
    expect(await peer.next()).toEqual({ type: "hello", token: "secret" });
    expect(await peer.next()).toEqual({ type: "subscribe", room: "den", after, patches: true });
    return peer;
  }
  const peer = await accept(2);
  expect(room.liveness).toBe("connecting");
  peer.update(5);
  await until(() => room.liveness === "live");
  return { connection, room, heard, peer, accept };
}

test("resumes after the last update, and is live only when the backlog is in", async () => {
  const { room, heard, peer, accept } = await liveRoom();
  peer.socket.close(1013);
  const second = await accept(5);
  second.answersPings = false;
  second.update(300, []);
  expect(await second.next()).toEqual({ type: "ping" });
  expect(room.liveness).toBe("reconnecting");
  second.update(400, []);
  second.send({ type: "pong" });
  await until(() => room.liveness === "live");
  expect(heard).toMatchObject({ seqs: [5, 300, 400], liveness: ["live", "reconnecting", "live"] });
});

test("an unanswered action is sent again with its id and its first `seen`", async () => {
  const { room, heard, peer, accept } = await liveRoom();
  const stored = room.act({ type: "call" });
  const sent = await peer.next();
  expect(sent).toMatchObject({ type: "act", room: "den", action: { type: "call" }, seen: 5 });
  peer.update(6);
  await until(() => heard.seqs.includes(6));
  peer.socket.terminate();
  const second = await accept(6);
  for (const status of [429, 503]) {
    expect(await second.next()).toEqual(sent);
    second.refuse(status, { id: sent.id, room: "den" });
  }
  expect(await second.next()).toEqual(sent);
  second.send({ type: "ack", id: sent.id, seq: 7 });
  expect(await stored).toBe(7);
});

test("a refused action rejects, and the room goes on", async () => {
  const { room, peer } = await liveRoom();
  const stored = room.act({});
  peer.refuse(409, { id: (await peer.next()).id, room: "den" });
  await expect(stored).rejects.toMatchObject({ status: 409, code: "code_409" });
  expect(room.liveness).toBe("live");
});

test("a subscription is retried after a 503, and ends after a 403", async () => {
  const { room, heard, peer } = await liveRoom();
  peer.refuse(503, { room: "den" });
  expect(await peer.next()).toEqual({ type: "subscribe", room: "den", after: 5, patches: true });
  expect(room.liveness).toBe("reconnecting");
  const stored = room.act({});
  peer.refuse(403, { room: "den" });
  await expect(stored).rejects.toMatchObject({ status: 403 });
  expect(heard.errors).toMatchObject([{ status: 403 }]);
});

test("a silent socket is replaced", async () => {
  const { heard, peer, accept } = await liveRoom({ quietMs: 20, patienceMs: 400 });
  peer.answersPings = false;
  await accept(5);
  expect(heard.liveness).toEqual(["live", "reconnecting"]);
});

test("after a check the room is not live until the server answers", async () => {
  const { connection, room } = await liveRoom();
  connection.check();
  expect(room.liveness).toBe("reconnecting");
  await until(() => room.liveness === "live");
});

test("a check skips the wait before a retry", async () => {
  const { connection, room, peer, accept } = await liveRoom({ firstRetryMs: 60_000, longestRetryMs: 60_000 });
  peer.socket.terminate();
  await until(() => room.liveness === "reconnecting");
  connection.check();
  await accept(5);
});

test("a bad token ends the connection", async () => {
  const { connection, heard, peer } = await liveRoom();
  peer.socket.close(1008);
  expect(await until(() => heard.errors[0])).toMatchObject({ status: 401 });
  expect(() => connection.subscribe("den", { onUpdate() {} })).toThrow("closed");
});

test("an action too large for a frame is refused, and never sent", async () => {
  const { room, peer } = await liveRoom();
  await expect(room.act({ text: "é".repeat(40_000) })).rejects.toMatchObject({ status: 413 });
  room.act({ type: "fold" }).catch(() => {});
  expect(await peer.next()).toMatchObject({ action: { type: "fold" } });
});

test.each([
  ["an error and a close", true, "No."],
  ["a close alone", false, "The message is too large for this server."],
])("an action over a lowered limit, told by %s, fails once and alone", async (_, explains, message) => {
  const { room, peer, accept } = await liveRoom();
  const [large, small] = [room.act({ text: "é".repeat(150) }), room.act({ text: "e".repeat(200) })];
  await peer.next();
  const innocent = await peer.next();
  if (explains) peer.refuse(413, {});
  peer.socket.close(1009);
  await expect(large).rejects.toMatchObject({ status: 413, message });
  const second = await accept(5);
  expect(await second.next()).toEqual(innocent);
  second.send({ type: "ack", id: innocent.id, seq: 6 });
  expect(await small).toBe(6);
});

/** A client on a page, whose server is behind a proxy that answers 502 until `away` is false. */
async function behindProxy(page: (url: string) => string, option?: typeof WebSocket) {
  const proxy = { away: true, requests: 0, dials: 0, sockets: 0 };
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer((_, response) => {
    proxy.requests++;
    response.writeHead(proxy.away ? 502 : 200).end();
  });
  server.on("upgrade", (request, socket, head) => {
    proxy.dials++;
    if (proxy.away) socket.destroy();
    else sockets.handleUpgrade(request, socket, head, () => proxy.sockets++);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  vi.stubGlobal("location", new URL(page(url))).stubGlobal("WebSocket", WebSocket);
  const timing = { firstRetryMs: 2, longestRetryMs: 4 };
  const connection = new Connection({ url, token: "secret", timing, WebSocket: option });
  onTestFinished(() => {
    connection.close();
    server.close();
    vi.unstubAllGlobals();
  });
  return { proxy, connection };
}

test("a page opens no more sockets while its server is away, and one when it answers", async () => {
  const { proxy, connection } = await behindProxy((url) => `${url}/r/den`);
  await until(() => proxy.requests + proxy.dials > 10);
  connection.check();
  await until(() => proxy.requests + proxy.dials > 20);
  expect(proxy.dials).toBe(2);
  proxy.away = false;
  await until(() => proxy.sockets);
  expect(proxy.dials).toBe(3);
});

test.each([
  ["a page of another origin", () => "https://elsewhere.example", undefined],
  ["a socket of the caller's own kind", (url: string) => url, class extends WebSocket {}],
])("%s reconnects without any request", async (_, page, option) => {
  const { proxy } = await behindProxy(page, option);
  await until(() => proxy.dials > 5);
  proxy.away = false;
  await until(() => proxy.sockets);
  expect(proxy.requests).toBe(0);
});

test("unknown frames are ignored, and a garbled one leads to resuming", async () => {
  const { peer, accept } = await liveRoom();
  peer.send({ type: "novelty" });
  peer.update(6);
  peer.socket.send("{");
  await accept(6);
});

test("waits grow up to a cap", () => {
  expect(backoffMs(0, DEFAULT_TIMING)).toBeLessThanOrEqual(200);
  expect(backoffMs(5000, DEFAULT_TIMING)).toBeGreaterThanOrEqual(1000);
  expect(backoffMs(5000, DEFAULT_TIMING)).toBeLessThanOrEqual(2000);
});

test("`play` decides once for each turn, again after a stale action, and gives the finished game", async () => {
  const { connection, room, peer } = await liveRoom();
  room.close();
  const game = connection.play("den", ({ seq }) => ({ chosenAt: seq }));
  expect([await peer.next(), await peer.next()]).toMatchObject([
    { type: "unsubscribe" },
    { type: "subscribe" },
  ]);
  peer.update(6, [{ optional: true }]);
  peer.update(7);
  const first = await peer.next();
  expect(first).toMatchObject({ action: { chosenAt: 7 }, seen: 7 });
  peer.refuse(429, { id: first.id });
  expect(await peer.next()).toEqual(first);
  peer.update(8);
  peer.refuse(409, { id: first.id, error: { code: "stale", message: "Late." } });
  const second = await peer.next();
  expect(second).toMatchObject({ action: { chosenAt: 8 }, seen: 8 });
  peer.update(9);
  peer.send({ type: "ack", id: second.id, seq: 10 });
  peer.send({ type: "update", room: "den", seq: 10, status: "finished", events: [], legal: [] });
  expect(await game).toMatchObject({ seq: 10 });
  expect(await peer.next()).toMatchObject({ type: "unsubscribe" });
});

test("`play` rejects when its connection is closed", async () => {
  const { connection } = await liveRoom();
  const game = connection.play("hall", () => undefined);
  connection.close();
  await expect(game).rejects.toMatchObject({ code: "closed" });
});
