package optimized

import (
	"math"
	"slices"
)

const (
	busesTolerance = 1e-7
	busesMaxPivots = 500 // stopping early only weakens the bound
	busesLongStep  = 1e6
)

// busesVector holds a number for each minute.
type busesVector [busesHour]float64

// over sums the minutes in which the route arrives.
func (v *busesVector) over(route busesRoute) float64 {
	sum := 0.0
	for minute := route.first; minute < busesHour; minute += route.interval {
		sum += v[minute]
	}
	return sum
}

func (v *busesVector) dot(log *busesLog) float64 {
	sum := 0.0
	for minute, count := range log {
		sum += v[minute] * float64(count)
	}
	return sum
}

func (v *busesVector) addScaled(w *busesVector, factor float64) {
	for minute := range v {
		v[minute] += factor * w[minute]
	}
}

func (v *busesVector) squaredLength() float64 {
	sum := 0.0
	for _, x := range v {
		sum += x * x
	}
	return sum
}

// busesRelaxation chooses prices for BusesBound. The best ones make the log as
// dear as can be while no route costs more than 1. That is the dual of the
// linear program in which fractions of routes are allowed, and the dual simplex
// method solves it. Taking or excluding a route leaves the prices feasible, so
// a branch starts from its parent's and needs few pivots.
type busesRelaxation struct {
	prices  busesVector
	basis   [busesHour]busesRoute // the zero route holds a place not yet filled
	amounts [busesHour]float64    // how much of each basis route makes up the log
	inverse [busesHour]busesVector
}

func newBusesRelaxation() *busesRelaxation {
	var r busesRelaxation
	for i := range r.inverse {
		r.inverse[i][i] = 1
	}
	return &r
}

// solve raises the price of the log until it is the highest possible or shows
// that spare routes are too few.
func (r *busesRelaxation) solve(log *busesLog, routes []busesRoute, spare int) {
	var allowed [busesHour / 2]uint64
	for _, route := range routes {
		allowed[route.first] |= 1 << route.interval
	}
	for i := range r.amounts {
		r.amounts[i] = r.inverse[i].dot(log)
	}
	for range busesMaxPivots {
		row := r.leaving(&allowed)
		if row < 0 || r.prices.dot(log) > float64(spare) {
			return
		}
		sign := math.Copysign(1, r.amounts[row])
		route, step := r.entering(routes, row, sign)
		r.prices.addScaled(&r.inverse[row], sign*step)
		if route == (busesRoute{}) { // no route limits the price: nothing explains the log
			return
		}
		r.pivot(row, route)
	}
}

// leaving picks a basis route whose amount is negative, or which is used though
// not allowed: the one that raises the price most steeply. It is -1 if none is.
func (r *busesRelaxation) leaving(allowed *[busesHour / 2]uint64) int {
	row, steepest := -1, 0.0
	for i, route := range r.basis {
		amount := r.amounts[i]
		if math.Abs(amount) < busesTolerance || amount > 0 && allowed[route.first]>>route.interval&1 == 1 {
			continue
		}
		if slope := amount * amount / r.inverse[i].squaredLength(); slope > steepest {
			row, steepest = i, slope
		}
	}
	return row
}

// entering returns the first route to reach its ceiling as the prices move
// along a row of the inverse, and how far they can move.
func (r *busesRelaxation) entering(routes []busesRoute, row int, sign float64) (busesRoute, float64) {
	tightest, step := busesRoute{}, busesLongStep
	for _, route := range routes {
		rate := sign * r.inverse[row].over(route)
		if rate < busesTolerance {
			continue
		}
		// Slightly uneven ceilings break the ties on which the method would stall.
		ceiling := 1 - 1e-7*float64((route.first*busesHour+route.interval)*7919%1009)
		if room := max(ceiling-r.prices.over(route), 0); room < step*rate {
			tightest, step = route, room/rate
		}
	}
	return tightest, step
}

// pivot puts the route into the basis at the given row.
func (r *busesRelaxation) pivot(row int, route busesRoute) {
	var unit busesVector
	scale := 1 / r.inverse[row].over(route)
	unit.addScaled(&r.inverse[row], scale)
	amount := r.amounts[row] * scale
	for i := range r.inverse {
		if factor := r.inverse[i].over(route); math.Abs(factor) > 1e-12 {
			r.inverse[i].addScaled(&unit, -factor)
			r.amounts[i] -= factor * amount
		}
	}
	r.basis[row], r.amounts[row], r.inverse[row] = route, amount, unit
}

// longestUsed returns the index of the first of the routes that the fractional
// schedule uses. Branching on any other would leave the bound where it is.
func (r *busesRelaxation) longestUsed(routes []busesRoute) int {
	return max(0, slices.IndexFunc(routes, func(route busesRoute) bool {
		i := slices.Index(r.basis[:], route)
		return i >= 0 && r.amounts[i] > busesTolerance
	}))
}
