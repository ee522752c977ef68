//go:build slow

package main

import (
	"path/filepath"
	"testing"
)

func TestSlowScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "slow")) }
