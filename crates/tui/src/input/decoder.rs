//! Turns each read of a Unix terminal into keys, and decides which escape bytes are the Esc key.

use std::time::Instant;

use super::{Framer, Key, Press};

/// The most bytes in one read that are believed to have been typed. A longer read is part of a
/// burst, which may have been cut anywhere, so an escape byte at its end need not be the Esc key.
const LONGEST_TYPED_READ: usize = 64;

#[derive(Default)]
pub(crate) struct Decoder {
    framer: Framer,
    /// Whether the last byte is an escape byte whose meaning is not yet known.
    is_esc_pending: bool,
}

impl Decoder {
    /// Returns the keys that one read completes. `decode` gives the key of a whole frame.
    pub(crate) fn presses(
        &mut self,
        read: &[u8],
        now: Instant,
        decode: impl Fn(&[u8]) -> Option<Key>,
    ) -> Vec<Press> {
        let esc = Press {
            key: Key::Esc,
            began: now,
        };
        let mut presses = Vec::new();
        for &byte in read {
            let key = self.framer.push_raw(byte, now).and_then(&decode);
            // An escape byte that opens no sequence was the Esc key. That is common under tmux,
            // which holds Esc back for a while and then sends it with the next key.
            if self.is_esc_pending && !self.framer.is_in_sequence() {
                presses.push(esc);
            }
            let began = self.framer.frame_began.unwrap_or(now);
            presses.extend(key.map(|key| Press { key, began }));
            self.is_esc_pending = self.framer.ends_in_escape();
        }
        // An escape byte that ends a short read is given as Esc now, so that Esc has no delay.
        if self.is_esc_pending && read.len() <= LONGEST_TYPED_READ {
            presses.push(esc);
            self.is_esc_pending = false;
        }
        presses
    }
}
