//go:build !purego

#include "textflag.h"

#define BYTES(name, value) \
	DATA  name<>+0(SB)/8, $(value*0x0101010101010101)  \
	DATA  name<>+8(SB)/8, $(value*0x0101010101010101)  \
	DATA  name<>+16(SB)/8, $(value*0x0101010101010101) \
	DATA  name<>+24(SB)/8, $(value*0x0101010101010101) \
	GLOBL name<>(SB), RODATA|NOPTR, $32

// A digit is EF BC 91 to EF BC 96, and the space is E3 80 80.
BYTES(xEF, 0xef)
BYTES(xBC, 0xbc)
BYTES(x90, 0x90)
BYTES(xE3, 0xe3)
BYTES(x80, 0x80)
BYTES(x70, 0x70)

// isPlace is FF at 1 to 6.
DATA  isPlace<>+0(SB)/8, $0x00ffffffffffff00
DATA  isPlace<>+8(SB)/8, $0
GLOBL isPlace<>(SB), RODATA|NOPTR, $16

// inText is 64 bytes of FF and then 64 of 0. Its last n of FF mask n bytes.
DATA  inText<>+0(SB)/8, $-1
DATA  inText<>+8(SB)/8, $-1
DATA  inText<>+16(SB)/8, $-1
DATA  inText<>+24(SB)/8, $-1
DATA  inText<>+32(SB)/8, $-1
DATA  inText<>+40(SB)/8, $-1
DATA  inText<>+48(SB)/8, $-1
DATA  inText<>+56(SB)/8, $-1
GLOBL inText<>(SB), RODATA|NOPTR, $128

// HALF looks at the characters that begin in 32 bytes. It sets a bit in digits
// or spaces where one begins, and leaves the digits' points in sums.
#define HALF(at, digits, spaces, sums) \
	VMOVDQU   (at+0)(SI), Y0       \
	VMOVDQU   (at+1)(SI), Y1       \
	VMOVDQU   (at+2)(SI), Y2       \
	VPCMPEQB  xE3<>(SB), Y0, Y3    \
	VPCMPEQB  Y10, Y1, Y4          \
	VPCMPEQB  Y10, Y2, Y5          \
	VPAND     Y4, Y3, Y3           \
	VPAND     Y5, Y3, Y3           \
	VPMOVMSKB Y3, spaces           \
	VPCMPEQB  xEF<>(SB), Y0, Y0    \
	VPCMPEQB  xBC<>(SB), Y1, Y1    \
	VPXOR     x90<>(SB), Y2, Y2    \
	VPADDUSB  x70<>(SB), Y2, Y2    \ // from 16 up, a shuffle now gives 0
	VPSHUFB   Y2, Y9, Y3           \
	VPSHUFB   Y2, Y8, Y2           \
	VPAND     (at)(DI), Y0, Y0     \
	VPAND     Y3, Y1, Y1           \
	VPAND     Y1, Y0, Y0           \
	VPMOVMSKB Y0, digits           \
	VPAND     Y0, Y2, sums

// func addAVX2(text *byte, length int, points *Points) (sum, count int, others uint64)
TEXT ·addAVX2(SB), NOSPLIT, $0-48
	MOVQ           text+0(FP), SI
	MOVQ           length+8(FP), CX
	MOVQ           points+16(FP), AX
	VBROADCASTI128 (AX), Y8
	VBROADCASTI128 isPlace<>(SB), Y9
	VMOVDQU        x80<>(SB), Y10
	LEAQ           inText<>+64(SB), DI
	SUBQ           CX, DI

	HALF(0, AX, BX, Y6)
	HALF(32, R8, R9, Y7)

	VPXOR        Y0, Y0, Y0
	VPSADBW      Y0, Y6, Y6
	VPSADBW      Y0, Y7, Y7
	VPADDQ       Y7, Y6, Y6
	VEXTRACTI128 $1, Y6, X7
	VPADDQ       X7, X6, X6
	VPSHUFD      $0x0e, X6, X7
	VPADDQ       X7, X6, X6
	VMOVQ        X6, sum+24(FP)

	SHLQ    $32, R8
	SHLQ    $32, R9
	ORQ     R8, AX
	ORQ     R9, BX
	ORQ     AX, BX
	POPCNTQ AX, AX
	MOVQ    AX, count+32(FP)

	// The characters do not overlap, so times 7 each bit covers its three bytes.
	IMUL3Q $7, BX, BX
	NOTQ   BX
	BZHIQ  CX, BX, BX
	MOVQ   BX, others+40(FP)
	VZEROUPPER
	RET
