// This is the entry point for Node, whose version 20 has no WebSocket of its own.
import { WebSocket } from "ws";
import { Connection as AnyConnection, type ConnectionOptions } from "./connection.js";

export * from "./index.js";

export class Connection extends AnyConnection {
  constructor(options: ConnectionOptions) {
    super({ ...options, WebSocket: options.WebSocket ?? WebSocket });
  }
}
