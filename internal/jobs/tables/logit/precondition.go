package logit

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// preconditioner is a change of variables that makes the objective's Hessian
// the identity at the starting point, which saves most of L-BFGS's steps.
//
// The fit starts with no weights, and with intercepts that give each class its
// share p of the samples. There the Hessian of the weights is XᵀX ⊗ S + I/C,
// where S is diag(p) − ppᵀ, and that of the intercepts is nS. With the
// eigendecompositions XᵀX = V·diag(γ)·Vᵀ and S = U·diag(λ)·Uᵀ, the variables Θ give
//
//	coefficients = start + V · (Θ ∘ scale) · Uᵀ,  scale(j,k) = 1/√(γ(j)·λ(k) + 1/C)
//
// The intercepts are one more row, with γ = n and no 1/C.
//
// Adding the same number to every class changes no probability. That direction
// has λ = 0 and is left out of U, so the intercepts keep their sum of zero.
type preconditioner struct {
	columns, classes int
	start            PerClass // the intercepts
	v, u, scale      *mat.Dense

	inner, half, outer mat.Dense // scratch: the steps of the product
}

func newPreconditioner(samples Samples, c float64) (*preconditioner, error) {
	n, columns, classes := len(samples.Labels), samples.Columns, samples.Classes
	shares := make([]float64, classes)
	for _, label := range samples.Labels {
		shares[label] += 1 / float64(n)
	}
	gamma, v, err := eigen(gramOf(samples))
	if err != nil {
		return nil, err
	}
	lambda, u, err := eigen(covarianceOf(shares))
	if err != nil {
		return nil, err
	}

	p := &preconditioner{
		columns: columns, classes: classes, start: interceptsFor(shares),
		v:     mat.NewDense(columns+1, columns+1, nil),
		u:     mat.DenseCopyOf(u.Slice(0, classes, 1, classes)),
		scale: mat.NewDense(columns+1, classes-1, nil),
	}
	p.v.Copy(v)
	p.v.Set(columns, columns, 1)
	for k, l := range lambda[1:] {
		for j, g := range gamma {
			p.scale.Set(j, k, 1/math.Sqrt(g*l+1/c))
		}
		p.scale.Set(columns, k, 1/math.Sqrt(float64(n)*l))
	}
	return p, nil
}

// gramOf returns XᵀX. It takes 32 columns at a time through addProducts, which
// is several times as fast as [mat.SymDense.SymOuterK].
func gramOf(s Samples) *mat.SymDense {
	gram := mat.NewSymDense(s.Columns, nil)
	var buffer [tileRows]PerClass
	for left := 0; left < s.Columns; left += MaxClasses {
		right := min(left+MaxClasses, s.Columns)
		sums := make([]PerClass, right) // the matrix is symmetric, so later rows are not needed
		for first := 0; first < len(s.Labels); first += tileRows {
			tile := s.rows(first, tileRows)
			strip := buffer[:len(tile.Labels)]
			for i := range strip {
				copy(strip[i][:], tile.X[i*s.Columns:][left:right])
			}
			for j := range sums {
				addProducts(&sums[j], tile.X[j:], s.Columns, strip)
			}
		}
		for j := range sums {
			for k := max(j, left); k < right; k++ {
				gram.SetSym(j, k, sums[j][k-left])
			}
		}
	}
	return gram
}

// eigen returns a matrix's eigenvalues, ascending, and its eigenvectors as columns.
func eigen(m *mat.SymDense) (values []float64, vectors *mat.Dense, err error) {
	var decomposition mat.EigenSym
	if !decomposition.Factorize(m, true) {
		return nil, nil, errors.New("the fit cannot start: an eigendecomposition did not converge")
	}
	vectors = new(mat.Dense)
	decomposition.VectorsTo(vectors)
	return decomposition.Values(nil), vectors, nil
}

// covarianceOf returns diag(p) − ppᵀ.
func covarianceOf(p []float64) *mat.SymDense {
	s := mat.NewSymDense(len(p), nil)
	for k, share := range p {
		s.SetSym(k, k, share)
	}
	s.SymRankOne(s, -1, mat.NewVecDense(len(p), p))
	return s
}

// interceptsFor returns the intercepts, summing to zero, that predict the shares.
func interceptsFor(shares []float64) (intercepts PerClass) {
	var mean float64
	for _, share := range shares {
		mean += math.Log(share) / float64(len(shares))
	}
	for k, share := range shares {
		intercepts[k] = math.Log(share) - mean
	}
	return intercepts
}

// variables returns the number of variables.
func (p *preconditioner) variables() int { return (p.columns + 1) * (p.classes - 1) }

func (p *preconditioner) asMatrix(variables []float64) *mat.Dense {
	return mat.NewDense(p.columns+1, p.classes-1, variables)
}

// toCoefficients sets dst to the coefficients that the variables stand for.
func (p *preconditioner) toCoefficients(dst coefficients, variables []float64) {
	p.inner.MulElem(p.asMatrix(variables), p.scale)
	p.half.Mul(p.v, &p.inner)
	p.outer.Mul(&p.half, p.u.T())
	for j := range dst {
		copy(dst[j][:], p.outer.RawRowView(j))
	}
	dst.intercepts().add(&p.start)
}

// toVariables converts a gradient with respect to the coefficients into one
// with respect to the variables. Call toCoefficients first, which sizes the
// scratch matrices.
func (p *preconditioner) toVariables(dst []float64, gradient coefficients) {
	for j := range gradient {
		p.outer.SetRow(j, gradient[j][:p.classes])
	}
	p.half.Mul(&p.outer, p.u)
	p.inner.Mul(p.v.T(), &p.half)
	p.asMatrix(dst).MulElem(&p.inner, p.scale)
}
