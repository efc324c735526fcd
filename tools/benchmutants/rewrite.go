package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// source is a parsed Go file.
type source struct {
	text  string
	file  *ast.File
	lines *token.File
}

func parseSource(path string, text []byte) (source, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution)
	if err != nil {
		return source{}, err
	}
	return source{string(text), file, files.File(file.Pos())}, nil
}

// splice puts text in place of a range of a source.
type splice struct {
	from, to token.Pos
	text     string
}

func (s source) slice(from, to token.Pos) string {
	return s.text[s.lines.Offset(from):s.lines.Offset(to)]
}

func (s source) spliced(from, to token.Pos, splices []splice) (string, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var out strings.Builder
	for _, next := range splices {
		if next.from < from {
			return "", errors.New("two edits overlap")
		}
		out.WriteString(s.slice(from, next.from) + next.text)
		from = next.to
	}
	return out.String() + s.slice(from, to), nil
}

// switches returns, for each function that the edits are in, a copy of its body that has them. The copy
// goes before the body, and runs in its place when the mutant is on. So the build is otherwise as it was.
func (s source) switches(name string, edits []edit) (switches []splice, err error) {
	changes := map[*ast.FuncDecl][]splice{}
	for _, e := range edits {
		function, splices, err := s.resolve(e)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.At, err)
		}
		changes[function] = append(changes[function], splices...)
	}
	for function, splices := range changes {
		start := function.Body.Lbrace + 1
		body, err := s.spliced(start, function.Body.Rbrace, append(splices, ownLabels(function, name)...))
		if err != nil {
			return nil, err
		}
		if function.Type.Results == nil {
			body += "\nreturn"
		}
		switches = append(switches, splice{start, start, fmt.Sprintf("\nif mutant == %q {%s\n}\n", name, body)})
	}
	return switches, nil
}

// ownLabels renames the labels in a copy, since their scope is the whole function.
func ownLabels(function *ast.FuncDecl, name string) (splices []splice) {
	for node := range ast.Preorder(function) {
		var label *ast.Ident
		switch node := node.(type) {
		case *ast.LabeledStmt:
			label = node.Label
		case *ast.BranchStmt:
			label = node.Label
		}
		if label != nil {
			splices = append(splices, splice{label.End(), label.End(), "_" + strings.ReplaceAll(name, "-", "_")})
		}
	}
	return splices
}

var position = regexp.MustCompile(`^([\w.]+)\+(\d+)(?::(\d+)-(\d+))?$`)

func (s source) resolve(e edit) (*ast.FuncDecl, []splice, error) {
	parts := position.FindStringSubmatch(e.At)
	if parts == nil || (parts[3] != "") != (e.Do == "replace") {
		return nil, nil, errors.New("a position is Type.Method+7, and for replace alone Type.Method+7:12-18")
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(parts[i]) // The pattern has checked it.
		return n
	}
	function := s.function(parts[1])
	if function == nil {
		return nil, nil, errors.New("there is no such function")
	}
	line := s.lines.Line(function.Pos()) + number(2)
	if line >= s.lines.Line(function.End()) {
		return nil, nil, errors.New("the function is shorter")
	}
	onLine := func(node ast.Node) bool { return s.lines.Line(node.Pos()) == line }
	var change splice
	switch statements := statementsOf(function); e.Do {
	case "replace":
		start := s.lines.LineStart(line)
		change = splice{start + token.Pos(number(3)-1), start + token.Pos(number(4)), e.With}
	case "never", "always", "negate":
		form := map[string]string{"never": "false && (%s)", "always": "(%s) || true", "negate": "!(%s)"}[e.Do]
		for node := range ast.Preorder(function) {
			if branch, ok := node.(*ast.IfStmt); ok && onLine(branch) && change.from == token.NoPos {
				change = splice{branch.Cond.Pos(), branch.Cond.End(), fmt.Sprintf(form, s.slice(branch.Cond.Pos(), branch.Cond.End()))}
			}
		}
	case "drop", "before", "after":
		if i := slices.IndexFunc(statements, func(statement ast.Stmt) bool { return onLine(statement) }); i >= 0 {
			from, to := statements[i].Pos(), statements[i].End()
			change = map[string]splice{
				"drop": {from, to, "if false {\n" + s.slice(from, to) + "\n}"}, "before": {from, from, e.With + "\n"}, "after": {to, to, "\n" + e.With},
			}[e.Do]
		}
	}
	var innermost ast.Stmt
	for _, statement := range statementsOf(function) {
		if statement.Pos() <= change.from && change.to <= statement.End() {
			innermost = statement
		}
	}
	if innermost == nil {
		return nil, nil, fmt.Errorf("there is nothing for %q to act on", e.Do)
	}
	return function, []splice{{innermost.Pos(), innermost.Pos(), "mutantReached()\n"}, change}, nil
}

func (s source) function(name string) *ast.FuncDecl {
	for _, declaration := range s.file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		prefix := ""
		if function.Recv != nil {
			receiver := function.Recv.List[0].Type
			bare, _, _ := strings.Cut(strings.TrimPrefix(s.slice(receiver.Pos(), receiver.End()), "*"), "[")
			prefix = bare + "."
		}
		if prefix+function.Name.Name == name {
			return function
		}
	}
	return nil
}

// statementsOf returns those that another could be put before, each ahead of those within it.
func statementsOf(function *ast.FuncDecl) (statements []ast.Stmt) {
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			statements = append(statements, node.List...)
		case *ast.CaseClause:
			statements = append(statements, node.Body...)
		case *ast.CommClause:
			statements = append(statements, node.Body...)
		}
	}
	return slices.DeleteFunc(statements, func(statement ast.Stmt) bool {
		_, isCase := statement.(*ast.CaseClause)
		_, isComm := statement.(*ast.CommClause)
		return isCase || isComm
	})
}
