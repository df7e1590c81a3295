//! The adapter in `fpnew_opgroup_multifmt_slice`, which cuts vectors into lanes of dividers.

use super::{CVFPU, OLD_CVFPU, Workspace};
use crate::{options, unit};
use itertools::Itertools;
use quorad_hdl::Operation;
use quorad_sim::operands::{Random, Samples};
use quorad_sim::reference::Reference;

const RECORDS: u32 = 1500;
/// In the order of `fp_format_e`.
const FORMATS: [&str; 5] = ["binary32", "binary64", "binary16", "e5m2", "bfloat16"];

/// The parameters of a slice.
#[derive(Clone, Copy)]
struct Slice {
    width: u32,
    formats: &'static str,
    has_vectors: bool,
    /// Otherwise it has `fpnew_divsqrt_th_32`.
    is_multi: bool,
    registers: (u32, &'static str),
}

const CV32E40P: Slice = Slice {
    width: 32,
    formats: "binary32",
    has_vectors: false,
    is_multi: false,
    registers: (1, "AFTER"),
};
const MULTI: Slice = Slice { is_multi: true, ..CV32E40P };

impl Slice {
    /// Lines of `record_t`.
    fn records(self, has_masks: bool) -> String {
        let options = options(&format!("--adapter cvfpu --format {}", self.formats));
        let (samples, reference) = (Samples::new(&options, 1), Reference::new(&options));
        let mut cases = (0..).map(|index| samples.case(index));
        let mut random = Random::new(2, 0);
        let record = |_| {
            let first = cases.next().unwrap();
            let format = options.formats[usize::from(first.format)];
            let code = FORMATS.iter().position(|name| *name == format.to_string()).unwrap();
            let is_vector = self.has_vectors && random.one_in(2);
            let boxed = if !is_vector && random.one_in(8) { random.up_to(2) } else { 3 };
            let mask = if has_masks && random.one_in(4) { random.bits(8) } else { 0xff };
            let (mut a, mut b, mut y, mut flags) = (random.bits(64), random.bits(64), !0, 0);
            for lane in 0..if is_vector { self.width / format.width() } else { 1 } {
                let lane_case = cases.find(|case| case.format == first.format).unwrap();
                let put = |word: u128, value: u128| {
                    let shift = lane * format.width();
                    word & !(format.mask() << shift) | (value & format.mask()) << shift
                };
                (a, b) = (put(a, lane_case.operands[0]), put(b, lane_case.operands[1]));
                let seen = |value, bit: u32| if boxed & bit == 0 { format.mask() } else { value };
                let case = first.with_operands(&[
                    seen(lane_case.operands[0], 1),
                    seen(lane_case.operands[1], 2),
                ]);
                let outcome = reference.outcomes(&case).next().unwrap();
                y = put(y, outcome.results[0]);
                flags |= if mask >> lane & 1 == 1 { outcome.flags } else { 0 };
            }
            let [is_sqrt, is_vector] = [first.op != Operation::DIV, is_vector].map(u8::from);
            let (mode, y) = (first.mode as u8, y as u64);
            format!(
                "{is_sqrt}{code}{mode}{is_vector}{boxed}{mask:02x}{flags:02x}{a:016x}{b:016x}{y:016x}"
            )
        };
        // Verilator drops a last line that has no end.
        (0..RECORDS).map(record).join("\n") + "\n"
    }

    fn instance(self, index: usize) -> String {
        let Self { width, has_vectors, is_multi, registers: (count, placement), .. } = self;
        let formats = FORMATS.map(|name| u8::from(self.formats.split(',').contains(&name)));
        format!(
            "slice_bench #(\"{index}.hex\", {RECORDS}, {width}, 5'b{}, {}, {}, {count}, \
             fpnew_pkg::{placement}) bench{index} (clk, rst_n, done[{index}]);",
            formats.iter().format(""),
            u8::from(has_vectors),
            u8::from(is_multi),
        )
    }
}

/// The bench checks each result. This checks that it met what it is meant to.
fn assert_serves(unit_options: &str, cvfpu: &str, slices: &[Slice], least_in_flight: u32) {
    let workspace = Workspace::new(&unit(&format!("--adapter cvfpu {unit_options}")));
    let has_masks = cvfpu != OLD_CVFPU;
    for (index, slice) in slices.iter().enumerate() {
        workspace.write(&format!("{index}.hex"), slice.records(has_masks));
    }
    let bench = format!(
        "{}
        module bench (input logic clk, input logic rst_n);
            logic [{}:0] done;
            {}
            always @(posedge clk) if (&done) $finish;
        endmodule\n",
        include_str!("slice.sv"),
        slices.len() - 1,
        slices.iter().enumerate().map(|(index, slice)| slice.instance(index)).format("\n")
    );
    workspace.write("bench.sv", bench);
    workspace.build(&format!(
        "{cvfpu}/fpnew_pkg.sv {cvfpu}/fpnew_opgroup_multifmt_slice.sv {} \
         fpnew_divsqrt_multi.sv unit.v bench.sv",
        if has_masks { "fpnew_divsqrt_th_32.sv" } else { "-DBEFORE_MASKS" }
    ));
    for seed in 1..=4 {
        let counts = workspace.simulate(seed, "counts");
        assert_eq!(counts.len(), slices.len());
        for counts @ [results, dropped, refusals, in_flight] in counts {
            assert_eq!(results + dropped, RECORDS);
            assert!(results > RECORDS / 2 && dropped > 10 && refusals > 100, "{counts:?}");
            assert!(in_flight >= least_in_flight, "{counts:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn one_format_serves_either_module() {
    assert_serves("", CVFPU, &[CV32E40P, Slice { registers: (0, "BEFORE"), ..MULTI }], 4);
}

#[test]
#[ignore = "slow"]
fn several_formats_serve_scalars_and_vectors() {
    let formats = "binary16,binary64,e5m2,binary32,bfloat16";
    let vectors = Slice { formats: "binary32,binary16,e5m2", has_vectors: true, ..MULTI };
    let slices = [
        Slice { width: 64, formats, registers: (2, "BEFORE"), ..MULTI },
        Slice { registers: (3, "DISTRIBUTED"), ..vectors },
        Slice { registers: (0, "AFTER"), formats: "binary32,bfloat16", ..vectors },
        CV32E40P,
    ];
    assert_serves(&format!("--format {formats} --arch iterative"), CVFPU, &slices, 2);
}

#[test]
#[ignore = "slow"]
fn a_chip_s_unit_that_finishes_early_serves_vectors() {
    let vectors = Slice { formats: "binary32,binary16", has_vectors: true, ..MULTI };
    let unit_options = "--format binary32,binary16 --target asic --early-out";
    assert_serves(unit_options, CVFPU, &[vectors, CV32E40P], 2);
}

#[test]
#[ignore = "slow"]
fn a_unit_with_no_registers_serves_an_older_cvfpu() {
    let formats = "e5m2,bfloat16";
    let slices = [0, 2].map(|count| Slice { formats, registers: (count, "INSIDE"), ..MULTI });
    let unit_options = format!("--format {formats} --arch pipelined --latency 0");
    assert_serves(&unit_options, OLD_CVFPU, &slices, 2);
}
