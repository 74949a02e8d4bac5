//! Durable record streams and keyed values.
