//! A set of rows in a few bits each: the gaps between them, in the exponential Golomb code that suits them best.

use crate::state::MAX_ENTITIES;

const ORDER_BITS: u32 = 4;

/// The gap plus this is written with as many zeros before it as it has bits beyond `order + 1`.
fn offset(order: u32) -> u32 {
    1 << order
}

fn length(gap: u32, order: u32) -> u32 {
    2 * (gap + offset(order)).ilog2() + 1 - order
}

/// `rows` rise.
pub fn pack(rows: &[usize]) -> Vec<u8> {
    let gaps = || rows.iter().scan(0, |next, &row| Some((row - std::mem::replace(next, row + 1)) as u32));
    let order =
        (0..1 << ORDER_BITS).min_by_key(|&order| gaps().map(|gap| length(gap, order)).sum::<u32>()).unwrap_or(0);
    let codes = [(order, ORDER_BITS)].into_iter().chain(gaps().map(|gap| (gap + offset(order), length(gap, order))));
    let bits: Vec<u8> =
        codes.flat_map(|(code, len)| (0..len).rev().map(move |bit| (u64::from(code) >> bit & 1) as u8)).collect();
    bits.chunks(8).map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum()).collect()
}

/// It ends where the bits do, or at a row that no game can have.
pub fn unpack(bytes: &[u8]) -> impl Iterator<Item = usize> {
    fn number(bits: &mut impl Iterator<Item = usize>, start: usize, len: usize) -> Option<usize> {
        (0..len).try_fold(start, |sum, _| Some(sum << 1 | bits.next()?))
    }
    let mut bits = bytes.iter().flat_map(|&byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
    let order = number(&mut bits, 0, ORDER_BITS as usize).unwrap_or(0);
    let mut next = 0;
    let rows = std::iter::from_fn(move || {
        let len = order + bits.position(|bit| bit == 1)?;
        let row = next + number(&mut bits, 1, Some(len).filter(|&len| len <= 21)?)? - (1 << order);
        next = row + 1;
        Some(row)
    });
    rows.take_while(|&row| row < MAX_ENTITIES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_thousand_of_a_large_army_come_back_from_under_a_kilobyte() {
        let mut random = fastrand::Rng::with_seed(1);
        for (among, count, most) in [(1000, 1000, 130), (8000, 1000, 640), (32_000, 1000, 900), (MAX_ENTITIES, 3, 12)] {
            let mut rows = random.choose_multiple(0..among, count);
            rows.sort_unstable();
            assert_eq!(unpack(&pack(&rows)).collect::<Vec<_>>(), rows);
            assert!(pack(&rows).len() <= most, "{among}: {}", pack(&rows).len());
        }
        for rows in [&[][..], &[0], &[MAX_ENTITIES - 1], &[0, 1, 2, 3, MAX_ENTITIES - 1]] {
            assert_eq!(unpack(&pack(rows)).collect::<Vec<_>>(), rows);
        }
    }
}
