// Clocks picorv32.v until it finishes.
#include "Vsystem.h"

int main(int argc, char** argv) {
    Verilated::commandArgs(argc, argv);
    Vsystem system;
    for (system.clk = 0; !Verilated::gotFinish(); system.clk ^= 1) system.eval();
}
