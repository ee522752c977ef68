package spec

import (
	"context"
	"fmt"

	"github.com/duipai/duipai/gen/spec/internal/draft"
)

// Sample is a legal input, with the name by which a message refers to it.
type Sample struct{ Name, Text string }

// Draft writes a spec from text copied out of a problem's statement, from sample inputs, or from both.
// The spec reads every sample; if there is none that does, the error says where drafting got stuck.
func Draft(ctx context.Context, statement string, samples []Sample) (string, error) {
	inputs := make([]draft.Sample, len(samples))
	for i, sample := range samples {
		inputs[i] = draft.Sample(sample)
	}
	return draft.Draft(statement, inputs, func(text string) error { return ReadsAll(ctx, text, samples) })
}

// ReadsAll returns an error unless a text is a spec that takes every sample.
func ReadsAll(ctx context.Context, text string, samples []Sample) error {
	s, err := Parse("draft", text)
	if err != nil {
		return err
	}
	for _, sample := range samples {
		_, complaint, err := s.Validate(ctx, sample.Text)
		if err != nil {
			return err
		}
		if complaint != "" {
			return fmt.Errorf("%s: %s", sample.Name, complaint)
		}
	}
	return nil
}
