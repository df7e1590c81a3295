//! Builds a shared unit's *latches*, the registers that hold an operand and normalize it.
//!
//! The latch `x` holds the divisor or the only operand, and `n` holds the dividend. All formats use
//! the same registers, with their fractions aligned at the top.
//!
//! A full shifter would be large, and subnormals are rare. So a subnormal's fraction moves left by
//! one *stride* at a time, until its leading one has arrived above the fraction. Only then can the
//! operation start, so the arithmetic never sees a subnormal. The strides are 1, and the powers of
//! 4 up to half of the widest fraction: 1 and 4 for binary32, and also 16 for binary64.

use crate::build::{Circuit, Fixed, Wire, any_of, one_of};
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::{is_asked, unboxed, unpack};
use crate::spec::{Format, Function, Options, Promise, Role, Subnormals};
use itertools::Itertools;

/// One operand. A fixed-point one has only its bits, in `fraction`.
#[derive(Clone, Copy)]
pub struct LatchedOperand<'g> {
    /// Five flags. From the top, they are the sign, zero, infinite, NaN and signalling NaN.
    pub class: Wire<'g>,
    /// The biased exponent. It is in two's complement, because shifting can make it negative.
    pub exponent: Wire<'g>,
    pub fraction: Wire<'g>,
}

/// What a latch would hold after it loads an operand, or after it shifts one by a stride.
#[derive(Clone, Copy)]
pub struct LatchUpdate<'g> {
    pub operand: LatchedOperand<'g>,
    /// After a load, the operand is a subnormal that must be shifted. After a shift, its leading
    /// one has arrived above the fraction.
    pub flag: Wire<'g>,
}

/// What one latch must be able to hold.
pub struct LatchShape {
    /// The latch's name, `x` or `n`.
    pub port: &'static str,
    /// There is one for each of the unit's formats.
    pub formats: Vec<LatchedFormat>,
    exponent_width: u32,
    fraction_width: u32,
}

/// How a latch treats an operand of one format.
pub struct LatchedFormat {
    format: Format,
    /// An operand of this format may be a subnormal that has to be shifted.
    shifts: bool,
    /// The prefix for the names of the signals that load this format.
    scope: Option<String>,
}

/// An operand's registers.
pub struct OperandLatch<'a, 'g> {
    shape: &'a LatchShape,
    /// The registers' present values.
    pub now: LatchedOperand<'g>,
    /// The operand's leading one is still among the fraction's bits.
    pub is_subnormal: Wire<'g>,
}

/// The distances that a fraction can be shifted by at once, the shortest first. They are 1, and the
/// powers of 4 up to half of `fraction_bits`.
fn strides(fraction_bits: u32) -> Vec<u32> {
    let powers = std::iter::successors(Some(1), |stride| Some(4 * stride));
    powers.take_while(|&stride| stride == 1 || 2 * stride <= fraction_bits).collect()
}

/// Returns the bits that each latch takes from the ports `a`, `b` and `op`, in the format that the
/// one-hot `formats` selects. The first latch, `x`, takes the divisor `b`, or `a` if the function
/// has one operand. The second takes the dividend `a`.
pub fn port_operands<'g>(
    options: &Options,
    [a, b, op]: [Option<Wire<'g>>; 3],
    formats: &[Wire<'g>],
) -> Vec<Wire<'g>> {
    let operand =
        |role: Role, bits| unboxed(role.name(), bits, (&options.formats, formats), options);
    let a = operand(Role::A, a.expect("every operation has an operand"));
    let b = b.map(|bits| operand(Role::B, bits));
    latched_ports(options, (a, b), |function| is_asked(a.circuit, op, function, options))
}

/// Does what [`port_operands`] does, for operands whose NaN boxes have been checked.
pub fn latched_ports<'g>(
    options: &Options,
    (a, b): (Wire<'g>, Option<Wire<'g>>),
    asks: impl Fn(Function) -> Wire<'g>,
) -> Vec<Wire<'g>> {
    let Some(b) = b else { return vec![a] };
    let divides = any_of(a.circuit, options.functions().filter(|f| f.is_binary()).map(asks));
    vec![divides.mux(b, a.resized(b.width())).named("x_port"), a]
}

impl LatchShape {
    /// Returns the shape of the latch `x` or `n`, wide enough for all of the unit's formats.
    pub fn new(port: &'static str, options: &Options) -> Self {
        // A promise is what `--range` guarantees of `x`. It may rule out subnormals.
        let latched = |&asked: &Format| {
            let (format, promise) = match port {
                "x" => (options.divisor_format(asked), options.promise(asked)),
                _ => (asked, None),
            };
            let rule =
                promise.map_or(options.subnormals, |p| p.subnormals(format, options.subnormals));
            let shifts = format.is_float() && rule == Subnormals::Keep;
            LatchedFormat { format, shifts, scope: options.format_scope(asked) }
        };
        let formats = options.formats.iter().map(latched).collect_vec();
        // An exponent has a sign bit, and room to go negative by the longest shift.
        let exponent_bits = |latched: &LatchedFormat| match latched.format {
            Format::Float(float) => 1 + float.exponent_bits.max(1 + float.fraction_bits.ilog2()),
            Format::Fixed(_) => 1,
        };
        let fraction_bits = |format: Format| match format {
            Format::Float(float) => float.fraction_bits,
            Format::Fixed(_) => format.width(),
        };
        let exponent_width = formats.iter().map(exponent_bits).fold(0, u32::max);
        let all_formats = formats.iter().map(|latched| latched.format).chain(options.b_format);
        let fraction_width = all_formats.map(fraction_bits).fold(0, u32::max);
        Self { port, formats, exponent_width, fraction_width }
    }

    /// The most shifts that a subnormal takes, in the format with this index.
    pub fn most_shifts(&self, format: usize) -> u32 {
        let LatchedFormat { format: Format::Float(float), shifts: true, .. } = self.formats[format]
        else {
            return 0;
        };
        let strides = strides(self.fraction_width);
        // Each shift takes the longest stride that fits in the distance that is left.
        let step = |(shifts, left), stride| (shifts + left / stride, left % stride);
        let shifts = |distance: u32| strides.iter().rfold((0, distance), step).0;
        (1..=float.fraction_bits).map(shifts).max().unwrap_or(0)
    }

    /// The names of its registers, in the order of [`LatchedOperand::fields`].
    pub fn field_names(&self) -> [String; 3] {
        ["class", "exponent", "fraction"].map(|field| format!("{}_{field}", self.port))
    }

    /// An operand of this shape, with each field made from its name and its width.
    pub fn operand<'g>(&self, make: impl Fn(&str, u32) -> Wire<'g>) -> LatchedOperand<'g> {
        let [class, exponent, fraction] = self.field_names();
        LatchedOperand {
            class: make(&class, 5),
            exponent: make(&exponent, self.exponent_width),
            fraction: make(&fraction, self.fraction_width),
        }
    }

    /// The update that loads a port's `bits`, in the format that the one-hot `formats` selects.
    pub fn loaded<'g>(&self, bits: Wire<'g>, formats: &[Wire<'g>]) -> LatchUpdate<'g> {
        let load = |latched: &LatchedFormat| {
            bits.circuit.scoped(latched.scope.as_deref(), || self.load(bits, latched))
        };
        let loads = formats.iter().zip(self.formats.iter().map(load)).collect_vec();
        let chosen = |field: fn(&LatchUpdate<'g>) -> Wire<'g>| {
            one_of(loads.iter().map(|(asked, load)| (**asked, field(load))))
        };
        LatchUpdate {
            flag: chosen(|load| load.flag),
            operand: LatchedOperand {
                exponent: chosen(|load| load.operand.exponent),
                fraction: chosen(|load| load.operand.fraction),
                class: chosen(|load| load.operand.class),
            },
        }
    }

    /// Splits a port's `bits` into the latch's fields, as an operand of one format.
    fn load<'g>(&self, bits: Wire<'g>, latched: &LatchedFormat) -> LatchUpdate<'g> {
        let LatchShape { port, exponent_width, fraction_width, .. } = *self;
        let (circuit, format) = (bits.circuit, latched.format);
        if let Format::Fixed(_) = format {
            let (class, exponent) = (circuit.zeros(5), circuit.zeros(exponent_width));
            // An integer's format is latched beside it, and its core picks out its bits.
            let width = if format.is_integer() { fraction_width } else { format.width() };
            let fraction = bits.resized(width).top(fraction_width);
            let operand = LatchedOperand { class, exponent, fraction };
            return LatchUpdate { operand, flag: circuit.flag(false) };
        }
        let flushed = unpack(&format!("{port}_port"), bits, format, Subnormals::Flush, None);
        let (Class { sign, zero, infinite, nan, invalid, .. }, fraction) =
            (flushed.class, flushed.fraction());
        // Flushing has classed a subnormal as zero, but has left its fraction.
        let shifts = circuit.flag(latched.shifts);
        let is_subnormal = zero & fraction.any() & shifts;
        is_subnormal.named(&format!("{port}_port_is_subnormal"));
        // A subnormal has the exponent of the smallest normal.
        let lowest = (zero & shifts).resized(exponent_width);
        let operand = LatchedOperand {
            class: circuit.concat(&[sign, zero & !is_subnormal, infinite, nan, invalid]),
            exponent: flushed.exponent.bits.resized(exponent_width) | lowest,
            fraction: fraction.top(fraction_width),
        };
        LatchUpdate { operand, flag: is_subnormal }
    }

    /// What the latch holds of a port's `bits` once any shifting has ended, in the format with this index.
    pub fn settled<'g>(&self, bits: Wire<'g>, format: usize) -> LatchedOperand<'g> {
        let (circuit, latched) = (bits.circuit, &self.formats[format]);
        let LatchUpdate { mut operand, flag } = self.load(bits, latched);
        if latched.shifts {
            let normal = unpack(self.port, bits, latched.format, Subnormals::Keep, None);
            let exponent = normal.exponent.field(0..self.exponent_width as i32);
            operand.exponent = flag.mux(exponent, operand.exponent);
            operand.fraction = normal.fraction().top(self.fraction_width);
        }
        let [class, exponent, fraction] = operand.fields().map(|field| circuit.restarted(field));
        LatchedOperand { class, exponent, fraction }
    }

    /// The update that shifts `now` by the longest stride that does not lose its leading one.
    pub fn shifted<'g>(&self, now: LatchedOperand<'g>) -> LatchUpdate<'g> {
        let LatchedOperand { class, exponent, fraction } = now;
        let (circuit, width) = (class.circuit, fraction.width() as i32);
        // This gives the fraction shifted left, with one more bit on top for the leading one, and
        // the stride as a constant.
        let step = |stride: u32| {
            let fraction = fraction.window(-(stride as i32)..width + 1 - stride as i32);
            (fraction, circuit.constant(stride, exponent.width()))
        };
        let (significand, distance) =
            strides(width as u32).into_iter().fold(step(1), |shorter, stride| {
                let fits = (!fraction.top(stride - 1).any())
                    .named(&format!("{}_can_shift_{stride}", self.port));
                let longer = step(stride);
                (fits.mux(longer.0, shorter.0), fits.mux(longer.1, shorter.1))
            });
        significand.named(&format!("{}_shifted", self.port));
        let fraction = significand.resized(width as u32);
        let operand = LatchedOperand { class, exponent: exponent - distance, fraction };
        LatchUpdate { operand, flag: significand.msb() }
    }
}

impl<'g> LatchedOperand<'g> {
    pub fn fields(self) -> [Wire<'g>; 3] {
        [self.class, self.exponent, self.fraction]
    }

    /// The operand as a number of this format. It is right only once any shifting has ended.
    pub fn unpacked(
        self,
        port: &str,
        format: Format,
        subnormals: Subnormals,
        promise: Option<Promise>,
    ) -> Real<'g> {
        let Format::Float(float) = format else {
            let bits = self.fraction.top(format.width());
            return unpack(port, bits, format, subnormals, promise);
        };
        let range = format.exponents(subnormals).biased(float.bias());
        let class = Class {
            sign: self.class.bit(4),
            zero: self.class.bit(3),
            infinite: self.class.bit(2),
            nan: self.class.bit(1),
            invalid: self.class.bit(0),
            ..Class::positive(self.class.circuit)
        };
        let exponent = Fixed { bits: self.exponent, lsb: 0, range: range.clone() };
        let significand = Significand::one_point(self.fraction.top(float.fraction_bits));
        Real::new(class, (exponent.assume_range(&range), float.bias()), significand).within(promise)
    }
}

impl<'a, 'g> OperandLatch<'a, 'g> {
    /// Makes the registers, which [`Self::connect`] must then drive.
    pub fn new(circuit: &'g Circuit, shape: &'a LatchShape) -> Self {
        let shifts = shape.formats.iter().any(|latched| latched.shifts);
        let is_subnormal = if shifts { circuit.register(1) } else { circuit.flag(false) };
        is_subnormal.described(&format!("{}_is_subnormal", shape.port), "it is being shifted");
        let now = shape.operand(|name, width| circuit.register(width).named(name));
        Self { shape, now, is_subnormal }
    }

    /// Drives the registers. They take `loaded` at an edge that `loads` an operation, and `shifted`
    /// at one that `shifts` a subnormal. Returns each register's name, with its value now and its
    /// value after the next enabled edge.
    pub fn connect(
        &self,
        [loaded, shifted]: [LatchUpdate<'g>; 2],
        [loads, shifts, enable, clear]: [Wire<'g>; 4],
    ) -> [(String, [Wire<'g>; 2]); 3] {
        let Self { shape, now, is_subnormal } = *self;
        let (circuit, port) = (enable.circuit, shape.port);
        if !is_subnormal.is_never() {
            // A shift that takes several cycles gives a valid flag only in its last.
            let takes_one_cycle = shifts.signal() == is_subnormal.signal();
            let arrives = if takes_one_cycle { shifted.flag } else { shifts & shifted.flag };
            let next = loads & loaded.flag | is_subnormal & !arrives;
            circuit.drive(is_subnormal, next.named(&format!("{port}_needs_shift")), enable, clear);
        }
        let changes = (loads | shifts).named(&format!("{port}_changes"));
        let connect = |register: Wire<'g>, name: String, next: Wire<'g>, changes: Wire<'g>| {
            let next = next.named(&format!("next_{name}"));
            let loads = (changes & enable).named(&format!("{name}_loads"));
            circuit.drive(register, next, loads, circuit.flag(false));
            let ahead = changes.mux(next, register).named(&format!("{name}_ahead"));
            (name, [register, ahead])
        };
        let next_exponent = shifts.mux(shifted.operand.exponent, loaded.operand.exponent);
        let next_fraction = shifts.mux(shifted.operand.fraction, loaded.operand.fraction);
        let [class, exponent, fraction] = shape.field_names();
        [
            connect(now.class, class, loaded.operand.class, loads),
            connect(now.exponent, exponent, next_exponent, changes),
            connect(now.fraction, fraction, next_fraction, changes),
        ]
    }
}
