"""Wraps a unit as an Amaranth component, which instantiates its Verilog.

A unit is one module that quorad generated. The component connects its clock and reset to an
Amaranth domain, exposes its other ports, and adds its Verilog file to the platform.
"""

from amaranth.build import Platform
from amaranth.hdl import ClockSignal, Instance, Module, ResetSignal, Signal
from amaranth.lib import wiring

from .clashes import advice, claim
from .command import Error
from .unit import Unit

__all__ = ["Component"]

CLOCKS = {"clk", "aclk"}
RESETS = {"rst"}
LOW_RESETS = {"rst_n", "aresetn"}
HANDSHAKE_OUTPUTS = {"in_ready", "out_valid", "s_axis_tready", "m_axis_tvalid"}


class Component(wiring.Component):
    """One instance of a unit. Its members are the unit's ports, less the clock and the reset."""

    def __init__(self, unit: Unit, *, domain: str = "sync") -> None:
        members = {
            port.name: (wiring.In if port.dir == "input" else wiring.Out)(port.width)
            for port in unit.ports
            if port.name not in CLOCKS | RESETS | LOW_RESETS
        }
        for name in members.keys() & {"elaborate", "metadata", "signature", "src_loc"}:
            raise Error(f"Amaranth has taken the name {name}: call that port {name}_0")
        self._unit, self._domain = unit, domain
        super().__init__(members)
        # A formula's port may have one of these two names, and then keeps it.
        if "unit" not in members:
            self.unit = unit
        if "domain" not in members:
            self.domain = domain

    def elaborate(self, platform: Platform | None) -> Module:
        add_verilog(self._unit, platform)
        m = Module()

        # Reset the unit in the first cycle too. Its registers have no initial values, and many
        # boards' domains never assert a reset.
        starting = Signal(init=1, reset_less=True)
        m.d[self._domain] += starting.eq(0)
        reset = ResetSignal(self._domain, allow_reset_less=True) | starting

        connections = []
        for name, direction, _ in self._unit.ports:
            if name in CLOCKS:
                value = ClockSignal(self._domain)
            elif name in RESETS:
                value = reset
            elif name in LOW_RESETS:
                value = ~reset
            elif name in HANDSHAKE_OUTPUTS:
                # Hold ready and valid low during that first-cycle reset. The rest of the design is
                # not in reset then, and must not see a transfer.
                value = Signal(name=f"unit_{name}")
                m.d.comb += getattr(self, name).eq(value & ~starting)
            else:
                value = getattr(self, name)
            connections.append(("i" if direction == "input" else "o", name, value))
        m.submodules.unit = Instance(self._unit.module_name, *connections)
        return m


def add_verilog(unit: Unit, platform: Platform | None) -> None:
    """Add the unit's file to the platform. Without a platform, only check for a name clash."""
    if platform is None:
        with claim(None, unit.name, unit.verilog, strict=unit.has_default_name):
            return
    try:
        # `add_file` accepts a name again with the same text, and raises if the text differs.
        platform.add_file(f"{unit.module_name}.v", unit.verilog)
    except ValueError:
        raise Error(advice(unit.name)) from None
