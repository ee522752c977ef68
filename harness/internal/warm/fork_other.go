//go:build !linux

package warm

import (
	"context"
	"errors"

	"github.com/duipai/duipai/harness/internal/process"
)

// newForkServer returns a server that refuses every run, as only Linux has fork servers.
func newForkServer(process.Command) Server { return refusal{} }

type refusal struct{}

func (refusal) Close() {}

func (refusal) Start(context.Context, []string) (process.Child, error) {
	return nil, errors.New("fork servers need Linux")
}

// Core is always 0, as no server here is tied to one.
func Core() int { return 0 }

// InPlace is never used here; see [HasInPlace].
type InPlace struct{ refusal }

// NewInPlace returns a server that declines every run.
func NewInPlace(process.Command, int64) *InPlace { return &InPlace{} }

// Run declines.
func (*InPlace) Run(context.Context, []Request) ([]Reply, error) { return nil, ErrDeclined }
