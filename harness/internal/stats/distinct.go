package stats

const (
	exactDistinct   = 1 << 20
	sampledDistinct = 1 << 16 // for an error of about 0.5%, in a table that stays in the cache

	// With a small heap, quick cases start a collection every few milliseconds, and that stalls
	// every worker. A library must not set GOGC, so the table of a long campaign has spare capacity.
	spareFrom, spareSlots = 1 << 16, 1 << 20
)

// distinctCounter counts different fingerprints, which must not be 0. Past
// exactDistinct it keeps only those whose first bits are zero, and scales up.
type distinctCounter struct {
	table    []uint64 // open addressing, at most half full
	kept     uint64
	zeroBits uint
	fetched  uint64 // keeps the loads of prefetch from being optimized away
}

func (d *distinctCounter) count() uint64 { return d.kept << d.zeroBits }

// prefetch loads the slots of many records. These cache misses overlap, where those of add come one by one.
func (d *distinctCounter) prefetch(records []Record) {
	if len(d.table) <= 2*sampledDistinct {
		return
	}
	for i := range records {
		d.fetched ^= d.table[records[i].Input&uint64(len(d.table)-1)]
	}
}

func (d *distinctCounter) add(fingerprint uint64) {
	if d.table == nil {
		d.table = make([]uint64, 1024)
	}
	d.insert(fingerprint)
	switch {
	case d.kept <= uint64(len(d.table)/2):
	case d.zeroBits > 0:
		d.zeroBits++
		d.rebuild(len(d.table))
	case d.kept > exactDistinct:
		d.zeroBits = 5
		d.rebuild(2 * sampledDistinct)
	default:
		d.rebuild(2 * len(d.table))
	}
}

func (d *distinctCounter) insert(fingerprint uint64) {
	if fingerprint>>(64-d.zeroBits) != 0 {
		return
	}
	mask := uint64(len(d.table) - 1)
	for slot := fingerprint & mask; d.table[slot] != fingerprint; slot = (slot + 1) & mask {
		if d.table[slot] == 0 {
			d.table[slot] = fingerprint
			d.kept++
			return
		}
	}
}

func (d *distinctCounter) rebuild(slots int) {
	old, capacity := d.table, slots
	if slots >= spareFrom {
		capacity = max(slots, spareSlots)
	}
	d.table, d.kept = make([]uint64, slots, capacity), 0
	for _, fingerprint := range old {
		if fingerprint != 0 {
			d.insert(fingerprint)
		}
	}
}
