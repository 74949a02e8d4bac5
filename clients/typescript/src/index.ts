export { Api, type ApiOptions } from "./api";
export { Connection, type ConnectionOptions } from "./connection";
export { ParlorError } from "./error";
export type { Socket, SocketConstructor, Timing } from "./link";
export type { Liveness, RoomListener, Subscription } from "./subscription";
export type * from "./wire";
