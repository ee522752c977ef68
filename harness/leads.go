package harness

import (
	"slices"

	"github.com/duipai/duipai/gen"
)

const maxLeads = 5

func (r *run[I, O]) addLead(f Failure[I, O], doubt string) {
	if len(r.result.Leads) < maxLeads {
		f.ValidBy = ""
		r.result.Leads = append(r.result.Leads, Lead[I, O]{Failure: f, Doubt: doubt})
	}
}

// dropConfirmedLeads removes the leads whose inputs were found again as failures.
func (r *run[I, O]) dropConfirmedLeads() {
	r.result.Leads = slices.DeleteFunc(r.result.Leads, func(lead Lead[I, O]) bool {
		return slices.ContainsFunc(r.result.Failures, func(f Failure[I, O]) bool {
			return f.Candidate == lead.Candidate && gen.Fingerprint(f.Input) == gen.Fingerprint(lead.Input)
		})
	})
}
