//! A fuzzer never gets past a checksum or a length. So its input is plain pieces with a mark between them, and a sound file
//! is built round those.

use tabor_formats::internal::{Container, FileKind, Tag};

const MARK: &[u8] = b"\xfe\xfd\xfc";

pub fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(end) = input.windows(MARK.len()).position(|bytes| bytes == MARK) {
        pieces.push(&input[..end]);
        input = &input[end + MARK.len()..];
    }
    pieces.push(input);
    pieces
}

pub fn join(pieces: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    pieces.into_iter().collect::<Vec<_>>().join(MARK)
}

/// From a magic, and sections that each start with their tag. Input that is one piece is taken as a file itself.
pub fn to_container(input: &[u8]) -> Vec<u8> {
    let pieces = split(input);
    let Some((&magic, _)) = pieces[0].split_first_chunk().filter(|_| pieces.len() > 1) else { return input.to_vec() };
    let sections: Vec<(Tag, &[u8])> =
        pieces[1..].iter().filter_map(|piece| piece.split_first_chunk()).map(|(tag, body)| (*tag, body)).collect();
    Container::write(&FileKind { name: "", magic, version: 1, tags: &[] }, &[], &sections)
}

/// The file as it is, and in pieces.
pub fn seeds_of(file: Vec<u8>) -> [Vec<u8>; 2] {
    let count = usize::from(file[6]);
    let mut pieces = vec![file[..4].to_vec()];
    let mut start = 12 + 16 * count;
    for entry in file[8..].chunks(16).take(count) {
        let [stored, inflated] =
            [4, 8].map(|at| u32::from_le_bytes(*entry[at..].first_chunk().expect("an entry")) as usize);
        let body = &file[start..start + stored];
        let body = if inflated > 0 {
            miniz_oxide::inflate::decompress_to_vec(body).expect("it is sound")
        } else {
            body.to_vec()
        };
        pieces.push([&entry[..4], &body].concat());
        start += stored;
    }
    [file, join(pieces)]
}
