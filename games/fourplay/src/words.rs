use std::collections::VecDeque;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use crate::{Letter, Skipped, word_file};

/// From SCOWL: see words/COPYRIGHT. A change to it needs a new name here, and a new rules version.
const BUILT_IN: (&str, &str) = ("scowl-2020.12.07-80", include_str!("../words/words.txt"));
const IS_WORD: u32 = 1 << 31;

/// The words that score.
#[derive(Clone)]
pub struct WordList {
    id: String,
    fingerprint: Option<u32>,
    skipped: Skipped,
    /// The built-in list is indexed on first use, so that it costs a server nothing until someone plays.
    trie: OnceLock<Vec<Node>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has no words of 3 to 8 letters from a to z, one to a line")]
pub struct NoWords;

/// A node's children lie side by side, in order, so a bit count finds one.
#[derive(Clone, Copy, Default)]
struct Node {
    /// A bit for each letter that can follow, and `IS_WORD`.
    letters: u32,
    first_child: u32,
}

/// The indexed list.
#[derive(Clone, Copy)]
pub(crate) struct Trie<'a>(&'a [Node]);

impl WordList {
    pub fn built_in() -> Self {
        Self {
            id: BUILT_IN.0.to_owned(),
            fingerprint: None,
            skipped: Skipped::default(),
            trie: OnceLock::new(),
        }
    }

    /// One word to a line, in any case and order. Accents are folded, and Hunspell's flags are cut.
    /// Lines that could never be on a board are [skipped](Self::skipped).
    pub fn parse(text: &str) -> Result<Self, NoWords> {
        let (words, skipped) = word_file::read(text);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let hash = Sha256::digest(words.join("\n"));
        let fingerprint = Some(u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]));
        let list = Self {
            id: format!("sha256-{}", hex::encode(&hash[..8])),
            fingerprint,
            skipped,
            trie: index(&words).into(),
        };
        if words.is_empty() { Err(NoWords) } else { Ok(list) }
    }

    /// How many words [`parse`](Self::parse) would find, repeats included. It needs no memory for them.
    pub fn count(text: &str) -> usize {
        word_file::words(text, &mut Skipped::default()).count()
    }

    /// What the log calls this list.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn skipped(&self) -> Skipped {
        self.skipped
    }

    /// The memory that the list takes once it is in use.
    pub fn bytes(&self) -> usize {
        size_of_val(self.trie().0) + if self.fingerprint.is_none() { BUILT_IN.1.len() } else { 0 }
    }

    /// `None` for the built-in list.
    pub(crate) fn fingerprint(&self) -> Option<u32> {
        self.fingerprint
    }

    #[inline]
    pub(crate) fn trie(&self) -> Trie<'_> {
        Trie(self.trie.get_or_init(|| index(&Vec::from_iter(BUILT_IN.1.lines()))))
    }
}

impl Trie<'_> {
    /// The length of the longest word that these letters start with, or 0.
    #[inline]
    pub fn longest_word(self, letters: &[Letter]) -> usize {
        let (mut node, mut longest) = (self.0[0], 0);
        for (length, letter) in (1..).zip(letters) {
            let bit = 1 << letter.0;
            if node.letters & bit == 0 {
                break;
            }
            node = self.0[(node.first_child + (node.letters & (bit - 1)).count_ones()) as usize];
            if node.letters & IS_WORD != 0 {
                longest = length;
            }
        }
        longest
    }
}

/// Builds the trie from sorted, distinct words. It is laid out breadth first, so that the nodes near the root,
/// which are read most, stay in the cache.
fn index(words: &[&str]) -> Vec<Node> {
    let (mut nodes, mut queue) = (Vec::new(), VecDeque::from([(words, 0)]));
    while let Some((mut sharing, depth)) = queue.pop_front() {
        let mut node = Node { letters: 0, first_child: (nodes.len() + 1 + queue.len()) as u32 };
        if sharing.first().is_some_and(|word| word.len() == depth) {
            (node.letters, sharing) = (IS_WORD, &sharing[1..]);
        }
        for branch in sharing.chunk_by(|first, second| first.as_bytes()[depth] == second.as_bytes()[depth]) {
            node.letters |= 1 << (branch[0].as_bytes()[depth] - b'a');
            queue.push_back((branch, depth + 1));
        }
        nodes.push(node);
    }
    nodes.shrink_to_fit();
    nodes
}
