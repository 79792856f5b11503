package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
)

// mutant is a source file with one small change.
type mutant struct {
	file string // relative to the module's root, with slashes
	line int
	// name identifies the mutant without a line number, so that it survives
	// edits elsewhere in the file: "FILE DECLARATION: the line with {old => new}".
	name string
	edit
}

// edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func (e edit) apply(source string) string { return source[:e.start] + e.text + source[e.end:] }

// replacements gives the tokens that an operator or keyword is changed to.
var replacements = map[token.Token][]token.Token{
	token.LSS: {token.LEQ, token.GEQ}, token.LEQ: {token.LSS, token.GTR},
	token.GTR: {token.GEQ, token.LEQ}, token.GEQ: {token.GTR, token.LSS},
	token.EQL: {token.NEQ}, token.NEQ: {token.EQL},
	token.LAND: {token.LOR}, token.LOR: {token.LAND},
	token.ADD: {token.SUB}, token.SUB: {token.ADD},
	token.MUL: {token.QUO}, token.QUO: {token.MUL}, token.REM: {token.QUO},
	token.AND: {token.OR}, token.OR: {token.AND}, token.XOR: {token.AND}, token.AND_NOT: {token.AND},
	token.SHL: {token.SHR}, token.SHR: {token.SHL},
	token.ADD_ASSIGN: {token.SUB_ASSIGN}, token.SUB_ASSIGN: {token.ADD_ASSIGN},
	token.MUL_ASSIGN: {token.QUO_ASSIGN}, token.QUO_ASSIGN: {token.MUL_ASSIGN},
	token.OR_ASSIGN: {token.ASSIGN}, token.AND_ASSIGN: {token.OR_ASSIGN},
	token.SHL_ASSIGN: {token.SHR_ASSIGN}, token.SHR_ASSIGN: {token.SHL_ASSIGN},
	token.INC: {token.DEC}, token.DEC: {token.INC},
	token.BREAK: {token.CONTINUE}, token.CONTINUE: {token.BREAK},
}

// opposites gives the built-in name that another is changed to.
var opposites = map[string]string{"true": "false", "false": "true", "min": "max", "max": "min"}

// mutantsOf returns every mutant of a Go file. Some of them will not compile.
func mutantsOf(file, source string) ([]mutant, error) {
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var mutants []mutant
	seen := map[string]int{}
	for _, declaration := range tree.Decls {
		for node := range ast.Preorder(declaration) {
			for _, e := range editsOf(node, positions.File(tree.Pos())) {
				name := fmt.Sprintf("%s %s: %s", file, nameOf(declaration), e.describe(source))
				if seen[name]++; seen[name] > 1 {
					name += fmt.Sprintf(" (%d)", seen[name])
				}
				mutants = append(mutants, mutant{file: file, line: 1 + strings.Count(source[:e.start], "\n"), name: name, edit: e})
			}
		}
	}
	return mutants, nil
}

// editsOf returns the changes that can be made to the node itself.
func editsOf(node ast.Node, file *token.File) (edits []edit) {
	replace := func(start, end token.Pos, text string) {
		edits = append(edits, edit{file.Offset(start), file.Offset(end), text})
	}
	replaceToken := func(at token.Pos, old token.Token) {
		for _, replacement := range replacements[old] {
			replace(at, at+token.Pos(len(old.String())), replacement.String())
		}
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		replaceToken(n.OpPos, n.Op)
	case *ast.IncDecStmt:
		replaceToken(n.TokPos, n.Tok)
	case *ast.BranchStmt:
		replaceToken(n.TokPos, n.Tok)
	case *ast.AssignStmt:
		replaceToken(n.TokPos, n.Tok)
		if n.Tok == token.ASSIGN {
			replace(n.Pos(), n.End(), "")
		}
	case *ast.ExprStmt, *ast.DeferStmt:
		replace(n.Pos(), n.End(), "")
	case *ast.UnaryExpr:
		if n.Op == token.NOT || n.Op == token.SUB {
			replace(n.OpPos, n.OpPos+1, "")
		}
	case *ast.Ident:
		if opposite, ok := opposites[n.Name]; ok {
			replace(n.Pos(), n.End(), opposite)
		}
	case *ast.BasicLit:
		for _, text := range neighbours(n) {
			replace(n.Pos(), n.End(), text)
		}
	}
	return edits
}

// neighbours returns constants close to a number or a character.
func neighbours(literal *ast.BasicLit) []string {
	switch literal.Kind {
	case token.INT, token.CHAR:
		return []string{"(" + literal.Value + "+1)", "(" + literal.Value + "-1)"}
	case token.FLOAT:
		x, _ := strconv.ParseFloat(literal.Value, 64) // The parser has accepted it.
		return []string{strconv.FormatFloat(x*1.1+0.001, 'e', 3, 64)}
	default:
		return nil
	}
}

// describe returns the first line that the edit touches, with the change in braces.
func (e edit) describe(source string) string {
	before := source[strings.LastIndexByte(source[:e.start], '\n')+1 : e.start]
	old, _, spansLines := strings.Cut(source[e.start:e.end], "\n")
	after, _, _ := strings.Cut(source[e.end:], "\n")
	after, _, _ = strings.Cut(after, " //")
	if spansLines {
		after = ""
	}
	return strings.Join(strings.Fields(before+"{"+old+" => "+e.text+"}"+after), " ")
}

// nameOf returns a function's name, or the keyword of any other declaration.
func nameOf(declaration ast.Decl) string {
	if function, ok := declaration.(*ast.FuncDecl); ok {
		return function.Name.Name
	}
	return declaration.(*ast.GenDecl).Tok.String()
}
