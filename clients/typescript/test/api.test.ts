import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Api } from "../src";

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const onUnauthorized = vi.fn();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { api: new Api({ url, token: "secret", onUnauthorized }), onUnauthorized };
}

test("sends the token in a header, and escapes the room's id", async () => {
  const { api } = await serve((request, response) => {
    const { url, headers } = request;
    void json(request).then((body) => response.end(JSON.stringify([url, headers.authorization, body])));
  });
  expect(await api.join("a/b", "key")).toEqual([
    "/api/v1/rooms/a%2Fb/join",
    "Bearer secret",
    { invite: "key" },
  ]);
});

test("a 401 discredits the token, unless it is about a password", async () => {
  const error = { code: "unauthorized", message: "No." };
  const { api, onUnauthorized } = await serve((_, response) =>
    response.writeHead(401).end(JSON.stringify({ error })),
  );
  await expect(api.logIn({ username: "ada", password: "wrong" })).rejects.toMatchObject(error);
  expect(onUnauthorized).not.toHaveBeenCalled();
  await expect(api.me()).rejects.toMatchObject({ status: 401, temporary: false });
  expect(onUnauthorized).toHaveBeenCalledOnce();
});

test.each<[string, RequestListener]>([
  ["bad_answer", (_, response) => response.writeHead(502).end("<h1>Bad gateway</h1>")],
  ["unreachable", (request) => request.socket.destroy()],
])("a failure on the way is temporary: %s", async (code, listener) => {
  const { api } = await serve(listener);
  await expect(api.games()).rejects.toMatchObject({ code, temporary: true });
});
