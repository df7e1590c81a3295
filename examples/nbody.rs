//! The n-body task of the Computer Language Benchmarks Game: the Sun and the four giant planets,
//! for 1,000 steps of 0.01 years. Every 1/sqrt comes from a generated unit, simulated cycle by
//! cycle. The task's published energies are -0.169075164 before and -0.169087605 after.

use itertools::Itertools;
use quorad::{Error, Unit, UnitBlock};
use rust_hdl::prelude::{ToBits, simulate};
use std::array::from_fn;
use std::f64::consts::PI;

const STEPS: usize = 1_000;
const YEARS_PER_STEP: f64 = 0.01;
const DAYS_PER_YEAR: f64 = 365.24;
/// In astronomical units and years, with a gravitational constant of 1.
const SOLAR_MASS: f64 = 4.0 * PI * PI;

/// The task's Jupiter, Saturn, Uranus and Neptune: position in AU, AU per day, and solar masses.
const PLANETS: [([f64; 3], [f64; 3], f64); 4] = [
    (
        [4.841431442464721, -1.1603200440274284, -0.10362204447112311],
        [0.001660076642744037, 0.007699011184197404, -0.0000690460016972063],
        0.0009547919384243266,
    ),
    (
        [8.34336671824458, 4.124798564124305, -0.4035234171143214],
        [-0.002767425107268624, 0.004998528012349172, 0.00002304172975737639],
        0.0002858859806661308,
    ),
    (
        [12.894369562139131, -15.111151401698631, -0.22330757889265573],
        [0.002964601375647616, 0.0023784717395948095, -0.00002965895685402376],
        0.00004366244043351563,
    ),
    (
        [15.379697114850917, -25.919314609987964, 0.17925877295037118],
        [0.002680677724903893, 0.001628241700382423, -0.00009515922545197159],
        0.00005151389020466115,
    ),
];

type Vec3 = [f64; 3];

struct Particle {
    position: Vec3,
    velocity: Vec3,
    mass: f64,
}

fn square(vector: Vec3) -> f64 {
    vector.iter().map(|x| x * x).sum()
}

fn difference(a: Vec3, b: Vec3) -> Vec3 {
    from_fn(|axis| a[axis] - b[axis])
}

fn add_scaled(to: &mut Vec3, vector: Vec3, scale: f64) {
    *to = from_fn(|axis| to[axis] + vector[axis] * scale);
}

/// The Sun moves so that the whole has no momentum.
fn solar_system() -> Vec<Particle> {
    let mut bodies = vec![Particle { position: [0.0; 3], velocity: [0.0; 3], mass: SOLAR_MASS }];
    for (position, per_day, mass) in PLANETS {
        let velocity = per_day.map(|speed| speed * DAYS_PER_YEAR);
        add_scaled(&mut bodies[0].velocity, velocity, -mass);
        bodies.push(Particle { position, velocity, mass: mass * SOLAR_MASS });
    }
    bodies
}

/// An rsqrt unit for binary64 or binary32, in rust-hdl's simulator.
struct Hardware<const BITS: usize> {
    block: UnitBlock<BITS>,
    cycles: u64,
}

impl<const BITS: usize> Hardware<BITS> {
    fn new(unit: &Unit) -> Result<Self, Error> {
        let mut hardware = Self { block: unit.block()?, cycles: 0 };
        hardware.block.rst.next = true;
        hardware.tick();
        hardware.block.rst.next = false;
        Ok(hardware)
    }

    /// Lets the inputs settle with the clock low, then raises it.
    fn tick(&mut self) {
        for level in [false, true] {
            self.block.clk.next = level.into();
            assert!(simulate(&mut self.block, 10));
        }
        self.cycles += 1;
    }

    /// Sends the operands down the pipeline, one each cycle.
    fn rsqrt(&mut self, operands: &[f64]) -> Vec<f64> {
        let encode = |x: f64| if BITS == 64 { x.to_bits() } else { (x as f32).to_bits().into() };
        let decode =
            |y| if BITS == 64 { f64::from_bits(y) } else { f32::from_bits(y as u32).into() };
        let (mut waiting, mut results) = (operands.iter(), Vec::new());
        while results.len() < operands.len() {
            let operand = waiting.next();
            self.block.in_valid.next = operand.is_some();
            self.block.a.next = ToBits::to_bits(operand.map_or(0, |&x| encode(x)));
            self.tick();
            results.extend(self.block.out_valid.val().then(|| decode(self.block.y.val().to_u64())));
        }
        results
    }

    /// Each pair of bodies, the vector between them, and the inverse of its length.
    fn pairs(&mut self, bodies: &[Particle]) -> Vec<((usize, usize), Vec3, f64)> {
        let pairs = (0..bodies.len()).tuple_combinations::<(_, _)>().collect_vec();
        let between = |&(i, j): &(usize, usize)| difference(bodies[i].position, bodies[j].position);
        let inverses = self.rsqrt(&pairs.iter().map(between).map(square).collect_vec());
        pairs.iter().zip(inverses).map(|(pair, inverse)| (*pair, between(pair), inverse)).collect()
    }

    fn energy(&mut self, bodies: &[Particle]) -> f64 {
        let kinetic: f64 = bodies.iter().map(|body| body.mass * square(body.velocity) / 2.0).sum();
        let binding = |((i, j), _, inverse): ((usize, usize), _, f64)| {
            bodies[i].mass * bodies[j].mass * inverse
        };
        kinetic - self.pairs(bodies).into_iter().map(binding).sum::<f64>()
    }

    /// One step of the symplectic Euler method.
    fn advance(&mut self, bodies: &mut [Particle]) {
        for ((i, j), between, inverse) in self.pairs(bodies) {
            let pull = YEARS_PER_STEP * inverse * inverse * inverse;
            let (mass_i, mass_j) = (bodies[i].mass, bodies[j].mass);
            add_scaled(&mut bodies[i].velocity, between, -mass_j * pull);
            add_scaled(&mut bodies[j].velocity, between, mass_i * pull);
        }
        for body in bodies {
            add_scaled(&mut body.position, body.velocity, YEARS_PER_STEP);
        }
    }
}

struct Simulation {
    options: String,
    energies: [f64; 2],
    bodies: Vec<Particle>,
    cycles: u64,
    table_bits: u64,
}

impl Simulation {
    fn new<const BITS: usize>(accuracy: &str) -> Result<Self, Error> {
        let options = format!("--format binary{BITS} --accuracy {accuracy}");
        let unit = Unit::generate(&format!("--op rsqrt {options}").parse()?)?;
        let (mut hardware, mut bodies) = (Hardware::<BITS>::new(&unit)?, solar_system());
        let before = hardware.energy(&bodies);
        (0..STEPS).for_each(|_| hardware.advance(&mut bodies));
        let energies = [before, hardware.energy(&bodies)];
        Ok(Self {
            options,
            energies,
            bodies,
            cycles: hardware.cycles,
            table_bits: unit.table_bits(),
        })
    }

    /// How far any body ends from its place in another run, in AU.
    fn drift(&self, other: &Self) -> f64 {
        let apart =
            |(a, b): (&Particle, &Particle)| square(difference(a.position, b.position)).sqrt();
        self.bodies.iter().zip(&other.bodies).map(apart).fold(0.0, f64::max)
    }
}

fn main() -> Result<(), Error> {
    let runs = [
        Simulation::new::<64>("faithful")?,
        Simulation::new::<64>("36bits")?,
        Simulation::new::<32>("faithful")?,
        Simulation::new::<32>("14bits")?,
        Simulation::new::<32>("8bits")?,
    ];
    println!(
        "{:40}{:>14}{:>14}{:>12}{:>8}{:>12}",
        "rsqrt", "energy before", "after", "drift in AU", "cycles", "table bits"
    );
    for run @ Simulation { options, energies: [before, after], cycles, table_bits, .. } in &runs {
        println!(
            "{options:40}{before:14.9}{after:14.9}{:12.1e}{cycles:8}{table_bits:12}",
            run.drift(&runs[0])
        );
    }
    Ok(())
}

#[test]
fn binary64_gives_the_published_energies_and_narrower_units_drift() -> Result<(), Error> {
    let wide = Simulation::new::<64>("faithful")?;
    assert_eq!(
        wide.energies.map(|energy| format!("{energy:.9}")),
        ["-0.169075164", "-0.169087605"]
    );
    let (single, rough) = (
        Simulation::new::<32>("faithful")?.drift(&wide),
        Simulation::new::<32>("8bits")?.drift(&wide),
    );
    assert!(0.0 < single && single < 1e-5 && rough > 100.0 * single, "{single} {rough}");
    Ok(())
}
