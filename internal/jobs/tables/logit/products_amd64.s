//go:build !purego

#include "textflag.h"

// ADD_PRODUCT adds the factor in Y8 times four numbers of the row at DX to sum.
#define ADD_PRODUCT(offset, sum) \
	VMULPD offset(DX), Y8, Y9 \
	VADDPD Y9, sum, sum

// func addProductsAVX(sum *PerClass, x []float64, stride int, rows []PerClass)
TEXT ·addProductsAVX(SB), NOSPLIT, $0-64
	MOVQ sum+0(FP), DI
	MOVQ x_base+8(FP), SI
	MOVQ stride+32(FP), BX
	MOVQ rows_base+40(FP), DX
	MOVQ rows_len+48(FP), CX

	VMOVUPD 0(DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	VMOVUPD 128(DI), Y4
	VMOVUPD 160(DI), Y5
	VMOVUPD 192(DI), Y6
	VMOVUPD 224(DI), Y7

row:
	VBROADCASTSD (SI), Y8
	ADD_PRODUCT(0, Y0)
	ADD_PRODUCT(32, Y1)
	ADD_PRODUCT(64, Y2)
	ADD_PRODUCT(96, Y3)
	ADD_PRODUCT(128, Y4)
	ADD_PRODUCT(160, Y5)
	ADD_PRODUCT(192, Y6)
	ADD_PRODUCT(224, Y7)
	LEAQ (SI)(BX*8), SI
	ADDQ $256, DX
	DECQ CX
	JNZ  row

	VMOVUPD Y0, 0(DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VMOVUPD Y4, 128(DI)
	VMOVUPD Y5, 160(DI)
	VMOVUPD Y6, 192(DI)
	VMOVUPD Y7, 224(DI)
	VZEROUPPER
	RET
