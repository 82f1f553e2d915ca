//! Sorting for lists that are never longer than a board has cells.

/// Sorts by insertion, and keeps equal items in their order.
///
/// Each use of the standard sort would add a kilobyte or more to the npm package's download.
pub(crate) fn sort_short<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for unsorted in 1..items.len() {
        let (mut place, own_key) = (unsorted, key(&items[unsorted]));
        while place > 0 && key(&items[place - 1]) > own_key {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..=64 {
            let mut items = Vec::from_iter((0..length).map(|place| (random.u8(..9), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_short(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
