//! Lists the words that cannot name a module or a port, because an output language reserves them or
//! the generated code already uses them. Each list is one string of words separated by spaces.

/// Reserved in Verilog or SystemVerilog (most tools read `.v` files as the latter), or by Icarus
/// Verilog and Verilator.
pub const VERILOG_KEYWORDS: &str = "\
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

/// Reserved in VHDL-2008, with its PSL, or in VHDL-2019.
pub const VHDL_KEYWORDS: &str = "\
    abs access after alias all and architecture array assert assume assume_guarantee attribute \
    begin block body buffer bus case component configuration constant context cover default \
    disconnect downto else elsif end entity exit fairness file for force function generate \
    generic group guarded if impure in inertial inherit inout is label library linkage literal \
    loop map mod nand new next nor not null of on open or others out package parameter port \
    postponed private procedure process property protected pure range record register reject \
    release rem report restrict restrict_guarantee return rol ror select sequence severity shared \
    signal sla sll sra srl strong subtype then to transport type unaffected units until use \
    variable view vmode vpkg vprop vunit wait when while with xnor xor";

/// Reserved in C23, or in C++, from which a model's header may be included.
pub const C_KEYWORDS: &str = "\
    alignas alignof and_eq asm auto bitand bitor bool break case catch char class compl concept \
    const constexpr continue decltype default delete do double else enum explicit extern false \
    float for friend goto if inline int long mutable namespace new noexcept not_eq nullptr \
    operator or_eq private protected public register requires restrict return short signed sizeof \
    static static_assert struct switch template this thread_local throw true try typedef typeid \
    typename typeof union unsigned using virtual void volatile while xor_eq";

pub const PYTHON_KEYWORDS: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";

/// What a unit's VHDL refers to or declares. A signal or an entity of such a name would hide it.
pub const VHDL_IN_USE: &str = "\
    and_reduce bit_index ieee input_bits is_x left_bits less_than natural or_reduce reduced_bit \
    resize right_bits rising_edge rom_style romstyle rtl shreg_extract std std_logic \
    std_logic_vector string syn_romstyle table_address to_index to_integer unsigned work";

/// The ports that carry neither an operand nor a result, and the wire that gathers unused bits.
pub const CONTROL_PORTS: &str = "\
    aclk aresetn ce clk flags flush fmt in_last in_ready in_tag in_valid m_axis_tdata m_axis_tid \
    m_axis_tlast m_axis_tready m_axis_tuser m_axis_tvalid op out_last out_ready out_tag out_valid \
    rm rst rst_n s_axis_tdata s_axis_tid s_axis_tlast s_axis_tready s_axis_tuser s_axis_tvalid \
    unused";

/// The names that a C or Python model uses for things other than its parameters, and the keys that
/// stand beside the operands in the JSON of `eval` and `sim`.
pub const USED_BY_MODELS_AND_JSON: &str =
    "check_range delivered format np run taken uint16_t uint32_t uint64_t uint8_t";

/// Returns whether `name` is one of the words of a list of words.
pub fn is_among(name: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| word == name)
}
