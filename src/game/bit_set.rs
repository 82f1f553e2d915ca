//! What all sets that are kept in the bits of a `u64` have in common.

/// The indices of the bits that are set in a number, ascending.
#[derive(Clone)]
pub(crate) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as u8;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// Gives a wrapper of a `u64` the set operators `|`, `&`, `^`, `-` and `!`, and their assignments.
macro_rules! set_operators {
    ($set:ident) => {
        set_operators!($set, BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
        set_operators!($set, BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
        set_operators!($set, BitXor, bitxor, BitXorAssign, bitxor_assign, |a, b| a ^ b);
        set_operators!($set, Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

        impl std::ops::Not for $set {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }
    };
    (
        $set:ident, $operator:ident, $method:ident, $assignment:ident, $assign:ident,
        |$left:ident, $right:ident| $bits:expr
    ) => {
        impl std::ops::$operator for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self($right): Self) -> Self {
                let Self($left) = self;
                Self($bits)
            }
        }

        impl std::ops::$assignment for $set {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$operator::$method(*self, other);
            }
        }
    };
}

pub(crate) use set_operators;
