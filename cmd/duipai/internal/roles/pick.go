package roles

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// Role is the long flag that takes a file.
type Role string

// The roles.
const (
	Candidate  Role = "candidate"
	Reference  Role = "reference"
	Generator  Role = "gen"
	Spec       Role = "spec"
	Checker    Role = "checker"
	Validator  Role = "validator"
	Interactor Role = "interactor"
)

var helperRoles = map[kind]Role{generator: Generator, spec: Spec, checker: Checker, validator: Validator, interactor: Interactor}

func (r Role) noun() string {
	if r == Generator {
		return "generator"
	}
	return string(r)
}

// Query says what is known already, and what is wanted of a folder.
type Query struct {
	Problem string          // a Key, or ""
	Given   map[Role]string // a path for each role that is filled
	Wanted  []Role
}

// Pick is a file that was chosen for a role.
type Pick struct {
	Role      Role
	Path, Why string
}

// Doubt is a choice that the user has to make.
type Doubt struct {
	Question string
	Answers  [][]string // the arguments that make each choice, likeliest first
}

func (d *Doubt) Error() string { return d.Question }

// picker fills the roles for one problem.
type picker struct {
	Query
	given map[Role]*file
	files []*file // those that may be picked
	loop  *loop   // nil if none applies
	picks []Pick

	hasRivals bool // the folder holds other problems too
}

// Pick chooses files for the wanted roles, as far as the folder has any. Its error may be a *Doubt.
func (d *Folder) Pick(q Query) ([]Pick, error) {
	p := picker{Query: q, given: map[Role]*file{}}
	for _, role := range []Role{Candidate, Reference, Generator, Spec, Checker, Validator, Interactor} {
		if path, given := q.Given[role]; given {
			f := d.find(path)
			p.given[role] = f
			hasSolution := slices.ContainsFunc(d.files, func(g *file) bool { return g != f && g.problem == f.problem && solves(g) })
			if role == Candidate || p.given[Candidate] == nil && hasSolution {
				p.Problem = cmp.Or(p.Problem, f.problem)
			}
		}
	}
	p.files = where(d.files, func(f *file) bool { return f.kind != other })
	near := where(p.files, func(f *file) bool { return f.distance == 0 && f.problem == "" })
	if slices.ContainsFunc(near, is(generator, spec)) && slices.ContainsFunc(near, is(standard, brute)) {
		p.files = where(p.files, func(f *file) bool { return f.distance == 0 || f.problem != "" && f.problem == p.Problem })
	}
	p.loop = p.chooseLoop(d.loops)
	if p.loop == nil && p.Problem == "" && p.given[Candidate] == nil {
		if err := p.chooseProblem(); err != nil {
			return nil, err
		}
	}
	p.hasRivals = slices.ContainsFunc(d.Problems(), func(key string) bool { return key != p.Problem && IsProblemID(key) })
	p.narrow()
	if err := cmp.Or(p.pickSolvers(), p.pickHelpers()); err != nil {
		return nil, err
	}
	return p.picks, p.explainMissingGenerator(d)
}

// chooseLoop returns the one loop that fits what is known. Loops that differ are no help.
func (p *picker) chooseLoop(loops []loop) *loop {
	var chosen *loop
	for _, l := range loops {
		runsGiven := slices.Contains(l.files, p.given[Candidate]) || slices.Contains(l.files, p.given[Reference])
		runsProblem := slices.ContainsFunc(l.files, func(f *file) bool { return f.problem == p.Problem })
		hasOwnFiles := IsProblemID(p.Problem) || len(p.ofProblem(p.Problem)) > 1
		switch {
		case p.Problem != "" && hasOwnFiles && !runsGiven && !runsProblem:
		case chosen == nil:
			chosen = &l
		case len(where(l.files, chosen.runs)) != max(len(l.files), len(chosen.files)):
			return nil
		}
	}
	return chosen
}

func (l *loop) runs(f *file) bool { return l != nil && slices.Contains(l.files, f) }

func (p *picker) ofProblem(key string) []*file {
	return where(p.files, func(f *file) bool { return f.problem == key })
}

// problemsWithHelpers returns the files of each problem that has more than solutions.
func (p *picker) problemsWithHelpers() map[string][]*file {
	groups := map[string][]*file{}
	for _, f := range p.files {
		groups[f.problem] = append(groups[f.problem], f)
	}
	maps.DeleteFunc(groups, func(key string, files []*file) bool {
		return key == "" || len(files) < 2 || len(where(files, is(plain))) == len(files)
	})
	return groups
}

// chooseProblem takes the problem that is best fitted out for a stress test. Files
// such as sol and brute, which are named for none, are the problem "".
func (p *picker) chooseProblem() error {
	groups := p.problemsWithHelpers()
	shared := p.ofProblem("")
	unclaimed := where(p.files, func(f *file) bool { return groups[f.problem] == nil && (f.problem == "" || f.kind == plain) })
	best, keys := 0, []string(nil)
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		score := readiness(groups[key], shared)
		if score > best {
			best, keys = score, nil
		}
		if score == best {
			keys = append(keys, key)
		}
	}
	sharedScore := readiness(unclaimed, nil)
	switch {
	case len(keys) == 0 || sharedScore > best || sharedScore == best && slices.ContainsFunc(shared, is(usual, own, standard)):
		return nil
	case len(keys) == 1 && sharedScore < best:
		p.Problem = keys[0]
		return nil
	}
	var firsts []*file
	for _, key := range keys {
		firsts = append(firsts, prefer(groups[key], is(plain))[0])
	}
	if sharedScore == best {
		firsts = append(firsts, where(unclaimed, is(plain))...)
	}
	doubt := &Doubt{Question: "which problem is to be tested?"}
	for _, f := range newestFirst(firsts) {
		name := f.problem
		if Key(f.stem()) == name {
			name = f.stem()
		}
		doubt.Answers = append(doubt.Answers, []string{name})
	}
	return doubt
}

// readiness scores a problem's files: inputs count most, then a judge, and its own more than shared ones.
func readiness(files, shared []*file) (score int) {
	solvers := where(files, solves)
	if len(solvers) == 0 {
		return 0
	}
	judges := is(standard, brute, checker, interactor)
	switch {
	case slices.ContainsFunc(files, is(generator, spec)):
		score += 9
	case slices.ContainsFunc(shared, is(generator, spec)):
		score += 8
	}
	switch {
	case len(solvers) > 1 && slices.ContainsFunc(files, func(f *file) bool { return f.kind.trust() != 0 }) || slices.ContainsFunc(files, is(checker, interactor)):
		score += 4
	case slices.ContainsFunc(shared, judges):
		score += 2
	}
	return score
}

// narrow keeps the files that may belong to the problem, and are not given already.
func (p *picker) narrow() {
	groups := p.problemsWithHelpers()
	given := slices.Collect(maps.Values(p.given))
	problems := []string{"", p.Problem}
	if p.loop != nil && p.Problem == "" {
		for _, f := range where(p.loop.files, solves) {
			problems = append(problems, f.problem)
		}
	}
	p.files = where(p.files, func(f *file) bool {
		switch {
		case slices.Contains(given, f):
			return false
		case p.loop.runs(f):
			return true
		case p.loop != nil && f.kind.solves():
			return false
		case p.Problem == "" && f.kind == plain:
			return groups[f.problem] == nil
		case p.Problem != "" && f.problem == "" && f.kind.solves():
			return f.kind >= standard
		}
		return slices.Contains(problems, f.problem) || f.kind == plain && !IsProblemID(f.problem) && f.looksLikeGenerator()
	})
	if !slices.ContainsFunc(p.files, is(generator, spec)) && p.given[Generator] == nil && p.given[Spec] == nil {
		for _, f := range where(p.files, is(plain, scratch)) {
			if f.looksLikeGenerator() {
				f.kind = generator
			}
		}
	}
}

// likeliest keeps the files that the loop runs, or else that have the nearest names and places.
func (p *picker) likeliest(files []*file) []*file {
	files = prefer(files, p.loop.runs)
	files = prefer(files, func(f *file) bool { return f.problem == p.Problem && p.Problem != "" })
	if len(files) == 0 {
		return nil
	}
	nearest := slices.MinFunc(files, func(a, b *file) int { return a.distance - b.distance }).distance
	files = where(files, func(f *file) bool { return f.distance == nearest })
	return prefer(files, func(f *file) bool { return !f.variant })
}

func (p *picker) wants(role Role) bool {
	return slices.Contains(p.Wanted, role) && p.given[role] == nil
}

func (p *picker) pickHelpers() error {
	for _, k := range []kind{generator, spec, checker, validator, interactor} {
		files := p.likeliest(where(p.files, is(k)))
		if len(files) == 0 || !p.wants(helperRoles[k]) || p.isAnothers(files[0]) {
			continue
		}
		if err := p.pickOne(helperRoles[k], files, ""); err != nil {
			return err
		}
	}
	return nil
}

// isAnothers reports whether the owner's loop, or the problem's own files, do without a helper.
func (p *picker) isAnothers(f *file) bool {
	switch {
	case p.loop != nil && (f.kind == checker || f.kind == interactor):
		return !p.loop.runs(f)
	case f.problem != "" || p.loop.runs(f):
		return false
	case f.kind == spec:
		return p.hasRivals && p.hasOwn(generator)
	case f.kind == generator:
		return p.hasOwn(spec)
	}
	return p.hasRivals && p.hasOwn(generator, spec) && p.hasOwn(standard, brute)
}

// hasOwn reports whether a file of one of the kinds is named for the problem.
func (p *picker) hasOwn(kinds ...kind) bool {
	return p.Problem != "" && slices.ContainsFunc(p.ofProblem(p.Problem), is(kinds...))
}

// pickOne gives a role to the only file, and is in doubt about several.
func (p *picker) pickOne(role Role, files []*file, why string) error {
	if len(files) != 1 {
		return doubtAbout(role, files)
	}
	f := files[0]
	if named, _ := parseName(f.stem(), func(string) bool { return true }); why == "" && f.kind == generator && named != generator {
		why = "it reads no input"
	}
	why = cmp.Or(why, "by name")
	if p.loop.runs(f) {
		why = "run by " + p.loop.name + "; " + why
	}
	p.picks = append(p.picks, Pick{role, f.path, why})
	return nil
}

func doubtAbout(role Role, files []*file) *Doubt {
	doubt := &Doubt{Question: "which is the " + role.noun() + "?"}
	for _, f := range newestFirst(files) {
		doubt.Answers = append(doubt.Answers, []string{"--" + string(role), f.path})
	}
	return doubt
}

func newestFirst(files []*file) []*file {
	return slices.SortedStableFunc(slices.Values(files), func(a, b *file) int { return b.modified.Compare(a.modified) })
}

// explainMissingGenerator tells of a generator that is part of a stress loop, if there is no other.
func (p *picker) explainMissingGenerator(d *Folder) error {
	picked := func(roles ...Role) bool {
		return slices.ContainsFunc(p.picks, func(pick Pick) bool { return slices.Contains(roles, pick.Role) })
	}
	if !p.wants(Generator) || p.given[Spec] != nil || picked(Generator, Spec) || p.given[Candidate] == nil && !picked(Candidate) {
		return nil
	}
	for _, f := range d.files {
		if f.isLoop && drawsRandomly().MatchString(f.text) {
			return fmt.Errorf("%s makes inputs, but it runs other programs too, so it is not run as a generator; "+
				"describe the input in a spec (duipai help spec), or pass -g with a program that only prints one input", filepath.Base(f.path))
		}
	}
	return nil
}
