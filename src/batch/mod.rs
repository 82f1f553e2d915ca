//! Files of positions: verify and export.
