//! Tests that `verify --verilog` refuses bad files and port maps, and names the cause.

use super::{CORE, FILES, START_DONE, divider, small};

#[test]
fn both_simulators_name_what_is_wrong_with_the_files() {
    let desk = divider(&[]);
    desk.write("broken.v", "module broken(input a);\n  assign = ;\nendmodule\n");
    desk.write("partial.v", "module partial; absent_part part(); endmodule");
    desk.write("empty.v", "");
    desk.write("div.vhd", "entity div is end;");
    for simulator in ["icarus", "verilator"] {
        for (arguments, cause) in [
            ("--verilog absent.v", "cannot read absent.v"),
            ("--verilog div.vhd", "not a file of Verilog (.v)"),
            ("--verilog empty.v", "declare no module"),
            ("--verilog broken.v", "broken.v:2"),
            ("--verilog partial.v", "absent_part"),
            (FILES, "--top: one of fp_pipe, fp_stream, fp_start_done"),
            (&format!("{FILES} --top fp_pip"), "did you mean fp_pipe?"),
            (&format!("{FILES} --top a;b"), "no module \"a;b\""),
            (&format!("{CORE} --param WIDTH=3"), "WIDTH"),
            ("--verilog fp_core.sv", "inputs: invert, mode[2:0], root, x[31:0], z[31:0]"),
        ] {
            desk.assert_refused(&format!("verify {arguments} --simulator {simulator}"), cause);
        }
    }
    desk.assert_refused(&format!("verify {CORE} --simulator cycle"), "verilator or icarus");
    desk.assert_refused("verify --port a=x", "--verilog");
    desk.assert_refused("verify --dont-care dz", "--verilog");
}

#[test]
fn the_error_is_that_of_the_language_in_which_a_file_is_written() {
    let check = "verify --op div --format u8 --verilog m.v --simulator";
    let is_verilog = ("if (W < 2) $error(\"too narrow\");", "wire logic, bit;");
    let has_typo = ("forgotten u(a, b, y);", "assign y = ;");
    let warnings = "assign y = a[W];\n".repeat(40);
    let is_noisy = ("forgotten u(a, b, y);", &*format!("forgotten u(a, b, y);\n{warnings}"));
    for simulator in ["icarus", "verilator"] {
        for changes in [&[][..], &[is_verilog], &[is_verilog, is_noisy]] {
            let cause = "the module forgotten is missing";
            small("svinv.v", changes).assert_refused(&format!("{check} {simulator}"), cause);
        }
        small("svinv.v", &[is_verilog, has_typo])
            .assert_refused(&format!("{check} {simulator}"), "m.v:4");
    }
    small("svinv.v", &[has_typo]).assert_refused(&format!("{check} verilator"), "m.v:4");
    let complete = small("svinv.v", &[("forgotten u(a, b, y);", "assign y = a;")]);
    complete.assert_refused(&format!("{check} verilator --param W=1"), "too narrow");
}

#[test]
fn a_bad_port_map_gets_its_cause_and_a_remedy() {
    let desk = divider(&[]);
    let start_done = format!("{FILES} {START_DONE}");
    for (base, old, new, cause) in [
        (CORE, "a=x", "a", "is not NAME=VALUE"),
        (CORE, "a=x", "x=a", "no signal \"x\""),
        (CORE, "y=result", "y=reslut", "did you mean result?"),
        (CORE, "a=x", "a=x);$stop;//", "there is no port"),
        (CORE, "a=x", "a=x[0:31]", "PORT[HIGH:LOW]"),
        (CORE, "a=x", "a=x[32:1]", "only the bits x[31:0]"),
        (CORE, "a=x", "a=result", "a needs an input"),
        (CORE, "b=z", "b=x", "x is driven twice"),
        (CORE, "nx=nx", "nx=nx,inexact=uf", "read one signal twice"),
        (CORE, "nx=nx", "nx=result", "map one bit"),
        (CORE, "nx=nx", "r=result", "add --remainder"),
        (CORE, "--op div", "--op div --no-flags", "these options have no flags"),
        (CORE, ",nv=nv,dz=dz,of=of,uf=uf,nx=nx", "", "--no-flags"),
        (CORE, "--op div", "--op div --format binary16", "32 bits wide, and must be 16"),
        (CORE, "--op div", "--op div,sqrt", "add --port op=PORT"),
        (CORE, "--op div", "--op div --latency 2", "needs a clock"),
        (CORE, "--op div", "--op div --param EW=8)", "--param takes"),
        (CORE, "--op div", "--op div --define 1+1", "--define takes"),
        (CORE, "--op div", "--op div --include absent", "not a folder"),
        (CORE, "--op div", "--op div --dont-care zero", "takes nv, dz, of or uf"),
        (CORE, "--op div", "--op div --dont-care dz,nx", "--accuracy faithful"),
        (CORE, "nx=nx", "out_tag=nx", "add --port in_tag=PORT"),
        (CORE, ",invert=0", "", "nothing drives invert"),
        (CORE, "invert=0", "invert=2", "too large for a width of 1"),
        (CORE, "invert=0", "invert=high", "not a number"),
        (CORE, "invert=0", "invert=0,nx=0", "nx is an output"),
        (CORE, "rmm=4", "rmm=8", "mode has 3 bits"),
        (CORE, "rmm=4", "rmm=0", "rne and rmm both have the code 0"),
        (CORE, "rmm=4", "nearest_ish=4", "rne, rtz"),
        (CORE, "rmm=4", "div=1", "add --port op=PORT"),
        (&start_done, "out_valid=done,", "", "--latency N"),
        (&start_done, ",in_valid=start", " --tie start=1", "add --port in_valid=PORT"),
    ] {
        assert!(base.contains(old), "{old}");
        desk.assert_refused(
            &format!("verify {} --simulator icarus", base.replace(old, new)),
            cause,
        );
    }
}
