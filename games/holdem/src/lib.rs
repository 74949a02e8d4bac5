//! Texas hold'em.
