package program

import "context"

func (p *Program) SanitizedTwinForTest(ctx context.Context) (*Program, error) {
	return p.sanitizedTwin(ctx)
}
