//! Arithmetic on owned values, for types that implement it on references.

macro_rules! owned_operators {
    ($type:ty) => {
        owned_operators!($type, Add, add);
        owned_operators!($type, Sub, sub);
        owned_operators!($type, Mul, mul);

        impl Neg for $type {
            type Output = $type;
            fn neg(self) -> $type {
                -&self
            }
        }
    };
    ($type:ty, $operator:ident, $method:ident) => {
        impl $operator for $type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                (&self).$method(&other)
            }
        }

        impl $operator<&$type> for $type {
            type Output = $type;
            fn $method(self, other: &$type) -> $type {
                (&self).$method(other)
            }
        }

        impl $operator<$type> for &$type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                self.$method(&other)
            }
        }
    };
}
