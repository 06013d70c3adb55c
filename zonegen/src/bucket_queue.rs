//! A priority queue for small whole numbers, with hardly a branch. Of equals, the last in is the first out.

use std::hint::select_unpredictable;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct BucketQueue<T> {
    /// A bit for each bucket that holds anything.
    filled: Vec<u64>,
    /// The last item of each bucket that does.
    last: Vec<u32>,
    /// Every item since the queue was cleared, with the one before it in its bucket.
    items: Vec<(T, u32)>,
    /// No word of `filled` before this one has a bit set.
    first_word: usize,
    /// Nor has this one, or any after it.
    end_word: usize,
}

impl<T: Copy> BucketQueue<T> {
    /// A branch round a plain push would be taken at random.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, bucket: u32, item: T) {
        let word = bucket as usize / 64;
        if word >= self.end_word {
            self.grow(word + 1);
        }
        let bit = 1 << (bucket % 64);
        let count = self.items.len();
        let last = &mut self.last[bucket as usize];
        self.items.push((item, select_unpredictable(self.filled[word] & bit != 0, *last, NONE)));
        self.items.truncate(count + usize::from(is_wanted));
        *last = select_unpredictable(is_wanted, count as u32, *last);
        self.filled[word] |= bit * u64::from(is_wanted);
        self.first_word = self.first_word.min(word);
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.end_word = words;
        self.filled.resize(self.filled.len().max(words), 0);
        self.last.resize(64 * self.filled.len(), NONE);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        while *self.filled[..self.end_word].get(self.first_word)? == 0 {
            self.first_word += 1;
        }
        let word = &mut self.filled[self.first_word];
        let bucket = 64 * self.first_word + word.trailing_zeros() as usize;
        let (item, before) = self.items[self.last[bucket] as usize];
        self.last[bucket] = before;
        *word &= *word - u64::from(before == NONE);
        Some((bucket as u32, item))
    }

    /// Empties the queue, and gives every item that it has held since it was last cleared.
    pub fn clear(&mut self) -> impl Iterator<Item = T> {
        self.filled[..self.end_word].fill(0);
        self.first_word = 0;
        self.end_word = 0;
        self.items.drain(..).map(|(item, _)| item)
    }
}
