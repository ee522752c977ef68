package process

// MachineBounds reads the bounds that our children inherit. Swap grows as it is needed.
func MachineBounds() Bounds { return unixBounds() }
