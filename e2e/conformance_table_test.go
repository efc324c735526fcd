package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// request is a line of the table, whose first lines explain it.
type request struct {
	// code is 0 if any will do. realCode is set where a real server may differ.
	code, realCode   int
	verb, path, body string
}

func (r request) String() string { return strings.TrimSpace(r.verb + " " + r.path + " " + r.body) }

// parts splits a short path into its resource, name and subresource.
func (r request) parts() (resource, name, subresource string) {
	path, _, _ := strings.Cut(r.path, "?")
	resource, rest, _ := strings.Cut(path, "/")
	name, subresource, _ = strings.Cut(rest, "/")
	return resource, name, subresource
}

// resource is empty for a full path.
func (r request) resource() string {
	resource, _, _ := r.parts()
	return resource
}

func parseRequest(line string) request {
	verb, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	return request{verb: verb, path: path, body: body}
}

type tableCase struct {
	name     string
	requests []request
}

func parseTable(t *testing.T, path string) (cases []tableCase) {
	for i, line := range strings.Split(read(t, path), "\n") {
		name, isHeading := strings.CutPrefix(line, "== ")
		switch last := len(cases) - 1; {
		case line == "" || line[0] == '#':
		case isHeading:
			cases = append(cases, tableCase{name: name})
		case line[0] == ' ':
			cases[last].requests[len(cases[last].requests)-1].body += " " + strings.TrimSpace(line)
		default:
			codes, rest, _ := strings.Cut(line, " ")
			ours, real, _ := strings.Cut(codes, ",")
			r := parseRequest(rest)
			r.code, _ = strconv.Atoi(ours)
			if r.realCode, _ = strconv.Atoi(real); r.code == 0 || r.path == "" {
				t.Fatal(fmt.Sprint(path, ":", i+1), "needs a code, a verb and a path")
			}
			cases[last].requests = append(cases[last].requests, r)
		}
	}
	return cases
}
