//go:build !linux

package warm

import (
	"context"
	"errors"

	"github.com/duipai/duipai/harness/internal/process"
)

// Fork returns a server that refuses every run, as only Linux has fork servers.
func Fork(process.Command) Server { return refusal{} }

type refusal struct{}

func (refusal) Close() {}

func (refusal) Start(context.Context, []string) (process.Child, error) {
	return nil, errors.New("fork servers need Linux")
}

// Core is always 0, as no server here is tied to one.
func Core() int { return 0 }
