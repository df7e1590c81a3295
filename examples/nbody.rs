//! The n-body task of the Computer Language Benchmarks Game: the Sun and the four giant planets,
//! for 1,000 steps of 0.01 years. The force and the potential of each pair come from one generated
//! unit, simulated cycle by cycle. The task's published energies are -0.169075164 before and
//! -0.169087605 after.

use itertools::Itertools;
use quorad::{Error, Options, Unit, UnitBlock};
use rust_hdl::prelude::{ToBits, simulate};
use std::array::from_fn;
use std::f64::consts::PI;

/// From the positions and masses of the bodies i and j, this gives the force on i and the pair's
/// potential energy.
const PAIR: &str = "dx = xj - xi; dy = yj - yi; dz = zj - zi; \
    inverse = rsqrt(dx^2 + dy^2 + dz^2); binding = mi*mj*inverse; k = binding*inverse^2; \
    fx = k*dx; fy = k*dy; fz = k*dz; potential = -binding";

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

/// What the unit gives for one pair of bodies.
struct Interaction {
    pair: (usize, usize),
    /// The force on the first body. That on the second is its opposite.
    force: Vec3,
    potential: f64,
}

/// The unit of [`PAIR`] for binary64 or binary32, in rust-hdl's simulator.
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

    /// Puts two bodies on the inputs, which are in the order in which [`PAIR`] first names them.
    fn offer(&mut self, i: &Particle, j: &Particle) {
        let ([xi, yi, zi], [xj, yj, zj]) = (i.position, j.position);
        let encode = |x: f64| if BITS == 64 { x.to_bits() } else { (x as f32).to_bits().into() };
        let UnitBlock { a, b, c, d, e, f, g, h, .. } = &mut self.block;
        let operands = [xj, xi, yj, yi, zj, zi, i.mass, j.mass];
        for (input, operand) in [a, b, c, d, e, f, g, h].into_iter().zip(operands) {
            input.next = ToBits::to_bits(encode(operand));
        }
    }

    /// Reads the results, which are those of `pair`.
    fn interaction(&self, pair: (usize, usize)) -> Interaction {
        let decode =
            |y| if BITS == 64 { f64::from_bits(y) } else { f32::from_bits(y as u32).into() };
        let UnitBlock { y, y1, y2, y3, .. } = &self.block;
        let [fx, fy, fz, potential] = [y, y1, y2, y3].map(|result| decode(result.val().to_u64()));
        Interaction { pair, force: [fx, fy, fz], potential }
    }

    /// Sends every pair of bodies down the pipeline, one each cycle.
    fn interactions(&mut self, bodies: &[Particle]) -> Vec<Interaction> {
        let pairs = (0..bodies.len()).tuple_combinations::<(_, _)>().collect_vec();
        let (mut waiting, mut results) = (pairs.iter(), Vec::new());
        while let Some(&oldest) = pairs.get(results.len()) {
            let next = waiting.next();
            self.block.in_valid.next = next.is_some();
            if let Some(&(i, j)) = next {
                self.offer(&bodies[i], &bodies[j]);
            }
            self.tick();
            results.extend(self.block.out_valid.val().then(|| self.interaction(oldest)));
        }
        results
    }

    fn energy(&mut self, bodies: &[Particle]) -> f64 {
        let kinetic: f64 = bodies.iter().map(|body| body.mass * square(body.velocity) / 2.0).sum();
        kinetic + self.interactions(bodies).iter().map(|pair| pair.potential).sum::<f64>()
    }

    /// One step of the symplectic Euler method.
    fn advance(&mut self, bodies: &mut [Particle]) {
        for Interaction { pair: (i, j), force, .. } in self.interactions(bodies) {
            for (at, years) in [(i, YEARS_PER_STEP), (j, -YEARS_PER_STEP)] {
                let Particle { velocity, mass, .. } = &mut bodies[at];
                add_scaled(velocity, force, years / *mass);
            }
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
        let unit = Unit::generate(&options.parse::<Options>()?.with_function(PAIR)?)?;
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
        "pair unit", "energy before", "after", "drift in AU", "cycles", "table bits"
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
