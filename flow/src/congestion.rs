//! Telling from nextpnr's log that routing will never end. The router itself does not give up.

/// The router is stuck after this many iterations in which its backlog has not shrunk by a quarter. A design that
/// routes takes one to a few iterations for each of its arcs, of which a full chip has some 20,000.
const PATIENCE: u64 = 30_000;

/// The arcs that are left, once routing has begun.
pub fn arcs_left(log: &str) -> Option<u64> {
    log.lines().rev().find_map(progress).map(|(_, left)| left)
}

/// The arcs that are left, if the router is stuck. It goes by iterations, so every machine agrees.
pub fn arcs_left_if_stuck(log: &str) -> Option<u64> {
    let (mut fewest, mut since) = (u64::MAX, 0);
    for (iteration, left) in log.lines().filter_map(progress) {
        if left < fewest - fewest / 4 {
            (fewest, since) = (left, iteration);
        } else if iteration > since + PATIENCE {
            return Some(left);
        }
    }
    None
}

/// The iteration and the arcs left in a row such as `Info:  1000 |  81  843 |  81  843 |  781|  0.63  0.63|`.
fn progress(row: &str) -> Option<(u64, u64)> {
    let mut cells = row.strip_prefix("Info:")?.split('|').map(|cell| cell.trim().parse().ok());
    Some((cells.next()??, cells.nth(2)??))
}

#[test]
fn a_backlog_that_creeps_is_stuck_and_one_that_shrinks_steadily_is_not() {
    let log = |left: fn(u64) -> u64| -> String {
        (1..=90)
            .map(|batch| format!("Info: {:10} | 8 9 | 8 9 | {:9}| 0.63 0.63|\n", 1000 * batch, left(batch)))
            .collect()
    };
    assert_eq!(arcs_left(&log(|batch| 9000 - 45 * batch)), Some(9000 - 45 * 90));
    assert_eq!(arcs_left_if_stuck(&log(|batch| 9000 - 100 * batch)), None);
    assert_eq!(arcs_left_if_stuck(&log(|batch| 9000 - 45 * batch)), Some(9000 - 45 * 32));
}
