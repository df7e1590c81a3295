// Resets a bench with its clock stopped, as CV32E40P resets its FPU, and clocks it to its end.

#include "Vbench.h"

int main(int count, char** arguments) {
    Verilated::commandArgs(count, arguments);
    Vbench bench;
    bench.clk = 0;
    for (int level : {1, 0, 1}) {
        bench.rst_n = level;
        bench.eval();
    }
    while (!Verilated::gotFinish()) {
        bench.clk = !bench.clk;
        bench.eval();
    }
    bench.final();
}
