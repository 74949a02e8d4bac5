//! What the admins' routes take and give.

use std::collections::BTreeMap;

use parlor_core::Timestamp;
use parlor_directory::{AdminAction, BackupSchedule};
use parlor_lobby::RoomId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In a cluster, the figures are those of the node that answers.
#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct ServerStatus {
    pub version: String,
    pub uptime_seconds: f64,
    pub sockets: usize,
    pub rooms_awake: usize,
    /// Since the start.
    pub records_stored: u64,
    /// This and the memory are known on Linux.
    pub cpu_seconds: Option<f64>,
    pub memory_bytes: Option<u64>,
    /// Null in a cluster.
    pub disk: Option<DiskUse>,
    /// At most 100.
    pub stopped_rooms: Vec<StoppedRoom>,
    pub registration_code: Option<String>,
    /// The server runs with `--share`, so registration is closed even without a code.
    pub shared: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct DiskUse {
    pub database_bytes: u64,
    pub backup_bytes: u64,
    pub free_bytes: u64,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct StoppedRoom {
    pub id: RoomId,
    pub cause: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct RegistrationChange {
    /// Null opens registration.
    #[serde(deserialize_with = "Option::deserialize")]
    pub code: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Role {
    pub admin: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct AdminLog {
    pub actions: Vec<LoggedAction>,
    /// The `before` of the next page, if there may be one.
    pub next: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct LoggedAction {
    pub entry: AdminAction,
    /// This and the next are null unless the id is that of a user who has not been erased.
    pub by_name: Option<String>,
    pub subject_name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Upload {
    /// In Base64, by path: one module, or the files of a built folder.
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct BackupList {
    pub schedule: BackupSchedule,
    pub folder: String,
    /// Newest first. Each has been opened and checked.
    pub files: Vec<BackupFile>,
    /// Why the latest attempt failed, if it did.
    pub last_failure: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub(crate) struct BackupFile {
    pub name: String,
    pub made_at: Timestamp,
    pub bytes: u64,
}

#[cfg(test)]
#[test]
fn typescript_types_are_current() {
    use parlor_directory::wire::{NewPassword, Users};

    let types = parlor_core::typescript::Declarations::default().with::<ServerStatus>().with::<AdminLog>();
    let types =
        types.with::<BackupList>().with::<Users>().with::<NewPassword>().with::<parlor_host::OpenRooms>();
    types.assert_current("../../web/src/admin/types.ts");
}
