# Runs each record of a, b, the rounding mode and whether it is a root. Stores its result and flags.
    .option norelax
    li t0, 1 << 13              # mstatus.FS: turn the FPU on
    csrs mstatus, t0
    fsflags zero
    la s0, records
    la s1, end
next:
    flw fa0, 0(s0)
    flw fa1, 4(s0)
    lw t0, 8(s0)
    lw t1, 12(s0)
    fsrm t0
    bnez t1, root
    fdiv.s fa2, fa0, fa1
    j report
root:
    fsqrt.s fa2, fa0
report:
    fsw fa2, -8(zero)
    fsflags t0, zero
    sw t0, -8(zero)
    addi s0, s0, 16
    bne s0, s1, next
    sw zero, -4(zero)
    j .
records:
    .incbin "records.bin"
end:
