//go:build !purego

#include "textflag.h"

// CLASSIFY looks at the 64 bytes at offset DX. It sets a bit in R12 for each
// separator, and one in R13 for each line feed or quote.
#define CLASSIFY \
	VMOVDQU   (SI)(DX*1), Y5   \
	VMOVDQU   32(SI)(DX*1), Y8 \
	MASKS(Y5, R12, R13)        \
	MASKS(Y8, BX, R11)         \
	SHLQ      $32, BX          \
	SHLQ      $32, R11         \
	ORQ       BX, R12          \
	ORQ       R11, R13

#define MASKS(bytes, separators, stops) \
	VPCMPEQB  bytes, Y0, Y6    \
	VPCMPEQB  bytes, Y1, Y7    \
	VPCMPEQB  bytes, Y2, bytes \
	VPOR      bytes, Y7, Y7    \
	VPMOVMSKB Y6, separators   \
	VPMOVMSKB Y7, stops

// FLATTEN turns 8 bits of the mask in AX into offsets. It always stores eight,
// and advances DI past those that are real. The rotation leaves the bits times
// four, which times eight is their place in the table.
#define FLATTEN(rotation) \
	RORXQ   $rotation, AX, BX   \
	ANDL    $0x3fc, BX          \
	POPCNTL BX, R11             \
	VPADDD  (R10)(BX*8), Y3, Y5 \
	VMOVDQU Y5, (DI)            \
	VPADDD  Y4, Y3, Y3          \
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
	LEAQ -256(DI)(R9*4), R9       // from here on, a block's offsets may not fit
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

	CLASSIFY
	PCALIGN $32

block:
	CMPQ    DI, R9
	JAE     full
	MOVQ    R13, CX
	BLSMSKQ CX, AX // the bits up to the first stop, or all
	ANDQ    R12, AX

	// The next block is classified while this one is flattened.
	ADDQ $64, DX
	CLASSIFY

	FLATTEN(62)
	FLATTEN(6)
	FLATTEN(14)
	FLATTEN(22)
	FLATTEN(30)
	FLATTEN(38)
	FLATTEN(46)
	FLATTEN(54)
	TESTQ CX, CX
	JZ    block

	TZCNTQ CX, CX
	LEAQ   -64(DX)(CX*1), DX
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
