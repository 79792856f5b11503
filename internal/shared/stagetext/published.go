package stagetext

import "slices"

// PredictorColumn is the first column of the weights and index stages.
const PredictorColumn = "predictor"

// Published is a predictor's weights or index as CSV records, header first.
type Published struct {
	Predictor string
	Records   [][]string
}

// Stack writes the files of several predictors as one table: a column that
// names the predictor, and then every column that any of the files has, in the
// order in which they first appear. A cell that a file lacks is empty.
func Stack(files []Published) []byte {
	header := []string{PredictorColumn}
	positions := make([][]int, len(files))
	for i, file := range files {
		for _, name := range file.Records[0] {
			at := slices.Index(header, name)
			if at < 0 || slices.Contains(positions[i], at) { // A repeated name gets a column of its own.
				at, header = len(header), append(header, name)
			}
			positions[i] = append(positions[i], at)
		}
	}
	text := AppendRecord(nil, header)
	for i, file := range files {
		for _, record := range file.Records[1:] {
			cells := make([]string, len(header))
			cells[0] = file.Predictor
			for j, cell := range record {
				cells[positions[i][j]] = cell
			}
			text = AppendRecord(text, cells)
		}
	}
	return text
}

// Unstack returns one predictor's rows of a stacked table, cut down to the
// given columns. It returns none if the table lacks one of them.
func Unstack(table [][]string, predictor string, columns []string) (records [][]string) {
	for _, row := range table[min(1, len(table)):] {
		var record []string
		for _, name := range columns {
			at := slices.Index(table[0], name)
			if at < 0 {
				return nil
			}
			record = append(record, row[at])
		}
		if row[0] == predictor {
			records = append(records, record)
		}
	}
	return records
}

// AppendRecord appends a line of CSV.
func AppendRecord(dst []byte, cells []string) []byte {
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = AppendCell(dst, cell)
	}
	return append(dst, '\n')
}
