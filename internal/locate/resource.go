package locate

import (
	"cmp"
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dejaplan/dejaplan/internal/report"
)

// A resource is the code of one resource type.
type resource struct {
	name string
	// root is what is registered under the name, and create is the method or
	// field which shows that this is a resource and no data source.
	root, create code
	// reached is root and everything that it refers to, nearest first.
	reached []code
	// byFile is set if nothing spells its name, so that it was chosen by its file's.
	byFile bool
}

const (
	// For one spelling of a name: the files that are parsed, the uses that are
	// looked at, and how deep in a declaration these may be.
	maxFiles, maxMentions, maxNesting = 40, 1000, 100
	// How many references are followed from a registration to its Create, and to its helpers.
	createHops, helperHops = 4, 8
)

// resource finds the resource or the data source that an error is on.
func (p *program) resource(f report.Finding) (*resource, bool) {
	wanted := kind{name: f.ResourceType, isDataSource: f.IsOnDataSource()}
	found := p.registered(wanted)
	byFile := len(found) == 0
	if byFile {
		found = p.namedAfter(wanted)
	}
	if len(found) == 0 {
		return nil, false
	}
	res := slices.MinFunc(found, func(a, b *resource) int {
		return cmp.Or(likeness(b.create.in.file, a.name)-likeness(a.create.in.file, a.name), a.create.hops-b.create.hops)
	})
	res.reached, res.byFile = slices.Collect(res.root.reach(helperHops, nil)), byFile
	return res, true
}

// A kind is what is looked for: a resource type, or the data source of that name.
type kind struct {
	name         string
	isDataSource bool
}

// defined returns the resource or the data source that some code leads to, if it does. The words are the
// names around that code. A data source often borrows its resource's schema, and so leads to a Create too.
func (k kind) defined(root code, words string) (*resource, bool) {
	step, own := "Create", ""
	if k.isDataSource {
		step, own = "Read", "datasource"
	}
	if seen := otherKind.FindString(squash(words)); seen != own && (seen == "" || !strings.Contains(squash(k.name), seen)) {
		return nil, false
	}
	for c := range root.reach(createHops, isMethodBody) {
		if create, ok := c.step(step); ok {
			return &resource{name: k.name, root: root, create: create}, true
		}
	}
	return nil, false
}

// namedAfter is for a name that is computed. It returns the resources in the files that are named after it.
func (p *program) namedAfter(k kind) (found []*resource) {
	provider, _, _ := strings.Cut(k.name, "_")
	if !p.mentions(`"`+provider+`"`) && !p.mentions(`"`+provider+`_`) {
		return nil
	}
	for _, f := range p.files {
		if len(found) == maxFiles || !report.IsFileOf(k.name, f.path) {
			continue
		}
		for _, d := range f.parse() {
			root := code{node: d.node, in: d}
			if res, ok := k.defined(root, path.Base(f.path)+" "+d.name); ok && d.receiver == "" && res.create.in.file == f {
				found = append(found, res)
			}
		}
	}
	return found
}

// registered returns what is registered under a name. That may be written in full, or be put
// together from the provider's name and the rest, so ever shorter ends are tried.
func (p *program) registered(k kind) (found []*resource) {
	name := k.name
	words := strings.Split(name, "_")
	provider := 0 // How many of the words can be the provider's name.
	for i := range words {
		prefix := strings.Join(words[:i], "_")
		if i > 0 && (p.mentions(`"`+prefix+`"`) || p.mentions(`"`+prefix+`_"`) || p.mentions(`"`+prefix+`_%`) || p.mentions("terraform-provider-"+prefix)) {
			provider = i
		}
		if i > 0 && provider == 0 {
			continue
		}
		for _, m := range p.spellings(name, strings.Join(words[i:], "_"), words[provider:i]) {
			if res, ok := m.registers(k, i == 0); ok {
				found = append(found, res)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// likeness is higher the more a file's path is made of the words of name.
func likeness(f *file, name string) int {
	score, squashed := 0, squash(f.path)
	for word := range strings.SplitSeq(name, "_") {
		if strings.Contains(squashed, word) {
			score++
		}
	}
	return score
}

// A mention is a use of a resource's name: the syntax from a declaration down to it.
type mention struct {
	in    *decl
	stack []ast.Node
}

// spellings returns the uses of a string that is the end of name. The words
// between the provider's name and that end must be in the path or the declaration,
// so that acme_dns_zone is not taken for acme_zone.
func (p *program) spellings(name, end string, between []string) []mention {
	forms := []string{end, "_" + end, "%s_" + end, "%v_" + end}
	spelled := p.search(name,
		func(f *file) bool {
			return strings.Contains(f.text, end+`"`) && slices.ContainsFunc(forms, func(s string) bool { return strings.Contains(f.text, `"`+s+`"`) })
		},
		func(c code) bool { return slices.Contains(forms, literal(c.node)) })

	all := slices.Clone(spelled)
	for _, m := range spelled {
		if _, isFunc := m.in.node.(*ast.FuncDecl); !isFunc && len(m.stack) <= 2 && !p.stopped() { // A constant: its uses count too.
			all = append(all, p.search(name,
				func(f *file) bool {
					return (f.folder == m.in.file.folder || ast.IsExported(m.in.name)) && strings.Contains(f.text, m.in.name)
				},
				func(c code) bool { return nameOf(c.node) == m.in.name && slices.Contains(c.refersTo(), m.in) })...)
		}
	}
	return slices.DeleteFunc(all, func(m mention) bool {
		return p.stopped() || slices.ContainsFunc(between, func(word string) bool {
			return !strings.Contains(squash(m.in.file.path+code{node: m.in.node, in: m.in}.text()), word)
		})
	})
}

// search returns the syntax that matches, in the likeliest of the files that may have it.
func (p *program) search(name string, mayHave func(*file) bool, matches func(code) bool) []mention {
	files := slices.DeleteFunc(slices.Clone(p.files), func(f *file) bool { return !mayHave(f) })
	slices.SortStableFunc(files, func(a, b *file) int { return likeness(b, name) - likeness(a, name) })
	var found []mention
	for _, f := range files[:min(len(files), maxFiles)] {
		for _, d := range f.parse() {
			ast.PreorderStack(d.node, nil, func(n ast.Node, stack []ast.Node) bool {
				if matches(code{node: n, in: d}) {
					found = append(found, mention{d, append(slices.Clone(stack), n)})
					return false
				}
				return len(stack) < maxNesting && len(found) < maxMentions && !p.stopped()
			})
		}
	}
	return found
}

var (
	namingMethod = regexp.MustCompile(`^Metadata$|(?:Type|Name)$`)
	otherKind    = regexp.MustCompile(`datasource|ephemeral|sweep`)
)

// registers returns the resource that m gives its name to, if it does.
func (m mention) registers(k kind, inFull bool) (*resource, bool) {
	words := []string{path.Base(m.in.file.path), m.in.receiver, m.in.name}
	for _, n := range m.stack {
		switch n := n.(type) {
		case *ast.FuncDecl: // Metadata(context.Context, datasource.MetadataRequest, …)
			words = append(words, code{node: n.Type.Params, in: m.in}.text())
		case *ast.KeyValueExpr: // DataSourcesMap: {…}
			words = append(words, nameOf(n.Key))
		}
	}
	for _, root := range m.roots(inFull) {
		if res, ok := k.defined(root, strings.Join(words, " ")+" "+nameOf(root.node)); ok {
			return res, true
		}
	}
	return nil, false
}

// roots returns the code that m may be naming, likeliest first.
func (m mention) roots(inFull bool) []code {
	c := code{node: m.in.node, in: m.in}
	if fn, ok := c.node.(*ast.FuncDecl); ok && m.in.receiver != "" && namingMethod.MatchString(m.in.name) {
		return []code{c.at(fn.Recv)}
	}
	var roots []code
	for i := len(m.stack) - 2; i >= 0; i-- {
		switch n := m.stack[i].(type) {
		case *ast.KeyValueExpr: // "acme_thing": resourceThing(),
			if n.Key == m.stack[i+1] {
				return []code{c.at(n.Value)}
			}
		case *ast.AssignStmt: // resources["acme_thing"] = resourceThing()
			if n.Lhs[0] == m.stack[i+1] {
				return []code{c.at(n.Rhs[0])}
			}
		case *ast.CallExpr: // register("acme_thing", resourceThing())
			roots = append(roots, c.at(n))
		case *ast.CompositeLit: // {Name: "acme_thing", Factory: resourceThing}
			// A list holds other resources too, and in a definition a short name is an attribute's.
			_, isList := n.Type.(*ast.ArrayType)
			if _, defines := c.at(n).step("Create"); isList || defines && !inFull {
				return roots
			}
			// A resource comes before the base that it embeds and gives its name to.
			roots = slices.Insert(roots, 0, c.at(n))
		}
	}
	// A mere end of the name, such as "zone", can be anything to the function around it.
	if inFull && m.in.receiver == "" {
		roots = append(roots, c)
	}
	return roots
}

// isMethodBody reports whether c is the body of a method. Such code uses a resource
// or a client that is already made, so it does not say what was registered.
// NewResource is the exception: before framework 0.12, it made the resource.
func isMethodBody(c code) bool {
	return is[*ast.BlockStmt](c) && c.in.receiver != "" && c.in.name != "NewResource"
}

// step finds a step of the lifecycle, such as Create, in c: a method of the
// framework's, or a field of the SDK's.
func (c code) step(name string) (code, bool) {
	// An API client has a Create too, but without a resource in its signature.
	if fn, ok := c.node.(*ast.FuncDecl); ok && fn.Recv != nil && c.in.name == name {
		return c, lifecycleSignature.MatchString(c.at(fn.Type).text())
	}
	for field := range nodes[*ast.KeyValueExpr](c) {
		rest, ok := strings.CutPrefix(nameOf(field.Key), name)
		// Timeouts have the same keys.
		if ok && (rest == "Context" || rest == "WithoutTimeout" || rest == "" && !notAFunction.MatchString(c.at(field.Value).text())) {
			return c.at(field.Value), true
		}
	}
	return code{}, false
}

var (
	lifecycleSignature = regexp.MustCompile(`\.(?:Create|Read|Update|ModifyPlan|ModifyResourcePlan)(?:Resource)?Response\b|ResourceFunc\b`)
	notAFunction       = regexp.MustCompile(`^(?:true|false|"|&|\S*(?:Timeout|Duration|time\.))`)
)

// function returns the function that does a step of the lifecycle.
func (res *resource) function(step string) (code, bool) {
	for _, c := range res.reached {
		found, ok := c.step(step)
		if !ok {
			continue
		}
		found = found.callee()
		// A step that many resources share leaves the work to a function of this one's.
		for _, own := range res.reached {
			if own.isFunc() && own.hops <= c.hops && strings.HasPrefix(squash(own.in.name), squash(step)) &&
				likeness(own.in.file, res.name) > likeness(found.in.file, res.name) {
				found = own
			}
		}
		return found, true
	}
	return code{}, false
}

// callee returns the function that an SDK field names, through any wrappers, as
// in withRetries(readThing). Anything else is returned as it is.
func (c code) callee() code {
	if call, ok := c.node.(*ast.CallExpr); ok {
		for _, arg := range slices.Backward(call.Args) {
			if inner := c.at(arg).callee(); inner.isFunc() {
				return inner
			}
		}
	}
	return c.resolved()
}
