package roles

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
)

// pickSolvers chooses the candidate and the reference.
func (p *picker) pickSolvers() error {
	solvers := where(p.files, solves)
	candidate := p.given[Candidate]
	if p.wants(Candidate) {
		files, why := p.candidates(solvers)
		if len(files) == 0 {
			return nil
		}
		if err := p.pickOne(Candidate, files, why); err != nil {
			return err
		}
		candidate = files[0]
	}
	if candidate == nil || !p.wants(Reference) {
		return nil
	}
	return p.pickReference(candidate, where(solvers, func(f *file) bool { return f != candidate }))
}

// candidates returns the files that have the best claim to be the solution.
func (p *picker) candidates(solvers []*file) (_ []*file, why string) {
	if p.Problem != "" {
		solvers = where(solvers, func(f *file) bool { return f.problem == p.Problem || p.loop.runs(f) })
	}
	if len(solvers) == 2 && p.given[Reference] == nil {
		slices.SortFunc(solvers, func(a, b *file) int { return p.loop.trustOf(a) - p.loop.trustOf(b) })
		less, more := solvers[0], solvers[1]
		switch {
		case p.loop.trustOf(less) == p.loop.trustOf(more) && p.loop != nil:
			return solvers, ""
		case p.loop.trustOf(less) == p.loop.trustOf(more):
		case less.kind == usual || less.kind == own || p.Problem != "" && less.kind == plain:
			return solvers[:1], ""
		default:
			return solvers[:1], filepath.Base(more.path) + " is more trusted"
		}
	}
	// a.cpp is a usual name, unless it is one problem among several.
	numbered := where(solvers, func(f *file) bool { return f.kind == plain && IsProblemID(f.problem) })
	named := where(solvers, func(f *file) bool {
		return f.kind == usual || f.kind == own || f.kind == plain && (p.Problem != "" || f.problem == "a" && len(numbered) == 1)
	})
	if len(named) > 0 {
		return p.likeliest(named), ""
	}
	if left := where(solvers, is(plain, scratch, wrong)); len(left) > 0 {
		return p.likeliest(left), "it is the one solution left"
	}
	return p.likeliest(where(solvers, is(standard))), "it is the one solution left"
}

func (p *picker) pickReference(candidate *file, others []*file) error {
	files, why := p.references(candidate, others)
	if len(files) == 1 {
		return p.pickOne(Reference, files, why)
	}
	// With no reference, a judge or a search for crashes may be what is meant.
	isJudged := p.given[Checker] != nil || p.given[Interactor] != nil || slices.ContainsFunc(p.files, is(checker, interactor))
	isComplete := p.given[Candidate] != nil && (p.given[Generator] != nil || p.given[Spec] != nil)
	if len(files) == 0 && !isJudged {
		files = others
	}
	if len(files) == 0 || isComplete || !slices.Contains(p.Wanted, Generator) && len(where(files, is(standard, brute))) == 0 {
		return nil
	}
	doubt := doubtAbout(Reference, files)
	if len(files) == 1 {
		doubt.Question = fmt.Sprintf("is %s the reference for %s, or is there none?", filepath.Base(files[0].path), filepath.Base(candidate.path))
		doubt.Answers = append(doubt.Answers, []string{"--reference", "-"})
	}
	return doubt
}

// references returns the files that have the best claim to be trusted.
func (p *picker) references(candidate *file, others []*file) (_ []*file, why string) {
	trusted := where(others, is(standard, brute))
	trusted = prefer(trusted, func(f *file) bool { return f.problem == p.Problem && p.Problem != "" })
	trusted = p.likeliest(prefer(trusted, is(brute)))
	switch {
	case len(trusted) == 1 && trusted[0].kind == standard:
		return trusted, "by name, with no brute force beside it"
	case len(trusted) > 0:
		return trusted, ""
	case len(others) == 1 && p.loop.runs(candidate):
		return others, "it is the other solver"
	case len(others) == 1 && candidate.kind.trust() < 0 && (others[0].kind == usual || others[0].problem == candidate.problem && others[0].kind == plain):
		return others, "it is more trusted than " + filepath.Base(candidate.path)
	}
	return nil, ""
}

// OfArguments gives roles to the files on a command line, by their names, or
// else by their order: candidate, reference, generator. Filled roles are skipped.
func OfArguments(paths []string, filled func(Role) bool) (map[Role]string, error) {
	roles := map[Role]string{}
	isOpen := func(role Role) bool { return role != "" && roles[role] == "" && !filled(role) }
	var unnamed []*file
	for _, path := range paths {
		f := new(Folder).find(path)
		role := helperRoles[f.kind]
		if f.kind == brute {
			role = Reference
		}
		if isOpen(role) {
			roles[role] = path
		} else {
			unnamed = append(unnamed, f)
		}
	}
	if len(unnamed) >= 2 && isOpen(Candidate) && isOpen(Reference) {
		slices.SortStableFunc(unnamed[:2], func(a, b *file) int { return cmp.Compare(a.kind.trust(), b.kind.trust()) })
	}
	for _, role := range []Role{Candidate, Reference, Generator} {
		if len(unnamed) > 0 && isOpen(role) && (role != Generator || unnamed[0].kind <= scratch) {
			roles[role], unnamed = unnamed[0].path, unnamed[1:]
		}
	}
	if len(unnamed) > 0 {
		return nil, fmt.Errorf("no role is left for %s; put -c before each candidate, -r before the reference and -g before the generator", unnamed[0].path)
	}
	return roles, nil
}
