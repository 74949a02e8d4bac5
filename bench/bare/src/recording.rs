use serde::Deserialize;

#[derive(Deserialize)]
pub struct Recording {
    pub game: String,
    pub room: String,
    /// Each seat's first update.
    pub first: Vec<String>,
    pub commits: Vec<Commit>,
}

#[derive(Deserialize)]
pub struct Commit {
    /// How many actions it waits for. A timer's commit waits for none.
    pub actions: usize,
    /// Of its last record.
    pub seq: i64,
    pub records: Vec<String>,
    /// By seat.
    pub frames: Vec<String>,
}
