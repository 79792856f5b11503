package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// read returns a table as typed text, without the lines that every sheet has.
func read(t *testing.T, source table.Source, hints table.Hints) (string, error) {
	t.Helper()
	data, err := table.Load(t.Context(), source, hints)
	if err != nil {
		return "", err
	}
	text, err := typedtext.Format.Write(t.Context(), []table.Data{data})
	return strings.NewReplacer("table 1\n", "", "columns: no nested, no null, no bytes\n", "", "end\n", "").Replace(string(text)), err
}

func sample(name string) table.Source { return formats.Parse("testdata/" + name).Source() }

func TestWorkbooksOfOtherPrograms(t *testing.T) {
	const values = `text text
number number
boolean boolean
date date
time time
timestamp timestamp
duration duration
rows:
" Ann & <Lee> ", 19.99, true, 2024-02-29, 10:30:01, 2024-02-29T23:59:59.123, PT129600S
"", "", "", "", "", "", ""
"007\n東京", -1e-07, false, 1969-12-31, 00:00:00, 2000-01-01T00:00:00, PT90S
`
	const report = `title: "Sales\n"
region text
share number
2024 text or number
rows:
"north", 0.256, "#DIV/0!"
"", 0.5, 3
`
	for name, want := range map[string]string{
		"openpyxl.xlsx#Values": values, "openpyxl-1904.xlsx#Values": values, "openpyxl-iso.xlsx#Values": values,
		"xlsxwriter.xlsx#Values": values, "libreoffice.xlsx#Values": values,
		"openpyxl.xlsx#Report": report, "libreoffice.xlsx#Report": report,
		"libreoffice.xlsx#Formulas": "sum number\ntext text\nrows:\n3, \"ab\"\n0, \"\"\n",
		"pandas.xlsx":               "\"\" text\ncity text\nrows:\n\"a\", \"Oslo\"\n\"b\", \"\"\n",
	} {
		got, err := read(t, sample(name), table.Hints{})
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}

// book returns a workbook with these rows, and a second cell style of that format.
func book(t *testing.T, rows, format string, more ...zip.FileHeader) table.Source {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Id="1" Type="a/officeDocument" Target="/x/book.xml"/></Relationships>`,
		"x/book.xml":  `<workbook><sheets><sheet name="One" r:id="1"/></sheets></workbook>`,
		"x/_rels/book.xml.rels": `<Relationships><Relationship Id="1" Type="a/worksheet" Target="one.xml"/>
			<Relationship Id="2" Type="a/styles" Target="styles.xml"/><Relationship Id="3" Type="a/sharedStrings" Target="s.xml"/></Relationships>`,
		"x/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"x/s.xml":      `<sst><si><r><t>東</t></r><r><rPr/><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D__x005F_x0041_</t></si></sst>`,
		"x/one.xml":    `<x:worksheet><x:sheetData>` + rows + `</x:sheetData></x:worksheet>`,
	} {
		out, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(out, text)
		require.NoError(t, err)
	}
	for _, header := range more {
		_, err := archive.CreateRaw(&header)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return formats.Bytes("book.xlsx", file.Bytes())
}

func TestCells(t *testing.T) {
	for _, c := range []struct{ cell, format, want string }{
		{`t="s"><v>0</v>`, "", "東京"},
		{`t="s"><v>1</v>`, "", "a\r_x0041_"},
		{`><v>19.989999999999998</v>`, "", "19.99"},
		{`><v>9007199254740993</v>`, "", "9007199254740993"},
		{`s="1"><v>5</v>`, `[Red]#,##0 "days";\d`, "5"},
		{`s="1"><v>5</v>`, `0.0E+00`, "5"},
		{`s="1"><v>5</v>`, `0 m`, "5"},
		{`s="1"><v>5</v>`, `General`, "5"},
		{`s="1"><v>59</v>`, `mmm`, "1900-02-28"},
		{`s="1"><v>60</v>`, `mmm`, "1900-02-29"},
		{`s="1"><v>61</v>`, `[$-411]ggge"年"m"月"d"日";@`, "1900-03-01"},
		{`s="1"><v>45351.5</v>`, `yyyy\-mm\-dd`, "2024-02-29T12:00:00"},
		{`s="1"><v>45351.5</v>`, `h:mm`, "2024-02-29T12:00:00"},
		{`s="1"><v>45351.9999999999999</v>`, `yyyy`, "2024-03-01"},
		{`s="1"><v>45351.0000115741</v>`, `d h`, "2024-02-29T00:00:01"},
		{`s="1"><v>45351.000000001157</v>`, `d h:mm:ss.000`, "2024-02-29T00:00:00.0001"},
		{`s="1"><v>-0.25</v>`, `[h]:mm`, "PT-21600S"},
		{`s="1"><v>1e20</v>`, `yyyy`, "100000000000000000000"},
	} {
		data, err := table.Load(t.Context(), book(t, "<row><c "+c.cell+"</c></row>", c.format), table.Hints{NoHeader: true})
		require.NoError(t, err)
		assert.Equal(t, c.want, data.Rows[0][0].String(), c)
	}
}

// grid spells rows, which have a bar between them, of cells with a comma between them.
func grid(text string) (rows string) {
	for row := range strings.SplitSeq(text, "|") {
		rows += `<row><c t="str"><v>` + strings.ReplaceAll(row, ",", `</v></c><c t="str"><v>`) + `</v></c></row>`
	}
	return rows
}

func TestTheHeaderIsFound(t *testing.T) {
	hints := table.Hints{IsHeader: func(names []string) bool { return slices.Contains(names, "known") }}
	for text, want := range map[string]string{
		"|a,b|1,2":              "a,b",
		"Sales|2024|a,b|1,2":    "Sales\n2024\na,b",
		",,Sales||a,b,c":        "Sales\na,b,c",
		"by,Ann|known,b|1,2":    "by\tAnn\nknown,b",
		",a|x,y":                ",a",
		"a|x|y":                 "a",
		"a,,b|1,,2,,a footnote": "a,b,,",
		"":                      "",
	} {
		data, err := table.Load(t.Context(), book(t, grid(text), ""), hints)
		require.NoError(t, err)
		assert.Equal(t, want, data.Schema.Title+strings.Join(data.Schema.Names(), ","), text)
	}
}

func TestAValueInAnotherUnnamedColumnDiffers(t *testing.T) {
	for _, noHeader := range []bool{false, true} {
		a, b := book(t, grid("a,b|1,2,,x"), ""), book(t, grid("a,b|1,2,x"), "")
		result, err := compare.Tables(t.Context(), "", a, b, &compare.Options{NoHeader: noHeader})
		require.NoError(t, err)
		assert.Equal(t, report.Different, result.Verdict)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	for want, source := range map[string]table.Source{
		"openpyxl.xlsx#Formulas: cell A2: its formula has no stored result":   sample("openpyxl.xlsx#Formulas"),
		"xlsxwriter.xlsx#Formulas: cell A2: its formula has no stored result": sample("xlsxwriter.xlsx#Formulas"),
		`no sheet "Totals"; the sheets are Values, Report, Formulas`:          sample("openpyxl.xlsx#Totals"),
		"it has 3 tables, so name one after a #: Values, Report, Formulas":    sample("openpyxl.xlsx"),
		"an old .xls workbook, or one with a password":                        formats.Bytes("a.xls", []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")),
		"it is no workbook":                                              formats.Bytes("a.xlsx", []byte("a,b\n")),
		"unpacks to more than the limit of 2 GiB":                        book(t, "", "", zip.FileHeader{Name: "large", UncompressedSize64: 3 << 30}),
		"spans more than the limit":                                      book(t, `<row><c r="XFD1"><v>1</v></c></row><row r="99999"><c><v>1</v></c></row>`, ""),
		`cell AB1: the workbook is damaged: it has no shared string "2"`: book(t, `<row><c r="AB1" t="s"><v>2</v></c></row>`, ""),
		"row 1 follows row 2":                                            book(t, `<row r="2"/><row r="1"/>`, ""),
		"the cell is out of place":                                       book(t, `<row><c r="B1"/><c r="B1"/></row>`, ""),
		"damaged: EOF":                                                   book(t, `<row><c>`, ""),
	} {
		_, err := read(t, source, table.Hints{})
		assert.ErrorContains(t, err, want)
	}
}
