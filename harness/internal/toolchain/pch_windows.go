package toolchain

import "errors"

// canDetach is false, as a child cannot take over the cache's locks on Windows.
const canDetach = false

func (*header) detach(func() error) error { return errors.ErrUnsupported }
