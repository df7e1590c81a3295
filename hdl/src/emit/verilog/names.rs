//! Identifiers: which ones a module may have, and one for each node.

use super::inline::inlined;
use crate::ir::{Graph, Naming, Node, NodeId, Op};
use crate::spec::Error;
use itertools::{Itertools, izip};
use std::collections::{HashMap, HashSet};

/// Reserved in Verilog or SystemVerilog (most tools read `.v` files as the latter), or by Icarus
/// Verilog and Verilator.
const KEYWORDS: &str = "\
    accept_on alias always always_comb always_ff always_latch and assert assign assume automatic \
    before begin bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell \
    chandle checker class clocking cmos config const constraint context continue cover covergroup \
    coverpoint cross deassign default defparam design disable dist do edge else end endcase \
    endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface \
    endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable \
    endtask enum event eventually expect export extends extern final first_match for force \
    foreach forever fork forkjoin function generate genvar global highz0 highz1 if iff ifnone \
    ignore_bins illegal_bins implements implies import incdir include initial inout input inside \
    instance int integer interconnect interface intersect join join_any join_none large let \
    liblist library local localparam logic longint macromodule mailbox matches medium modport \
    module nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or \
    output package packed parameter pmos posedge primitive priority process program property \
    protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc \
    randcase randsequence rcmos real realtime ref reg reject_on release repeat restrict return \
    rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with \
    scalared semaphore sequence shortint shortreal showcancelled signed small soft solve specify \
    specparam static std string strong strong0 strong1 struct super supply0 supply1 \
    sync_accept_on sync_reject_on table tagged task this throughout time timeprecision timeunit \
    tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union unique unique0 \
    unsigned until until_with untyped use uwire var vectored virtual void wait wait_order wand \
    weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor";

/// Verilator refuses a top module that has the name of one of its ports.
const PORTS: &str = "\
    a aclk aresetn b ce clk flags flush fmt in_ready in_tag in_valid m_axis_tdata m_axis_tid \
    m_axis_tlast m_axis_tready m_axis_tuser m_axis_tvalid op out_ready out_tag out_valid rm rst \
    rst_n s_axis_tdata s_axis_tid s_axis_tlast s_axis_tready s_axis_tuser s_axis_tvalid unused y";

const LONGEST_MODULE_NAME: usize = crate::Options::LONGEST_NAME;

/// Can `name` name a Verilog module, and the files that go with it?
pub fn check_module_name(name: &str) -> Result<(), Error> {
    let is_among = |words: &str| words.split(' ').any(|word| word == name);
    let cause = if name.contains(['/', '\\']) {
        "is a path; give the folder with --out, and".to_owned()
    } else if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        "is not an identifier (letters, digits and _, with no digit first);".to_owned()
    } else if name.len() > LONGEST_MODULE_NAME {
        format!("is longer than {LONGEST_MODULE_NAME} characters;")
    } else if is_among(KEYWORDS) {
        "is a Verilog or SystemVerilog keyword;".to_owned()
    } else if is_among(PORTS) {
        "is taken by a port or signal of the unit;".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("the module name {name:?} {cause} use a name such as my_unit")))
}

/// Hands out identifiers, each once.
pub struct Scope(HashSet<String>);

impl Scope {
    /// A scope in which the keywords, the graph's ports and `reserved` are taken.
    pub fn new(graph: &Graph, reserved: &[&str]) -> Self {
        let inputs = graph.inputs().map(|(_, node)| node.name.as_str());
        let ports = inputs.chain(graph.outputs.iter().map(|port| port.name.as_str()));
        let taken = KEYWORDS.split(' ').chain(ports).chain(reserved.iter().copied());
        Self(taken.chain(["unused"]).map(str::to_owned).collect())
    }

    /// `wanted`, or else `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }

    /// A name for each node but those that are inlined. A register's ends in `_q` and its stage.
    pub fn name_nodes(&mut self, graph: &Graph) -> Vec<Option<String>> {
        let stems = stems(graph);
        let name = |(id, (node, stem)): (NodeId, (&Node, Option<String>))| {
            let stem = stem?;
            let mut wanted = match node.stage {
                _ if node.op == Op::Input => return Some(stem),
                _ if !node.op.is_clocked() => stem,
                0 => format!("{stem}_q"),
                stage => format!("{stem}_q{stage}"),
            };
            // In a shared unit, a value can reach one cycle by two chains of registers.
            if let Some(source) = copied(graph, id).filter(|_| self.0.contains(&wanted)) {
                wanted += &format!("_from{}", graph.nodes[source].stage);
            }
            Some(self.claim(&wanted))
        };
        graph.nodes.iter().zip(stems).enumerate().map(name).collect()
    }
}

/// The node whose bits a register only keeps.
pub fn copied(graph: &Graph, id: NodeId) -> Option<NodeId> {
    let node = Some(&graph.nodes[id]).filter(|node| node.naming == Naming::Copy)?;
    let sources = node.inputs[0].iter().map(|bit| Some(bit.source()?.0));
    sources.dedup().exactly_one().ok()?.filter(|&source| source < id)
}

/// Each name without its stage. A value's helpers of one kind count from 1, as its partial
/// products do.
fn stems(graph: &Graph) -> Vec<Option<String>> {
    let wanted = izip!(&graph.nodes, graph.helper_names(), inlined(graph)).map(
        |(node, helper, is_inlined)| {
            let is_helper = matches!(node.naming, Naming::Unnamed | Naming::Helper);
            let name = helper.filter(|_| node.op != Op::Input).unwrap_or_else(|| node.name.clone());
            let part = match node.naming {
                Naming::High => "_high",
                Naming::Low => "_low",
                _ => "",
            };
            (!is_inlined).then_some((name + part, is_helper && node.op != Op::Input))
        },
    );
    let wanted = wanted.collect_vec();
    let own = wanted.iter().zip(&graph.nodes).filter(|(_, node)| node.naming != Naming::Copy);
    let totals = own.filter_map(|(wanted, _)| Some(&wanted.as_ref()?.0)).counts();
    let (mut counts, mut stems) = (HashMap::new(), Vec::<Option<String>>::new());
    for (id, wanted) in wanted.iter().enumerate() {
        let original = copied(graph, id).and_then(|source| {
            let (port, field) = (&graph.nodes[source], &graph.nodes[id]);
            // A bus may carry several operands.
            match port.op == Op::Input && port.name != field.name {
                true => Some(format!("{}_{}", port.name, field.name)),
                false => stems[source].clone(),
            }
        });
        stems.push(original.or_else(|| match wanted.as_ref()? {
            (name, true) if totals[name] > 1 => {
                Some(format!("{name}{}", counts.entry(name).and_modify(|n| *n += 1).or_insert(1)))
            }
            (name, _) if name.is_empty() => Some("held".to_owned()),
            (name, _) => Some(name.clone()),
        }));
    }
    stems
}
