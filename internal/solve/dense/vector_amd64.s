//go:build !purego

#include "textflag.h"

// AVX2 has no minimum of 64-bit whole numbers. But those below 2^62 are ordered just as the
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
