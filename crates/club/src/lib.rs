//! A club: who belongs to it, and the books that follow from its nights and payments.
//!
//! Nights are never changed. Merges, seasons and nights that are left out are applied when the books are read,
//! so each of them can be undone.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod balances;
mod books;
mod change;
mod club;
mod csv;
mod night;
mod payment;
mod people;
mod seasons;
mod settings;
mod standings;
mod statistics;
mod units;

pub use balances::{Balance, Balances, Debt};
pub use books::{Books, Selection};
pub use change::ClubChange;
pub use club::{Club, ClubRole};
pub use csv::CsvFile;
pub use night::{Night, NightResult};
pub use payment::{NewPayment, Payment};
pub use people::{Person, UserNames};
pub use seasons::Season;
pub use settings::{SavedSettings, SettingsChange, SettingsList};
pub use standings::{Standing, Standings};
pub use statistics::{Statistic, StatisticKind};
