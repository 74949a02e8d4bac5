//! Text that is known to be JSON, as a tree. Numbers keep their digits, which a parser would round.

use crate::serializer::Builder;
use crate::tree::{ARRAY, FALSE, JSON, NULL, OBJECT, STRING, TRUE};

impl Builder {
    pub(crate) fn scan(&mut self, json: &str) {
        let (mut rest, mut open) = (json.as_bytes(), Vec::new());
        while let Some(&first) = rest.first() {
            let token;
            (token, rest) = rest.split_at(token_length(rest));
            match first {
                b'{' => open.push(self.open(OBJECT)),
                b'[' => open.push(self.open(ARRAY)),
                b'}' | b']' => open.pop().into_iter().for_each(|start| self.close(start)),
                b'"' => self.scan_string(token, rest.trim_ascii_start().starts_with(b":")),
                b'n' => self.0.push(NULL),
                b'f' => self.0.push(FALSE),
                b't' => self.0.push(TRUE),
                b'-' | b'0'..=b'9' => self.tagged_text(JSON, token),
                _ => {}
            }
        }
    }

    fn scan_string(&mut self, token: &[u8], is_key: bool) {
        let inner = &token[1..token.len() - 1];
        match (is_key, inner.contains(&b'\\')) {
            (false, false) => self.tagged_text(STRING, inner),
            (false, true) => self.tagged_text(JSON, token),
            (true, false) => self.text(inner),
            (true, true) => self
                .text(serde_json::from_slice::<String>(token).as_ref().map_or(inner, |key| key.as_bytes())),
        }
    }
}

fn token_length(text: &[u8]) -> usize {
    match text[0] {
        b'"' => {
            let mut at = 1;
            while text[at] != b'"' {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        b'-' | b'0'..=b'9' | b'n' | b'f' | b't' => {
            text.iter().position(|byte| b",]} \t\r\n".contains(byte)).unwrap_or(text.len())
        }
        _ => 1,
    }
}
