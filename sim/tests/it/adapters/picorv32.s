# Runs PicoRV32's own tests, each of which prints its name and OK, and then divisions back to back.

.macro print character
    li t0, 0x10000000
    li t1, \character
    sw t1, 0(t0)
.endm

# Each product follows a division at once, and each division another or a product.
.macro check quotient, remainder
    \remainder a3, a0, a1
    \quotient a2, a0, a1
    mul a4, a2, a1
    \quotient a5, a4, a1
    add a4, a4, a3
    bne a4, a0, stop
    bne a5, a2, stop
.endm

.global _start
_start:
.irp name, div, divu, rem, remu, mul, mulhu
    j \name
.global \name\()_ret
\name\()_ret:
.endr

    li s0, 24
    li s1, 1664525
    li a0, 0x9e3779b9
again:
    mul a0, a0, s1
    mul a1, a0, s1
    sra a1, a1, s0
    check div, rem
    check divu, remu
    addi s0, s0, -1
    bnez s0, again
    print '!'

    # A divider must leave RV64's divw alone, so that the core traps.
    .word 0x02b5463b
    print '?'
stop:
    ebreak
