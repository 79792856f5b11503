// Package weights fits a predictor's monthly weights. Package weightsfile
// reads and writes the result.
//
// [Collect] reads the files once and keeps a compact [Table], from which
// [Table.Fit] fits any predictors and months that the table covers. The same
// rows give the same bytes on every platform.
package weights
