//! Any text as moves, queues or a grid. What is accepted must read the same when written plainly.

#![no_main]

use std::sync::LazyLock;

use arrange_line::{Keep, Limits, Numbering, Rules, Setup, Side, Vanish};

static GAMES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let larger = [(3, 3, 3), (4, 4, 4), (32, 2, 3), (1, 9, 3)].map(|(width, height, keep)| {
        Rules::new(width, height, 3, Keep::Marks(keep), Vanish::AfterPlace).unwrap()
    });
    [arrange_line_fuzz::small_games(), larger.into()].concat()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [game, flags, text @ ..] = bytes else { return };
    let rules = &GAMES[usize::from(*game) % GAMES.len()];
    let text = String::from_utf8_lossy(text);
    let mut parts = text.split('\0').map(str::to_owned);
    let side = |bits: u8| [None, None, Some(Side::X), Some(Side::O)][usize::from(bits & 3)];

    let mut setup = Setup::default();
    if flags & 1 != 0 {
        setup.grid = parts.next();
    }
    if flags & 64 != 0 {
        setup.text = parts.next();
    }
    setup.moves = parts.next().unwrap_or_default();
    (setup.x, setup.o) = (parts.next(), parts.next());
    (setup.turn, setup.first) = (side(flags >> 2), side(flags >> 4));
    setup.numbering = if flags & 2 == 0 { Numbering::FromOne } else { Numbering::FromZero };
    setup.notes(rules);
    let Ok(game) = setup.game(rules, Limits::default()) else { return };

    let written = |cells: &[_]| Numbering::FromOne.join(cells, " ");
    let mut plain = Setup::from_moves(&written(game.moves()));
    plain.x = Some(written(&game.start().queue(Side::X)));
    plain.o = Some(written(&game.start().queue(Side::O)));
    plain.turn = Some(game.start().turn());
    assert_eq!(plain.game(rules, Limits::default()).unwrap().position(), game.position());
});
