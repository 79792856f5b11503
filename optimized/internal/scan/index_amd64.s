//go:build !purego

#include "textflag.h"

// FLATTEN turns the low 8 bits of the mask in AX into offsets. It always
// stores eight, and advances DI past those that are real.
#define FLATTEN \
	MOVBLZX AX, BX             \
	SHRL    $8, AX             \
	POPCNTL BX, R11            \
	SHLL    $5, BX             \
	VPADDD  (R10)(BX*1), Y3, Y5 \
	VMOVDQU Y5, (DI)           \
	VPADDD  Y4, Y3, Y3         \
	LEAQ    (DI)(R11*4), DI

#define SPREAD(op, x, y) \
	VMOVD AX, x \
	op    x, y

// func indexLineAVX2(text []byte, start int, separator byte, starts []uint32, table *[256][8]uint32) (count, stop int)
TEXT ·indexLineAVX2(SB), NOSPLIT, $0-88
	MOVQ text_base+0(FP), SI
	MOVQ start+24(FP), DX         // offset of the block
	MOVQ starts_base+40(FP), DI   // where the next offset goes
	MOVQ starts_len+48(FP), R9
	LEAQ -128(DI)(R9*4), R9       // from here on, a block's offsets may not fit
	MOVQ table+64(FP), R10

	MOVBLZX separator+32(FP), AX
	SPREAD(VPBROADCASTB, X0, Y0)
	MOVL    $0x0a, AX             // line feed
	SPREAD(VPBROADCASTB, X1, Y1)
	MOVL    $0x22, AX             // quote
	SPREAD(VPBROADCASTB, X2, Y2)
	MOVL    DX, AX                // offset of the 8 bytes being flattened
	SPREAD(VPBROADCASTD, X3, Y3)
	MOVL    $8, AX
	SPREAD(VPBROADCASTD, X4, Y4)

	PCALIGN $32

block:
	CMPQ      DI, R9
	JAE       full
	VMOVDQU   (SI)(DX*1), Y5
	VPCMPEQB  Y5, Y0, Y6
	VPCMPEQB  Y5, Y1, Y7
	VPCMPEQB  Y5, Y2, Y5
	VPOR      Y5, Y7, Y7
	VPMOVMSKB Y6, AX              // separators
	VPMOVMSKB Y7, CX              // stops
	LEAL      -1(CX), BX
	XORL      CX, BX              // the bits up to the first stop, or all
	ANDL      BX, AX
	FLATTEN
	FLATTEN
	FLATTEN
	FLATTEN
	ADDQ      $32, DX
	TESTL     CX, CX
	JZ        block

	TZCNTL CX, CX
	LEAQ   -32(DX)(CX*1), DX
	SUBQ   starts_base+40(FP), DI
	SHRQ   $2, DI
	MOVQ   DI, count+72(FP)
	MOVQ   DX, stop+80(FP)
	VZEROUPPER
	RET

full:
	MOVQ $0, count+72(FP)
	MOVQ $-1, stop+80(FP)
	VZEROUPPER
	RET
