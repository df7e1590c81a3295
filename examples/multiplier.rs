//! A 3-stage 55x55 multiplier inside a rust-hdl design of your own, which adds a third operand to
//! the product as it comes out. Run with `--verilog` to print the whole design instead.

use quorad::{Error, Multiplier, MultiplierBlock};
use rust_hdl::prelude::*;

const STAGES: usize = 3;

#[derive(LogicBlock)]
struct MultiplyAdd {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, Bits<55>>,
    pub b: Signal<In, Bits<55>>,
    pub c: Signal<In, Bits<110>>,
    pub y: Signal<Out, Bits<110>>,
    multiplier: MultiplierBlock<55, 55, 110>,
}

impl Logic for MultiplyAdd {
    #[hdl_gen]
    fn update(&mut self) {
        self.multiplier.clk.next = self.clock.val();
        self.multiplier.a.next = self.a.val();
        self.multiplier.b.next = self.b.val();
        self.y.next = self.multiplier.y.val() + self.c.val();
    }
}

impl MultiplyAdd {
    fn new() -> Result<Self, Error> {
        let mut design = Self {
            clock: Signal::default(),
            a: Signal::default(),
            b: Signal::default(),
            c: Signal::default(),
            y: Signal::default(),
            multiplier: Multiplier::generate("55x55:3", "ecp5", false)?.block()?,
        };
        design.connect_all();
        Ok(design)
    }

    /// `a * b + c` for each pair of factors, of which one enters in every cycle.
    fn run(&mut self, factors: &[(u64, u64)], c: u64) -> Vec<u128> {
        self.c.next = c.to_bits();
        let outputs = factors.iter().chain(&[(0, 0); STAGES - 1]).map(|(a, b)| {
            (self.a.next, self.b.next) = (a.to_bits(), b.to_bits());
            for level in [false, true] {
                self.clock.next = level.into();
                assert!(simulate(self, 20));
            }
            self.y.val().to_u128()
        });
        outputs.collect::<Vec<_>>().split_off(STAGES - 1)
    }
}

const LARGEST: u64 = (1 << 55) - 1;
const FACTORS: [(u64, u64); 4] = [(6, 7), (LARGEST, LARGEST), (0, LARGEST), (1 << 54, 3)];

fn main() -> Result<(), Error> {
    let mut design = MultiplyAdd::new()?;
    if std::env::args().any(|argument| argument == "--verilog") {
        print!("{}", generate_verilog(&design));
        return Ok(());
    }
    for ((a, b), y) in FACTORS.iter().zip(design.run(&FACTORS, 1)) {
        println!("{a} * {b} + 1 = {y}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use quorad_sim::external::{ICARUS, VVP};
    use quorad_sim::operands::Random;

    #[test]
    fn each_product_is_exact_three_cycles_later() {
        let mut random = Random::new(1, 55);
        let random = (0..500).map(|_| (random.bits(55) as u64, random.bits(55) as u64));
        let factors: Vec<_> = FACTORS.into_iter().chain(random).collect();
        let exact = factors.iter().map(|&(a, b)| u128::from(a) * u128::from(b) + 9);
        assert_eq!(MultiplyAdd::new().unwrap().run(&factors, 9), exact.collect::<Vec<_>>());
    }

    #[test]
    fn the_exported_design_runs_in_icarus() {
        let bench = "module bench;
            reg clock = 0; reg [54:0] a = 0; wire [109:0] y;
            top dut(.clock(clock), .a(a), .b(a), .c(110'd9), .y(y));
            initial begin
                #1 a = ~a;
                repeat (3) begin #1 clock = 1; #1 clock = 0; a = 0; end
                $display(\"%0d\", y);
            end
        endmodule";
        let folder = tempfile::tempdir().unwrap();
        let verilog = generate_verilog(&MultiplyAdd::new().unwrap()) + bench;
        std::fs::write(folder.path().join("all.v"), verilog).unwrap();
        ICARUS.run(folder.path(), &["-g2005", "-o", "all", "all.v"]).unwrap();
        let exact = u128::from(LARGEST).pow(2) + 9;
        assert_eq!(VVP.run(folder.path(), &["all"]).unwrap().trim(), exact.to_string());
    }

    #[test]
    fn a_block_of_the_wrong_width_names_the_right_one() {
        let multiplier = Multiplier::generate("24x17:2", "xc7", true).unwrap();
        let block: Result<MultiplierBlock<24, 17, 40>, _> = multiplier.block();
        assert!(block.err().unwrap().to_string().contains("MultiplierBlock<24, 17, 41>"));
    }
}
