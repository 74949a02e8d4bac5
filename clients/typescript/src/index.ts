export { Api, type ApiOptions } from "./api.js";
export { ClubApi } from "./clubs.js";
export { Connection, type ConnectionOptions } from "./connection.js";
export { ParlorError } from "./error.js";
export type { Socket, SocketConstructor, Timing } from "./link.js";
export type { Choose } from "./play.js";
export type { Liveness, RoomListener, Subscription } from "./subscription.js";
export type * from "./wire.js";
