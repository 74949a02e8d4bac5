// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type AdminAction = { at: Timestamp,
/**
 * Null for the admin token.
 */
by: UserId | null, action: string,
/**
 * What it was done to, such as the id of a user or a room.
 */
subject: string | null,
/**
 * `done`, or the code of the error. Null if it is under way or was cut off.
 */
outcome: string | null, };

export type AdminLog = { actions: Array<LoggedAction>,
/**
 * The `before` of the next page, if there may be one.
 */
next: string | null, };

export type BackupFile = { name: string, made_at: Timestamp, bytes: number, };

export type BackupList = { schedule: BackupSchedule, folder: string,
/**
 * Newest first. Each has been opened and checked.
 */
files: Array<BackupFile>,
/**
 * Why the latest attempt failed, if it did.
 */
last_failure: string | null, };

export type BackupSchedule = {
/**
 * Null means only when an admin asks.
 */
every_hours: number | null, keep: number, };

export type DiskUse = { database_bytes: number, backup_bytes: number, free_bytes: number, };

export type KnownUser = { id: UserId, name: string,
/**
 * Null for a guest.
 */
username: string | null, banned: boolean, admin: boolean, };

export type LoggedAction = { entry: AdminAction,
/**
 * This and the next are null unless the id is that of a user who has not been erased.
 */
by_name: string | null, subject_name: string | null, };

export type NewPassword = { password: string, };

export type Occupant = { id: UserId, name: string, };

export type OpenRoom = { id: RoomId,
/**
 * Null, like `status`, when the room's log cannot be read.
 */
game: string | null, status: Status | null, people: Array<Occupant>, };

export type OpenRooms = { rooms: Array<OpenRoom>,
/**
 * The `after` of the next page, if there is one.
 */
next: RoomId | null, };

export type RoomId = string;

/**
 * In a cluster, the figures are those of the node that answers.
 */
export type ServerStatus = { version: string, uptime_seconds: number, sockets: number, rooms_awake: number,
/**
 * Since the start.
 */
records_stored: number,
/**
 * This and the memory are known on Linux.
 */
cpu_seconds: number | null, memory_bytes: number | null,
/**
 * Null in a cluster.
 */
disk: DiskUse | null,
/**
 * At most 100.
 */
stopped_rooms: Array<StoppedRoom>, registration_code: string | null,
/**
 * The server runs with `--share`, so registration is closed even without a code.
 */
shared: boolean, };

export type Status = "waiting" | "playing" | "finished";

export type StoppedRoom = { id: RoomId, cause: string, };

/**
 * Milliseconds since 1970 began, in UTC.
 */
export type Timestamp = number;

/**
 * A guest or an account, in every room. It is no credential.
 */
export type UserId = string;

export type Users = { users: Array<KnownUser>,
/**
 * The `after` of the next page, if there may be one.
 */
next: UserId | null, };
