package logit

// addProductsPortable adds x[i*stride] × rows[i] to sum, for each i in turn.
// Most of a fit's arithmetic is here. It takes eight classes at a time so that
// their sums stay in registers, and its conversions forbid a fused
// multiply-add, so that it gives the same bits as the assembly.
func addProductsPortable(sum *PerClass, x []float64, stride int, rows []PerClass) {
	for k := 0; k <= MaxClasses-8; k += 8 {
		s := (*[8]float64)(sum[k:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for i := range rows {
			factor, row := x[i*stride], (*[8]float64)(rows[i][k:])
			s0 += float64(factor * row[0])
			s1 += float64(factor * row[1])
			s2 += float64(factor * row[2])
			s3 += float64(factor * row[3])
			s4 += float64(factor * row[4])
			s5 += float64(factor * row[5])
			s6 += float64(factor * row[6])
			s7 += float64(factor * row[7])
		}
		*s = [8]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}
