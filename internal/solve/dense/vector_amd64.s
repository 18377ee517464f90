//go:build !purego

#include "textflag.h"

// AVX2 has no minimum of 64-bit whole numbers. But those from 0 to 3·2^61 are ordered just as the
// floats with the same bits are.

// A row is 256 bytes, and is held in Y0 to Y7.
#define EACH(OP) \
	OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3); \
	OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)

#define LOAD(at, Y) VMOVUPD at(DI), Y
#define STORE(at, Y) VMOVUPD Y, at(DI)
#define SUM(at, Y) VPADDQ at(DX), Y8, Y9; VMINPD Y9, Y, Y
#define MAXIMUM(at, Y) VMAXPD at(DX), Y8, Y9; VMINPD Y9, Y, Y
#define FLOAT(at, Y) VADDPD at(DX), Y8, Y9; VMINPD Y9, Y, Y

#define RELAX(OP) \
	EACH(LOAD); \
next: \
	VBROADCASTSD (SI), Y8; \
	EACH(OP); \
	ADDQ $256, SI; \
	ADDQ $256, DX; \
	DECQ CX; \
	JNZ  next; \
	EACH(STORE); \
	VZEROUPPER

// func relaxSums(best *row[int64], lows *int64, highs *row[int64], count int)
TEXT ·relaxSums(SB), NOSPLIT, $0-32
	MOVQ best+0(FP), DI
	MOVQ lows+8(FP), SI
	MOVQ highs+16(FP), DX
	MOVQ count+24(FP), CX
	RELAX(SUM)
	RET

// func relaxMaxima(best *row[int64], lows *int64, highs *row[int64], count int)
TEXT ·relaxMaxima(SB), NOSPLIT, $0-32
	MOVQ best+0(FP), DI
	MOVQ lows+8(FP), SI
	MOVQ highs+16(FP), DX
	MOVQ count+24(FP), CX
	RELAX(MAXIMUM)
	RET

// func relaxFloats(best *row[float64], lows *float64, highs *row[float64], count int)
TEXT ·relaxFloats(SB), NOSPLIT, $0-32
	MOVQ best+0(FP), DI
	MOVQ lows+8(FP), SI
	MOVQ highs+16(FP), DX
	MOVQ count+24(FP), CX
	RELAX(FLOAT)
	RET

// These join the row at SI to that in Y0 to Y7. A sum can be as low as -2^61, so it is raised by that, from Y8.
#define JOINSUM(at, Y) VPADDQ at(SI), Y, Y; VPADDQ Y8, Y, Y
#define JOINMAXIMUM(at, Y) VMAXPD at(SI), Y, Y
#define JOINFLOAT(at, Y) VADDPD at(SI), Y, Y

// LEAST leaves the least join in X0.
#define LEAST(JOIN) \
	EACH(LOAD); \
	EACH(JOIN); \
	VMINPD Y1, Y0, Y0; VMINPD Y3, Y2, Y2; VMINPD Y5, Y4, Y4; VMINPD Y7, Y6, Y6; \
	VMINPD Y2, Y0, Y0; VMINPD Y6, Y4, Y4; \
	VMINPD Y4, Y0, Y0; \
	VEXTRACTF128 $1, Y0, X1; VMINPD X1, X0, X0; \
	VPERMILPD $1, X0, X1; VMINPD X1, X0, X0; \
	VZEROUPPER

// func leastSum(a, b *row[int64]) int64
TEXT ·leastSum(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	MOVQ $(1<<61), BX
	VMOVQ BX, X8
	VPBROADCASTQ X8, Y8
	LEAST(JOINSUM)
	MOVQ X0, AX
	SUBQ BX, AX
	MOVQ AX, ret+16(FP)
	RET

// func leastMaximum(a, b *row[int64]) int64
TEXT ·leastMaximum(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	LEAST(JOINMAXIMUM)
	MOVQ X0, ret+16(FP)
	RET

// func leastFloat(a, b *row[float64]) float64
TEXT ·leastFloat(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	LEAST(JOINFLOAT)
	MOVSD X0, ret+16(FP)
	RET

// func askAVX2() bool
TEXT ·askAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7 // the highest leaf
	JB   done
	MOVL $1, AX
	CPUID
	BTL  $27, CX // XGETBV may be used
	JCC  done
	XORL CX, CX
	XGETBV
	ANDL $6, AX // the XMM and YMM registers are saved
	CMPL AX, $6
	JNE  done
	MOVL $7, AX
	XORL CX, CX
	CPUID
	BTL  $5, BX // AVX2
	SETCS ret+0(FP)

done:
	RET
