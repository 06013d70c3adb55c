//! The LZ4 stage: its shared dictionary, and the choice of which blocks to compress.

use rayon::prelude::*;
use tabor_formats::internal::Writer;
use tabor_formats::internal::pack::fast::MAX_LZ4_DICTIONARY_BYTES;

/// A block is stored as it is unless LZ4 saves one part in this many; unpacking takes time.
const MIN_SAVING: usize = 8;
/// The dictionary is made of segments this long, rated by the runs of [`RUN`] bytes in them.
const SEGMENT: usize = 64;
const RUN: usize = 8;
const HASH_BITS: u32 = 18;
/// The dictionary takes at most this share of the sample.
const MAX_SHARE_OF_SAMPLE: usize = 32;

pub fn write_block(block: &[u8], dictionary: &[u8], out: &mut Vec<u8>) {
    let packed = lz4_flex::block::compress_with_dict(block, dictionary);
    let pays = packed.len() < block.len() - block.len() / MIN_SAVING;
    let stored = if pays { &packed } else { block };
    out.count(stored.len() << 1 | usize::from(pays));
    out.extend(stored);
}

fn runs(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let hash = |run: &[u8; RUN]| u64::from_le_bytes(*run).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
    bytes.array_windows().map(move |run| hash(run) as usize)
}

/// The segments whose runs occur in most blocks, or nothing if that does not pay.
/// Each sampled block stands for `scale` of the pack's.
pub fn train(blocks: &[Vec<u8>], scale: usize) -> Vec<u8> {
    // For each run, the number of blocks that have it and the last of them.
    let mut users = vec![(0u32, u32::MAX); 1 << HASH_BITS];
    for (block, number) in blocks.iter().zip(0..) {
        for run in runs(block) {
            users[run] = (users[run].0 + u32::from(users[run].1 != number), number);
        }
    }
    let segments: Vec<&[u8]> = blocks.iter().flat_map(|block| block.chunks_exact(SEGMENT)).collect();
    let wanted = (segments.len() / MAX_SHARE_OF_SAMPLE).clamp(1, MAX_LZ4_DICTIONARY_BYTES / SEGMENT);
    let mut dictionary = Vec::new();
    // The best of each stretch of the sample; the runs that it brings count for nothing afterwards.
    for stretch in segments.chunks(segments.len().div_ceil(wanted).max(1)) {
        let worth = |segment: &[u8]| runs(segment).map(|run| users[run].0.max(1).ilog2()).sum::<u32>();
        let best = stretch.iter().map(|&segment| (worth(segment), segment)).max();
        if let Some((_, segment)) = best.filter(|&(worth, _)| worth as usize > 2 * SEGMENT) {
            for run in runs(segment) {
                users[run].0 = 0;
            }
            dictionary.extend(segment);
        }
    }
    let size_with = |dictionary: &[u8]| {
        let stored = |block: &Vec<u8>| {
            let mut out = Vec::new();
            write_block(block, dictionary, &mut out);
            out.len()
        };
        blocks.par_iter().map(stored).sum::<usize>() * scale + dictionary.len()
    };
    if size_with(&dictionary) < size_with(&[]) { dictionary } else { Vec::new() }
}
